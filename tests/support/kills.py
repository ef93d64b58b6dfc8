"""Kills the real bot at random moments while people play, then checks its database against what they were shown."""

import asyncio
import random
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.turns import take_turn
from bot.storage import games, schema
from bot.storage.database import Database
from tests.support.faults import MOVES, PAIRS, press_on
from tests.support.hosting import score_of
from tests.support.loopback import Message, Result, StandIn
from tests.support.loopback.processes import SIGKILL
from tests.support.loopback.protocol import Action

PLAYERS = 8
_LOAD_SECONDS = (0.0, 1.0)
_PATIENCE_SECONDS = 30


class Sight(NamedTuple):
    """A board as its player sees it."""

    message: Message
    game_id: int
    turn: int
    score: int


class WatchedDiscord(StandIn):
    def __init__(self) -> None:
        super().__init__(settle=0)
        self.keep_files, self.silence = False, 0
        self.ack_seconds = _PATIENCE_SECONDS  # lateness has a benchmark of its own
        self.sights: dict[str, Sight] = {}  # by channel

    def store(self, message: Message, event: str | None) -> None:
        super().store(message, event)
        if message.controls and not message.deleted:
            press = press_on(message)
            self.sights[message.channel.name] = Sight(message, press.game_id, press.turn, score_of(message))


@dataclass
class Outcome:
    shown: int = 0
    lost: int = 0  # shown, and then not stored
    repeated: int = 0
    unshown: int = 0  # in flight at a kill, and stored
    torn: int = 0  # games whose snapshot is not what their log replays to
    exit_codes: Counter[int | None] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class Player:
    """Moves and undoes for ever, in a channel of their own. An Undo applied twice cannot pass unnoticed."""

    def __init__(self, discord: WatchedDiscord, name: str, chance: random.Random) -> None:
        self.shown: dict[int, tuple[int, str]] = {}  # by event id: the turn that it made, and its line
        self._discord, self._name, self._chance = discord, name, chance
        self._where = {"user": name, "channel": name}
        self._last: tuple[Result, int, str] | None = None

    @property
    def sight(self) -> Sight:
        return self._discord.sights[self._name]

    async def start(self) -> None:
        await self._discord.slash("newgame", board=PAIRS, **self._where)

    async def come_back(self) -> None:
        """The last typed move is delivered again, as if Discord doubted that it had arrived."""
        if self._last and self._last[0].kind is Action.TYPED:
            self._discord.gateway.dispatch(self._last[0].channel, *self._last[0].event)
        self._last = None
        asked = (await self._discord.say("board", **self._where)).source
        await self._expect(lambda: self.sight.message.id > asked.id, "board")

    async def play(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            played, turn = self.sight.score // 2, self.sight.turn + 1
            forwards = not played or (played < len(MOVES) and self._chance.random() < 0.55)
            line = MOVES[played] if forwards else "undo"
            self._last = await self._send(line), turn, line
            await self._expect(lambda: self.note_if_shown() or stop.is_set(), line)

    def note_if_shown(self) -> bool:
        if not self._last or self.sight.turn < self._last[1]:
            return False
        action, turn, line = self._last
        self.shown[int(action.event[1]["id"])] = turn, line
        return True

    async def _expect(self, condition: Callable[[], bool], line: str) -> None:
        if not await self._discord.until(condition, _PATIENCE_SECONDS):
            raise RuntimeError(f"{self._name}'s {line} was never shown")

    async def _send(self, line: str) -> Result:
        way = self._chance.randrange(3 if line == "undo" else 2)
        if way == 0:
            return await self._discord.say(line, **self._where)
        if way == 1:
            return await self._discord.slash("move", cells=line, **self._where)
        return await self._discord.click(self.sight.message, "Undo", self._name, stale=True)


async def play_through(kills: int, database_url: str, folder: Path, signal: int = SIGKILL, seed: int = 1) -> Outcome:
    outcome, chance = Outcome(), random.Random(seed)
    async with WatchedDiscord() as discord:
        players = [Player(discord, f"player{number}", chance) for number in range(PLAYERS)]
        await discord.start([sys.executable, "-m", "bot"], {"DATABASE_URL": database_url}, cwd=folder)
        await asyncio.gather(*(player.start() for player in players))
        for kill in range(kills):
            if kill:
                await discord.restart()
            await asyncio.gather(*(player.come_back() for player in players))
            stop = asyncio.Event()
            playing = asyncio.gather(*(player.play(stop) for player in players))
            await _until_under_way(discord, players)
            await asyncio.sleep(chance.uniform(*_LOAD_SECONDS))
            stop.set()
            outcome.exit_codes[await discord.kill(signal)] += 1
            await playing
            await discord.until(lambda: not discord.in_flight)
            for player in players:
                player.note_if_shown()
            discord.forget()
        outcome.problems = discord.violations + [line for line in discord.output if " ERROR " in line]
    async with Database.open(database_url) as database:
        for player in players:
            await _audit(database, player, outcome)
    return outcome


async def _until_under_way(discord: WatchedDiscord, players: list[Player]) -> None:
    before = sum(len(player.shown) for player in players)
    await discord.until(lambda: sum(len(player.shown) for player in players) > before, _PATIENCE_SECONDS)


async def _audit(database: Database, player: Player, outcome: Outcome) -> None:
    log = schema.actions.c
    its_log = select(log.event_id, log.line).where(log.game_id == player.sight.game_id).order_by(log.version)
    async with database.read() as connection:
        rows = (await connection.execute(its_log)).all()
        saved = (await games.load(connection, player.sight.game_id)).game
    stored = {event_id: (turn, line) for turn, (event_id, line) in enumerate(rows, 1)}
    replayed = Game.start(saved.setup)
    for _, line in rows:
        replayed = take_turn(replayed, parse_line(line)).game
    outcome.shown += len(player.shown)
    outcome.lost += sum(stored.get(event_id) != move for event_id, move in player.shown.items())
    outcome.repeated += len(rows) - len(stored)
    outcome.unshown += len(stored.keys() - player.shown.keys())
    outcome.torn += (replayed.turn, replayed.position) != (saved.turn, saved.position)
