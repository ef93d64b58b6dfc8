"""One player presses a long game's Review 40 times, and then its replay, while others play in another server."""

import asyncio
import random
from collections.abc import Callable

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import running_bot
from bot.game.actions import Add
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.game.turns import MAX_ACTIONS
from tests.support.games import some_match
from tests.support.hosting import labels_of
from tests.support.loopback import Message, StandIn

_PRESSES, _PLAYS, _CELLS = 40, 600, 400
_PRESSER = ("presser", "reviews")  # a user, and their channel


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        bystander = Bystander(discord, pause_seconds=0.02)  # the work is soon over
        await _play_a_long_game(discord)
        return [
            *await _flood(discord, bystander, "Review", lambda message: "Watch the replay" in labels_of(message)),
            *await _flood(discord, bystander, "Watch the replay", lambda message: "animated replay" in message.text),
        ]


async def _play_a_long_game(discord: StandIn) -> None:
    """Plays Doodle Digits at random on a field of some hundreds of cells, and gives up."""
    game, chance, line = Game.start(new_setup("modern", Level.PRO, seed=1)), random.Random(1), []
    while len(line) < _PLAYS:
        is_small = len(game.position.board.digits) < _CELLS // 2
        line.append(Add() if is_small else some_match(game, chance) or Add())
        game = game.played(line[-1])
    await discord.slash("newgame", *_PRESSER, game="modern", level="pro", seed=1)
    for first in range(0, _PLAYS, MAX_ACTIONS):
        await discord.slash("move", *_PRESSER, cells="; ".join(map(str, line[first : first + MAX_ACTIONS])))
    await discord.click(discord.messages[(await discord.slash("quit", *_PRESSER)).original], "End the game")


async def _flood(
    discord: StandIn, bystander: Bystander, label: str, is_done: Callable[[Message], bool]
) -> list[Figure]:
    """Times the bystander from the first press until the last is answered and the work is shown."""
    user, channel = _PRESSER[0], discord.channel(_PRESSER[1])

    def seen(condition: Callable[[Message], bool]) -> list[Message]:
        return list(filter(condition, discord.history(channel, user)))

    def is_refusal(message: Message) -> bool:
        return "still thinking" in message.text

    await discord.until(lambda: seen(lambda message: label in labels_of(message)), discord.patience)
    pressed, refused_before = seen(lambda message: label in labels_of(message))[-1], len(seen(is_refusal))

    await bystander.play_in_quiet()
    async with bystander.playing():
        await asyncio.gather(*(discord.click(pressed, label, user, stale=True) for _ in range(_PRESSES)))
        if not await discord.until(lambda: seen(is_done), discord.patience):
            raise RuntimeError(f"{label} showed nothing")
    work = f"One player presses {label} {_PRESSES} times, on a game of {_PLAYS} plays"
    return [Figure(work, f"{len(seen(is_refusal)) - refused_before} presses refused"), bystander.figure(work)]
