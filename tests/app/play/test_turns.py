"""Stored games, on both databases."""

import asyncio

import pytest

from bot.app.analysis.review_jobs import logged_actions
from bot.app.application import Application
from bot.app.games import showings
from bot.app.games.access import MAX_OPEN_GAMES
from bot.app.intents import Seen
from bot.app.mode import NoGame
from bot.app.play.committer import AlreadyPlayed
from bot.errors import OutOfDate
from bot.game.errors import Refusal
from bot.game.history import final_line
from bot.game.notation import parse_line
from bot.records import Kind
from bot.storage import games
from tests.support.hosting import actor
from tests.support.searches import ALICE, current, play, start


async def logged(app, record):
    async with app.database.read() as connection:
        return await games.logged_lines(connection, record.id)


async def test_a_move_is_stored_before_it_is_returned(app, database_url, clock):
    await start(app)
    played = await play(app, "a1 b1; add")
    async with Application.open(database_url, clock) as other:
        assert await current(other) == played.record


async def test_a_finished_game_is_kept_with_its_actions(app):
    record = await start(app, "3791", variant="classic")
    for line in ("a1 b1; add", "undo 2", "c1 d1; a1 b1"):
        await play(app, line)
    assert (await app.store.load(record.id)).ended
    assert final_line(logged_actions(await logged(app, record))) == parse_line("c1 d1; a1 b1")
    with pytest.raises(NoGame):
        await current(app)


async def test_moves_from_two_processes_at_once_are_all_kept(app, database_url, clock):
    record = await start(app, "373737371" * 10, kind=Kind.SHARED)
    async with Application.open(database_url, clock) as other:
        moves = [(f"{pair[0]}{row} {pair[1]}{row}", actor(f"p{row}")) for row in range(1, 11) for pair in ("ab", "cd")]
        results = await asyncio.gather(*(play((app, other)[n % 2], *move) for n, move in enumerate(moves)))
    game = (await app.store.load(record.id)).game
    assert all(played.board.turn.applied for played in results)
    assert (game.position.score, len(await logged(app, record))) == (40, 20)
    assert set(game.credits.values()) == {(2, 4)}


async def test_an_event_delivered_twice_counts_once(app):
    record = await start(app)
    for event_id, line in enumerate(("add", "a1 b1")):
        await play(app, line, event_id=event_id)
        with pytest.raises(AlreadyPlayed):
            await play(app, line, event_id=event_id)
    assert await logged(app, record) == ["add", "a1 b1"]


async def test_a_move_counts_only_if_sent_after_its_sheet_was_shown(app):
    await app.showings.note_shown(await start(app), 1000.0)
    assert isinstance((await play(app, "a1 b1", seen=Seen(sent_at=999.0))).board.turn.refusal, OutOfDate)
    assert (await play(app, "a1 b1", seen=Seen(sent_at=1001.0))).board.turn.applied


async def test_two_starts_at_once_leave_one_open_game(app):
    await asyncio.gather(*(start(app) for _ in range(4)))
    async with app.database.read() as connection:
        assert await games.count_open(connection, ALICE.user_id, 0) == 1


async def test_open_games_are_limited_until_they_go_stale(app, clock):
    for number in range(MAX_OPEN_GAMES):
        await start(app, who=actor(channel=f"c{number}"))
    with pytest.raises(Refusal, match="games open"):
        await start(app)
    clock.advance(days=8)
    assert not (await start(app)).ended


async def test_following_hints_clears_the_sheet_and_marks_the_game(app):
    record = await start(app, "465235626/699467524/392594823/44323962")
    while record.game.position.stage == 1:
        advice = (await play(app, "hint")).record.game.advice
        assert advice.verdict in ("clear", "add_first")
        record = (await play(app, str(advice.play))).record
    assert record.game.hints == record.game.turn


async def test_a_move_does_not_wait_for_a_new_sheet_that_a_hint_is_holding_back(app, clock, monkeypatch):
    async def give_slowly(_actor, record, *, confirmed):
        is_thinking.set()
        await may_answer.wait()
        return record

    is_thinking, may_answer = asyncio.Event(), asyncio.Event()
    monkeypatch.setattr(app.hints, "give", give_slowly)
    monkeypatch.setattr(showings, "_PATIENCE_SECONDS", 3600)
    await start(app, "37")
    clearing = asyncio.create_task(play(app, "a1 b1; hint"))
    await is_thinking.wait()
    try:
        late = await asyncio.wait_for(play(app, "a1 b1", seen=Seen(sent_at=clock())), 10)
    finally:
        may_answer.set()
        await clearing
    assert isinstance(late.board.turn.refusal, OutOfDate)
