import asyncio
import json

import pytest

from tests.support.contests import CLEAR, moment, plant, seen_by_all
from tests.support.hosting import HostedBot, actor, board_in, labels_of, score_of
from tests.support.pages import page_of, rows_of, served

ADDRESS = "https://play.example.org"


@pytest.fixture
async def with_page(standin, sqlite_url, clock, monkeypatch):
    """The bot with WEB_URL set, and a way to open its pages."""
    monkeypatch.setattr(type(standin), "env", {**standin.env, "WEB_URL": ADDRESS})
    monkeypatch.setattr("bot.cogs.board.follower.PAUSE_SECONDS", 0.5)
    async with HostedBot(standin, sqlite_url, clock) as hosted, served(hosted.app) as visits:
        yield hosted, visits


async def follow_link(discord, visits, board, user="alice"):
    answer = (await discord.click(board, "Open board", user)).last
    address, _, secret = answer.controls[0]["url"].partition("/#")
    assert answer.ephemeral and address == ADDRESS
    return await visits.enter(link=secret)


async def test_there_is_no_button_without_an_address(discord):
    assert "Open board" not in labels_of((await discord.slash("newgame")).last)


async def test_a_link_names_its_server(with_page, standin):
    hosted, visits = with_page
    page = await follow_link(standin, visits, (await standin.slash("newgame")).last)
    assert json.loads(page.heard[0])["server"] == "home"
    longest = await hosted.app.web_sessions.new_link(actor(), None, "🎲" * 100)
    assert len(longest) < 400  # a link button holds 512 characters


async def test_the_page_and_the_chat_show_one_game_in_merged_edits(with_page, standin):
    _, visits = with_page
    board = (await standin.slash("newgame", board="373737373/737373737/373737373")).last
    assert "someone else's game" in (await standin.click(board, "Open board", "bob")).text
    page = await follow_link(standin, visits, board)

    began = asyncio.get_running_loop().time()
    for column in "abcdefgh":
        await page.play(f"{column}1 {column}2")
    assert await standin.until(lambda: score_of(board_in(standin)) == 16, 20)
    shown = board_in(standin)
    assert shown.id == board.id and "Open board" in labels_of(shown)
    assert shown.edits <= 1 + (asyncio.get_running_loop().time() - began) / 0.5

    await standin.slash("move", cells="i1 i2")
    assert rows_of(await page.receive("board")) == "373737373"


async def test_a_daily_opens_from_its_pad_and_its_result_reaches_the_server(with_page, standin, clock):
    hosted, visits = with_page
    clock.now = moment("2027-03-08 12:00")
    await plant(hosted.app)
    page = await follow_link(standin, visits, (await standin.slash("daily")).last)
    assert (await page.play(CLEAR))["mode"] == "ended"
    await hosted.chores.every_minute()
    assert ["alice" in message.text for message in seen_by_all(standin)] == [True]


async def test_a_page_closes_once_its_player_is_out_of_the_server(with_page, standin):
    hosted, visits = with_page
    [check] = hosted.client.parts.page_members.schedule.jobs
    boards = {user: (await standin.slash("newgame", user)).last for user in ("alice", "bob")}
    alice, bob = [await follow_link(standin, visits, board, user) for user, board in boards.items()]
    elsewhere = await page_of(hosted.app, visits, actor("bob", guild=None))
    await check.run()
    standin.leave("bob")
    denial = asyncio.create_task(bob.receive("denied"))
    while not denial.done():  # a page that only watches is checked too
        await check.run()
        await asyncio.sleep(0.2)
    assert denial.result()["final"]
    assert (await (await visits.hello(session=bob.session)).receive())["type"] == "denied"
    assert [(await page.play("add"))["type"] for page in (alice, elsewhere)] == ["board", "board"]
