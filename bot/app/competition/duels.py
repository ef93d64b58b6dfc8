"""Duels: a challenge, one sheet played privately by both, and the lower number wins."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.app.announcements.outbox import Outbox
from bot.app.competition.daily_sheets import QUICK_SECONDS, resembles
from bot.app.games.seeds import fresh_id, fresh_seed
from bot.app.games.store import GameStore, until_settled
from bot.app.mode import NoGame
from bot.app.players import Players
from bot.app.present import result_tables
from bot.contest.announcements import KEPT_SECONDS, Announcement, AnnouncementTopic, key_of
from bot.contest.duel import OPEN, Duel, State
from bot.contest.ranking import Placed
from bot.contest.results import Result
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.history import NOBODY
from bot.game.registry import main_daily
from bot.game.rules import Setup
from bot.records import Actor, GameRecord, Kind
from bot.solver.goals import find_goals
from bot.solver.interface import find_daily
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import announcements, duels, goals, pars
from bot.storage.database import Conflict, Connection
from renderers.tables import TableView
from translation import _, later, later_plural

ANSWER_HOURS = 1
PLAY_HOURS = 24
MAX_CHALLENGES = 5  # open at once, from one player
_WEEKDAY = 2  # as hard as a Wednesday's daily
_CLOSED_AT_ONCE = 200


class Challenge(NamedTuple):
    duel: Duel
    is_new: bool  # two players can have only one duel open in a server


class Duels:
    def __init__(self, store: GameStore, pool: SolverPool, players: Players, outbox: Outbox) -> None:
        self._store = store
        self._database = store.database
        self._clock = store.clock
        self._pool = pool
        self._players = players
        self._outbox = outbox

    async def challenge(self, actor: Actor, opponent_id: int, *, announce: bool = False) -> Challenge:
        """Challenges a player, or returns the duel that the two have open. With `announce`, its post is queued."""
        if opponent_id == actor.user_id:
            raise Refusal(later("You can't duel yourself. Pick someone else."))
        if opponent_id == NOBODY:
            raise Refusal(later("That player has erased their data."), cause=Cause.OPPONENT_ERASED)
        duel = Duel(
            id=fresh_id(),
            state=State.ASKED,
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            challenger_id=actor.user_id,
            opponent_id=opponent_id,
            expires_at=self._clock() + ANSWER_HOURS * 3600,
        )
        challenge = await until_settled(lambda: self._add(duel, announce=announce))
        self._outbox.wake()
        return challenge

    async def load(self, duel_id: int) -> Duel:
        async with self._database.read() as connection:
            duel = await duels.load(connection, duel_id)
        if duel is None:
            raise Refusal(later("I no longer have that duel."), cause=Cause.DUEL_GONE)
        return duel

    async def up_to_date(self, duel_id: int) -> Duel:
        """Loads a duel, and closes it first if its time has run out since the schedule last looked."""
        return await self.close_if_due(await self.load(duel_id)) or await self.load(duel_id)

    async def own_game(self, actor: Actor, duel: Duel) -> GameRecord:
        require_part(actor, duel)
        return await self._store.load(duel.games[actor.user_id])

    async def note_message(self, duel: Duel, message_id: int) -> None:
        async with self._database.write() as connection:
            await duels.place_message(connection, duel.id, message_id)

    async def accept(self, actor: Actor, duel: Duel) -> Duel | None:
        """Deals both players' sheets. Returns None if the challenge was no longer waiting for an answer."""
        if actor.user_id != duel.opponent_id:
            raise Refusal(later("Only the player who was challenged can accept."), cause=Cause.NOT_YOUR_DUEL)
        if duel.state is not State.ASKED:
            return None
        game, seed = main_daily(), fresh_seed()
        setup, par = await self._pool.run(actor.user_id, find_daily, game.key, seed, _WEEKDAY, seconds=QUICK_SECONDS)
        found = await self._pool.run(actor.user_id, find_goals, setup, par, seconds=QUICK_SECONDS / 2)
        expires_at = self._clock() + PLAY_HOURS * 3600
        first, second = (
            replace(self._store.draft(actor, Kind.DUEL, setup, ranked=True), owner_id=user_id, sealed_until=expires_at)
            for user_id in duel.players
        )
        playing = replace(
            duel, state=State.PLAYING, expires_at=expires_at, challenger_game=first.id, opponent_game=second.id
        )
        try:
            async with self._store.transaction(actor) as transaction:
                await self._save(transaction.connection, duel, playing)
                await transaction.add(first)
                await transaction.add(second)
                await pars.put(transaction.connection, setup, 1, par)
                await goals.keep(transaction.connection, setup, found)
        except Conflict:
            return None
        return playing

    async def decline(self, actor: Actor, duel: Duel) -> Duel | None:
        """Declines a challenge, or withdraws one's own. Returns None if it was no longer waiting for an answer."""
        if actor.user_id not in duel.players:
            raise Refusal(later("That challenge is between two other players."), cause=Cause.NOT_YOUR_DUEL)
        state = State.DECLINED if actor.user_id == duel.opponent_id else State.WITHDRAWN
        return await self._close(duel, state) if duel.state is State.ASKED else None

    async def of_game(self, record: GameRecord) -> Duel | None:
        """Returns the duel that a game belongs to."""
        async with self._database.read() as connection:
            return await duels.with_game(connection, record.owner_id, record.id)

    async def close_due(self) -> None:
        """Closes some of the duels that are out of time, or that a crash left open after both had finished."""
        async with self._database.read() as connection:
            due = await duels.ready_to_close(connection, self._clock(), _CLOSED_AT_ONCE)
        for duel in due:
            await self.close_if_due(duel)

    async def close_if_due(self, duel: Duel) -> Duel | None:
        """Closes a duel that is finished or out of time. Returns it only to the one caller that closed it."""
        if duel.state not in OPEN:
            return None
        finished = [record.ended for record in await self._records(duel)]
        if self._clock() < duel.expires_at and not (finished and all(finished)):
            return None
        can_be_judged = any(finished) and len(finished) == len(duel.games)  # a damaged game loses nobody a duel
        return await self._close(duel, State.DECIDED if can_be_judged else State.EXPIRED)

    async def withdraw_all(self, user_id: int) -> None:
        """Calls off a player's open duels, even one that is accepted meanwhile."""
        while theirs := await self._of_player(user_id, *OPEN):
            for duel in theirs:
                await self._close(duel, State.WITHDRAWN)

    async def was_won_on_time(self, duel: Duel) -> bool:
        """Says whether both cleared the sheet with the same number, and the quicker won."""
        return _was_won_on_time(duel, await self._records(duel))

    async def table(self, duel: Duel) -> TableView:
        """Returns the result of a decided duel, without a player who has since erased their data."""
        game, records = main_daily(), await self._records(duel)
        profiles = await self._players.profiles(duel.guild_id, duel.players)
        async with self._database.read() as connection:
            known = await goals.get(connection, records[0].game.setup) if records else None
        results = {record.owner_id: Result.of(record) for record in records}
        places = sorted(Placed(1 if duel.winner_id in (None, who) else 2, who, results[who]) for who in results)
        won_on_time = _was_won_on_time(duel, records)
        layout = result_tables.results(game, known, closed=True, timed=won_on_time)
        footer = _("Equal moves: the quicker player wins") if won_on_time else result_tables.best_footer(game, known)
        return TableView(
            _("Duel"),
            str(game.name),
            columns=layout.columns,
            rows=tuple(result_tables.rows_of(places, None, layout, profiles, own_is_above=False)),
            footer_right=footer,
        )

    async def refuse_if_live(self, actor: Actor, chosen: Setup) -> None:
        """Refuses a chosen board that copies the sheet of a duel that the player is in."""
        for duel in await self._of_player(actor.user_id, State.PLAYING):
            if any(resembles(chosen.digits, record.game.setup.digits) for record in await self._records(duel)):
                raise Refusal(later("That board is from a duel that you are still in."))

    async def _add(self, duel: Duel, *, announce: bool) -> Challenge:
        async with self._database.write() as connection:
            if existing := await duels.in_slot(connection, duel.slot):
                return Challenge(existing, is_new=False)
            theirs = await duels.of_player(connection, duel.challenger_id, *OPEN)
            if sum(each.challenger_id == duel.challenger_id for each in theirs) >= MAX_CHALLENGES:
                message = later_plural(
                    "You have {count} duel open, which is the limit. Finish one first.",
                    "You have {count} duels open, which is the limit. Finish one first.",
                    MAX_CHALLENGES,
                )
                raise Refusal(message)
            await duels.add(connection, duel)
            if announce:
                await self._queue(connection, duel, [AnnouncementTopic.DUEL_CHALLENGE])
        return Challenge(duel, is_new=True)

    async def _of_player(self, user_id: int, *states: State) -> list[Duel]:
        async with self._database.read() as connection:
            return await duels.of_player(connection, user_id, *states)

    async def _records(self, duel: Duel) -> list[GameRecord]:
        """Returns a duel's games, without any that is damaged."""
        records = []
        for game_id in duel.games.values():
            with suppress(NoGame):
                records.append(await self._store.load(game_id))
        return records

    async def _close(self, duel: Duel, state: State) -> Duel | None:
        """Ends both games and opens their reviews. Returns None if its state has changed since it was read."""

        async def close() -> Duel | None:
            if (await self.load(duel.id)).state is not duel.state:
                return None
            records = await self._records(duel)
            closed = replace(duel, state=state, winner_id=_winner(records) if state is State.DECIDED else None)
            async with self._store.transaction() as transaction:
                await self._save(transaction.connection, duel, closed)
                for record in records:
                    ended = record if record.ended else await transaction.end(record)
                    await transaction.save(ended, replace(ended, sealed_until=None))
                    await goals.adopt(transaction.connection, record.game)
            self._outbox.wake()
            return closed

        return await until_settled(close)

    async def _save(self, connection: Connection, before: Duel, after: Duel) -> None:
        """Stores a duel's new state, and queues the messages about it."""
        await duels.save(connection, before, after)
        await self._queue(connection, after, _news_of(before, after))

    async def _queue(self, connection: Connection, duel: Duel, topics: Sequence[AnnouncementTopic]) -> None:
        now, channel_id = self._clock(), duel.channel_id
        for topic in topics:
            key = key_of(topic, duel.id)
            news = Announcement(key, channel_id, duel.guild_id, channel_id=channel_id, expires_at=now + KEPT_SECONDS)
            await announcements.queue(connection, news, now)


def require_part(actor: Actor, duel: Duel) -> None:
    """Refuses anyone but the duel's two players."""
    if actor.user_id not in duel.players:
        raise Refusal(later("That duel is between two other players."), cause=Cause.NOT_YOUR_DUEL)


def _news_of(before: Duel, after: Duel) -> list[AnnouncementTopic]:
    topics = [AnnouncementTopic.DUEL_CHALLENGE] if after.guild_id else []  # elsewhere only a press on it can edit it
    if after.state is State.PLAYING:
        topics.append(AnnouncementTopic.DUEL_BEGUN)
    elif before.state is State.PLAYING and after.state is not State.EXPIRED:
        topics.append(AnnouncementTopic.DUEL_ENDED)
    return topics


def _was_won_on_time(duel: Duel, records: Sequence[GameRecord]) -> bool:
    if duel.winner_id is None or len(records) < len(duel.players):  # a game has been erased, or is damaged
        return False
    first, second = (Result.of(record).order for record in records)
    # An earlier release may have given equal numbers to the slower player, for another reason.
    return first == second and duel.winner_id == _winner(records)


def _winner(records: Sequence[GameRecord]) -> int | None:
    """Returns the id of the player with the better result or, of equal clears, the quicker. None is a draw."""
    results = {record.owner_id: Result.of(record) for record in records}
    orders = {who: (result.order, result.seconds if result.cleared else 0) for who, result in results.items()}
    first = [who for who, order in orders.items() if order == min(orders.values())]
    return first[0] if len(first) == 1 else None
