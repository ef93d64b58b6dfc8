"""Gathers what a player is told when their daily ends, and keeps them from sharing it twice."""

from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.rankings import Rankings
from bot.app.games.store import GameStore
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.finish import Finish, Rank
from bot.contest.ranking import RankWindow
from bot.contest.results import Result
from bot.game.errors import Refusal
from bot.records import Actor, GameRecord
from bot.storage import dailies, goals, streaks
from bot.storage.dailies import Attempt
from translation import later


class Finishes:
    def __init__(self, store: GameStore, sheets: DailySheets, servers: Servers, rankings: Rankings) -> None:
        self._store = store
        self._database = store.database
        self._sheets = sheets
        self._servers = servers
        self._rankings = rankings

    async def of(self, actor: Actor, record: GameRecord) -> Finish | None:
        """Returns the finish of a ranked daily that has ended, and None for any other game."""
        async with self._database.read() as connection:
            attempt = await dailies.attempt_in(connection, record.id)
            if attempt is None or not record.ended:
                return None
            streak = await streaks.count(connection, record.owner_id, None)
            known = await goals.get(connection, record.game.setup)
        if known is None:  # a daily from before there were stars
            known = (await self._sheets.get(attempt.game_type, attempt.day, actor.user_id)).goals
        zone = await self._servers.zone_of(actor)
        today = days.day_at(self._store.clock(), zone)
        rank, is_too_late = await self._rank(actor, attempt)
        return Finish(
            game=attempt.game_type,
            day=attempt.day,
            result=Result.of(record),
            goals=known,
            streak=streak.on(attempt.day),
            next_at=None if today > attempt.day else days.end_of(today, zone),
            rank=rank,
            is_too_late=is_too_late,
        )

    async def own(self, actor: Actor, game_id: int) -> Finish:
        """Returns the finish of one of the player's dailies. Refuses any other game."""
        record = await self._store.load(game_id)
        self._store.modes.of(record).require_player(actor, record, or_ended=True)
        if finish := await self.of(actor, record):
            return finish
        raise Refusal(later("Only a finished daily can be shared."))

    async def mark_shared(self, game_id: int, *, shared: bool = True) -> bool:
        """Stores whether a result has been posted. Returns False if that was stored already."""
        async with self._database.write() as connection:
            return await dailies.mark_shared(connection, game_id, shared=shared)

    async def _rank(self, actor: Actor, attempt: Attempt) -> tuple[Rank | None, bool]:
        """Returns the attempt's place in this server, and whether it ended too late for one."""
        if actor.guild_id is None:
            return None, False
        only_theirs = RankWindow(size=0, asker=attempt.user_id)
        entrants = await self._rankings.entrants(actor.guild_id, attempt.game_type, attempt.day, only_theirs)
        own = entrants.finishers.own
        if own is None or own.place is None:
            return None, False
        if own.value.finished_at is None:
            return None, True
        return Rank(own.place, entrants.finishers.total), False
