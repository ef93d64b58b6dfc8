"""A thousand games at once, against a bot with no game and no database, which only draws and sends a board."""

import asyncio
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure
from benchmarks.harness import at_once, board_shown, cpu_seconds, place_of, quiet_discord, running_bot, timed
from bot.game.actions import Add, Undo
from bot.game.history import Game
from bot.game.registry import new_setup
from tests.support.games import some_match
from tests.support.hosting import score_of
from tests.support.loopback import Result, StandIn

GAMES, _ROUNDS = 1000, 4
_IN_FLIGHT = 32
_STARTED_AT_ONCE = 8  # a new player costs several commits, so 32 of them could be an overload
_TARGET = 1 / 3  # of the rate of the bot that only draws and sends
_HINT_SHARE = 1 / 20
_LATE_SECONDS = 3


class Step(NamedTuple):
    line: str
    score: int  # afterwards


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    everyone = range(GAMES)
    scripts = [list(_script(game)) for game in everyone]
    waits, acks, seconds, own_cpu = [], [], Counter(), 0.0
    async with quiet_discord() as trivial, running_bot() as discord:
        await trivial.start([sys.executable, "-m", "benchmarks.baseline_bot"])
        await timed(_IN_FLIGHT, (trivial.slash("picture", *place_of(game)) for game in everyone))
        await at_once(_STARTED_AT_ONCE, (discord.slash("newgame", *place_of(game), seed=game) for game in everyone))
        cpu = _cpu_with_solvers(discord)
        for turn in range(_ROUNDS):  # in turns, so that all meet the same disturbances
            pictures = (trivial.slash("picture", *place_of(game)) for game in everyone)
            seconds["picture"] += await timed(_IN_FLIGHT, pictures)
            own_cpu -= time.process_time()
            moves = (_act(discord, game, scripts[game][turn], waits, acks) for game in everyone)
            seconds["move"] += await timed(_IN_FLIGHT, moves)
            own_cpu += time.process_time()
            for each in (trivial, discord):
                each.forget(older_than=_LATE_SECONDS, keep=2 * GAMES)
        cpu, broken = _cpu_with_solvers(discord) - cpu, len(discord.violations)
    count, cuts = len(acks), statistics.quantiles(waits, n=100)
    rate = len(waits) / seconds["move"]  # a refusal is quick, and must not count
    picture = count / seconds["picture"]
    lost, late = count - len(waits), sum(ack is None or ack > _LATE_SECONDS for ack in acks)
    work = f"{GAMES:,} games in play, one action in twenty a hint"
    return [
        Figure(
            f"{work}: rate",
            f"{rate / picture:.2f} of the rate ({rate:.0f} a second against {picture:.0f}). CPU for an action: "
            f"{cpu / count * 1000:.1f} ms in the bot, {own_cpu / count * 1000:.1f} ms in the simulated Discord",
            "At least a third of the rate of a bot that only draws and sends a board",
            rate >= _TARGET * picture,
        ),
        Figure(
            f"{work}: answers, with {_IN_FLIGHT} always in flight",
            f"{lost} lost and {late} late of {count:,}; p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms",
            "None lost, none acknowledged late",
            not (lost or late or broken),
        ),
    ]


def _script(seed: int) -> Iterator[Step]:
    chance, game = random.Random(seed), Game.start(new_setup("match", seed=seed))
    for _ in range(_ROUNDS):
        if chance.random() < _HINT_SHARE:
            yield Step("hint", game.position.score)
            continue
        play = some_match(game, chance) or (Add() if game.position.adds_left else None)
        game = game.played(play) if play else game.undone()
        yield Step(str(play or Undo()), game.position.score)


async def _act(discord: StandIn, game: int, step: Step, waits: list[float], acks: list[float | None]) -> None:
    """Plays a step and records its times. It is lost unless its answer is a picture with the right score."""
    result: Result = await discord.slash("move", *place_of(game), cells=step.line)
    acks.append(result.ack)
    board = board_shown(result)
    if board and score_of(board) == step.score and (step.line != "hint" or "Hint: " in board.text):
        waits.append(time.monotonic() - result.sent)


def _cpu_with_solvers(discord: StandIn) -> float:
    bot = psutil.Process(discord.process.pid)
    return sum(map(cpu_seconds, (bot, *bot.children())))
