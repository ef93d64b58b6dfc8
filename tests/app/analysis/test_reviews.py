"""Reviews of stored games: who may see one, what it says, and its frames."""

from dataclasses import replace

import pytest

from bot.app.analysis import pars, reviews
from bot.app.analysis.reviews import MAX_FRAMES, replay_views
from bot.game.actions import Match
from bot.game.errors import NotYet, Refusal
from bot.game.notation import parse_line
from bot.records import Preferences
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.searches import ALICE, Searches, give_up, play, start


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 120)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 120)


async def played(app, board, line, **options):
    record = await start(app, board, **options)
    assert not (await play(app, line)).turn.refusal
    return record.id


async def test_it_names_the_move_that_lost_the_clear_and_what_kept_it(app):
    found = await app.reviews.of(ALICE, await played(app, "11899", "d1 e1; a1 b1", adds=0), 1)
    assert found.findings[0].endswith("This sheet was not cleared.")
    assert found.findings[1:] == ("The clear slipped away at move 2, A1 B1. A1 C1 would have kept it.",)


async def test_it_names_the_add_that_lost_the_par(app):
    found = await app.reviews.of(ALICE, await played(app, "3755", "a1 b1; add; c1 d1; e1 f1", variant="modern"), 1)
    assert found.findings[0].endswith("You: 6, 2 over par.")
    assert found.findings[1:] == ("Par slipped away at the Add after move 1. C1 D1 would have kept it.",)


async def test_a_slip_that_is_not_proved_is_not_stated_as_one(app, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 0)
    found = await app.reviews.of(ALICE, await played(app, "11899", "a1 b1; d1 e1", adds=0), 1)
    assert found.findings[1].startswith("The clear was still there before move 1, A1 B1.")
    assert "slipped" not in found.findings[1]


async def test_undone_moves_and_other_sheets_are_left_out(app):
    game_id = await played(app, "1144", "a1 b1; undo; a1 d1")
    await play(app, "add")
    found = await app.reviews.of(ALICE, game_id, 1)
    assert list(found.line) == list(found.best) == parse_line("a1 b1 c1 d1")
    assert len(found.findings) == 1 and found.findings[0].endswith("right on par!")


async def test_a_sheet_with_no_clear_blames_no_move(app):
    found = await app.reviews.of(ALICE, await played(app, "112", "a1 b1", adds=0), 1)
    assert (found.findings, found.best) == (("I found no line that clears this sheet.",), ())


async def test_a_clear_that_the_solver_missed_is_the_best_line(app, monkeypatch):
    monkeypatch.setattr(pars, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 0)
    found = await app.reviews.of(ALICE, await played(app, "37", "a1 b1", variant="modern"), 1)
    assert found.best == found.line and found.findings[0].startswith("You cleared a sheet that I could not")


async def test_a_game_given_up_on_track_blames_no_move(app):
    game_id = await played(app, "3755", "a1 b1")
    await give_up(app, ALICE, game_id)
    assert (await app.reviews.of(ALICE, game_id, 1)).findings[1:] == ("I found no step that threw the clear away.",)


async def test_a_second_look_needs_no_search_unless_the_line_has_changed(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    first = await app.reviews.of(ALICE, game_id, 1)
    assert await app.reviews.of(ALICE, game_id, 1) == first
    assert [name for _, name in searches.asked] == ["find_par", "review"]
    await play(app, "undo 2; a1 b1; d1 e1")
    assert "at move 1" in (await app.reviews.of(ALICE, game_id, 1)).findings[1]


async def test_a_sheet_in_play_has_no_review(app):
    with pytest.raises(Refusal, match="still being played"):
        await app.reviews.of(ALICE, await played(app, "3755", "a1 b1"), 1)


async def test_others_may_review_only_a_game_that_is_over(app):
    game_id = await played(app, "37", "a1 b1")
    with pytest.raises(Refusal, match="Only its player"):
        await app.reviews.of(actor("bob"), game_id, 1)
    await give_up(app, ALICE, game_id)
    assert (await app.reviews.of(actor("bob"), game_id, 1)).best


async def test_a_sheet_that_others_still_play_is_sealed_until_they_cannot(app, clock):
    record = await start(app, "37", one_sheet=True)
    async with app.store.transaction() as transaction:
        await transaction.save(record, replace(record, sealed_until=clock() + 60))
    await play(app, "a1 b1")
    with pytest.raises(NotYet):
        await app.reviews.of(ALICE, record.id, 1)
    clock.advance(minutes=1)
    assert (await app.reviews.of(ALICE, record.id, 1)).best


@pytest.mark.parametrize(("line", "at_once"), [("d1 e1; a1 b1", 1), ("d1 e1; a1 c1", 0)], ids=["stuck", "cleared"])
async def test_playing_a_sheet_whose_best_line_was_shown_counts_as_one_hint(app, line, at_once):
    game_id = await played(app, "11899", line, adds=0)
    assert (await app.reviews.of(ALICE, game_id, 1)).record.game.hints == at_once
    assert (await play(app, "undo")).record.game.hints == 1


def test_a_replay_has_a_frame_for_each_step_and_a_long_one_is_thinned():
    for pairs, frames in ((3, 4), (250, 85)):
        game = game_on("55" * pairs, "modern", "pro")
        line = [Match(tuple(map(game.position.board.cell, (2 * pair, 2 * pair + 1)))) for pair in range(pairs)]
        views = replay_views(game.setup, 1, line, Preferences(), "Best line")
        assert len(views) == frames <= MAX_FRAMES + 1
