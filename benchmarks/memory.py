"""The resident memory of the bot and its solver processes, as games are opened and left."""

import asyncio
import random

import psutil

from benchmarks.figures import Figure
from benchmarks.harness import HOST_MEGABYTES, at_once, board_shown, megabytes, place_of, running_bot, watching_memory
from benchmarks.reviewing import end_and_review
from bot.game.board import digits_to_text
from bot.game.deal import deal
from bot.game.history import Game
from bot.game.registry import new_setup
from tests.support.games import some_match
from tests.support.loopback import StandIn

_FEW, _MANY = 1000, 10_000
_IN_FLIGHT = 8
_HINT_EVERY = 20
_GROWTH = 1.2
_HEAVY_PLAYERS, _HEAVY_CELLS = 6, 297


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        bot = psutil.Process(discord.process.pid)
        async with watching_memory(bot) as samples:
            await at_once(_IN_FLIGHT, (_open_and_leave(discord, game) for game in range(_FEW)))
            few = megabytes(bot)
            await at_once(_IN_FLIGHT, (_open_and_leave(discord, game) for game in range(_FEW, _MANY)))
            many = megabytes(bot)
            await asyncio.gather(*(_work_hard(discord, number) for number in range(_HEAVY_PLAYERS)))
    return [
        Figure(
            f"Memory after {_MANY:,} games were opened and left",
            f"{many / few:.2f} times that after {_FEW:,} ({many:.0f} MB against {few:.0f} MB)",
            f"Within {_GROWTH} times",
            many <= _GROWTH * few,
        ),
        Figure(
            "The whole bot's peak, then with hard hints, 33-row boards and replays at once",
            f"{max(samples):.0f} MB",
            f"Fits a {HOST_MEGABYTES} MB host",
            max(samples) < HOST_MEGABYTES,
        ),
    ]


async def _open_and_leave(discord: StandIn, game: int) -> None:
    place = place_of(game)
    if not board_shown(await discord.slash("newgame", *place, seed=game)):
        raise RuntimeError(f"game {game} was not opened")
    match = some_match(Game.start(new_setup("match", seed=game)), random.Random(game))
    await discord.slash("move", *place, cells=f"{match or 'add'}" + "; hint" * (game % _HINT_EVERY == 0))
    if game % _FEW == 0:
        discord.forget()


async def _work_hard(discord: StandIn, number: int) -> None:
    variant, chance, place = ("match", "modern")[number % 2], random.Random(number), (f"heavy{number}",) * 2
    game = Game.start(new_setup(variant, seed=number, digits=deal(number, "benchmark", _HEAVY_CELLS)))
    await discord.slash("newgame", *place, game=variant, board=digits_to_text(game.setup.digits))
    for _ in range(40):
        game = game.played(match := some_match(game, chance))
        await discord.slash("move", *place, cells=str(match))
    await discord.slash("hint", *place)
    await end_and_review(discord, *place)
