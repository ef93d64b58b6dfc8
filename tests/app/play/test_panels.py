"""What one call for a turn reports and publishes, with no front end."""

from dataclasses import replace

import pytest

from bot.app.events import GameChanged
from bot.app.intents import Look, NewGame, OpenTutorial, PlayGame, Quit, Request, Tap
from bot.errors import Cause
from bot.game.actions import Cell
from bot.game.errors import Refusal
from bot.game.picking import End
from bot.game.registry import default_game
from bot.records import Kind, Pad
from tests.support.chosen_boards import give_ample_time
from tests.support.hosting import actor
from tests.support.postgres import sqlite_only
from tests.support.searches import ALICE, ask, play, said, start

A1, B1 = End(Cell(1, 0), 3), End(Cell(1, 1), 7)


async def test_two_taps_play_a_move_and_a_second_tap_on_one_end_lets_go(app):
    await start(app)
    assert (await app.panels.answer(Request(ALICE, Tap(A1)))).board.held == A1
    assert (await app.panels.answer(Request(ALICE, Tap(A1, held=A1)))).board.held is None
    panel = await app.panels.answer(Request(ALICE, Tap(B1, held=A1)))
    assert panel.board.changed and panel.record.game.position.score == 2


async def test_a_cleared_sheet_comes_with_par_and_the_offer_of_a_review(app, monkeypatch):
    give_ample_time(monkeypatch)
    await start(app, "37")
    panel = await play(app, "a1 b1")
    assert "You: no adds, 1 move · Best possible!" in said(panel)
    assert (panel.offer("review").intent.stage, str(panel.offer("add").label)) == (1, "Add (4)")


async def test_quitting_asks_first_and_then_offers_a_new_game(app):
    await start(app)
    await play(app, "a1 b1")
    asked = await app.panels.answer(Request(ALICE, Quit()))
    assert asked.question and not asked.problem and not asked.record.ended
    assert (await app.panels.answer(Request(ALICE, Quit(), confirmed=True))).offer("new")


async def test_a_refusal_carries_its_cause_and_names_no_command(app):
    with pytest.raises(Refusal) as refused:
        await play(app, "a1 b1")
    assert refused.value.cause is Cause.NO_GAME and "/" not in str(refused.value)
    await start(app, kind=Kind.SHARED)
    await play(app, "a1 b1", actor("bob"))
    taken = (await play(app, "a1 b1")).problem
    assert str(taken.text) == "bob just took A1."


async def test_the_application_chooses_between_the_lesson_and_the_game(app):
    record = await start(app)
    await ask(app, OpenTutorial(default_game().default_variant))
    assert (await play(app, "b1 c1")).board.lesson
    await app.panels.answer(Request(ALICE, Look(), record.id))
    assert (await play(app, "a1 b1")).record.id == record.id


@pytest.mark.parametrize(
    ("setting", "opens"), [(Pad.PRIVATE, [True, True, False]), (Pad.ALWAYS, [True] * 3), (Pad.NEVER, [False] * 3)]
)
@sqlite_only
async def test_the_pad_opens_with_a_game_as_the_players_setting_says(app, setting, opens):
    await app.players.change(ALICE, pad=setting)
    deals, resumes, typed = PlayGame(), PlayGame(), NewGame("match")
    assert [(await ask(app, intent)).board.wants_pad for intent in (deals, resumes, typed)] == opens


async def test_each_commit_is_published_once_and_a_refusal_is_not(app):
    changes = []
    with app.events.subscribed(GameChanged, changes.append):
        record = await start(app)
        played = await play(app, "a1 b1")
        await play(app, "a1 b1")
    await play(app, "add")
    assert changes == [GameChanged(record, ALICE), GameChanged(played.record, ALICE, played.board.turn)]


async def test_nothing_is_published_for_a_transaction_that_fails(app):
    record, changes = await start(app), []
    with app.events.subscribed(GameChanged, changes.append), pytest.raises(ZeroDivisionError):
        async with app.store.transaction() as transaction:
            await transaction.save(record, replace(record, ranked=True))
            raise ZeroDivisionError
    assert changes == [] and await app.store.load(record.id) == record


async def test_a_subscriber_that_fails_does_not_fail_the_move(app, caplog):
    await start(app)
    with app.events.subscribed(GameChanged, lambda _: 1 / 0):
        assert (await play(app, "a1 b1")).board.changed
    assert "A subscriber to GameChanged failed" in caplog.text
