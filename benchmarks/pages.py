"""A thousand open pages, each on its player's daily, against a bot that only draws and sends a board in Discord."""

import asyncio
import random
import statistics
import sys
import time
from collections import Counter
from typing import Any

import psutil
from aiohttp.test_utils import unused_port

from benchmarks.figures import Figure
from benchmarks.harness import HOST_MEGABYTES, at_once, cpu_seconds, megabytes, quiet_discord, running_bot, timed
from bot.app.application import Application
from bot.game.board import digits_to_text
from bot.game.registry import default_game
from bot.web.listening import allow_open_files
from tests.support.hosting import actor
from tests.support.pages import Closed, Visits, visiting

PAGES = 1000

_ROUNDS = 5
_SERVERS = 10
_IN_FLIGHT = 32
_TARGET = 2 / 3  # twice that of `load`, since a page is sent no picture


def measure() -> list[Figure]:
    allow_open_files(2 * PAGES)
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    links: list[str] = []
    game, port = default_game(), unused_port()
    address = f"http://127.0.0.1:{port}"

    async def open_daily(app: Application, number: int) -> None:
        who = actor(f"player{number}", guild=f"server{number % _SERVERS}")
        opened = await app.dailies.open(who, game)
        links.append(await app.web_sessions.new_link(who, opened.record.id))

    async def open_dailies(app: Application) -> None:
        await at_once(_IN_FLIGHT, (open_daily(app, number) for number in range(PAGES)))

    sheet = digits_to_text(game.first_sheet(game.default_variant, 7))
    bot = running_bot(open_dailies, daily_sheet=sheet, WEB_URL=address, WEB_PORT=str(port))
    seconds: Counter[str] = Counter()
    waits: list[float] = []
    async with quiet_discord() as trivial, bot as discord, visiting(address) as visits:
        await trivial.start([sys.executable, "-m", "benchmarks.baseline_bot"])
        pages = [OpenPage() for _ in links]
        await at_once(_IN_FLIGHT, (page.open(visits, link) for page, link in zip(pages, links, strict=True)))
        process, chance, peak = psutil.Process(discord.process.pid), random.Random(1), 0.0
        cpu = -cpu_seconds(process)
        for _ in range(_ROUNDS):  # in turns, so that both meet the same disturbances
            pictures = (trivial.slash("picture", f"player{number}") for number in range(PAGES))
            seconds["picture"] += await timed(_IN_FLIGHT, pictures)
            seconds["move"] += await timed(_IN_FLIGHT, (_timed_move(page, chance, waits) for page in pages))
            peak = max(peak, megabytes(process))
            trivial.forget(older_than=3, keep=PAGES)
        cpu += cpu_seconds(process)
        for page in pages:
            page.close()
    count, cuts = PAGES * _ROUNDS, statistics.quantiles(waits, n=100)
    rate, picture, work = count / seconds["move"], count / seconds["picture"], f"{PAGES:,} open pages, each on a daily"
    return [
        Figure(
            f"{work}: rate",
            f"{rate / picture:.2f} of the rate ({rate:.0f} moves a second against {picture:.0f}), for "
            f"{cpu / count * 1000:.1f} ms of CPU each. With {_IN_FLIGHT} in flight, p50 {cuts[49] * 1000:.0f} ms and "
            f"p99 {cuts[98] * 1000:.0f} ms; {count - len(waits)} of {count:,} not played",
            "At least two thirds of the rate of a bot that only draws and sends a board",
            rate >= _TARGET * picture and len(waits) == count,
        ),
        Figure(
            f"{work}: the whole bot's memory", f"{peak:.0f} MB", f"Within {HOST_MEGABYTES} MB", peak <= HOST_MEGABYTES
        ),
    ]


async def _timed_move(page: "OpenPage", chance: random.Random, waits: list[float]) -> None:
    began = time.perf_counter()
    if await page.move(chance):
        waits.append(time.perf_counter() - began)


class OpenPage:
    """A page that reads its socket between moves, as a browser does. Otherwise it would answer no heartbeat."""

    async def open(self, visits: Visits, link: str) -> None:
        self._page = await visits.enter(link=link)
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @property
    def board(self) -> dict[str, Any]:
        return self._page.board

    def close(self) -> None:
        self._reading.cancel()

    async def move(self, chance: random.Random) -> bool:
        """Plays as the page would, and returns whether the board that answers is the right one."""
        move = chance.choice(self.board["moves"])
        answer = await self.play(chance, line=" ".join(move["cells"]), digits="".join(map(str, move["digits"])))
        return bool(answer.get("played")) and sorted(answer["played"]["mark"]["cells"]) == sorted(move["cells"])

    async def play(self, chance: random.Random, **fields: str) -> dict[str, Any]:
        """Sends a play on the board that is showing, and returns its answer."""
        address = {"game": self.board["game"], "sheet": self.board["sheet"]}
        await self._page.socket.send_json({"type": "play", "id": chance.getrandbits(52)} | address | fields)
        return await self._answers.get()

    async def _read(self) -> None:
        try:
            while True:
                message = await self._page.receive()
                self._page.heard.clear()
                if message.get("answers"):
                    self._answers.put_nowait(message)
        except Closed:
            pass  # as when the bot is stopped
        finally:
            self._answers.put_nowait({})  # so that a move on a closed socket does not wait for ever
