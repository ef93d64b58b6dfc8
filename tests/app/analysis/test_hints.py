"""Hints for stored games."""

import asyncio

import pytest

from bot.app.analysis import hints
from bot.app.mode import GameOver
from bot.game.advice import Verdict
from bot.game.notation import parse_line
from bot.records import Kind
from bot.solver.pool.solver_pool import SolverBusy
from tests.support.hosting import actor
from tests.support.postgres import sqlite_only
from tests.support.searches import ALICE, Searches, give_up, play, start
from tests.support.waiting import eventually


@pytest.fixture
def searches(app, monkeypatch):
    monkeypatch.setattr(hints, "HINT_SECONDS", 120)
    return Searches(app.pool)


async def held_hint(app, searches, who=ALICE):
    searches.hold()
    before = len(searches.asked)
    hint = asyncio.create_task(play(app, "hint", who))
    await eventually(lambda: len(searches.asked) > before)
    return hint


async def test_a_hint_is_stored_and_asking_again_costs_nothing(app, searches):
    record = await start(app, "1144")
    await play(app, "hint")
    await play(app, "hint")
    game = (await app.store.load(record.id)).game
    assert (game.advice.verdict, game.hints, len(searches.asked)) == (Verdict.CLEAR, 1, 1)


@sqlite_only
async def test_a_hint_for_a_position_that_has_changed_is_dropped(app, searches):
    record = await start(app, "379155")
    hint = await held_hint(app, searches)
    moved = await play(app, "a1 b1")
    searches.release()
    report = await hint
    shown, turn = report.record, report.board.turn
    assert "The board changed" in str(turn.refusal)
    assert shown == moved.record == await app.store.load(record.id)
    assert (shown.game.advice, shown.game.hints) == (None, 0)


@sqlite_only
async def test_a_hint_for_a_game_that_has_ended_is_dropped(app, searches):
    record = await start(app, "379155")
    hint = await held_hint(app, searches)
    await give_up(app, ALICE, record.id)
    searches.release()
    assert isinstance((await hint).board.turn.refusal, GameOver) and not (await app.store.load(record.id)).game.hints


async def test_two_players_asking_at_once_get_the_same_one_hint(app, searches):
    await start(app, "379155", kind=Kind.SHARED)
    asking = [await held_hint(app, searches, who) for who in (ALICE, actor("bob"))]
    searches.release()
    first, second = await asyncio.gather(*asking)
    assert first.record == second.record and first.record.game.hints == 1


@sqlite_only
async def test_a_busy_solver_costs_neither_the_move_nor_a_hint(app, searches):
    async def refuse(*_, seconds):
        raise SolverBusy("Busy.")

    app.pool.run = refuse
    record = await start(app, "379155")
    turn = (await play(app, "a1 b1; hint")).board.turn
    game = (await app.store.load(record.id)).game
    assert (str(turn.refusal), list(turn.unplayed)) == ("Busy.", parse_line("hint"))
    assert (game.position.moves, game.hints) == (1, 0)


@sqlite_only
async def test_could_not_tell_is_asked_again_but_counted_once(app, searches, monkeypatch):
    await start(app, "123456789111213141516171819", variant="classic")
    monkeypatch.setattr(hints, "HINT_SECONDS", 0)
    assert (await play(app, "hint")).record.game.advice.verdict is Verdict.UNKNOWN
    monkeypatch.setattr(hints, "HINT_SECONDS", 120)
    game = (await play(app, "hint")).record.game
    assert (game.advice.score, game.hints) == (28, 1)


@sqlite_only
async def test_a_promised_clear_is_stored_and_needs_no_more_time(app, searches, monkeypatch):
    await start(app, "123456789111213141516171819", variant="classic")
    record = (await play(app, "hint")).record
    monkeypatch.setattr(hints, "HINT_SECONDS", 0)
    while not record.ended:
        record = (await play(app, f"{record.game.advice.play}; hint")).record
    assert record.game.position.score == 28


@sqlite_only
async def test_twenty_hard_hints_hold_up_no_move(app, searches):
    players = [actor(f"p{number}") for number in range(20)]
    for who in players:
        await start(app, "379" + "8146725391" * 30, who, variant="modern", level="pro")
    asking = [asyncio.create_task(play(app, "hint", who)) for who in players]
    await eventually(lambda: len(searches.asked) == len(players))
    moves = await asyncio.gather(*(play(app, "a1 b1", who) for who in players))
    assert all(played.board.turn.applied for played in moves) and not any(hint.done() for hint in asking)
    for hint in asking:
        hint.cancel()
    await asyncio.wait(asking)
