"""Starting solo and shared games, and replacing the ones in their way."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple
from zlib import crc32

from bot.app.games.access import require_control
from bot.app.games.store import GameStore, until_settled
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Setup
from bot.game.snapshot import dump_game, load_game
from bot.game.turns import NeedsConfirmation
from bot.records import Actor, GameRecord, Kind
from bot.storage import focus, games
from bot.storage.database import Connection

MAX_OPEN_GAMES = 50
OPEN_GAME_DAYS = 7  # older ones stop counting, since their channels may be gone


class Proposal(NamedTuple):
    """Names a new game that waits, in the database, for its player to confirm the end of an old one."""

    old_id: int
    checksum: int
    ranked: bool


class ConfirmReplacing(NeedsConfirmation):
    def __init__(self, old: GameRecord, proposal: Proposal) -> None:
        whose = "the channel's" if old.kind is Kind.SHARED else "your"
        super().__init__(f"A new game ends {whose} game here, with a score of {old.game.position.score}.")
        self.proposal = proposal


class Started(NamedTuple):
    record: GameRecord
    replaced: GameRecord | None


async def require_room(connection: Connection, user_id: int, now: float) -> None:
    if await games.count_open(connection, user_id, now - OPEN_GAME_DAYS * 86400) >= MAX_OPEN_GAMES:
        raise Refusal(f"You have {MAX_OPEN_GAMES} games open, which is the limit. `/quit` one of them first.")


class Starter:
    def __init__(self, store: GameStore) -> None:
        self._store, self._database = store, store.database
        # Each may refuse a sheet that a player chose.
        self.guards: list[Callable[[Actor, Setup], Awaitable[None]]] = []

    async def start(self, actor: Actor, kind: Kind, setup: Setup, *, ranked: bool) -> Started:
        if not ranked:
            for guard in self.guards:
                await guard(actor, setup)
        return await until_settled(lambda: self._start(actor, kind, setup, ranked, ending=None))

    async def confirm(self, actor: Actor, proposal: Proposal) -> Started:
        old = await self._store.load(proposal.old_id)
        async with self._database.read() as connection:
            waiting = await games.successor(connection, old.id)
        if waiting is None or crc32(waiting.encode()) != proposal.checksum:
            raise Refusal("That question is out of date. Use `/newgame` again.")
        setup = load_game(waiting).setup
        return await until_settled(lambda: self._start(actor, old.kind, setup, proposal.ranked, ending=old.id))

    async def _start(self, actor: Actor, kind: Kind, setup: Setup, ranked: bool, ending: int | None) -> Started:
        now = self._store.clock()
        async with self._database.write() as connection:
            old = await games.in_slot(connection, kind, actor.channel_id, actor.user_id)
            if ending is not None and ending != (old and old.id):
                raise Refusal("That game has already ended.")
            if old:
                require_control(actor, old, now)
            else:
                await require_room(connection, actor.user_id, now)
            if not old or not old.game.turn or ending:
                replaced = old and await self._store.end(connection, old)
                record = self._store.draft(actor, kind, setup, ranked=ranked)
                await games.add(connection, record)
                await focus.touch(connection, actor, record.id)
                return Started(record, replaced)
            waiting = dump_game(Game.start(setup))
            await games.propose_successor(connection, old.id, waiting)
        raise ConfirmReplacing(old, Proposal(old.id, crc32(waiting.encode()), ranked))
