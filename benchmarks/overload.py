"""Three times the moves that a process can carry, sent whether or not the earlier ones have been answered."""

import asyncio
import gc
import itertools
import random
import statistics
import sys
import time
from collections import deque
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.harness import at_once, board_shown, place_of, running_bot
from tests.support.hosting import score_of
from tests.support.loopback import Message, Result, StandIn
from tests.support.loopback.state import wait_for

_PLAYERS, _CELLS = 500, 27
_IN_FLIGHT = 32  # while the capacity is measured
_CAPACITY_SECONDS, _FLOOD_SECONDS, _RECOVERY_SECONDS, _ANSWER_SECONDS = 10, 20, 5, 3
_OVERLOAD, _AFTERWARDS, _LEAST_SHARE = 3, 0.5, 0.8  # each as a multiple of the capacity
_NORMAL_SECONDS, _PATIENCE_SECONDS = 1, 10
_FLOODS = 3  # a machine's speed drifts, and one flood would show mostly that


class Answer(NamedTuple):
    sent: float
    seconds: float
    is_played: bool
    is_refused: bool


class Flood(NamedTuple):
    answers: list[Answer]
    played_a_second: float
    recovery_seconds: float


class Crowd:
    """Players who move and undo in turn. A refused move that was played all the same would spoil their next."""

    def __init__(self, discord: StandIn) -> None:
        self._discord = discord
        self._idle = deque(range(_PLAYERS))
        self._has_moved: set[int] = set()

    async def start(self) -> None:
        await at_once(_IN_FLIGHT // 4, map(self._start_game, self._idle))

    async def capacity(self) -> float:
        """Returns the moves a second with which the bot keeps up."""
        began, answers = time.monotonic(), []

        async def keep_moving() -> None:
            while time.monotonic() < began + _CAPACITY_SECONDS:
                answers.append(await self._move(self._idle.popleft()))

        await asyncio.gather(*(keep_moving() for _ in range(_IN_FLIGHT)))
        return sum(answer.is_played for answer in answers) / (time.monotonic() - began)

    async def send(self, rate: float, seconds: float) -> list[asyncio.Task[Answer]]:
        """Sends moves at a steady rate, and does not wait for their answers."""
        began, moves = time.monotonic(), []
        while (elapsed := time.monotonic() - began) < seconds:
            while len(moves) < elapsed * rate and self._idle:
                moves.append(asyncio.create_task(self._move(self._idle.popleft())))
            await asyncio.sleep(0.005)
        return moves

    async def _start_game(self, player: int) -> None:
        # A board of their own: the bot keeps its latest pictures, and would draw none if all had the same.
        digits = "19" + "".join(random.Random(player).choices("123456789", k=_CELLS - 2))
        result = await self._discord.slash("newgame", *place_of(player), board=digits)
        if not board_shown(result):
            raise RuntimeError(f"no game was started: {result.text}")

    async def _move(self, player: int) -> Answer:
        undoes, sent = player in self._has_moved, time.monotonic()
        result = await self._discord.slash("move", *place_of(player), cells="undo" if undoes else "a1 b1")
        await wait_for(lambda: _board_or_refusal(result), result.changed, _PATIENCE_SECONDS)
        shown = _board_or_refusal(result)
        is_refused = shown is not None and not shown.attachments
        is_played = shown is not None and not is_refused and (score_of(shown) == 0) == undoes
        if is_played:
            self._has_moved ^= {player}
        if is_played or is_refused:  # any other player no longer knows their board, and would fail at every move
            self._idle.append(player)
        return Answer(sent, time.monotonic() - sent, is_played, is_refused)


def _board_or_refusal(command: Result) -> Message | None:
    """Finds a command's answer. After a private "thinking…", a public board comes later, in a message of its own."""
    answers = (each for each in command.messages if each.id in (command.original, *command.followups))
    return next((each for each in answers if each.attachments or "nothing was played" in each.text), None)


def measure() -> list[Figure]:
    gc.disable()  # going over a flood's records would stop the simulated Discord for most of a second
    try:
        return asyncio.run(_measure())
    finally:
        gc.enable()


async def _measure() -> list[Figure]:
    floods = []
    async with running_bot() as discord:
        crowd = Crowd(discord)
        await crowd.start()
        quiet_log = len(discord.output)
        capacities = [await crowd.capacity()]
        for _ in range(_FLOODS):
            floods.append(await _flood(crowd, capacities[-1]))
            discord.forget(older_than=_PATIENCE_SECONDS, keep=2 * _PLAYERS)
            gc.collect()
            capacities.append(await crowd.capacity())
        logged = discord.output[quiet_log:]
    print(*logged, sep="\n", file=sys.stderr)
    work = f"{_OVERLOAD} times the load that a process can carry, for {_FLOOD_SECONDS} s, {_FLOODS} times"
    recovery = max(flood.recovery_seconds for flood in floods)
    return [
        _rate(work, floods, capacities),
        _answers(work, [answer for flood in floods for answer in flood.answers]),
        Figure(
            f"{work}: afterwards",
            f"normal after {recovery:.1f} s; lines in the log: {len(logged)}",
            f"Normal within {_RECOVERY_SECONDS} s, and one line",
            recovery <= _RECOVERY_SECONDS and len(logged) == 1,
        ),
    ]


async def _flood(crowd: Crowd, capacity: float) -> Flood:
    flooding = await crowd.send(_OVERLOAD * capacity, _FLOOD_SECONDS)
    ended = time.monotonic()
    following = await crowd.send(_AFTERWARDS * capacity, _RECOVERY_SECONDS + 2)
    answers, aftermath = await asyncio.gather(*flooding), await asyncio.gather(*following)
    played = sum(each.is_played and each.sent + each.seconds <= ended for each in answers)
    abnormal = [each for each in answers + aftermath if not each.is_played or each.seconds > _NORMAL_SECONDS]
    recovery = max([0, *(each.sent + each.seconds - ended for each in abnormal)])
    return Flood(answers, played / _FLOOD_SECONDS, recovery)


def _rate(work: str, floods: list[Flood], capacities: list[float]) -> Figure:
    """Compares each flood with the capacity just before and after it."""
    around = [statistics.mean(pair) for pair in itertools.pairwise(capacities)]
    shares = [flood.played_a_second / capacity for flood, capacity in zip(floods, around, strict=True)]
    share, each_share = statistics.mean(shares), ", ".join(map("{:.0%}".format, shares))
    offered = statistics.mean(len(flood.answers) for flood in floods) / _FLOOD_SECONDS
    return Figure(
        f"{work}: moves played",
        f"{share:.0%} of capacity ({each_share}), which is {statistics.mean(around):.0f} a second; {offered:.0f} sent",
        f"At least {_LEAST_SHARE:.0%}",
        share >= _LEAST_SHARE,
    )


def _answers(work: str, flood: list[Answer]) -> Figure:
    played = [each.seconds for each in flood if each.is_played]
    refused = [each.seconds for each in flood if each.is_refused]
    wrong = len(flood) - len(played) - len(refused)
    return Figure(
        f"{work}: answers",
        f"played: {_times(played)}; told that the bot is busy: {_times(refused)}; {wrong} got neither",
        f"Each is played or told within {_ANSWER_SECONDS} s",
        not wrong and max(played + refused) <= _ANSWER_SECONDS,
    )


def _times(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    return f"{len(seconds):,}, median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
