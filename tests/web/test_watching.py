"""Many pages on one shared game."""

import asyncio

import pytest

from bot.app.load.backlog import Backlog
from bot.records import Kind
from bot.web import watching
from tests.support.faults import MOVES, PAIRS
from tests.support.hosting import actor
from tests.support.pages import page_of, start_on
from tests.support.searches import play


@pytest.fixture
async def shared(lite):
    return await start_on(lite, actor(), PAIRS, kind=Kind.SHARED)


async def test_a_move_is_laid_out_once_for_each_language(lite, visits, shared, monkeypatch):
    for name in ("dora", "dirk"):
        await lite.players.change(actor(name), language="de")
    pages = [await page_of(lite, visits, actor(name), shared) for name in ("bob", "dora", "carol", "dirk", "erin")]
    laid_out, lay_out = [], watching.board_message
    monkeypatch.setattr(watching, "board_message", lambda *given, **more: laid_out.append(1) or lay_out(*given, **more))
    await play(lite, MOVES[0], actor())
    boards = [await page.receive("board") for page in pages]
    assert len(laid_out) == 2
    assert ["Score 2" in board["status"] for board in boards] == [True, False, True, False, True]


async def test_what_one_viewer_is_told_reaches_no_other(lite, visits, shared):
    mover, own_other, bob = [await page_of(lite, visits, actor(name), shared) for name in ("alice", "alice", "bob")]
    assert (await mover.play("a1 b1; c1 e8"))["refusal"]
    own, seen = await own_other.receive("board"), await bob.receive("board")
    assert (own["played"]["by"], seen["played"]["by"]) == ("", "alice")
    assert seen["refusal"] is seen["answers"] is None and "E8" not in seen["status"]


async def test_watchers_wait_while_the_process_is_overloaded(lite, visits, shared, monkeypatch):
    page = await page_of(lite, visits, actor("bob"), shared)
    with monkeypatch.context() as overload:
        asked = asyncio.Event()
        overload.setattr(Backlog, "is_too_long", lambda *_: asked.set() or True)
        await play(lite, MOVES[0], actor())
        await asyncio.wait_for(asked.wait(), 10)
        shown = asyncio.create_task(page.receive("board"))
        assert not (await asyncio.wait([shown], timeout=0.1))[0]
    assert (await shown)["turn"] == 1
