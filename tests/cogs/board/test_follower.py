"""A game that is played in another front end, as its live board shows it."""

import asyncio

import pytest

from bot.cogs.board import follower
from bot.records import FrontEnd
from tests.support.faults import MOVES, PAIRS
from tests.support.hosting import actor, board_in, score_of
from tests.support.searches import play


async def test_moves_made_elsewhere_reach_the_live_board_in_merged_edits(discord, hosted, monkeypatch):
    monkeypatch.setattr(follower, "PAUSE_SECONDS", 0.5)
    board = (await discord.slash("newgame", board=PAIRS)).last
    for move in MOVES[:8]:
        await play(hosted.app, move, actor(front_end=FrontEnd.WEB))
    assert await discord.until(lambda: score_of(board_in(discord)) == 16, 30)
    assert board_in(discord).id == board.id and board_in(discord).edits < 8


@pytest.mark.parametrize("place", ["a private thread", "a server without the bot"])
async def test_a_board_that_the_bot_cannot_reach_follows_by_token(discord, hosted, place):
    if place == "a private thread":
        channel = discord.private_thread("general/secret").name
    else:
        channel = discord.channel().name
        discord.remove_bot()
    await discord.slash("newgame", board=PAIRS, channel=channel)
    await play(hosted.app, MOVES[0], actor(channel=channel, front_end=FrontEnd.WEB))
    assert await discord.until(lambda: score_of(board_in(discord, channel)) == 2, 10)
    assert [line for line, status in discord.requests if status == 403] == []


async def test_a_duel_begun_in_a_server_follows_on_its_board_in_a_dm(discord, hosted, monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    await discord.click((await discord.slash("duel", opponent="bob")).last, "Accept", "bob")
    board = (await discord.slash("board", "bob", guild=None)).last
    await play(hosted.app, "add", actor("bob", guild=None, front_end=FrontEnd.WEB))
    assert await discord.until(lambda: "Adds left 3 of 4" in discord.messages[board.id].text)


async def test_a_move_made_before_the_bot_has_signed_in_is_shown_once_it_has(discord, hosted):
    await discord.slash("newgame", board=PAIRS)
    await hosted.stop()
    discord.fail(0, route="GET /users/@me", held_by=(answered := asyncio.Event()))
    starting = asyncio.create_task(hosted.start())
    assert await discord.until(lambda: discord.in_flight, 30)
    await play(hosted.app, MOVES[0], actor(front_end=FrontEnd.WEB))
    answered.set()
    await starting
    assert await discord.until(lambda: score_of(board_in(discord)) == 2, 10)
