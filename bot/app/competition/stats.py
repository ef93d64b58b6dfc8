"""A player's record: everywhere, or within one server."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from bot.app.answering import answers
from bot.app.competition.daily_sheets import DailySheets
from bot.app.intents import ShowStats
from bot.app.load.pacer import Pacer
from bot.app.panel import Panel, Picture
from bot.app.players import Players
from bot.app.present.result_tables import form_text
from bot.app.servers import Servers
from bot.contest.days import Day
from bot.contest.form import FORM_DAILIES, form_game, form_of
from bot.contest.streaks import streak_of
from bot.game.errors import Refusal
from bot.records import Actor, Clock
from bot.storage import dailies, forms, personal, standings
from bot.storage.dailies import Attempt
from bot.storage.database import Database
from renderers import tables
from renderers.tables import DayResult, StatsView
from renderers.view import Stat
from translation import Text, _, later, ngettext, pgettext

_CHARTED_DAYS = 14
_TREND_DAYS = 7
_NONE = "–"


class Stats:
    def __init__(
        self, database: Database, sheets: DailySheets, servers: Servers, players: Players, clock: Clock, pacer: Pacer
    ) -> None:
        self._database = database
        self._sheets = sheets
        self._servers = servers
        self._players = players
        self._clock = clock
        self._pacer = pacer

    @answers
    async def own(self, actor: Actor, intent: ShowStats) -> Panel:
        return await self._panel(actor, later("Your stats"), actor.user_id, actor.name, actor.username, None)

    async def of_member(self, actor: Actor, user_id: int, name: str, username: str) -> Panel:
        """Shows what someone has done in the actor's server."""
        if actor.guild_id is None and user_id != actor.user_id:
            raise Refusal(later("Another player's record can be seen only in a server that has this bot."))
        return await self._panel(actor, "", user_id, name, username, actor.guild_id)

    async def _panel(
        self, actor: Actor, title: Text, user_id: int, name: str, username: str, guild_id: int | None
    ) -> Panel:
        paced, today = partial(self._pacer.paced, guild_id or user_id), await self._servers.today(actor.guild_id)
        async with paced():
            view = await self.of(user_id, name, username, guild_id, today, is_alone=actor.is_local)
        return Panel(title, Picture(lambda _preferences: view, (await self._players.profile(actor)).preferences, paced))

    async def of(
        self, user_id: int, name: str, username: str, guild_id: int | None, today: Day, *, is_alone: bool = False
    ) -> StatsView:
        """Reads a record. For a player who `is_alone`, it leaves out what takes other players."""
        async with self._database.read() as connection:
            attempts = await dailies.attempts_by(connection, user_id, guild_id)
        stats = (
            *await self._games(user_id, guild_id, attempts, is_alone=is_alone),
            *_dailies(attempts, today),
            *await self._form(user_id, guild_id, today),
            *(() if is_alone else await self._honours(user_id, guild_id)),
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

    async def _games(
        self, user_id: int, guild_id: int | None, attempts: Sequence[Attempt], *, is_alone: bool
    ) -> list[Stat]:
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
            *(() if is_alone else [Stat(_("Duels won"), duels_won)]),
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
        ended = sorted((each for each in attempts if each.ended), key=lambda each: each.game_type is form_game())
        by_day = {attempt.day: attempt for attempt in ended}  # of two on one day, the main one shows
        if not by_day:
            return ()
        last = max(today - 1, *by_day)
        chart = []
        for day in range(max(min(by_day), last - _CHARTED_DAYS + 1), last + 1):
            label = str(date.fromordinal(day).day)
            if attempt := by_day.get(day):
                sheet = await self._sheets.stored(attempt.game_type, day)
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
