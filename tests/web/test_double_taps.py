"""A double tap on every button of every screen. The buttons are found on the page, so new offers are tried too."""

import calendar
import itertools
import re
from collections import deque

import pytest

from bot.app.intents import OpenTutorial, Quit, Request
from bot.app.present.race import SkipPuzzle
from bot.game.notation import parse_line
from bot.game.rules import Level
from tests.support.browser import SMALL_PHONE, Wire
from tests.support.contests import clear_daily, open_daily, plant, play
from tests.support.hosting import actor
from tests.support.pages import start_on
from tests.support.races import deal_only, run_clock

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


async def after_a_duel(app, who):
    rival = actor(f"rival{who.user_id}")
    duel = await app.duels.accept(rival, (await app.duels.challenge(who, rival.user_id)).duel)
    own, theirs = [await app.duels.own_game(each, duel) for each in (who, rival)]
    for each, record in ((who, own), (rival, theirs)):
        await app.panels.answer(Request(each, Quit(), record.id, confirmed=True))
    return own


async def after_a_race(app, who):
    record = await in_a_race(app, who)
    await app.panels.answer(Request(who, SkipPuzzle(record.id, 1)))
    await run_clock(app, app.clock, 60)
    return record


async def in_a_race(app, who):
    await run_clock(app, app.clock, 600)  # which ends the channel's last race
    race, record = await app.races.open(who, 1)
    await app.races.start(who, race.id)
    await run_clock(app, app.clock, 5)
    return record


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


async def test_the_second_tap_reaches_nothing_new(host, monkeypatch):
    deal_only(monkeypatch)
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    await plant(host.app)
    await clear_daily(host.app, actor("bob"))
    tab, _ = await host.open(device=SMALL_PHONE)
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(1000)
    await (wire := Wire()).tap_into(tab)
    thumb, tried, slips = Thumb(host, tab, wire), set(), {}

    starts = (at_stage_two, in_play, stuck, in_a_lesson, after_a_daily, after_a_duel, in_a_race, after_a_race)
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
    assert {" > Rematch", " > Skip", " > Missed puzzles"} <= tried


async def thumb_on(host, board):
    tab, record = await host.open(board, device=SMALL_PHONE)
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(1000)
    await (wire := Wire()).tap_into(tab)
    await tab.page.clock.fast_forward(600)
    return Thumb(host, tab, wire), record


async def test_a_double_tap_on_undo_takes_back_one_move(host):
    thumb, record = await thumb_on(host, "371946282/55")
    await thumb.tab.play(parse_line("a1 b1; c1 d1; e1 f1"))
    for left in (2, 1):
        await thumb.double_tap(" > Undo")
        assert (await host.app.store.load(record.id)).game.position.moves == left


async def test_a_digit_that_slides_under_the_finger_is_not_picked(host):
    thumb, _ = await thumb_on(host, "123412341/55......./678")
    await thumb.tab.tap("a2")
    point = await thumb.tab.centre_of("b2")
    for picked in ([], [], ["7"]):
        await thumb.page.touchscreen.tap(*point)
        await thumb.tab.says("Row 2 gone")
        assert await thumb.page.locator("#stage [aria-selected=true]").all_inner_texts() == picked
        await thumb.page.clock.fast_forward(300)
