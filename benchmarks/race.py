"""A full race on pads and pages, and simulated races that show what guessing earns and what a slow network costs."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import count
from typing import Any

import psutil
from aiohttp.test_utils import unused_port

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import cpu_seconds, running_bot
from bot.app.application import Application
from bot.contest.race import USUAL_MINUTES, Racer, level_of
from bot.game.board import Board
from bot.game.history import Game
from bot.game.picking import End, match_for, pick
from bot.solver.finish.playing import is_solved, puzzle_turn
from bot.solver.finish.puzzles import LEVELS, Puzzle, deal_puzzles, puzzle_setup
from tests.support.hosting import actor, labels_of
from tests.support.loopback import Message, StandIn
from tests.support.pages import FakePage, visiting
from tests.support.tapping import keys_of
from tests.support.waiting import eventually

PADS, PAGES = 30, 20

_PRESSING_SECONDS = 30
_MOST_MS = 300
_RACES = 200
_DEALT_A_LEVEL = 30
_TAPS_A_SECOND = 5
_MOVE_SECONDS, _SOLVED_SHARE = 4, 0.75
_ROUND_TRIP_SECONDS = 0.3
_LENGTH = USUAL_MINUTES * 60


def measure() -> list[Figure]:
    return [*asyncio.run(_under_load()), *_simulated()]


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
        pages = [_Page(await visits.enter(link=link), chance) for link in links]
        await bystander.play_in_quiet()
        await discord.click(card, "Start", "pad0")
        await eventually(lambda: all(racer.has_puzzle for racer in (*pads, *pages)))
        cpu, edits = -cpu_seconds(process), discord.messages[card.id].edits
        async with bystander.playing():
            waits = await asyncio.gather(*(_press_each_second(racer.press, chance) for racer in (*pads, *pages)))
        cpu, edits = cpu + cpu_seconds(process), discord.messages[card.id].edits - edits
        limited = sum(status == 429 for _route, status in discord.requests)
        for page in pages:
            page.reading.cancel()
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


class _Page:
    """Plays a whole legal move at each press, and reads its socket in between, as a browser does."""

    def __init__(self, page: FakePage, chance: random.Random) -> None:
        self._page, self._chance = page, chance
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self.reading = asyncio.create_task(self._read())

    @property
    def has_puzzle(self) -> bool:
        return bool(self._page.board["moves"])

    async def press(self) -> bool:
        board = self._page.board
        move = self._chance.choice(board["moves"])
        request = {"type": "play", "id": self._chance.getrandbits(52), "game": board["game"], "sheet": board["sheet"]}
        await self._page.socket.send_json(request | {"line": " ".join(move["cells"])})
        answer = await asyncio.wait_for(self._answers.get(), 60)
        return bool(answer["type"] == "board" and answer["view"] != board["view"])

    async def _read(self) -> None:
        while True:
            message = await self._page.receive()
            self._page.heard.clear()
            if message.get("answers"):
                self._answers.put_nowait(message)


def _simulated() -> list[Figure]:
    dealt = {level: deal_puzzles(level, 1, _DEALT_A_LEVEL, 600) for level in LEVELS}

    def course(race: int) -> Iterator[Puzzle]:
        chance = random.Random(f"course {race}")
        return (chance.choice(dealt[level_of(number)]) for number in count(1))

    def steady(move_wait: float = 0, puzzle_wait: float = 0) -> list[Racer]:
        return [_steady(course(race), random.Random(race), move_wait, puzzle_wait) for race in range(_RACES)]

    rivals, tappers = steady(), [_tapping(course(race), random.Random(f"taps {race}")) for race in range(_RACES)]
    lost = sum(tapper.sort_key > rival.sort_key for tapper, rival in zip(tappers, rivals, strict=True))
    guessing = Figure(
        f"A race: {_TAPS_A_SECOND} random taps a second, against {_MOVE_SECONDS} s a move and three solved in four",
        f"Lost {lost} races of {_RACES}, solving {_mean(tappers):.1f} against {_mean(rivals):.1f}",
        "Loses at least 19 in 20",
        lost * 20 >= _RACES * 19,
    )
    # A pad waits for both taps of a move. A page plays moves at once, and waits only for the next puzzle.
    on_pad, on_page = _mean(steady(move_wait=2 * _ROUND_TRIP_SECONDS)), _mean(steady(puzzle_wait=_ROUND_TRIP_SECONDS))
    measured = (
        f"{on_pad:.1f} solved on the pad and {on_page:.1f} on the page, against {_mean(rivals):.1f} with no delay"
    )
    return [guessing, Figure(f"That player, with a round trip of {_ROUND_TRIP_SECONDS * 1000:.0f} ms", measured)]


def _steady(course: Iterator[Puzzle], chance: random.Random, move_wait: float, puzzle_wait: float) -> Racer:
    """Solves three in four, and goes wrong at any move of the others."""
    now, times = 0.0, []
    while True:
        moves, solves = len(next(course).solution), chance.random() < _SOLVED_SHARE
        now += (moves if solves else chance.randint(1, moves)) * (_MOVE_SECONDS + move_wait)
        if now >= _LENGTH:
            return Racer(0, 0, times=tuple(times))
        if solves:
            times.append(now)
        now += puzzle_wait


def _tapping(course: Iterator[Puzzle], chance: random.Random) -> Racer:
    """Taps any digit that is left, and is judged as a racer is."""
    game, held, times = Game.start(next(course).setup), None, []
    for tap in range(1, _LENGTH * _TAPS_A_SECOND):
        board = game.position.board
        index = chance.choice([index for index, digit in enumerate(board.digits) if digit])
        end = End(board.cell(index), board.digits[index])
        picked = pick(game, held, end)
        held = picked.held
        if picked.moves:
            game = puzzle_turn(game, [match_for(board, chance.choice(picked.moves))], 60).game
            if is_solved(game):
                times.append(tap / _TAPS_A_SECOND)
            if is_solved(game) or game.missed:
                game = Game.start(next(course).setup)
    return Racer(0, 0, times=tuple(times))


def _mean(racers: list[Racer]) -> float:
    return statistics.mean(racer.solved for racer in racers)
