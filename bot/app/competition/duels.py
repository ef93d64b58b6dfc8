"""Duels: a challenge, one sheet played privately by both, and the daily's ranking to decide."""

from dataclasses import replace

from bot.app.competition.daily_sheets import QUICK_SECONDS, resembles
from bot.app.games.seeds import fresh_id, fresh_seed
from bot.app.games.store import GameStore, until_settled
from bot.app.players import Players
from bot.app.views import result_tables, result_words
from bot.contest.duel import OPEN, Duel, State
from bot.contest.results import Result, Series, day_table
from bot.game.errors import Refusal
from bot.game.history import NOBODY
from bot.game.registry import default_game
from bot.game.rules import Setup
from bot.records import Actor, GameRecord, Kind
from bot.solver.par import find_daily_sheet
from bot.solver.pool.solver_pool import SolverPool
from bot.storage import duels, pars
from bot.storage.errors import Conflict
from renderers.tables import TableView

ANSWER_HOURS = 1
PLAY_HOURS = 24
MAX_CHALLENGES = 5  # open at once, from one player
_WEEKDAY = 2  # as hard as a Wednesday's daily


class Duels:
    def __init__(self, store: GameStore, pool: SolverPool, players: Players) -> None:
        self._store, self._database, self._clock = store, store.database, store.clock
        self._pool, self._players = pool, players

    async def challenge(self, actor: Actor, opponent_id: int) -> tuple[Duel, bool]:
        """The duel between the two, and whether it is new: they can have only one open in a server."""
        if opponent_id == actor.user_id:
            raise Refusal("You can't duel yourself. Pick someone else.")
        if opponent_id == NOBODY:
            raise Refusal("That player has erased their data. Challenge them with `/duel`.")
        expires_at = self._clock() + ANSWER_HOURS * 3600
        duel = Duel(fresh_id(), State.ASKED, actor.guild_id, actor.channel_id, actor.user_id, opponent_id, expires_at)

        async def add() -> tuple[Duel, bool]:
            async with self._database.write() as connection:
                if existing := await duels.in_slot(connection, duel.slot):
                    return existing, False
                theirs = await duels.of_player(connection, actor.user_id, *OPEN)
                if sum(each.challenger_id == actor.user_id for each in theirs) >= MAX_CHALLENGES:
                    raise Refusal(f"You have {MAX_CHALLENGES} duels open, which is the limit. Finish one first.")
                await duels.add(connection, duel)
            return duel, True

        return await until_settled(add)

    async def load(self, duel_id: int) -> Duel:
        async with self._database.read() as connection:
            duel = await duels.load(connection, duel_id)
        if duel is None:
            raise Refusal("I no longer have that duel. Start another with `/duel`.")
        return duel

    async def note_message(self, duel: Duel, message_id: int) -> None:
        async with self._database.write() as connection:
            await duels.place_message(connection, duel.id, message_id)

    async def accept(self, actor: Actor, duel: Duel) -> Duel | None:
        """None if it was no longer waiting for an answer."""
        if actor.user_id != duel.opponent_id:
            raise Refusal("Only the player who was challenged can accept. Start your own with `/duel`.")
        if duel.state is not State.ASKED:
            return None
        setup, par = await self._pool.run(
            actor.user_id, find_daily_sheet, fresh_seed(), _WEEKDAY, seconds=QUICK_SECONDS
        )
        expires_at, note = self._clock() + PLAY_HOURS * 3600, result_words.contest_note(Series.MATCH, setup, par)
        first, second = (
            replace(
                self._store.draft(actor, Kind.DUEL, setup, ranked=True),
                owner_id=user_id,
                title="Duel",
                note=note,
                sealed_until=expires_at,
            )
            for user_id in duel.players
        )
        playing = replace(
            duel, state=State.PLAYING, expires_at=expires_at, challenger_game=first.id, opponent_game=second.id
        )
        try:
            async with self._store.transaction(actor) as transaction:
                await duels.save(transaction.connection, duel, playing)
                await transaction.add(first)
                await transaction.add(second)
                await pars.put(transaction.connection, setup, 1, par)
        except Conflict:
            return None
        return playing

    async def decline(self, actor: Actor, duel: Duel) -> Duel | None:
        """Or withdraw, for the challenger. None if it was no longer waiting for an answer."""
        if actor.user_id not in duel.players:
            raise Refusal("That challenge is between two other players. Start your own with `/duel`.")
        state = State.DECLINED if actor.user_id == duel.opponent_id else State.WITHDRAWN
        return await self._close(duel, state) if duel.state is State.ASKED else None

    async def of_game(self, record: GameRecord) -> Duel | None:
        """The open duel that a game belongs to."""
        async with self._database.read() as connection:
            playing = await duels.of_player(connection, record.owner_id, State.PLAYING)
        return next((duel for duel in playing if record.id in duel.games.values()), None)

    async def due(self) -> list[Duel]:
        async with self._database.read() as connection:
            return await duels.ready_to_close(connection, self._clock())

    async def close_if_due(self, duel: Duel) -> Duel | None:
        """The closed duel, for the one caller that closed it."""
        if duel.state not in OPEN:
            return None
        records = await self._records(duel)
        finished = [record.ended for record in records]
        if self._clock() < duel.expires_at and not (finished and all(finished)):
            return None
        return await self._close(duel, State.DECIDED if any(finished) else State.EXPIRED)

    async def withdraw_all(self, user_id: int) -> None:
        async with self._database.read() as connection:
            theirs = await duels.of_player(connection, user_id, *OPEN)
        for duel in theirs:
            await self._close(duel, State.WITHDRAWN)

    async def table(self, duel: Duel) -> TableView:
        records, layout = await self._records(duel), result_tables.results(default_game(), closed=True)
        table = day_table(Series.MATCH, {record.owner_id: Result.of(record) for record in records})
        profiles = await self._players.profiles(duel.guild_id, duel.players)
        rows = tuple(result_tables.rows_of(table, None, layout, profiles))
        async with self._database.read() as connection:
            par = await pars.get(connection, records[0].game.setup, 1) if records else None
        footer = f"Par: {result_words.effort(Series.MATCH, par)}" if par else ""
        return TableView("Duel", "Number Match", columns=layout.columns, rows=rows, footer_right=footer)

    async def refuse_if_live(self, actor: Actor, chosen: Setup) -> None:
        async with self._database.read() as connection:
            playing = await duels.of_player(connection, actor.user_id, State.PLAYING)
        for duel in playing:
            if any(resembles(chosen.digits, record.game.setup.digits) for record in await self._records(duel)):
                raise Refusal("That is the sheet of a duel that you are still in.")

    async def _records(self, duel: Duel) -> list[GameRecord]:
        return [await self._store.load(game_id) for game_id in duel.games.values()]

    async def _close(self, duel: Duel, state: State) -> Duel | None:
        """Ends both games and opens their reviews. None if the duel has moved on."""

        async def close() -> Duel | None:
            if (await self.load(duel.id)).state is not duel.state:
                return None
            records, winner_id = await self._records(duel), None
            if state is State.DECIDED:
                table = day_table(Series.MATCH, {record.owner_id: Result.of(record) for record in records})
                first = [placed.user_id for placed in table if placed.place == 1]
                winner_id = first[0] if len(first) == 1 else None
            closed = replace(duel, state=state, winner_id=winner_id)
            async with self._store.transaction() as transaction:
                await duels.save(transaction.connection, duel, closed)
                for record in records:
                    ended = record if record.ended else await transaction.end(record)
                    await transaction.save(ended, replace(ended, sealed_until=None))
            return closed

        return await until_settled(close)
