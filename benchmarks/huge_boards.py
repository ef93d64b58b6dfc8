"""Players who undo as much as a line allows on the largest boards, and what that costs a bystander."""

import asyncio

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import board_shown, running_bot
from bot.game.board import MAX_CELLS
from bot.game.turns import MAX_ACTIONS
from tests.support.loopback import StandIn

_PLAYERS, _LINES, _PAST_MOVES = 4, 8, 300
_BOARD = "37" * (MAX_CELLS // 2)


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    players = [f"player{number}" for number in range(_PLAYERS)]
    async with running_bot() as discord:
        for player in players:
            await discord.slash("newgame", player, player, board=_BOARD)
            for first in range(1, _PAST_MOVES, MAX_ACTIONS):
                await _play(discord, player, [f"a{row} b{row}" for row in range(first, first + MAX_ACTIONS)])
        bystander = Bystander(discord)
        await bystander.play_in_quiet()
        async with bystander.playing():
            await asyncio.gather(*(_keep_undoing(discord, player) for player in players))
    return [bystander.figure(f"{_PLAYERS} players undo line after line on {MAX_CELLS}-cell boards")]


async def _keep_undoing(discord: StandIn, player: str) -> None:
    for _ in range(_LINES):
        await _play(discord, player, ["undo", f"a{_PAST_MOVES} b{_PAST_MOVES}"] * (MAX_ACTIONS // 2))


async def _play(discord: StandIn, player: str, actions: list[str]) -> None:
    result = await discord.slash("move", player, player, cells=";".join(actions))
    if not board_shown(result) or "⚠️" in result.text:
        raise RuntimeError(f"the line was not played: {result.text}")
