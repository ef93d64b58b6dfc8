"""The browser board in Chromium: its size, how soon a tap is painted, and play over a slow network."""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psutil
from playwright.async_api import Browser
from yarl import URL

from benchmarks.figures import Figure
from bot.game.actions import Match
from bot.game.board import MAX_CELLS
from bot.game.registry import new_setup, rules_for
from bot.solver.interface import find_par
from bot.web.assets import FONTS, assets, index_page
from tests.support.browser import CHROMIUM, Tab, chromium
from tests.support.pages import read_address

_MOST_KB = 50
_ROUND_TRIP_SECONDS = 0.3
_TAPS_A_SECOND = 5
_SEED = 7
_SLOWDOWN = 4
_PAINT_MS = 100
_PAINTED_MOVES = 10
_IDLE_SHARE = 0.1  # of one core
_FULL_FIELD = ("553719468" * MAX_CELLS)[:MAX_CELLS]  # each row starts with a pair

# The browser's own measure of each interaction: from the finger to the next frame on the screen. It leaves out any
# that takes under 16 ms.
_WATCH_PAINTS = """
window.paints = new Map();
new PerformanceObserver((list) => {
  for (const { interactionId, duration } of list.getEntries().filter((entry) => entry.interactionId)) {
    paints.set(interactionId, Math.max(duration, paints.get(interactionId) ?? 0));
  }
}).observe({ type: "event", durationThreshold: 16 });
"""
_WATCH_CONFIRMATION = """
window.taps = [];
addEventListener("pointerup", (event) => taps.push(event.timeStamp));
const status = document.querySelector("[role=status]");
new MutationObserver(() => {
  if (status.textContent.includes("Sheet cleared")) window.confirmedAt ??= performance.now();
}).observe(status, { childList: true });
"""
_CENTRE = """(label) => {
  const box = document.querySelector(`#stage [data-cell=${label}]`).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def measure() -> list[Figure]:
    if CHROMIUM is None:
        return [_size(), Figure("The page in a browser", "Not measured: Chromium is not installed")]
    return [_size(), *asyncio.run(_in_a_browser())]


def _size() -> Figure:
    files = [index_page(), *(asset for name, asset in assets().items() if name not in FONTS)]
    size = sum(len(file.gzipped) for file in files) / 1000
    measured = (
        f"{size:.1f} kB in {len(files)} files; the font is {len(assets()['font.ttf'].gzipped) / 1000:.0f} kB more"
    )
    return Figure("The page, gzipped", measured, f"Under {_MOST_KB} kB without its font", size < _MOST_KB)


async def _in_a_browser() -> list[Figure]:
    async with chromium() as browser:
        return [await _slow_network(browser), await _painting(browser)]


async def _slow_network(browser: Browser) -> Figure:
    setup = new_setup("match", seed=_SEED)
    par = await asyncio.to_thread(find_par, setup, 1, 5)
    assert par is not None and par.adds == 0
    rules = rules_for(setup)
    plays = [effect.play for _, effect in rules.follow(rules.sheet(), par.line)]
    labels = [cell.label for play in plays if isinstance(play, Match) for cell in (play.cells[0], play.cells[-1])]
    async with _local_game("--seed", str(_SEED)) as address, _far_away(URL(address)) as far_address:
        tab = await Tab.open(browser, far_address)
        await tab.says("Score 0")
        await tab.page.evaluate(_WATCH_CONFIRMATION)
        began = time.monotonic()
        for number, label in enumerate(labels):
            await asyncio.sleep(began + number / _TAPS_A_SECOND - time.monotonic())
            await tab.page.touchscreen.tap(*await tab.page.evaluate(_CENTRE, label))
        await tab.says("Sheet cleared")
        taps, confirmed_at = await tab.page.evaluate("[taps, confirmedAt]")
        await tab.close()
    trips, rate = (confirmed_at - taps[-1]) / 1000 / _ROUND_TRIP_SECONDS, (len(taps) - 1) * 1000 / (taps[-1] - taps[0])
    return Figure(
        f"A sheet on the page, with a round trip of {_ROUND_TRIP_SECONDS * 1000:.0f} ms",
        f"Confirmed {trips:.2f} round trips after the last of {len(taps)} taps, made at {rate:.1f} a second",
        f"Within two round trips, at {_TAPS_A_SECOND} taps a second",
        trips <= 2 and rate >= 0.95 * _TAPS_A_SECOND,  # or the run did not tap as fast as it should
    )


async def _painting(browser: Browser) -> Figure:
    async with _local_game("--game", "classic", "--board", _FULL_FIELD) as address:
        tab = await Tab.open(browser, address)
        await tab.says("Score 0")
        await tab.cell("a160").scroll_into_view_if_needed()
        await _until_idle()
        session = await tab.page.context.new_cdp_session(tab.page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        await tab.page.evaluate(_WATCH_PAINTS)
        for row in range(160 - _PAINTED_MOVES // 2, 160 + _PAINTED_MOVES // 2):
            for column in "AB":
                await tab.page.touchscreen.tap(*await tab.page.evaluate(_CENTRE, f"{column}{row}"))
                await asyncio.sleep(2 / _TAPS_A_SECOND)
        await tab.says(f"Score {2 * _PAINTED_MOVES}.")
        paints = await tab.page.evaluate("[...paints.values()]")
        await tab.close()
    paints += [16] * (2 * _PAINTED_MOVES - len(paints))
    return Figure(
        f"A tap on a {MAX_CELLS}-cell field, with the CPU slowed {_SLOWDOWN} times",
        f"Painted in {statistics.median(paints):.0f} ms; the slowest of {len(paints)} in {max(paints):.0f} ms",
        f"Within {_PAINT_MS} ms",
        max(paints) <= _PAINT_MS,
    )


async def _until_idle() -> None:
    """Waits for the browser and the server to rest. A new server deals its dailies, on cores that no phone shares."""
    async with asyncio.timeout(120):
        while True:
            before = _cpu_seconds()
            await asyncio.sleep(1)
            if abs(_cpu_seconds() - before) < _IDLE_SHARE:
                return


def _cpu_seconds() -> float:
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system
    return seconds


@asynccontextmanager
async def _local_game(*options: str) -> AsyncIterator[str]:
    """Runs `numbermatch web`, and yields its address."""
    with tempfile.TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "web", "--no-open", *options),
            env={**os.environ, "XDG_DATA_HOME": folder, "HOME": folder},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            yield await read_address(process)
        finally:
            process.terminate()
            await process.wait()


@asynccontextmanager
async def _far_away(server: URL) -> AsyncIterator[str]:
    """Yields an address that reaches the server, with every byte delayed by half a round trip each way."""

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                loop.call_later(_ROUND_TRIP_SECONDS / 2, writer.write, data)
        loop.call_later(_ROUND_TRIP_SECONDS / 2, writer.close)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(server.host, server.port)
        await asyncio.gather(carry(reader, to_server), carry(from_server, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
        yield str(server.with_port(listener.sockets[0].getsockname()[1]))
