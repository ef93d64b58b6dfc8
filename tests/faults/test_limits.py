"""Each limit, as a player meets it, and as the manual states it."""

import asyncio
import re
from pathlib import Path

import pytest

from bot.app import downloads
from bot.app.analysis import reviews
from bot.app.competition import results_csv
from bot.app.games import access
from bot.app.load import backlog, gate
from bot.cogs.messaging import error_handler
from bot.contest.race import MOST_RACERS
from bot.game import board as boards
from bot.game import history, notation, turns
from bot.solver.pool import solver_pool
from tests.support.faults import MOVES, PAIRS, SEND, stored
from tests.support.hosting import HostedBot, board_in, score_of

STATED = {
    "Racers in a race": MOST_RACERS,
    "Characters in a line of moves": notation.MAX_LINE_LENGTH,
    "Actions in a line": turns.MAX_ACTIONS,
    "Cells on a board": boards.MAX_CELLS,
    "Steps that Undo goes back": history.UNDO_DEPTH,
    "Actions a minute, for one player": gate.ACTIONS_PER_MINUTE,
    "Actions at once, for one player": gate.ACTIONS_AT_ONCE,
    "Hints and reviews in flight, for one player": solver_pool.JOBS_PER_PLAYER,
    "Hints and reviews in flight, for everyone": solver_pool.PLAYERS_JOBS,
    "Megabytes of review pictures kept": reviews.DRAWING_BYTES >> 20,
    "Open games, for one player": access.MAX_OPEN_GAMES,
    "Running actions that are always taken": backlog.ACTIONS_ALWAYS_TAKEN,
    "Milliseconds of waiting for the event loop, a thread or the database": backlog.WAIT_MILLISECONDS,
    "Actions waiting for the database": backlog.DATABASE_QUEUE,
    "Seconds after a refusal in which the limits are tighter": backlog.SHEDDING_SECONDS,
    "Running actions that are taken in that time": backlog.ACTIONS_TAKEN_WHILE_SHEDDING,
    "Milliseconds of waiting in that time": backlog.WAIT_MILLISECONDS_WHILE_SHEDDING,
    "Actions waiting for the database in that time": backlog.DATABASE_QUEUE_WHILE_SHEDDING,
    "Seconds in which a channel gets one busy notice": error_handler.QUIET_SECONDS,
    "Channels that get a busy notice in that time": error_handler.MOST_CHANNELS,
    "Megabytes in a `/mydata` export, compressed": downloads.MOST_BYTES >> 20,
    "Daily results in a server's CSV": results_csv.EXPORT_ROWS,
}


def test_the_manual_states_each_limit_as_it_is():
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([^|]+) \| (\d+) \|", manual, re.MULTILINE)
    assert {name: int(value) for name, value in rows} == STATED


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("move", {"cells": "a1 b1;" * 1000}, "That is 6000 characters, and the most at once is 2000"),
        ("move", {"cells": "a1 b1;" + "add;undo;" * 25}, "That is 51 actions, and the most at once is 50"),
        ("newgame", {"board": "1" * 3001}, "That board has 3001 cells, and a board holds 3000"),
    ],
)
async def test_too_much_input_is_refused_whole(discord, hosted, board, command, options, said):
    [refusal] = (await discord.slash(command, **options)).messages
    assert refusal.ephemeral and said in refusal.text and await stored(hosted) == []


async def test_input_at_the_limits_is_played(discord):
    await discord.slash("newgame", board="37" * 1500)
    pairs = "; ".join(f"a{row} b{row}" for row in range(1, 51))
    assert score_of(await discord.say(pairs.ljust(2000, ";"))) == 100


async def test_one_open_game_too_many_is_refused_until_another_ends(discord, monkeypatch):
    monkeypatch.setattr(access, "MAX_OPEN_GAMES", 2)
    started = [await discord.slash("newgame", channel=channel) for channel in ("a", "b", "c")]
    assert ["games open" in each.text for each in started] == [False, False, True]
    await discord.slash("quit", channel="a")
    assert score_of(await discord.slash("newgame", channel="c")) == 0


async def test_a_player_over_the_rate_is_told_once_in_chat_and_others_play_on(discord, hosted, monkeypatch):
    monkeypatch.setattr(gate, "ACTIONS_PER_MINUTE", 3)
    await discord.slash("newgame", scope="channel", board=PAIRS)
    typed = [await discord.say(move) for move in MOVES[:5]]
    assert ["in a minute" in each.text for each in typed] == [False, False, True, False, False]
    assert "in a minute" in (await discord.slash("add")).text
    assert score_of(await discord.say(MOVES[2], "bob")) == 6 and await stored(hosted) == MOVES[:3]


async def test_a_flood_keeps_its_order_and_does_not_hold_up_another_player(discord, hosted, monkeypatch):
    monkeypatch.setattr(gate, "ACTIONS_AT_ONCE", 2)
    await discord.slash("newgame", scope="channel", board=PAIRS)
    await asyncio.gather(*map(discord.say, MOVES[:20]), discord.say(MOVES[20], "bob"))
    lines = await stored(hosted)
    assert lines.index(MOVES[20]) == 2 and sorted(lines) == sorted(MOVES[:21])
    assert [line for line in lines if line != MOVES[20]] == MOVES[:20] and score_of(board_in(discord)) == 42


async def test_a_flood_of_errors_takes_one_place_in_the_channels_rate_limit(discord, hosted, board):
    await hosted.app.gate.close()  # from here on, every move is refused
    discord.requests.clear()
    discord.fail(0, route=SEND, delay=0.2)
    await asyncio.gather(*map(discord.say, MOVES))
    assert len(discord.requests) == 1 and "I'm restarting" in board_in(discord).text


async def test_hints_past_a_players_share_are_refused_and_anothers_is_given(discord):
    places = [("alice", "a"), ("alice", "b"), ("alice", "c"), ("bob", "d")]
    for user, channel in places:
        await discord.slash("newgame", user, channel, board="3791")
    answers = await asyncio.gather(*(discord.slash("hint", *place) for place in places))
    assert sorted("still thinking" in answer.text for answer in answers[:3]) == [False, False, True]
    assert sum("Hint: " in answer.text for answer in answers) == 3 and "Hint: " in answers[3].text


async def test_a_bug_is_logged_under_the_id_that_the_player_sees(standin, sqlite_url, clock, caplog):
    async with HostedBot(standin, sqlite_url, clock) as hosted:
        board = (await standin.slash("newgame", board=PAIRS)).last
        hosted.app.panels.answer = None
        for answer in (await standin.say("add"), await standin.slash("add"), await standin.click(board, "Undo")):
            incident = re.search(r"host: (\w+)", answer.text)[1]
            assert "Your game is safe" in answer.text and f"[{incident}] Unexpected error" in caplog.text
