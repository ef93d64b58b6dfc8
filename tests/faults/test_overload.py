"""An overload, as players meet it."""

import asyncio
from contextlib import ExitStack, contextmanager

import pytest

from bot.app.load import backlog
from bot.app.load.gate import Busy
from bot.cogs.messaging import error_handler
from tests.support.faults import CALLBACK, MOVES, PAIRS, stored
from tests.support.hosting import score_of
from tests.support.loopback import CUT
from translation import speaking


@pytest.fixture(autouse=True)
def small_process(monkeypatch):
    monkeypatch.setattr(backlog, "ACTIONS_ALWAYS_TAKEN", 0)
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS", 60_000)
    monkeypatch.setattr(backlog, "DATABASE_QUEUE", 8)
    monkeypatch.setattr(backlog, "SHEDDING_SECONDS", 0)


@contextmanager
def overloaded(hosted):
    with ExitStack() as crowd:
        for _ in range(backlog.DATABASE_QUEUE):
            crowd.enter_context(hosted.app.database.queue.joined())
        yield


async def test_a_command_or_a_press_is_refused_privately_in_one_request(discord, hosted, board, caplog):
    discord.requests.clear()
    with overloaded(hosted):
        answers = [await discord.slash("move", cells=MOVES[0]), await discord.click(board, "Add (4)")]
    assert all(answer.last.ephemeral and "nothing was played" in answer.text for answer in answers)
    assert len(discord.requests) == 2 and await stored(hosted) == []
    assert [record.levelname for record in caplog.records if record.name.startswith("bot.")] == ["WARNING"]
    assert score_of(await discord.slash("move", cells=MOVES[0])) == 2


async def test_a_refusal_that_is_cut_off_is_sent_again(discord, hosted, board):
    discord.fail(CUT, route=CALLBACK)
    with overloaded(hosted):
        assert "too busy" in (await discord.slash("move", cells=MOVES[0])).text


async def test_a_refusal_that_discord_does_not_take_is_not_repeated_and_is_no_error(discord, hosted, board, caplog):
    discord.requests.clear()
    discord.fail(404, 10062, route=CALLBACK)
    discord.ack_seconds = 0.2
    with overloaded(hosted):
        await discord.slash("move", cells=MOVES[0])
        await discord.until(lambda: discord.requests)
    assert [status for _route, status in discord.requests] == [404] and "ERROR" not in caplog.text
    discord.violations.clear()  # that it was not acknowledged


async def test_a_refusal_is_in_the_players_language(discord, hosted, board):
    discord.locales["alice"] = "de"
    with overloaded(hosted), speaking("de"):
        assert (await discord.slash("move", cells=MOVES[0])).text == str(Busy())
    assert "busy" not in discord.history(discord.channel(), "alice")[-1].text


async def test_a_refused_command_that_is_delivered_again_is_not_played(discord, hosted, board):
    with overloaded(hosted):
        refused = await discord.slash("move", cells=MOVES[0])
        discord.requests.clear()
        await discord.redeliver(refused)
    await discord.redeliver(refused)
    assert await stored(hosted) == [] and discord.requests == []


async def test_a_typed_flood_gets_one_notice_and_another_later(discord, hosted, board, clock):
    discord.requests.clear()
    with overloaded(hosted):
        answers = [await discord.say(move, f"player {move}") for move in MOVES[:10]]
        assert "too busy" in answers[0].text and len(discord.requests) == 1
        clock.now += error_handler.QUIET_SECONDS
        assert "too busy" in (await discord.say(MOVES[0])).text
    assert await stored(hosted) == []


async def test_only_so_many_channels_are_told_at_once(discord, hosted, monkeypatch):
    monkeypatch.setattr(error_handler, "MOST_CHANNELS", 2)
    with overloaded(hosted):
        answers = [await discord.say("@bot a1 b1", channel=channel) for channel in "abc"]
    assert ["too busy" in answer.text for answer in answers] == [True, True, False]


async def test_chat_that_only_looks_like_a_move_gets_no_notice(discord, hosted, board):
    with overloaded(hosted):
        assert not (await discord.say("hint", channel="no games here")).messages


async def test_a_real_queue_for_the_database_refuses_the_excess_and_plays_the_rest(discord, hosted):
    players = [f"player{number}" for number in range(12)]
    for player in players:
        await discord.slash("newgame", player, player, board=PAIRS)
    line, moves = hosted.app.database.queue, []

    def refused():
        return sum("too busy" in message.text for message in discord.messages.values())

    async with hosted.app.database.write():
        for count, player in enumerate(players, 1):
            moves.append(asyncio.create_task(discord.slash("move", player, player, cells=MOVES[0])))
            assert await discord.until(lambda count=count: len(line) + refused() >= count)
    refusals = sum("too busy" in answer.text for answer in await asyncio.gather(*moves))
    assert refusals == 4 and len(await stored(hosted)) == 8


async def test_a_slow_discord_is_no_overload(discord, hosted):
    slowness, players = asyncio.Event(), [f"player{number}" for number in range(12)]
    discord.fail(0, route=CALLBACK, times=-1, held_by=slowness)
    discord.ack_seconds, starts = 30, []
    for count, player in enumerate(players, 1):
        starts.append(asyncio.create_task(discord.slash("newgame", player, player, board=PAIRS)))
        assert await discord.until(lambda count=count: discord.in_flight >= count)
    slowness.set()
    assert [score_of(answer) for answer in await asyncio.gather(*starts)] == [0] * len(players)
