"""One player presses a long game's Review 40 times, and then its replay, while others play in another server."""

import asyncio
import itertools
import random
import statistics
import time
from collections.abc import Callable

from benchmarks.figures import Figure
from benchmarks.harness import board_shown, running_bot, some_match
from bot.game.actions import Add
from bot.game.history import Game
from bot.game.rules import Level, Variant
from bot.game.turns import MAX_ACTIONS
from bot.game.variants import new_setup
from tests.support.hosting import labels_of
from tests.support.loopback import Message, StandIn

_PRESSES, _PLAYS, _CELLS = 40, 600, 400
_BYSTANDERS = 10  # they take turns, so that none meets the limit on actions a minute
_QUIET_MOVES = 30
_PAUSE_SECONDS = 0.02  # between the bystanders' moves
_MOST_SLOWER = 3
_BOARD = "192837465/556473829/378246191"
_ELSEWHERE = {"channel": "bystanders", "guild": "elsewhere"}
_PRESSER = ("presser", "reviews")  # a user, and their channel


class Bystanders:
    """Players who move and undo in turn, one at a time."""

    def __init__(self, discord: StandIn) -> None:
        self._discord = discord
        self._turns = itertools.cycle(itertools.product(("a1 b1", "undo"), range(_BYSTANDERS)))

    async def start(self) -> None:
        for player in range(_BYSTANDERS):
            await self._discord.slash("newgame", f"bystander{player}", **_ELSEWHERE, board=_BOARD)
        await self.quietly()  # the first moves fill the caches

    async def quietly(self) -> list[float]:
        return [await self._move() for _ in range(_QUIET_MOVES)]

    async def during(self, work: asyncio.Task[None]) -> list[float]:
        times = []
        while not work.done():
            times.append(await self._move())
        await work
        return times

    async def _move(self) -> float:
        """Returns the seconds until the move was shown."""
        await asyncio.sleep(_PAUSE_SECONDS)
        (cells, player), began = next(self._turns), time.monotonic()
        result = await self._discord.slash("move", f"bystander{player}", **_ELSEWHERE, cells=cells)
        if not board_shown(result):
            raise RuntimeError(f"a bystander's move was not shown: {result.text}")
        return time.monotonic() - began


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        bystanders = Bystanders(discord)
        await bystanders.start()
        await _play_a_long_game(discord)
        return [
            await _flood(discord, bystanders, "Review", lambda message: "Watch the replay" in labels_of(message)),
            await _flood(discord, bystanders, "Watch the replay", lambda message: "animated replay" in message.text),
        ]


async def _play_a_long_game(discord: StandIn) -> None:
    """Plays Doodle Digits at random on a field of some hundreds of cells, and gives up."""
    game, chance, line = Game.start(new_setup(Variant.MODERN, Level.PRO, seed=1)), random.Random(1), []
    while len(line) < _PLAYS:
        is_small = len(game.position.board.digits) < _CELLS // 2
        line.append(Add() if is_small else some_match(game, chance) or Add())
        game = game.played(line[-1])
    await discord.slash("newgame", *_PRESSER, game="modern", level="pro", seed=1)
    for first in range(0, _PLAYS, MAX_ACTIONS):
        await discord.slash("move", *_PRESSER, cells="; ".join(map(str, line[first : first + MAX_ACTIONS])))
    await discord.click(discord.messages[(await discord.slash("quit", *_PRESSER)).original], "End the game")


async def _flood(discord: StandIn, bystanders: Bystanders, label: str, is_done: Callable[[Message], bool]) -> Figure:
    """Times the bystanders' moves from the first press until the last is answered and the work is shown."""
    user, channel = _PRESSER[0], discord.channel(_PRESSER[1])

    def seen(condition: Callable[[Message], bool]) -> list[Message]:
        return list(filter(condition, discord.history(channel, user)))

    def is_refusal(message: Message) -> bool:
        return "still thinking" in message.text

    await discord.until(lambda: seen(lambda message: label in labels_of(message)), discord.patience)
    pressed, refused_before = seen(lambda message: label in labels_of(message))[-1], len(seen(is_refusal))

    async def press() -> None:
        await asyncio.gather(*(discord.click(pressed, label, user, stale=True) for _ in range(_PRESSES)))
        if not await discord.until(lambda: seen(is_done), discord.patience):
            raise RuntimeError(f"{label} showed nothing")

    quiet = await bystanders.quietly()
    busy = await bystanders.during(asyncio.create_task(press()))
    quiet += await bystanders.quietly()
    refused = len(seen(is_refusal)) - refused_before
    usual, slowed = statistics.median(quiet), statistics.median(busy)
    return Figure(
        f"One player presses {label} {_PRESSES} times, on a game of {_PLAYS} plays",
        f"a bystander's median move {slowed / usual:.2f} times ({slowed * 1000:.0f} ms against {usual * 1000:.0f} ms), "
        f"the slowest of {len(busy)} {max(busy) * 1000:.0f} ms; {refused} presses refused",
        f"Within {_MOST_SLOWER} times the quiet figure",
        slowed <= _MOST_SLOWER * usual,
    )
