"""The resident memory of the bot and its solver processes, as games are opened and left."""

import asyncio
import random

import psutil

from benchmarks.figures import Figure
from benchmarks.harness import at_once, running_bot, some_match
from bot.game.board import digits_to_text
from bot.game.deal import deal
from bot.game.history import Game
from bot.game.rules import Variant
from bot.game.variants import new_setup
from tests.support.loopback import StandIn

_FEW, _MANY, _CHANNELS = 1000, 10_000, 100
_IN_FLIGHT = 16
_HINT_EVERY = 20
_GROWTH, _HOST_MB = 1.2, 256
_HEAVY_PLAYERS, _HEAVY_CELLS = 6, 297
_SAMPLE_SECONDS = 0.05


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        bot, samples = psutil.Process(discord.process.pid), []
        watching = asyncio.create_task(_watch(bot, samples))
        await at_once(_IN_FLIGHT, (_open_and_leave(discord, game) for game in range(_FEW)))
        few = _megabytes(bot)
        await at_once(_IN_FLIGHT, (_open_and_leave(discord, game) for game in range(_FEW, _MANY)))
        many = _megabytes(bot)
        await asyncio.gather(*(_work_hard(discord, number) for number in range(_HEAVY_PLAYERS)))
        watching.cancel()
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
            f"Fits a {_HOST_MB} MB host",
            max(samples) < _HOST_MB,
        ),
    ]


async def _open_and_leave(discord: StandIn, game: int) -> None:
    place = f"player{game}", f"channel{game % _CHANNELS}"
    await discord.slash("newgame", *place, seed=game)
    match = some_match(Game.start(new_setup(Variant.MATCH, seed=game)), random.Random(game))
    await discord.slash("move", *place, cells=f"{match or 'add'}" + "; hint" * (game % _HINT_EVERY == 0))
    if game % _FEW == 0:
        discord.forget()


async def _work_hard(discord: StandIn, number: int) -> None:
    variant, chance, place = (Variant.MATCH, Variant.MODERN)[number % 2], random.Random(number), (f"heavy{number}",) * 2
    game = Game.start(new_setup(variant, seed=number, digits=deal(number, "benchmark", _HEAVY_CELLS)))
    await discord.slash("newgame", *place, game=variant.value, board=digits_to_text(game.setup.digits))
    for _ in range(40):
        game = game.played(match := some_match(game, chance))
        await discord.slash("move", *place, cells=str(match))
    await discord.slash("hint", *place)
    await discord.click(discord.messages[(await discord.slash("quit", *place)).original], "End the game")
    channel = discord.channel(place[1])

    def showing(text: str) -> list:
        return [message for message in discord.history(channel, place[0]) if text in message.text]

    await discord.until(lambda: showing("Review"), discord.patience)
    await discord.click(showing("Review")[-1], "Review", place[0])
    await discord.until(lambda: showing("Watch the replay") or showing("animated replay"), discord.patience)
    for mistake in showing("Watch the replay"):
        await discord.click(mistake, "Watch the replay", place[0])
    if not await discord.until(lambda: showing("animated replay"), discord.patience):
        raise RuntimeError("no replay was drawn")


async def _watch(bot: psutil.Process, samples: list[float]) -> None:
    while True:
        samples.append(_megabytes(bot))
        await asyncio.sleep(_SAMPLE_SECONDS)


def _megabytes(bot: psutil.Process) -> float:
    """Pages that the processes share are counted in each, so this errs on the high side."""
    return sum(process.memory_info().rss for process in (bot, *bot.children())) / 2**20
