"""A race in Chromium."""

import pytest
from playwright.async_api import expect

from bot.app.present.race import OpenRace
from bot.game.notation import parse_line
from tests.support.browser import AXE, SIDEWAYS, SMALL_PHONE
from tests.support.hosting import actor
from tests.support.puzzles import solution_of
from tests.support.searches import ask, current, play

pytestmark = pytest.mark.asyncio(loop_scope="module")

_OUT_OF_SIGHT = """[...document.querySelectorAll("#clock, #lanes .you, #controls button, #stage [role=grid]")]
  .filter((node) => node.getBoundingClientRect().bottom > innerHeight || node.getBoundingClientRect().right > innerWidth)
  .map((node) => node.outerHTML)"""


async def wait(app, seconds):
    app.clock.now += seconds
    await app.races.poll()


async def solution(app, who):
    return solution_of((await current(app, who)).game)


async def start(app, tab):
    await tab.press("Start")
    await expect(tab.page.locator("#countdown")).to_be_visible()
    await expect(tab.page.locator("#clock")).to_have_text("3:00")
    await shot(tab, "countdown")
    await wait(app, 5)
    await expect(tab.page.locator("#race-news")).to_contain_text("Puzzle 1: ")
    await expect(tab.page.locator("#countdown")).to_be_hidden()


async def shot(tab, name):
    await tab.page.screenshot(path=f"/tmp/watch_{tab.page.viewport_size['width']}_{name}.png")


@pytest.mark.parametrize("device", [SMALL_PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_a_race_of_nine_on_a_small_phone(host, device):
    app, rivals = host.app, [actor(f"<i>rival {number}") for number in range(8)]
    tab = await host.visit(await host.link(actor()), device)
    lanes, clock = tab.page.locator("#lanes li"), tab.page.locator("#clock")
    await tab.choose("Race")
    await tab.says("Press Start")
    for rival in rivals:
        await ask(app, OpenRace(), rival)
    await expect(lanes).to_have_count(9)
    await shot(tab, "lobby")
    await start(app, tab)

    said = await tab.status.inner_text()
    for rival in (*rivals[:6], rivals[0]):
        await play(app, await solution(app, rival), rival)
    await expect(lanes.first).to_have_text("1.<i>rival 02")
    assert await tab.status.inner_text() == said  # a listener is not told of every rival's solve
    assert await tab.page.evaluate(_OUT_OF_SIGHT) == []
    await shot(tab, "playing")
    if AXE:
        assert await tab.serious_faults() == []

    await wait(app, 125)
    await tab.play(parse_line(await solution(app, actor())))
    await tab.says("Solved!")
    await expect(clock).to_contain_text("0:5")

    await tab.steady()
    await tab.button("Skip").dblclick(delay=60)
    await tab.says("Missed.")
    await tab.steady()
    assert (await current(app, actor())).game.sheet == 3

    await wait(app, 60)
    await tab.says("Time is up!")
    await tab.page.keyboard.press("Enter")  # meant for a digit
    await expect(clock).to_be_hidden()
    await shot(tab, "result")
    await tab.press("Missed puzzles")
    await tab.press("Puzzle 2")
    await expect(tab.page.locator("#lanes")).to_be_hidden()
    await expect(tab.button("Missed puzzles")).to_be_visible()


async def test_the_best_run_is_replayed_and_a_finger_left_down_picks_nothing(host):
    app, who = host.app, actor(guild=None)
    tab = await host.visit(await host.link(who), SMALL_PHONE)
    await tab.choose("Race")
    await start(app, tab)
    for seconds in (2, 100):
        await wait(app, seconds)
        await play(app, await solution(app, who), who)
    await wait(app, 180)
    await tab.press("Rematch")
    await start(app, tab)
    await expect(tab.page.locator("#lanes .ghost")).to_have_text("Your best run1")
    await shot(tab, "ghost")

    race = await app.races.load(await app.races.id_of(await current(app, who)))
    board = (await app.races.at_puzzle(race, 2)).position.board
    live_next = [board.cell(index).label for index, digit in enumerate(board.digits) if digit]
    await tab.steady()
    x, y = await tab.centre_of(await _first_drawn(tab, live_next))
    await tab.page.mouse.move(x, y)
    await tab.page.mouse.down()
    await tab.page.keyboard.press("s")
    await tab.says("Missed.")
    await tab.steady()
    await tab.page.mouse.up()
    await expect(tab.page.locator("#stage [aria-selected=true]")).to_have_count(0)


async def _first_drawn(tab, cells):
    return [cell for cell in cells if await tab.cell(cell).count()][0]
