"""A full race on pads and pages, followed by the simulated ones."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable

import psutil
from aiohttp.test_utils import unused_port

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import cpu_seconds, running_bot
from benchmarks.pages import OpenPage
from benchmarks.race_rivals import simulated_races
from bot.app.application import Application
from bot.contest.race import USUAL_MINUTES
from bot.game.board import Board
from bot.game.history import Game
from bot.solver.finish.puzzles import puzzle_setup
from tests.support.hosting import actor, labels_of
from tests.support.loopback import Message, StandIn
from tests.support.pages import visiting
from tests.support.tapping import keys_of
from tests.support.waiting import eventually

PADS, PAGES = 30, 20

_PRESSING_SECONDS = 30
_MOST_MS = 300


def measure() -> list[Figure]:
    return [*asyncio.run(_under_load()), *simulated_races()]


async def _under_load() -> list[Figure]:
    port, links, chance = unused_port(), [], random.Random(1)
    address = f"http://127.0.0.1:{port}"

    async def make_links(app: Application) -> None:
        await app.races.open(actor("pad0"), USUAL_MINUTES, posts_card=True)
        for who in (actor(f"page{number}") for number in range(PAGES)):
            _race, record = await app.races.open(who, USUAL_MINUTES)
            links.append(await app.web_sessions.new_link(who, record.id))

    async with running_bot(make_links, WEB_URL=address, WEB_PORT=str(port)) as discord, visiting(address) as visits:
        bystander, process = Bystander(discord), psutil.Process(discord.process.pid)
        called = await discord.slash("race", "pad0")
        # Only a player's latest pad follows the race, so the caller's must arrive before Join opens another.
        await eventually(lambda: any(each.ephemeral for each in called.messages))
        card = called.messages[0]
        pads = [await _Pad.join(discord, card, f"pad{number}", chance) for number in range(PADS)]
        pages = [_Page(chance) for _ in links]
        for page, link in zip(pages, links, strict=True):
            await page.open(visits, link)
        await bystander.play_in_quiet()
        await discord.click(card, "Start", "pad0")
        await eventually(lambda: all(racer.has_puzzle for racer in (*pads, *pages)))
        cpu, edits = -cpu_seconds(process), discord.messages[card.id].edits
        async with bystander.playing():
            waits = await asyncio.gather(*(_press_each_second(racer.press, chance) for racer in (*pads, *pages)))
        cpu, edits = cpu + cpu_seconds(process), discord.messages[card.id].edits - edits
        limited = sum(status == 429 for _route, status in discord.requests)
        for page in pages:
            page.close()
    on_pads, on_pages = ([wait for each in group for wait in each] for group in (waits[:PADS], waits[PADS:]))
    pad_ms, page_ms = (statistics.quantiles(each, n=20)[-1] * 1000 for each in (on_pads, on_pages))
    work = f"{PADS} racers on pads and {PAGES} on pages, each pressing once a second"
    presses = (PADS + PAGES) * _PRESSING_SECONDS
    lost = presses - len(on_pads) - len(on_pages)
    measured = (
        f"p95 {pad_ms:.0f} ms on pads and {page_ms:.0f} ms on pages, for {cpu / presses * 1000:.1f} ms of CPU a press; "
        f"{edits} edits of the card; {limited} answers of 429; {lost} of {presses:,} not played"
    )
    is_met = max(pad_ms, page_ms) <= _MOST_MS and not (limited or lost)
    return [Figure(work, measured, f"p95 within {_MOST_MS} ms, and no 429", is_met), bystander.figure(work)]


async def _press_each_second(press: Callable[[], Awaitable[bool]], chance: random.Random) -> list[float]:
    """Returns how long after it was due each press was played, so that falling behind counts too."""
    began, waits = time.perf_counter() + chance.random(), []
    for second in range(_PRESSING_SECONDS):
        await asyncio.sleep(began + second - time.perf_counter())
        if await press():
            waits.append(time.perf_counter() - began - second)
    return waits


class _Pad:
    """Taps the two ends of legal moves, as it reads them from the keys."""

    def __init__(self, discord: StandIn, message: Message, chance: random.Random) -> None:
        self._discord, self._id, self._chance = discord, message.id, chance
        self._taps: list[str] = []

    @classmethod
    async def join(cls, discord: StandIn, card: Message, name: str, chance: random.Random) -> "_Pad":
        joined = await discord.click(card, "Join", name)
        return cls(discord, next(each for each in joined.messages if each.ephemeral), chance)

    @property
    def has_puzzle(self) -> bool:
        return bool(keys_of(self._discord.messages[self._id]))

    async def press(self) -> bool:
        pad = self._discord.messages[self._id]
        self._taps = self._taps or (self._a_move(keys_of(pad)) if self.has_puzzle else labels_of(pad)[:1])
        answer = await self._discord.click(pad, self._taps[0])
        await eventually(lambda: any(each.ephemeral for each in answer.messages))  # a slow press is acknowledged first
        if (shown := self._discord.messages[self._id]) is pad:
            return False
        del self._taps[0]
        return "⚠️" not in shown.text

    def _a_move(self, keys: list[str]) -> list[str]:
        rows = sorted({int(key[1:-2]) for key in keys})
        by_index = {9 * rows.index(int(key[1:-2])) + ord(key[0]) - ord("A"): key for key in keys}
        digits = bytes(int(by_index[index][-1]) if index in by_index else 0 for index in range(max(by_index) + 1))
        game = Game.start(puzzle_setup(Board.of(digits)))
        move = self._chance.choice(list(game.rules.moves(game.position.board)))
        return [by_index[move.indexes[0]], by_index[move.indexes[-1]]]


class _Page(OpenPage):
    """Plays a whole legal move at each press."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    @property
    def has_puzzle(self) -> bool:
        return bool(self.board["moves"])

    async def press(self) -> bool:
        board = self.board
        line = " ".join(self._chance.choice(board["moves"])["cells"])
        answer = await asyncio.wait_for(self.play(self._chance, line=line), 60)
        return bool(answer.get("type") == "board" and answer["view"] != board["view"])
