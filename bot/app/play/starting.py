"""Starting solo and shared games, and replacing the ones in their way."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.app.games.access import Guard, require_control, require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.play.reporter import Reporter
from bot.app.play.reports import GameReport
from bot.app.players import Players
from bot.errors import Cause, StorageUnavailable
from bot.game.errors import Refusal
from bot.game.rules import Setup
from bot.game.turns import NeedsConfirmation
from bot.records import Actor, GameRecord, Kind
from bot.storage import focus, games
from translation import later


class Proposal(NamedTuple):
    """Names a new game that waits, in the database, for its player to confirm the end of an old one."""

    old_id: int
    token: int  # random, since it is sent in a button's id
    ranked: bool


class ConfirmReplacing(NeedsConfirmation):
    def __init__(self, old: GameRecord, proposal: Proposal) -> None:
        score = old.game.position.score
        if old.kind is Kind.SHARED:
            super().__init__(later("A new game ends the channel's game here, with a score of {score}.", score=score))
        else:
            super().__init__(later("A new game ends your game here, with a score of {score}.", score=score))
        self.proposal = proposal


class Started(NamedTuple):
    report: GameReport
    replaced: GameReport | None
    offers_tutorial: bool  # once, on a player's first game

    @property
    def record(self) -> GameRecord:
        return self.report.record


class Starter:
    def __init__(self, store: GameStore, players: Players, reporter: Reporter, guards: Sequence[Guard]) -> None:
        self._store = store
        self._players = players
        self._reporter = reporter
        self._guards = guards

    async def start(self, actor: Actor, kind: Kind, setup: Setup, *, ranked: bool) -> Started:
        """Starts a game. Raises `ConfirmReplacing` if that would end one with moves in it."""
        if not ranked:
            for guard in self._guards:
                await guard(actor, setup)
        return await self._start(actor, self._store.draft(actor, kind, setup, ranked=ranked), ending=None)

    async def confirm(self, actor: Actor, proposal: Proposal) -> Started:
        """Starts the game that `ConfirmReplacing` asked about."""
        old = await self._store.load(proposal.old_id)
        async with self._store.database.read() as connection:
            setup = await games.successor(connection, old.id, proposal.token)
        if setup is None:
            raise Refusal(later("That question is out of date."), cause=Cause.OLD_QUESTION)
        new = self._store.draft(actor, old.kind, setup, ranked=proposal.ranked)
        return await self._start(actor, new, ending=old.id)

    async def _start(self, actor: Actor, new: GameRecord, *, ending: int | None) -> Started:
        old = await until_settled(lambda: self._store_in_place_of_old(actor, new, ending))
        report = await self._reporter.opened(actor, new)
        replaced = await self._reporter.standing(actor, old) if old else None
        is_first = not (await self._players.profile(actor)).welcomed
        if is_first:
            with suppress(StorageUnavailable):  # the game has started all the same
                await self._players.change(actor, welcomed=True)
        return Started(report, replaced, offers_tutorial=is_first)

    async def _store_in_place_of_old(self, actor: Actor, new: GameRecord, ending: int | None) -> GameRecord | None:
        """Returns the game that had to end, if any. `ending` is the one that the player has agreed to end."""
        now = self._store.clock()
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            old = await games.in_slot(connection, new.kind, actor.channel_id, actor.user_id)
            if ending is not None and (old is None or old.id != ending):
                raise Refusal(later("That game has already ended."))
            if old:
                require_control(actor, old, now)
            else:
                await require_room(connection, actor.user_id, now)
            if old is None or old.game.turn == 0 or ending is not None:
                ended = await transaction.end(old) if old else None
                await transaction.add(new)
                await focus.touch(connection, actor, new.id)
                return ended
            proposal = Proposal(old.id, secrets.randbits(62), new.ranked)
            await games.propose_successor(connection, old.id, proposal.token, new.game)
        raise ConfirmReplacing(old, proposal)
