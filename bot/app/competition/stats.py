"""A player's record: everywhere, or within one server."""

from collections.abc import Sequence
from datetime import date

from bot.app.competition.daily_sheets import DailySheets
from bot.contest.days import Day
from bot.contest.duel import State
from bot.contest.results import Series
from bot.contest.streaks import streak_of
from bot.storage import dailies, duels, personal, streaks
from bot.storage.dailies import Attempt
from bot.storage.database import Database
from renderers import tables
from renderers.tables import DayResult, StatsView
from renderers.view import Stat

_CHARTED_DAYS = 14


class Stats:
    def __init__(self, database: Database, sheets: DailySheets) -> None:
        self._database, self._sheets = database, sheets

    async def streak(self, user_id: int, today: Day) -> int:
        async with self._database.read() as connection:
            return (await streaks.count(connection, user_id, None)).on(today)

    async def of(self, user_id: int, name: str, username: str, guild_id: int | None, today: Day) -> StatsView:
        async with self._database.read() as connection:
            totals = await personal.totals(connection, user_id, guild_id)
            attempts = await dailies.attempts_by(connection, user_id, guild_id)
            decided = await duels.of_player(connection, user_id, State.DECIDED)
        winners = [duel.winner_id for duel in decided if guild_id in (None, duel.guild_id)]
        won, drawn = winners.count(user_id), winners.count(None)
        cleared = [attempt for attempt in attempts if attempt.cleared]
        streak = streak_of([attempt.day for attempt in cleared])
        figures = {
            "Games": totals.games + len(attempts) + len(winners),
            "Clears": totals.clears + len(cleared),
            "Best score": totals.best_score or "–",
            "Duels won": f"{won} of {len(winners)}" + f", {drawn} drawn" * bool(drawn),
            "Dailies cleared": f"{len(cleared)} of {len(attempts)}",
            "At par": f"{sum(attempt.at_par for attempt in cleared)} of {len(cleared)}",
            "Streak": streak.on(today),
            "Best streak": streak.best,
        }
        stats = tuple(Stat(label, str(value)) for label, value in figures.items())
        subtitle = "In this server" if guild_id else "Everywhere you play"
        return StatsView(name, username, subtitle, stats, await self._chart(attempts, today))

    async def _chart(self, attempts: Sequence[Attempt], today: Day) -> tuple[tables.Day, ...]:
        """From their first daily, or a fortnight ago."""
        by_day = {attempt.day: attempt for attempt in attempts if attempt.series is Series.MATCH and attempt.ended}
        last = max(today - 1, *by_day) if by_day else 0
        chart = []
        for day in range(max(min(by_day, default=1), last - _CHARTED_DAYS + 1), last + 1):
            label = str(date.fromordinal(day).day)
            if attempt := by_day.get(day):
                sheet = await self._sheets.stored(Series.MATCH, day)
                result = DayResult.CLEARED if attempt.cleared else DayResult.NOT_CLEARED
                chart.append(tables.Day(label, result, attempt.moves, sheet and sheet.par.moves))
            else:
                chart.append(tables.Day(label, DayResult.MISSED))
        return tuple(chart)
