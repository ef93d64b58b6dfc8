"""A thousand games at once, against the rate at which a trivial bot answers a ping."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure
from benchmarks.harness import at_once, quiet_discord, running_bot, some_match
from bot.game.actions import Add, Undo
from bot.game.history import Game
from bot.game.rules import Variant
from bot.game.variants import new_setup
from tests.hosting import score_of
from tests.loopback import Result, StandIn

GAMES, _ROUNDS, _CHANNELS = 1000, 8, 100
_IN_FLIGHT = 32
_HINT_SHARE = 1 / 20
_LATE_SECONDS = 3


class Step(NamedTuple):
    line: str
    score: int  # afterwards


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with quiet_discord() as discord:
        await discord.start([sys.executable, "-m", "benchmarks.baseline_bot"])
        await at_once(_IN_FLIGHT, (discord.slash("ping", *_place(game)) for game in range(GAMES)))
        began = time.perf_counter()
        await at_once(_IN_FLIGHT, (discord.slash("ping", *_place(game % GAMES)) for game in range(GAMES * _ROUNDS)))
        ping_rate = GAMES * _ROUNDS / (time.perf_counter() - began)

    scripts, waits, acks = [list(_script(game)) for game in range(GAMES)], [], []
    async with running_bot() as discord:
        await at_once(_IN_FLIGHT, (discord.slash("newgame", *_place(game), seed=game) for game in range(GAMES)))
        began, cpu = time.perf_counter(), _cpu_seconds(discord)
        turns = ((game, scripts[game][turn]) for turn in range(_ROUNDS) for game in range(GAMES))
        await at_once(_IN_FLIGHT, (_act(discord, game, step, waits, acks) for game, step in turns))
        rate, cpu = len(acks) / (time.perf_counter() - began), _cpu_seconds(discord) - cpu
        broken = len(discord.violations)
    lost, late = len(acks) - len(waits), sum(ack is None or ack > _LATE_SECONDS for ack in acks)
    cuts = statistics.quantiles(waits, n=100)
    return [
        Figure(
            f"{GAMES:,} games in play, one action in twenty a hint",
            f"{rate / ping_rate:.2f} of the rate ({rate:.0f} a second against {ping_rate:.0f}); "
            f"p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms; "
            f"{lost} lost and {late} late of {len(acks):,}; {cpu / len(acks) * 1000:.1f} ms of CPU each",
            "At least a tenth of a trivial bot's rate, none lost, none acknowledged late",
            rate >= ping_rate / 10 and not (lost or late or broken),
        )
    ]


def _place(game: int) -> tuple[str, str]:
    return f"player{game}", f"channel{game % _CHANNELS}"


def _script(seed: int) -> Iterator[Step]:
    chance, game = random.Random(seed), Game.start(new_setup(Variant.MATCH, seed=seed))
    for _ in range(_ROUNDS):
        if chance.random() < _HINT_SHARE:
            yield Step("hint", game.position.score)
            continue
        play = some_match(game, chance) or (Add() if game.position.adds_left else None)
        game = game.played(play) if play else game.undone()
        yield Step(str(play or Undo()), game.position.score)


async def _act(discord: StandIn, game: int, step: Step, waits: list[float], acks: list[float | None]) -> None:
    """An action is lost unless its answer is a picture with the score that it should have."""
    result: Result = await discord.slash("move", *_place(game), cells=step.line)
    acks.append(result.ack)
    boards = [message for message in result.messages if message.attachments and not message.deleted]
    if boards and score_of(boards[0]) == step.score and (step.line != "hint" or "Hint: " in boards[0].text):
        waits.append(time.monotonic() - result.sent)


def _cpu_seconds(discord: StandIn) -> float:
    bot = psutil.Process(discord.process.pid)
    return sum(sum(process.cpu_times()[:2]) for process in (bot, *bot.children()))
