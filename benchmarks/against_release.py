"""The CPU time of a move in this code and in release 1.1.0, which take turns at the same games."""

import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
from aiohttp.test_utils import unused_port
from yarl import URL

from benchmarks.figures import Figure
from benchmarks.harness import at_once, board_shown, cpu_seconds, quiet_discord
from benchmarks.pages import OpenPage
from bot.game.board import digits_to_text
from bot.game.history import Game
from bot.game.registry import default_game, new_setup
from tests.support.games import some_match
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.loopback import StandIn
from tests.support.pages import Visits, visiting

_RELEASE, _TARGET = "7bf0924", 0.7
_PLAYERS, _IN_FLIGHT, _STARTED_AT_ONCE = 128, 32, 4
_WARM_UP_ROUNDS, _ROUNDS = 1, 6  # a player's first move also stores that they were welcomed
_REST_SECONDS = 0.2  # for the bot to remove its old boards
_HERE = Path(__file__).parents[1]
# Run by each version's own code, so that both have the same dailies, and neither is busy dealing them.
_PLANT_DAILIES = """
import asyncio, datetime, sys, time
from bot.app.application import Application
from bot.game.registry import daily_games
from tests.support.contests import plant

async def main(url, sheet):
    async with Application.open(url, time.time) as app:
        for game in daily_games():
            await plant(app, datetime.date.today() - datetime.timedelta(2), count=7, board=sheet, game=game)

asyncio.run(main(*sys.argv[1:]))
"""

Move = Callable[[], Awaitable[None]]
Start = Callable[[StandIn, Visits, int], Awaitable[Move]]  # starts that player's game, and returns how they move


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        archive, release = Path(folder, "release.tar"), Path(folder)
        subprocess.run(["git", "archive", "--output", archive, _RELEASE], cwd=_HERE, check=True)
        subprocess.run(["tar", "-xf", archive], cwd=release, check=True)
        return asyncio.run(_measure(release))


async def _measure(release: Path) -> list[Figure]:
    ways = {"`/move`": _by_command, "A typed move": _by_typing, "A move on the daily in the browser": _in_browser}
    async with _running(_HERE) as ours, _running(release) as theirs:
        return [await _compare(work, start, ours, theirs) for work, start in ways.items()]


@asynccontextmanager
async def _running(code: Path) -> AsyncIterator[tuple[StandIn, Visits]]:
    game, port = default_game(), unused_port()
    with tempfile.TemporaryDirectory() as folder:
        url, address = f"sqlite:///{Path(folder, 'games.db')}", f"http://127.0.0.1:{port}"
        sheet = digits_to_text(game.first_sheet(game.default_variant, _PLAYERS))  # a seed that no player has
        await asyncio.to_thread(
            subprocess.run, [sys.executable, "-c", _PLANT_DAILIES, url, sheet], cwd=code, check=True
        )
        settings = {"DATABASE_URL": url, "ALLOW_TEMPORARY_DATABASE": "1", "WEB_URL": address, "WEB_PORT": str(port)}
        async with quiet_discord() as discord, visiting(address) as visits:
            discord.silence = 10  # so that a typed move waits for its board
            await discord.start([sys.executable, "-m", "bot"], settings | {"PYTHONPATH": str(code)}, cwd=folder)
            yield discord, visits


async def _compare(work: str, start: Start, *bots: tuple[StandIn, Visits]) -> Figure:
    moves = {discord: await _started(start, discord, visits) for discord, visits in bots}
    seconds: dict[StandIn, list[float]] = {discord: [] for discord in moves}
    for turn in range(-_WARM_UP_ROUNDS, _ROUNDS):
        for discord in list(moves)[:: 1 if turn % 2 else -1]:
            process = psutil.Process(discord.process.pid)
            before = cpu_seconds(process)
            await at_once(_IN_FLIGHT, (move() for move in moves[discord]))
            await asyncio.sleep(_REST_SECONDS)
            if turn >= 0:
                seconds[discord].append(cpu_seconds(process) - before)
    # The median round, since the timed work of each minute falls in only one bot's turn.
    ours, theirs = (statistics.median(seconds[discord]) / _PLAYERS * 1000 for discord in moves)
    return Figure(
        f"{work}, against release 1.1.0",
        f"{ours / theirs:.2f} of its CPU time ({ours:.1f} ms against {theirs:.1f} ms)",
        f"At most {_TARGET}",
        ours <= _TARGET * theirs,
    )


async def _started(start: Start, discord: StandIn, visits: Visits) -> list[Move]:
    moves: list[Move] = []

    async def join(number: int) -> None:
        moves.append(await start(discord, visits, number))

    await at_once(_STARTED_AT_ONCE, map(join, range(_PLAYERS)))
    return moves


class _ChatPlayer:
    """A player with a channel of their own, who follows their game to know its moves and its score."""

    def __init__(self, name: str, seed: int) -> None:
        self.name, self.place = name, (name, name)
        self.game = Game.start(new_setup("match", seed=seed))
        self._chance = random.Random(seed)

    async def start(self, discord: StandIn) -> None:
        result = await discord.slash("newgame", *self.place, seed=self.game.setup.seed)
        if not board_shown(result):
            raise RuntimeError(f"a game was not started: {result.text}")

    def next_line(self) -> str:
        match = some_match(self.game, self._chance)
        self.game = self.game.played(match) if match else self.game.undone()
        return str(match or "undo")


async def _by_command(discord: StandIn, _visits: Visits, number: int) -> Move:
    player = _ChatPlayer(f"commander{number}", number)
    await player.start(discord)

    async def move() -> None:
        result = await discord.slash("move", *player.place, cells=player.next_line())
        if not (board := board_shown(result)) or score_of(board) != player.game.position.score:
            raise RuntimeError(f"a move was not shown: {result.text}")

    return move


async def _by_typing(discord: StandIn, _visits: Visits, number: int) -> Move:
    player = _ChatPlayer(f"typist{number}", number)
    await player.start(discord)

    async def move() -> None:
        await discord.say(player.next_line(), *player.place)
        if not await discord.until(lambda: score_of(board_in(discord, player.name)) == player.game.position.score, 60):
            raise RuntimeError(f"a typed move was not shown: {board_in(discord, player.name).text}")

    return move


async def _in_browser(discord: StandIn, visits: Visits, number: int) -> Move:
    page, chance = OpenPage(), random.Random(number)
    board = (await discord.slash("daily", f"visitor{number}")).last
    if "Open board" not in labels_of(board):
        board = (await discord.click(board, "More")).last
    link = (await discord.click(board, "Open board")).last.controls[0]["url"]
    await page.open(visits, URL(link).raw_fragment)

    async def move() -> None:
        if not await page.move(chance):
            raise RuntimeError("a move on a page was not played")

    return move
