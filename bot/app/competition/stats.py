"""A player's record: everywhere, or within one server."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import date

from bot.app.competition.daily_sheets import DailySheets
from bot.app.load.pacer import Pacer
from bot.app.present.result_tables import form_text
from bot.app.servers import Servers
from bot.contest.days import Day
from bot.contest.form import FORM_DAILIES, form_game, form_of
from bot.contest.streaks import streak_of
from bot.records import Clock
from bot.storage import dailies, forms, personal, standings
from bot.storage.dailies import Attempt
from bot.storage.database import Database
from renderers import tables
from renderers.tables import DayResult, StatsView
from renderers.view import Stat
from translation import _, ngettext, pgettext

_CHARTED_DAYS = 14
_TREND_DAYS = 7
_NONE = "–"


class Stats:
    def __init__(self, database: Database, sheets: DailySheets, servers: Servers, clock: Clock, pacer: Pacer) -> None:
        self._database = database
        self._sheets = sheets
        self._servers = servers
        self._clock = clock
        self._pacer = pacer

    @asynccontextmanager
    async def paced(
        self, user_id: int, name: str, username: str, guild_id: int | None, today: Day
    ) -> AsyncIterator[StatsView]:
        """Reads a record in its turn, for a front end. Draw it inside the block, and send it after."""
        async with self._pacer.paced(guild_id or user_id):
            yield await self.of(user_id, name, username, guild_id, today)

    async def of(self, user_id: int, name: str, username: str, guild_id: int | None, today: Day) -> StatsView:
        async with self._database.read() as connection:
            attempts = await dailies.attempts_by(connection, user_id, guild_id)
        stats = (
            *await self._games(user_id, guild_id, attempts),
            *_dailies(attempts, today),
            *await self._form(user_id, guild_id, today),
            *await self._honours(user_id, guild_id),
        )
        return StatsView(
            name,
            username,
            subtitle=_("In this server") if guild_id else _("Everywhere you play"),
            stats=stats,
            days=await self._chart(attempts, today),
            chart_title=_("Recent dailies: moves against par"),
            empty=_("No dailies played yet."),
        )

    async def _games(self, user_id: int, guild_id: int | None, attempts: Sequence[Attempt]) -> list[Stat]:
        async with self._database.read() as connection:
            totals = await personal.totals(connection, user_id, guild_id)
            duels = await personal.duel_totals(connection, user_id, guild_id)
        if duels.drawn:
            duels_won = ngettext(
                "{won} of {played}, {count} drawn",
                "{won} of {played}, {count} drawn",
                duels.drawn,
                won=duels.won,
                played=duels.played,
            )
        else:
            duels_won = _share(duels.won, duels.played)
        return [
            Stat(_("Games"), str(totals.games + len(attempts) + duels.played)),
            Stat(_("Clears"), str(totals.clears + sum(attempt.cleared for attempt in attempts))),
            Stat(_("Best score"), str(totals.best_score or _NONE)),
            Stat(_("Duels won"), duels_won),
        ]

    async def _form(self, user_id: int, guild_id: int | None, today: Day) -> list[Stat]:
        count = FORM_DAILIES + _TREND_DAYS + 1
        async with self._database.read() as connection:
            if guild_id:
                rounds = await forms.rounds_in_server(connection, guild_id, user_id, count)
            else:
                rounds = await forms.rounds_everywhere(connection, user_id, count)
        form = form_of([each.over_par for each in rounds if each.finished or each.day < today])
        earlier = form_of([each.over_par for each in rounds if each.day <= today - _TREND_DAYS])
        return [
            Stat(pgettext("a player's handicap", "Form"), _NONE if form is None else form_text(form)),
            Stat(_("7-day trend"), _trend(form, earlier)),
        ]

    async def _honours(self, user_id: int, guild_id: int | None) -> list[Stat]:
        async with self._database.read() as connection:
            days_won = await standings.days_won(connection, user_id, guild_id, self._clock())
            led = await standings.weeks_led(connection, user_id, guild_id)
        titles = [monday for server, monday in led if monday + 7 <= await self._servers.today(server)]
        # Translators: "Weekly titles" is how often the player was the champion of a week.
        return [Stat(_("Days won"), str(days_won)), Stat(_("Weekly titles"), str(len(titles)))]

    async def _chart(self, attempts: Sequence[Attempt], today: Day) -> tuple[tables.Day, ...]:
        """Charts the last fortnight, or the days since the player's first daily."""
        game = form_game()
        by_day = {attempt.day: attempt for attempt in attempts if attempt.game_type is game and attempt.ended}
        if not by_day:
            return ()
        last = max(today - 1, *by_day)
        chart = []
        for day in range(max(min(by_day), last - _CHARTED_DAYS + 1), last + 1):
            label = str(date.fromordinal(day).day)
            if attempt := by_day.get(day):
                sheet = await self._sheets.stored(game, day)
                result = DayResult.CLEARED if attempt.cleared else DayResult.NOT_CLEARED
                chart.append(tables.Day(label, result, attempt.moves, sheet.par.moves if sheet else None))
            else:
                chart.append(tables.Day(label, DayResult.MISSED))
        return tuple(chart)


def _dailies(attempts: Sequence[Attempt], today: Day) -> list[Stat]:
    cleared = [attempt for attempt in attempts if attempt.cleared]
    streak = streak_of([attempt.day for attempt in cleared])
    return [
        Stat(_("Dailies cleared"), _share(len(cleared), len(attempts))),
        # Translators: how many cleared dailies equalled par.
        Stat(_("At par"), _share(sum(attempt.at_par for attempt in cleared), len(cleared))),
        Stat(_("Streak"), str(streak.on(today))),
        Stat(_("Best streak"), str(streak.best)),
    ]


def _share(part: int, whole: int) -> str:
    return _("{part} of {whole}", part=part, whole=whole)


def _trend(form: float | None, earlier: float | None) -> str:
    """Describes how form has changed. It says better or worse, since a sign would not: lower is better."""
    if form is None or earlier is None:
        return _NONE
    change = form_text(abs(form - earlier))
    if change == form_text(0):
        # Translators: a player's form has not changed.
        return _("steady")
    # Translators: how a player's form has changed, such as by 0.4.
    return _("{change} better", change=change) if form < earlier else _("{change} worse", change=change)
