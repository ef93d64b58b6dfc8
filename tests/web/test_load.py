"""A page passes the same gate as an action in Discord."""

import asyncio

from bot.app.load import backlog, gate
from tests.support.hosting import actor
from tests.support.pages import page_of, start_on


async def test_an_overload_refuses_a_move_and_keeps_a_new_page_trying(lite, visits, monkeypatch):
    record = await start_on(lite, actor(), "3719")
    page = await page_of(lite, visits, actor(), record)
    with monkeypatch.context() as overload:
        overload.setattr(backlog, "ACTIONS_ALWAYS_TAKEN", 0)
        overload.setattr(backlog, "DATABASE_QUEUE", 0)
        overload.setattr(backlog, "SHEDDING_SECONDS", 0)
        refusal = await page.play("a1 b1")
        denial = await (await visits.hello(session=page.session)).receive()
    assert refusal["type"] == "refused" and "nothing was played" in refusal["text"]
    assert denial["type"] == "denied" and "too busy" in denial["text"] and not denial["final"]
    assert (await lite.store.load(record.id)).version == record.version
    assert (await page.play("a1 b1"))["type"] == "board"


async def test_a_player_has_one_rate_for_all_front_ends(lite, visits, monkeypatch):
    monkeypatch.setattr(gate, "ACTIONS_PER_MINUTE", 3)
    page = await page_of(lite, visits, actor())
    await asyncio.create_task(lite.gate.enter(actor().user_id, "command"))
    assert (await page.play("board"))["type"] == "board"
    assert "in a minute" in (await page.play("board"))["text"]


async def test_an_open_page_does_not_hold_up_a_stop_and_keeps_its_move_for_later(lite, visits):
    page = await page_of(lite, visits, actor())
    await asyncio.wait_for(lite.gate.close(), 10)
    denial = await page.play("add")
    assert denial["type"] == "denied" and "restarting" in denial["text"] and not denial["final"]
    assert denial["answers"] is None
