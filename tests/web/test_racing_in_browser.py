"""A race in Chromium."""

import pytest
from playwright.async_api import expect

from bot.app.present.race import OpenRace
from bot.app.races.puzzles import RacePuzzles
from bot.game.board import Board
from bot.game.notation import parse_line
from bot.game.typed_board import parse_board
from bot.solver.finish.puzzles import puzzle_setup
from tests.support.browser import AXE, SIDEWAYS, SMALL_PHONE
from tests.support.hosting import actor
from tests.support.puzzles import BOARD, RIGHT
from tests.support.races import run_clock
from tests.support.searches import ask, play

pytestmark = pytest.mark.asyncio(loop_scope="module")

_OUT_OF_SIGHT = """[...document.querySelectorAll("#clock, #lanes .you, #controls button, #stage [role=grid]")]
  .filter((node) => node.getBoundingClientRect().bottom > innerHeight)
  .map((node) => node.outerHTML)"""

# Notes whether a second tap would reach Skip as the next puzzle appears.
_TAP_AGAIN = """new MutationObserver((_, observer) => {
  observer.disconnect();
  const { x, y } = document.querySelector("#controls button").getBoundingClientRect();
  window.reachedAgain = Boolean(document.elementFromPoint(x + 20, y + 20).closest("button"));
}).observe(document.querySelector("#subtitle"), { childList: true })"""


@pytest.fixture(autouse=True)
def one_puzzle(monkeypatch):
    async def get(*_):
        return puzzle_setup(Board.of(parse_board(BOARD)))

    monkeypatch.setattr(RacePuzzles, "get", get)
    monkeypatch.setattr(RacePuzzles, "prepare", lambda *_: None)


async def start(app, tab):
    await tab.press("Start")
    await expect(tab.page.locator("#countdown")).to_be_in_viewport()
    await expect(tab.page.locator("#clock")).to_have_text("3:00")
    await run_clock(app, app.clock, 5)
    await expect(tab.page.locator("#race-news")).to_contain_text("Puzzle 1: ")
    await expect(tab.page.locator("#countdown")).to_be_hidden()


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
    await start(app, tab)

    said = await tab.status.inner_text()
    for rival in (*rivals[:6], rivals[0]):
        await play(app, RIGHT, rival)
    await expect(lanes.first).to_have_text("1.<i>rival 02")
    assert await tab.status.inner_text() == said  # a listener is not told of every rival's solve
    assert await tab.page.evaluate(_OUT_OF_SIGHT) == []
    if AXE:
        assert await tab.serious_faults() == []

    await run_clock(app, app.clock, 125)
    await tab.play(parse_line(RIGHT))
    await tab.says("Solved!")
    await expect(clock).to_contain_text("0:5")
    await expect(tab.page.locator("#race-news")).to_contain_text("Place 7 of 9. Puzzle 2: A1, 1; B1, 1; C1, 8")

    await tab.steady()
    await tab.page.evaluate(_TAP_AGAIN)
    await tab.press("Skip")
    await tab.says("Missed.")
    assert await tab.page.evaluate("reachedAgain") is False
    await tab.steady()

    await run_clock(app, app.clock, 60)
    await tab.says("Time is up!")
    await tab.page.keyboard.press("Enter")  # meant for a digit
    await expect(clock).to_be_hidden()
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
        await run_clock(app, app.clock, seconds)
        await play(app, RIGHT, who)
    await run_clock(app, app.clock, 180)
    await tab.press("Rematch")
    await start(app, tab)
    await expect(tab.page.locator("#lanes .ghost")).to_have_text("Your best race1")

    await tab.steady()
    await tab.page.mouse.move(*await tab.centre_of("A1"))
    await tab.page.mouse.down()
    await tab.page.keyboard.press("s")
    await tab.says("Missed.")
    await tab.steady()
    await tab.page.mouse.up()
    await expect(tab.page.locator("#stage [aria-selected=true]")).to_have_count(0)
    await tab.tap("A1")
    await expect(tab.page.locator("#stage [aria-selected=true]")).to_have_count(1)
