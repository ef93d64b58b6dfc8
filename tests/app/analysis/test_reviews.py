"""Reviews of stored games: who may see one, what it says, and how much work it may cause."""

import asyncio
import os
import pickle
import random
import tracemalloc
from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import pytest

from bot.app.analysis import pars, reviews
from bot.app.analysis.reviews import bytes_held
from bot.app.intents import Request
from bot.contest.bests import Category
from bot.game.actions import Add, Restart, Undo
from bot.game.errors import NotYet, Refusal
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import new_setup
from bot.records import Kind
from bot.solver.coach import coach
from bot.solver.pool.solver_pool import QueueFull, StillThinking
from tests.solver.pool.jobs import drawing_of
from tests.support.games import game_on, some_match
from tests.support.hosting import actor
from tests.support.pars import par_of
from tests.support.searches import ALICE, Searches, give_up, play, start


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 120)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 120)


async def played(app, board, line, **options):
    record = await start(app, board, **options)
    assert not (await play(app, line)).problem
    return record.id


async def test_it_names_the_move_that_lost_the_clear_and_what_kept_it(app):
    found = await app.reviews.of(ALICE, await played(app, "11899", "d1 e1; a1 b1", adds=0), 1)
    assert found.findings[0].endswith("This sheet was not cleared.")
    assert found.findings[1:] == (
        "The clear slipped away at move 2, A1 B1. A1 C1 would have kept it. "
        "A1 B1 took the last partner of the 8 at C1.",
    )


async def test_it_names_the_add_that_lost_the_par(app):
    found = await app.reviews.of(ALICE, await played(app, "3755", "a1 b1; add; c1 d1; e1 f1", variant="modern"), 1)
    assert found.findings[0].endswith("You: 6, 2 over par.")
    assert found.findings[1:] == (
        "Par slipped away at the Add after move 1. C1 D1 would have kept it. "
        "Added digits must be crossed too, so the score could not end below 6, and par is 4.",
    )


async def test_an_add_before_any_move_is_not_said_to_follow_one(app):
    found = await app.reviews.of(ALICE, await played(app, "37", "add; a1 b1; c1 d1"), 1)
    assert found.findings[1:] == (
        "Par slipped away at the Add before move 1. A1 B1 would have kept it. This sheet can be cleared with no Add.",
    )


async def test_a_slip_that_is_not_proved_is_not_stated_as_one(app, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEW_SECONDS", 0)
    found = await app.reviews.of(ALICE, await played(app, "11899", "a1 b1; d1 e1", adds=0), 1)
    assert found.findings[1].startswith("The clear was still there before move 1, A1 B1.")
    assert "slipped" not in found.findings[1]


async def test_undone_moves_and_other_sheets_are_left_out(app):
    game_id = await played(app, "1144", "a1 b1; undo; a1 d1")
    await play(app, "add")
    found = await app.reviews.of(ALICE, game_id, 1)
    assert list(found.coaching.played) == list(found.coaching.best) == parse_line("a1 b1 c1 d1")
    assert len(found.findings) == 1 and found.findings[0].endswith("right on par!")


async def test_a_sheet_with_no_clear_blames_no_move(app):
    found = await app.reviews.of(ALICE, await played(app, "112", "a1 b1", adds=0), 1)
    assert found.findings == ("I found no line that clears this sheet.", "The 2 at C1 has no partner without an Add.")
    assert found.coaching.best is None


async def test_a_clear_that_the_solver_missed_is_the_best_line(app, monkeypatch):
    monkeypatch.setattr(pars, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 0)
    found = await app.reviews.of(ALICE, await played(app, "37", "a1 b1", variant="modern"), 1)
    assert found.coaching.best == found.coaching.played and found.findings[0].startswith(
        "You cleared a sheet that I could not"
    )


async def test_a_game_given_up_on_track_blames_no_move(app):
    game_id = await played(app, "3755", "a1 b1")
    await give_up(app, ALICE, game_id)
    assert (await app.reviews.of(ALICE, game_id, 1)).findings[1:] == ("I found no step that threw the clear away.",)


async def test_a_second_look_needs_no_search_unless_the_line_has_changed(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    first = await app.reviews.of(ALICE, game_id, 1)
    assert await app.reviews.of(ALICE, game_id, 1) == first
    assert [name for _, name in searches.asked] == ["read_line", "find_par", "coach"]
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
    assert (await app.reviews.of(actor("bob"), game_id, 1)).coaching.best


async def test_a_sheet_that_others_still_play_is_sealed_until_they_cannot(app, clock):
    record = await start(app, "37", one_sheet=True)
    async with app.store.transaction() as transaction:
        await transaction.save(record, replace(record, sealed_until=clock() + 60))
    await play(app, "a1 b1")
    with pytest.raises(NotYet):
        await app.reviews.of(ALICE, record.id, 1)
    clock.advance(minutes=1)
    assert (await app.reviews.of(ALICE, record.id, 1)).coaching.best


@pytest.mark.parametrize("back", [Undo(), Restart()], ids=str)
@pytest.mark.parametrize("line", ["d1 e1; a1 b1", "d1 e1; a1 c1"], ids=["stuck", "cleared"])
async def test_a_review_counts_as_a_hint_only_once_the_player_goes_back_into_its_sheet(app, line, back):
    game_id = await played(app, "11899", line, adds=0)
    assert (await app.reviews.of(ALICE, game_id, 1)).record.game.hints == 0
    assert (await app.panels.answer(Request(ALICE, [back], confirmed=True))).record.game.hints == 1


async def test_a_stuck_player_who_reviews_keeps_an_unaided_best_score(app):
    await app.starter.start(ALICE, Kind.SOLO, game_on("11899", adds=0).setup, ranked=True)
    game_id = (await play(app, "d1 e1; a1 b1")).record.id
    table = partial(app.rankings.best_games, ALICE.guild_id, Category("match", None))
    before = await table()
    await app.reviews.of(ALICE, game_id, 1)
    assert len(before.rows) == 1 and await table() == before


async def test_a_review_that_the_player_overtakes_is_not_shown_and_costs_nothing(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    searches.hold()
    review = asyncio.create_task(app.reviews.of(ALICE, game_id, 1))
    while not searches.asked:
        await asyncio.sleep(0.01)
    await play(app, "undo")
    searches.release()
    with pytest.raises(Refusal, match="still being played"):
        await review
    game = (await app.store.load(game_id)).game
    assert (game.hints, game.reviewed) == (0, 0)


async def test_a_stage_that_the_game_never_reached_has_no_review(app):
    game_id = await played(app, "3755", "a1 b1")
    await give_up(app, ALICE, game_id)
    for stage in (0, 2):
        with pytest.raises(Refusal, match=f"no stage {stage}"):
            await app.reviews.of(ALICE, game_id, stage)


async def test_a_log_of_several_batches_is_read_whole_and_in_order(app, monkeypatch):
    monkeypatch.setattr("bot.storage.games._LOG_BATCH", 2)
    game_id = await played(app, "11899", "a1 c1", adds=0)
    for line in ("undo", "d1 e1", "undo", "a1 b1", "d1 e1"):
        await play(app, line)
    assert (await app.reviews.of(ALICE, game_id, 1)).coaching.played.texts == ("a1 b1", "d1 e1")


async def test_of_forty_requests_at_once_two_are_served_by_one_search(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    answers = await asyncio.gather(*(app.reviews.of(ALICE, game_id, 1) for _ in range(40)), return_exceptions=True)
    assert [isinstance(answer, StillThinking) for answer in answers] == [False] * 2 + [True] * 38
    assert [name for _, name in searches.asked] == ["read_line", "find_par", "coach"]
    assert await app.reviews.of(ALICE, game_id, 1) == answers[0] == answers[1]


async def test_drawing_counts_towards_the_limit_of_that_player_alone(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    await give_up(app, ALICE, game_id)
    await app.reviews.of(ALICE, game_id, 1)
    searches.hold()
    drawing = [asyncio.create_task(app.reviews.replayed(ALICE, drawing_of, 8)) for _ in range(2)]
    await asyncio.sleep(0)
    for request in (app.reviews.of(ALICE, game_id, 1), app.reviews.replayed(ALICE, drawing_of, 9)):
        with pytest.raises(StillThinking):
            await request
    assert await app.reviews.of(actor("bob"), game_id, 1)
    searches.release()
    first, second = await asyncio.gather(*drawing)
    assert first == second and int(first) != os.getpid()
    assert searches.asked.count((ALICE.user_id, "drawing_of")) == 1


async def test_a_still_is_drawn_once_and_counts_too(app):
    draw = Mock(return_value=b"picture")
    answers = await asyncio.gather(*(app.reviews.drawn(ALICE, draw, "board") for _ in range(3)), return_exceptions=True)
    assert answers[:2] == [b"picture"] * 2 and isinstance(answers[2], StillThinking)
    draw.assert_called_once_with("board")


async def test_animations_take_turns_in_processes_that_are_not_kept(app, monkeypatch):
    monkeypatch.setattr(reviews, "PLAYERS_JOBS", 2)
    searches = Searches(app.pool)
    searches.hold()
    drawing = [
        asyncio.create_task(app.reviews.replayed(who, drawing_of, size, is_animation=True))
        for who, size in ((ALICE, 8), (actor("bob"), 9))
    ]
    await asyncio.sleep(0)
    assert len(searches.asked) == 1
    with pytest.raises(QueueFull):
        await app.reviews.replayed(actor("cy"), drawing_of, 10, is_animation=True)
    searches.release()
    first, second = map(int, await asyncio.gather(*drawing))
    assert first != second


async def test_drawings_are_kept_up_to_a_number_of_bytes(app):
    searches, half = Searches(app.pool), reviews.DRAWING_BYTES // 2
    for size, drawn in ((half, 1), (half - 1, 2), (half, 2), (8, 3), (half, 3), (half - 1, 4)):
        assert len(await app.reviews.replayed(ALICE, drawing_of, size)) == size
        assert len(searches.asked) == drawn


@pytest.mark.parametrize(("variant", "moves"), [("match", 2), ("match", 12), ("modern", 2), ("modern", 20)])
def test_a_kept_review_takes_no_more_memory_than_it_is_counted_for(variant, moves):
    game, chance, plays = Game.start(new_setup(variant, seed=3)), random.Random(1), []
    for _ in range(moves):
        plays.append(some_match(game, chance) or Add())
        game = game.played(plays[-1])
    line = Line.of(game.setup, 1, plays)
    for result in (line, coach(line, par_of(game.setup), 0.2)):
        as_sent = pickle.dumps(result)
        tracemalloc.start()
        copies = [pickle.loads(as_sent) for _ in range(20)]
        taken, _peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert taken <= sum(map(bytes_held, copies)) < 3 * taken
