"""A long run of mixed play by ever new players, after which the bot should be no larger than it was early on."""

import asyncio
import itertools
import random
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

import aiohttp
import psutil
from aiohttp.test_utils import unused_port
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.figures import Figure
from benchmarks.harness import HOST_MEGABYTES, board_shown, megabytes, place_of, running_bot
from benchmarks.reviewing import end_and_review
from bot.game.actions import Add
from bot.game.history import Game
from bot.game.registry import new_setup
from tests.support.games import some_match
from tests.support.hosting import score_of
from tests.support.loopback import StandIn

_ROUNDS = 10
_EARLY, _LATE = slice(2, 5), slice(-3, None)  # the first rounds fill the caches
_AT_ONCE = 4
_MOVES = 4
_REST_SECONDS = 1.5  # before each sample, so that no action is running
_MEMORY_GROWTH, _SPARE_TASKS, _SPARE_FILES = 1.1, 5, 5
_MOST_SOLVERS = 2


class Sample(NamedTuple):
    """The bot's own process, apart from its solvers: a replay ends one, so their number changes between samples."""

    megabytes: float
    tasks: float
    files: int
    solvers: int
    megabytes_with_solvers: float


def measure(minutes: float) -> list[Figure]:
    return asyncio.run(_measure(minutes))


async def _measure(minutes: float) -> list[Figure]:
    port, players, samples = unused_port(), itertools.count(), []
    async with running_bot(METRICS_PORT=str(port)) as discord:
        bot = psutil.Process(discord.process.pid)
        for _ in range(_ROUNDS):
            until = time.monotonic() + minutes * 60 / _ROUNDS - _REST_SECONDS
            await asyncio.gather(*(_keep_visiting(discord, players, until) for _ in range(_AT_ONCE)))
            await asyncio.sleep(_REST_SECONDS)
            samples.append(await _sample(bot, port))
            discord.forget(older_than=10, keep=0)
    early, late = _median(samples[_EARLY]), _median(samples[_LATE])
    solvers, peak = max(each.solvers for each in samples), max(each.megabytes_with_solvers for each in samples)
    course = ", ".join(f"{each.megabytes:.0f}" for each in samples)
    work = f"A soak of {minutes:g} min, with {next(players):,} players"
    return [
        Figure(
            f"{work}: memory",
            f"{late.megabytes:.0f} MB at the end, against {early.megabytes:.0f} MB early on (each sample: {course})",
            f"Within {_MEMORY_GROWTH} times",
            late.megabytes <= _MEMORY_GROWTH * early.megabytes,
        ),
        _count_figure(f"{work}: tasks", early.tasks, late.tasks, _SPARE_TASKS),
        _count_figure(f"{work}: file descriptors", early.files, late.files, _SPARE_FILES),
        Figure(
            f"{work}: with its solver processes",
            f"at most {peak:.0f} MB, and {solvers} of them",
            f"Under {HOST_MEGABYTES} MB, and at most {_MOST_SOLVERS}",
            peak < HOST_MEGABYTES and solvers <= _MOST_SOLVERS,
        ),
    ]


async def _sample(bot: psutil.Process, port: int) -> Sample:
    return Sample(
        megabytes=bot.memory_info().rss / 2**20,
        tasks=await _count_tasks(port),
        files=bot.num_handles() if psutil.WINDOWS else bot.num_fds(),
        solvers=len(bot.children()),
        megabytes_with_solvers=megabytes(bot),
    )


def _median(samples: list[Sample]) -> Sample:
    return Sample(*map(statistics.median, zip(*samples, strict=True)))


def _count_figure(work: str, early: float, late: float, spare: int) -> Figure:
    return Figure(
        work, f"{late:g} at the end, against {early:g} early on", f"At most {spare} more", late <= early + spare
    )


async def _count_tasks(port: int) -> float:
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return next(family.samples[0].value for family in families if family.name == "numbermatch_tasks")


async def _keep_visiting(discord: StandIn, players: Iterator[int], until: float) -> None:
    while True:
        await _visit(discord, next(players))
        if time.monotonic() >= until:
            return


async def _visit(discord: StandIn, number: int) -> None:
    """Plays a few moves, typed and by command, and then does one of the other things that players do."""
    user, channel = place = place_of(number)
    chance = random.Random(number)
    variant = chance.choice(["match", "modern"])
    game = Game.start(new_setup(variant, seed=number))
    await discord.slash("newgame", *place, game=variant, seed=number)
    for turn in range(_MOVES):
        play = some_match(game, chance) or Add()
        game = game.played(play)
        if turn % 2 == 0:
            await discord.say(str(play), *place)
        else:
            board = board_shown(await discord.slash("move", *place, cells=str(play)))
    if board is None or score_of(board) != game.position.score:
        raise RuntimeError(f"{user}'s moves were not played")
    match number % 10:
        case 0:
            await end_and_review(discord, user, channel)
        case 1:
            await discord.click(board, "Hint", user, stale=True)
        case 2:
            opened = await discord.click(board, "Tap to play", user, stale=True)
            await discord.click(discord.messages[opened.original], "Undo")  # its `last` may be an old board's removal
        case 3:
            await discord.slash("daily", *place)
            await discord.slash("move", *place, cells="a1 b1; c1 d1")
        case 4:
            await discord.slash("move", *place, cells="z99 a1")
        case other:
            await discord.slash(("leaderboard", "stats", "help", "tutorial", "undo")[other - 5], *place)
