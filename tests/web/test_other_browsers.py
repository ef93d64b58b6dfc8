"""The page's main paths in Firefox, by touch, and in WebKit, by mouse."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from bot.app.application import Application
from bot.game.notation import read_play
from bot.game.registry import game_type
from bot.web.guards import Site
from bot.web.server import serve_page
from tests.support.hosting import Clock, actor
from tests.support.installed import require
from tests.support.other_browsers import FIREFOX, WEBKIT, firefox, webkit
from tests.support.pages import start_on

pytestmark = pytest.mark.asyncio(loop_scope="module")

_LAUNCHERS = {
    "firefox": (firefox, FIREFOX, "Firefox is not installed."),
    "webkit": (webkit, WEBKIT, "WebKitWebDriver or xvfb-run is not installed."),
}
_COLLECT_FAULTS = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
  addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? event.violatedDirective)))))"""
_CENTRE = """((node) => {
  if (document.querySelector(".leaving")) return null; // rows are sliding, so the node may move before the tap lands
  node?.scrollIntoView({block: "nearest"});
  const box = node?.getBoundingClientRect();
  const [x, y] = box ? [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)] : [];
  return box && !node.closest(".settling") && node.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
})"""


class Player:
    """Plays the page with a pointer, on a server that can be stopped and started again."""

    def __init__(self, browser, app):
        self.browser = browser
        self.app = app
        self._server = AsyncExitStack()
        self._port = 0

    async def start_server(self):
        self._port = await self._server.enter_async_context(serve_page(self.app, Site(), "127.0.0.1", self._port))

    async def stop_server(self):
        await self._server.aclose()

    async def open(self, board=None):
        record = await start_on(self.app, actor(), board)
        link = await self.app.web_sessions.new_link(actor(), record.id)
        await self.browser.go_to(f"http://127.0.0.1:{self._port}/#{link}")
        await self.browser.evaluate(_COLLECT_FAULTS)
        await self.sees("Score 0")
        return record

    async def until(self, expression):
        for _ in range(400):
            if value := await self.browser.evaluate(expression):
                return value
            await asyncio.sleep(0.05)
        pytest.fail(f"Never true: {expression}\n{await self.browser.evaluate('document.body.innerText')}")

    async def sees(self, text):
        await self.until(f"document.body.innerText.includes({json.dumps(str(text))})")

    async def sees_crossed(self, label):
        await self.until(f"{_cell(label)}.getAttribute('aria-label').includes('crossed')")

    async def tap(self, *labels):
        for label in labels:
            await self._stroke(_cell(label))

    async def drag(self, start, end):
        await self._stroke(_cell(start), _cell(end))

    async def play(self, text):
        play = read_play(text)
        await (self.press("Add") if text == "add" else self.tap(play.cells[0].label, play.cells[-1].label))
        await self.until("document.querySelector('#stage [aria-busy=false]') !== null")

    async def press(self, name):
        fits = f"each.offsetParent && each.innerText.trim().startsWith({json.dumps(name)})"
        await self._stroke(f"[...document.querySelectorAll('button')].find((each) => {fits})")

    async def _stroke(self, *nodes):
        """Puts the pointer down on the first node, and lifts it on the last. It waits until they take taps."""
        first, *rest = [{"type": "pointerMove", **await self.until(f"{_CENTRE}({node})")} for node in nodes]
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        kind = {"pointerType": self.browser.pointer}
        await self.browser.perform({"type": "pointer", "id": "finger", "parameters": kind, "actions": steps})


def _cell(label):
    return f"document.querySelector('#stage [data-cell={label}]')"


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=_LAUNCHERS)
async def browser(request, tmp_path_factory):
    launch, program, missing = _LAUNCHERS[request.param]
    require(program, missing)
    async with launch(tmp_path_factory.mktemp(request.param)) as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="module")
async def player(browser, migrated_sqlite_url):
    async with Application.open(migrated_sqlite_url, Clock()) as app:
        player = Player(browser, app)
        await player.start_server()
        yield player
        faults = await browser.evaluate("window.faults")
        await browser.go_to("about:blank")
        await player.stop_server()
    assert faults == []


async def test_a_newcomer_finishes_the_tutorial(player):
    game = game_type("match")
    await player.open()
    await player.press("New here?")
    for lesson in game.lessons:
        await player.sees(lesson.title)
        for task in lesson.tasks:
            await player.play(task.answer)
        await player.sees(lesson.moral)
        await player.press(f"Play {game.name}" if lesson is game.lessons[-1] else "Next")
    await player.sees("Score 0")


async def test_a_sheet_is_cleared_by_taps_and_a_drag(player):
    record = await player.open("371946285/5494")
    assert await player.browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await player.drag("A1", "B1")
    await player.sees_crossed("A1")
    for move in ("c1 d1", "e1 f1", "g1 h1", "i1 a2", "add", "d2 e2", "c2 f2", "b2 g2"):
        await player.play(move)
    await player.sees("Stage 1 cleared!")
    assert (await player.app.store.load(record.id)).game.position.stage == 2


async def test_a_move_made_while_the_server_is_away_counts_once(player):
    record = await player.open("371946285/537")
    await player.play("a1 b1")
    await player.stop_server()
    await player.sees("Reconnecting")
    await player.tap("C1", "D1")
    await player.sees_crossed("C1")
    await player.start_server()
    await player.sees("Score 4")
    await player.play("e1 f1")
    assert [step.play for step in (await player.app.store.load(record.id)).game.steps] == ["a1 b1", "c1 d1", "e1 f1"]
