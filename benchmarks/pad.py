"""Presses a move on the tap pad, paging included, and the requests to Discord that a sheet costs.

Each sheet is played twice with the same moves: with Quick tap, and without. The player starts from an end whose key
is showing, and does not know which end has fewer partners.
"""

import asyncio
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.figures import Figure
from benchmarks.harness import running_bot
from bot.game.actions import Add, Cell, Match, Play
from bot.game.history import Game
from bot.game.notation import read_cell
from bot.game.registry import new_setup
from bot.game.rules import Status
from bot.solver.interface import solve
from tests.support.games import some_match
from tests.support.hosting import labels_of, score_of
from tests.support.loopback import Message, StandIn
from tests.support.tapping import keys_of

_SHEETS = 4
_TARGET = 1.5
_SOLVER_SECONDS = 0.5
_REST_SECONDS = 0.1  # for the public board's last edit


@dataclass
class _Tally:
    moves: int = 0  # an Add is not one, and its press is not counted
    presses: int = 0
    requests: int = 0


class _Player:
    def __init__(self, discord: StandIn, pad: Message, tally: _Tally, chance: random.Random) -> None:
        self._discord = discord
        self._pad_id = pad.id
        self._tally = tally
        self._chance = chance

    @property
    def pad(self) -> Message:
        return self._discord.messages[self._pad_id]

    async def play(self, play: Play) -> None:
        if not isinstance(play, Match):
            await self._discord.click(self.pad, next(each for each in labels_of(self.pad) if each.startswith("Add")))
            return
        self._tally.moves += 1
        ends = self._chance.sample([play.cells[0], play.cells[-1]], 2)
        first, second = sorted(ends, key=lambda cell: cell not in self._keys())
        await self._tap(first)
        if f"Picked **{first.label}**" in self.pad.text:
            await self._tap(second)
        if "Which one?" in self.pad.text:
            named = {cell.label for cell in play.cells}
            await self._press(next(each for each in labels_of(self.pad) if set(each.split(" (")[0].split()) == named))

    def _keys(self) -> dict[Cell, str]:
        return {read_cell(label.partition("·")[0].lower()): label for label in keys_of(self.pad)}

    async def _tap(self, cell: Cell) -> None:
        while cell not in (keys := self._keys()):
            await self._press("Up" if cell < next(iter(keys)) else "Down")
        await self._press(keys[cell])

    async def _press(self, label: str) -> None:
        self._tally.presses += 1
        await self._discord.click(self.pad, label)


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        return [
            *await _compared(discord, "the solver's clear", _solvers_line),
            *await _compared(discord, "random moves", _random_line),
        ]


def _solvers_line(game: Game) -> Sequence[Play]:
    """Returns a clear, with each move's cells from one end to the other."""
    line = solve(game.setup, game.position, seconds=_SOLVER_SECONDS).line
    return [effect.play for _, effect in game.rules.follow(game.position, line)]


def _random_line(game: Game) -> Sequence[Play]:
    """Plays any legal move, and adds when there is none, until the sheet is cleared or stuck."""
    chance, line = random.Random(game.setup.seed), []
    while game.status is Status.PLAYING and game.position.stage == 1:
        line.append(some_match(game, chance) or Add())
        game = game.played(line[-1])
    return line


async def _compared(discord: StandIn, name: str, line_for: Callable[[Game], Sequence[Play]]) -> list[Figure]:
    plain, quick = _Tally(), _Tally()
    for seed in range(_SHEETS):
        game = Game.start(new_setup("match", seed=seed))
        line = line_for(game)
        await _play_sheet(discord, f"{name} {seed} plain", game, line, plain, quick_tap=False)
        await _play_sheet(discord, f"{name} {seed} quick", game, line, quick, quick_tap=True)
    quick_rate, plain_rate = quick.presses / quick.moves, plain.presses / plain.moves
    return [
        Figure(
            f"Presses a move on the pad, for {name} ({quick.moves} moves on {_SHEETS} sheets)",
            f"{quick_rate:.2f} with Quick tap, against {plain_rate:.2f} without",
            f"At most {_TARGET} with Quick tap, paging included",
            quick_rate <= _TARGET,
        ),
        Figure(
            f"Requests to Discord for a sheet on the pad, for {name}",
            f"{quick.requests / _SHEETS:.0f} with Quick tap, against {plain.requests / _SHEETS:.0f} without",
        ),
    ]


async def _play_sheet(
    discord: StandIn, user: str, game: Game, line: Sequence[Play], tally: _Tally, *, quick_tap: bool
) -> None:
    settings = (await discord.slash("settings", user, user)).last
    await discord.select(settings, str(quick_tap), target="setting:quick_tap")
    board = (await discord.slash("newgame", user, user, seed=game.setup.seed)).last
    discord.requests.clear()
    pad = (await discord.click(board, "Tap to play", user)).last
    player = _Player(discord, pad, tally, random.Random(game.setup.seed))
    for play in line:
        await player.play(play)
        game = game.played(play)
        if score_of(player.pad) != game.position.score:
            raise RuntimeError(f"{play} was not played: {player.pad.text}")
    await asyncio.sleep(_REST_SECONDS)
    tally.requests += len(discord.requests)
