"""What a move on a long shared game costs when fifty pages watch it, against when one does."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import psutil
from aiohttp.test_utils import unused_port

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import cpu_seconds, running_bot
from bot.app.application import Application
from bot.records import Kind
from tests.support.hosting import actor
from tests.support.pages import FakePage, Visits, start_on, visiting

ROWS = 33
CROWD = 50

_ROUNDS = 3
_MOVES_A_ROUND = 15
_PAUSE_SECONDS = 0.2  # five moves a second, which a busy channel does not reach
_MOST_COST = 3


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    chance, port = random.Random(1), unused_port()
    board = "/".join("".join(chance.choices("123456789", k=9)) for _ in range(ROWS))
    address = f"http://127.0.0.1:{port}"
    links: dict[int, list[str]] = {1: [], CROWD: []}  # by the number of watchers; the first link is the mover's

    async def start_games(app: Application) -> None:
        for count, each in links.items():
            players = [actor(f"player{number} of {count}", channel=f"channel{count}") for number in range(count + 1)]
            record = await start_on(app, players[0], board, kind=Kind.SHARED)
            each += [await app.web_sessions.new_link(player, record.id) for player in players]

    cpu: Counter[int] = Counter()
    async with running_bot(start_games, WEB_URL=address, WEB_PORT=str(port)) as discord, visiting(address) as visits:
        games = {count: await _WatchedGame().open(visits, each) for count, each in links.items()}
        process, bystander = psutil.Process(discord.process.pid), Bystander(discord)
        for game in games.values():
            await game.play(2)  # fills the caches
        for _ in range(_ROUNDS):  # in turns, so that both meet the same disturbances
            for count, game in games.items():
                cpu[count] -= round(cpu_seconds(process) * 1000)
                await game.play(_MOVES_A_ROUND)
                cpu[count] += round(cpu_seconds(process) * 1000)
        await bystander.play_in_quiet()
        async with bystander.playing():
            await games[CROWD].play(_MOVES_A_ROUND * 2, pause_seconds=_PAUSE_SECONDS)
        for game in games.values():
            game.close()
    moves, work = _ROUNDS * _MOVES_A_ROUND, f"{CROWD} pages watch a shared game of {ROWS} rows"
    return [
        Figure(
            f"{work}: a move's CPU",
            f"{cpu[CROWD] / cpu[1]:.1f} times that with one page ({cpu[CROWD] / moves:.1f} ms against "
            f"{cpu[1] / moves:.1f})",
            f"Within {_MOST_COST} times",
            cpu[CROWD] <= _MOST_COST * cpu[1],
        ),
        bystander.figure(work),
    ]


class _WatchedGame:
    async def open(self, visits: Visits, links: list[str]) -> "_WatchedGame":
        self._mover, *watchers = [await visits.enter(link=link) for link in links]
        self._boards_heard: asyncio.Queue[str] = asyncio.Queue()
        self._readers = [asyncio.create_task(self._read(page)) for page in watchers]
        return self

    def close(self) -> None:
        for reader in self._readers:
            reader.cancel()

    async def play(self, moves: int, pause_seconds: float = 0) -> None:
        """Makes each move once every watcher has been shown the last."""
        for _ in range(moves):
            listed = self._mover.board["moves"]
            answer = await self._mover.play(" ".join(listed[0]["cells"]) if listed else "undo")
            for _ in self._readers:
                if f'"turn":{answer["turn"]},' not in await asyncio.wait_for(self._boards_heard.get(), 30):
                    raise RuntimeError("a watcher was shown another turn")
            await asyncio.sleep(pause_seconds)

    async def _read(self, page: FakePage) -> None:
        """Reads without parsing, which would hold up the bystander in this same process."""
        with suppress(ConnectionError):
            async for message in page.socket:
                if message.data.startswith('{"type":"board"'):
                    self._boards_heard.put_nowait(message.data)
