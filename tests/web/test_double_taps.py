"""A double tap on every button of every screen. The buttons are found on the page, so new offers are tried too."""

import calendar
import itertools
import re
from collections import deque

import pytest

from bot.app.intents import OpenTutorial, Request
from bot.game.rules import Level
from tests.support.browser import SMALL_PHONE, Wire
from tests.support.contests import clear_daily, open_daily, plant, play
from tests.support.hosting import actor
from tests.support.pages import start_on

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Buttons that differ only in these are one offer.
_PARTICULARS = re.compile("|".join([r"[A-I]?\d+", "player", *calendar.month_name[1:]]))
# The buttons in reach, each as its screen's title and its name.
_BUTTONS = """() => {
  const dialog = document.querySelector("dialog[open]");
  const title = dialog ? dialog.querySelector("h2").textContent : "";
  window.buttons = [...(dialog ?? document).querySelectorAll("button:enabled")].filter((each) => each.offsetWidth);
  return buttons.map((each) => `${title} > ${each.ariaLabel ?? each.textContent}`);
}"""
_AIM = """(place) => {
  window.aimedAt = buttons[place];
  aimedAt.scrollIntoView({ block: "center" });
  const { x, y, width, height } = aimedAt.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_WATCH = """() => {
  window.strays = [];
  const dialog = document.querySelector("dialog");
  const wasOpen = dialog.open;
  onclick = ({ target }) => {
    const reached = target.closest("button, select, input, [role=grid]");
    if (reached && reached !== aimedAt && !reached.closest(".still")) strays.push(reached.textContent);
    if (dialog.open !== wasOpen) strays.push("the dialog");
  };
}"""


async def in_play(app, who):
    await start_on(app, who, "37194628", "classic", Level.BEGINNER)
    await play(app, who, "a1 b1")


async def at_stage_two(app, who):
    await start_on(app, who, "3719")
    await play(app, who, "a1 b1; c1 d1")


async def stuck(app, who):
    await start_on(app, who, "3712", adds=0)
    await play(app, who, "a1 b1")


async def in_a_lesson(app, who):
    await app.panels.answer(Request(who, OpenTutorial("match")))


async def after_a_daily(app, who):
    await open_daily(app, who)
    return await play(app, who, "a1 b1; c1 d1")


class Thumb:
    """Taps by position, on a page whose clock moves only when it is told to."""

    def __init__(self, host, tab, wire):
        self.host, self.tab, self.page, self.wire = host, tab, tab.page, wire
        self.players = (actor(f"player{number}") for number in itertools.count())

    async def go_to(self, start, path):
        """Starts as a new player, presses these buttons, and returns those that are then in reach."""
        who = next(self.players)
        link = await self.host.link(who, await start(self.host.app, who))
        await self.page.keyboard.press("Escape")
        await self.wire.reconnect(self.page, link.partition("#")[2])  # much quicker than loading the page again
        for name in path:
            if name not in await self.buttons():  # a new deal has other offers
                return []
            await self.tap(name)
        return await self.buttons()

    async def buttons(self):
        await self.page.clock.fast_forward(600)
        return [_PARTICULARS.sub("", name) for name in await self.page.evaluate(_BUTTONS)]

    async def tap(self, name):
        point = await self.page.evaluate(_AIM, (await self.buttons()).index(name))
        await self.page.touchscreen.tap(*point)
        await self.page.evaluate("0")  # by now the wire has what the tap sent
        await self.wire.catch_up()
        return point

    async def double_tap(self, name):
        """Returns whatever else the second tap reached."""
        point = await self.tap(name)
        await self.page.clock.fast_forward(250)
        await self.page.evaluate(_WATCH)
        await self.page.touchscreen.tap(*point)
        strays = await self.page.evaluate("strays")
        await self.wire.catch_up()
        return strays


async def test_the_second_tap_reaches_nothing_new(host):
    await plant(host.app)
    await clear_daily(host.app, actor("bob"))
    tab, _ = await host.open(device=SMALL_PHONE)
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(1000)
    await (wire := Wire()).tap_into(tab)
    thumb, tried, slips = Thumb(host, tab, wire), set(), {}

    starts = (at_stage_two, in_play, stuck, in_a_lesson, after_a_daily)
    screens = deque([(start, [], await thumb.go_to(start, [])) for start in starts])
    while screens:
        start, path, names = screens.popleft()
        for name in names:
            if name in tried or name not in await thumb.go_to(start, path):
                continue
            tried.add(name)
            if strays := await thumb.double_tap(name):
                slips[name] = strays
            screens.append((start, [*path, name], await thumb.buttons()))
    assert slips == {}
    assert {" > Restart", "Are you sure? > Cancel", "New game > Random Advanced", " > Skip step"} <= tried
