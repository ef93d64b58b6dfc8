"""Plays the page in Chromium as a person would, and can delay or cut its connection."""

import asyncio
import json
import re
import secrets
import shutil
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot.game.actions import Match
from tests.support.hosting import actor
from tests.support.pages import start_on

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_CHECKS = Path(__file__).parents[2] / "tools" / "page_checks"
# Like Node, this also looks in the folders above.
_AXE_PLACES = (folder / "node_modules" / "axe-core" / "axe.min.js" for folder in (_CHECKS, *_CHECKS.parents))
AXE = next(filter(Path.exists, _AXE_PLACES), None)

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"viewport": {"width": 568, "height": 320}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_DOUBLE_PRESS_SECONDS = 0.55  # the page takes a quicker second Add for a slip
_OWN_REQUEST = 1  # the id of the request that `Wire.catch_up` sends
_VIOLATIONS = "axe.run({preload: false, resultTypes: ['violations']}).then((found) => found.violations)"
_SPILT_TEXTS = """[...document.querySelectorAll("button, label span, .table")]
  .filter((node) => node.scrollWidth > node.clientWidth)
  .map((node) => node.textContent)"""

expect.set_options(timeout=20_000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()


class Tab:
    """A page in a browser profile of its own. `faults` collects script errors and breaches of the security policy."""

    def __init__(self, page, *, touch, faults=None):
        self.page = page
        # By attribute: a search by role works out the role of each of a huge field's cells.
        self.status = page.locator("[role=status]")
        self.grid = page.locator("#stage [role=grid]")
        self.faults = [] if faults is None else faults
        self._touch = touch
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_console)

    @classmethod
    async def open(cls, browser, address, device=PHONE, **options):
        context = await browser.new_context(**device, **options)
        tab = cls(await context.new_page(), touch=device.get("has_touch", False))
        await tab.page.goto(address)
        return tab

    async def close(self):
        await self.page.context.close()

    async def reopen(self, address):
        """Closes the tab, and opens the address in a new one of the same browser."""
        context = self.page.context
        await self.page.close()
        tab = Tab(await context.new_page(), touch=self._touch, faults=self.faults)
        await tab.page.goto(address)
        return tab

    def cell(self, label):
        return self.page.locator(f'#stage [data-cell="{label.upper()}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    async def centre_of(self, label):
        box = await self.cell(label).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, *labels):
        for label in labels:
            await self._hit(self.cell(label))

    async def press(self, name):
        await self._hit(self.button(name))

    async def choose(self, name):
        """Presses a button of the menu, which a phone has to open first."""
        if self._touch:
            await self.press("Menu")
        await self.press(name)

    async def drag(self, start, end):
        await self.steady()
        (x, y), (to_x, to_y) = await self.centre_of(start), await self.centre_of(end)
        session = await self.page.context.new_cdp_session(self.page)
        stops = [{"x": x + (to_x - x) * part / 4, "y": y + (to_y - y) * part / 4} for part in range(5)]
        await session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": stops[:1]})
        for stop in stops[1:]:
            await session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [stop]})
        await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def key_to(self, label):
        """Walks to a cell with the arrows, and presses Enter there."""
        label, keyboard = label.upper(), self.page.keyboard
        while (here := await self.page.evaluate("document.activeElement.dataset.cell")) != label:
            if here is None or int(here[1:]) > int(label[1:]):
                await keyboard.press("ArrowUp")
            elif int(here[1:]) < int(label[1:]):
                await keyboard.press("ArrowDown")
            else:
                await keyboard.press("ArrowLeft" if here[0] > label[0] else "ArrowRight")
        await keyboard.press("Enter")

    async def play(self, line, *, by_keys=False):
        """Plays each move by its two ends, and says which was meant if the page asks."""
        for play, following in pairwise([*line, None]):
            if not isinstance(play, Match):
                await (self.page.keyboard.press("a") if by_keys else self.press("Add"))
                await self.settled()
                await asyncio.sleep(_DOUBLE_PRESS_SECONDS if following == play else 0)
                continue
            if play.bonus:
                await (self.page.keyboard.press("b") if by_keys else self.press("Bonus"))
            for cell in (play.cells[0], play.cells[-1]):
                await (self.key_to(cell.label) if by_keys else self.tap(cell.label))
            await self.settled()
            if await self.page.locator("dialog[open]").count():
                await self._answer_which(play)

    async def settled(self):
        await self.page.locator('#stage [aria-busy="false"]').wait_for(state="attached")

    async def steady(self):
        """Waits until what has just appeared takes taps. `tap` and `press` do so by themselves."""
        await self.page.locator(".settling").first.wait_for(state="detached")

    async def says(self, text):
        await expect(self.status).to_contain_text(text)

    async def serious_faults(self):
        """Returns what axe-core finds that is serious or worse."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(await asyncio.to_thread(AXE.read_text, encoding="utf-8"))
        await self.page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
        violations = await self.page.evaluate(_VIOLATIONS)
        return [
            (violation["id"], [node["html"] for node in violation["nodes"][:3]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]

    async def spilt_texts(self):
        """Returns the visible words that are wider than their button, label or table."""
        return await self.page.evaluate(_SPILT_TEXTS)

    async def _hit(self, target):
        await (target.tap() if self._touch else target.click())

    async def _answer_which(self, match):
        wanted = {cell.label for cell in match.cells}
        for option in await self.page.locator("#panel-body button").all():
            if set(re.findall(r"[A-I]\d+", await option.inner_text())) == wanted:
                await option.click()
                break
        await self.settled()

    def _note_console(self, message):
        if message.type == "error" and "WebSocket" not in message.text:
            self.faults.append(message.text)


class Host:
    """The application, its server, and the tabs that a test has opened."""

    def __init__(self, browser, app, address):
        self.browser = browser
        self.app = app
        self.address = address
        self.tabs = []

    async def link(self, who, record=None, server=""):
        return f"{self.address}/#{await self.app.web_sessions.new_link(who, record and record.id, server)}"

    async def visit(self, link, device=PHONE, motion="reduce"):
        self.tabs.append(await Tab.open(self.browser, link, device, reduced_motion=motion))
        return self.tabs[-1]

    async def open(self, *setup, device=PHONE, motion="reduce", **options):
        who = actor()
        record = await start_on(self.app, who, *setup, **options)
        tab = await self.visit(await self.link(who, record), device, motion)
        await tab.says("Score 0")
        return tab, record


class Wire:
    """Stands between a browser and the server. It can hold back what the server says, or be cut."""

    def __init__(self):
        self.held = None
        self.is_cut = False
        self._hello = None  # to be sent in place of the page's next
        self._greeted = asyncio.Event()
        self._caught_up = asyncio.Event()

    async def tap_into(self, tab):
        await tab.page.context.route_web_socket("**/socket", self._connect)
        await tab.page.reload()
        await tab.says("Score")

    def hold(self):
        self.held = []

    def release(self):
        for message in self.held:
            self.page_side.send(message)
        self.held = None

    async def cut(self):
        self.is_cut = True
        await self.page_side.close()

    async def reconnect(self, page, link):
        """Has the page connect again, and signs it in with this link."""
        self._hello = {"type": "hello", "link": link, "session": secrets.token_hex(32)}
        self._greeted.clear()
        await page.evaluate("dispatchEvent(new Event('online'))")
        await asyncio.wait_for(self._greeted.wait(), 20)
        await self.catch_up()

    async def catch_up(self):
        """Waits until the server, which answers in order, has said all that it will to the requests so far."""
        self._caught_up.clear()
        self._server_side.send(json.dumps({"type": "keys", "id": _OWN_REQUEST}))
        await asyncio.wait_for(self._caught_up.wait(), 20)

    async def _connect(self, page_side):
        if self.is_cut:
            await page_side.close()
            return
        self.page_side, self._server_side = page_side, page_side.connect_to_server()
        page_side.on_message(self._from_page)
        self._server_side.on_message(self._from_server)

    def _from_page(self, message):
        if self._hello and json.loads(message)["type"] == "hello":
            message, self._hello = json.dumps(self._hello), None
            self._greeted.set()
        self._server_side.send(message)

    def _from_server(self, message):
        if json.loads(message)["answers"] == _OWN_REQUEST:
            self._caught_up.set()
        elif self.held is None:
            self.page_side.send(message)
        else:
            self.held.append(message)
