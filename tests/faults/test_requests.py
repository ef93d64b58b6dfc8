"""How many requests an action costs, since Discord rations them."""

import asyncio

import pytest

from bot.cogs.messaging import reply
from tests.support.faults import EDIT, MOVES, PAIRS, boards_in, showings_asked, stored
from tests.support.hosting import score_of


@pytest.fixture(autouse=True)
def nothing_is_slow(standin, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_SECONDS", 60)
    standin.ack_seconds = 60


async def counting_requests(discord, action):
    before = len(discord.requests)
    await action
    return len(discord.requests) - before


async def test_a_button_is_one_request(discord, board):
    for label in ("Add (4)", "Undo", "Hint", "More", "Text view", "Type moves", "Less", "Tap to play", "Undo"):
        assert await counting_requests(discord, discord.click(board, label)) == 1, label


async def test_a_tap_is_one_request_and_one_more_for_the_public_board(discord, pad):
    costs = [await counting_requests(discord, discord.click(pad, key)) for key in ("A1·3", "C2·4", "A1·3", "B1·7")]
    assert costs == [1, 1, 1, 2]


async def test_a_command_is_two_requests_and_one_if_refused(discord, board):
    assert [await counting_requests(discord, discord.slash("move", cells="a1 b1")) for _ in range(2)] == [2, 1]


async def test_a_typed_move_is_one_request_and_two_when_the_board_moves_down(discord, board):
    assert [await counting_requests(discord, discord.say(move)) for move in MOVES[:4]] == [1, 1, 2, 1]


async def test_deferring_adds_one_request(discord, board, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_SECONDS", 0)
    assert await counting_requests(discord, discord.click(board, "Add (4)")) == 2


async def test_deferring_a_command_that_waits_for_the_database_adds_one_request(discord, hosted, board, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_SECONDS", 0.5)
    discord.requests.clear()
    async with hosted.app.database.write():
        moving = asyncio.create_task(discord.slash("move", cells="a1 b1"))
        assert await discord.until(lambda: discord.requests)
    assert score_of(await moving) == 2 and len(discord.requests) == 3


async def test_a_burst_behind_a_held_up_edit_is_merged_into_one_showing(discord, hosted):
    board = (await discord.slash("newgame", scope="channel", board=PAIRS)).last
    discord.requests.clear()
    discord.fail(0, route=EDIT, held_by=(limit := asyncio.Event()))
    typing = [asyncio.create_task(discord.say(MOVES[0]))]
    assert await discord.until(lambda: discord.in_flight)
    typing += [asyncio.create_task(discord.say(move, f"player {move}")) for move in MOVES[1:20]]
    assert await discord.until(lambda: showings_asked(hosted, board) == 20, 10)
    assert await stored(hosted) == MOVES[:20]
    limit.set()
    await asyncio.gather(*typing)
    assert [line.split()[0] for line, _ in discord.requests] == ["PATCH", "POST", "DELETE"]
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [40]
