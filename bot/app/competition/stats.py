"""A player's record: everywhere, or within one server."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from bot.app.answering import answers
from bot.app.intents import ShowCalendar, ShowStats
from bot.app.load.pacer import Pacer
from bot.app.panel import Offer, Panel, Picture
from bot.app.players import Players
from bot.app.present.result_tables import form_text, number_name
from bot.app.servers import Servers
from bot.contest.days import Day
from bot.contest.form import FORM_DAILIES, form_figure, form_game, form_of
from bot.contest.streaks import streak_of
from bot.game.errors import Refusal
from bot.game.registry import daily_games
from bot.records import Actor, Clock
from bot.storage import dailies, forms, personal, puzzles, races, standings
from bot.storage.dailies import StarredDay
from bot.storage.database import Database
from bot.storage.forms import Round
from renderers import tables
from renderers.tables import DayResult, Stars, StatsView
from renderers.view import Stat
from translation import Text, _, later, ngettext

_CHARTED_DAYS = 14
_TREND_DAYS = 7
_NONE = "–"


class Stats:
    def __init__(self, database: Database, servers: Servers, players: Players, clock: Clock, pacer: Pacer) -> None:
        self._database = database
        self._servers = servers
        self._players = players
        self._clock = clock
        self._pacer = pacer

    @answers
    async def own(self, actor: Actor, intent: ShowStats) -> Panel:
        panel = await self._panel(actor, later("Your stats"), actor.user_id, actor.name, actor.username, None)
        return replace(panel, offers=(Offer(later("Past dailies"), ShowCalendar()),))

    async def of_member(self, actor: Actor, user_id: int, name: str, username: str) -> Panel:
        """Shows what someone has done in the actor's server."""
        if actor.guild_id is None and user_id != actor.user_id:
            raise Refusal(later("Another player's record can be seen only in a server that has this bot."))
        return await self._panel(actor, "", user_id, name, username, actor.guild_id)

    async def _panel(
        self, actor: Actor, title: Text, user_id: int, name: str, username: str, guild_id: int | None
    ) -> Panel:
        paced, today = partial(self._pacer.paced, guild_id or user_id), await self._servers.today_of(actor)
        async with paced():
            view = await self.of(user_id, name, username, guild_id, today, is_alone=actor.is_local)
        return Panel(title, Picture(lambda _preferences: view, (await self._players.profile(actor)).preferences, paced))

    async def of(
        self, user_id: int, name: str, username: str, guild_id: int | None, today: Day, *, is_alone: bool = False
    ) -> StatsView:
        """Reads a record. For a player who `is_alone`, it leaves out what needs rivals."""
        async with self._database.read() as connection:
            played = {
                game: await dailies.starred_days(connection, user_id, game, None, guild_id) for game in daily_games()
            }
        attempts = [each for game in played for each in played[game]]
        charted = next((game for game in played if any(day.ended for day in played[game])), form_game())
        stats = (
            *await self._games(user_id, guild_id, attempts, is_alone=is_alone),
            *_dailies(attempts, today),
            *await self._form(user_id, guild_id, played[form_game()], today),
            *(() if is_alone else await self._wins(user_id, guild_id)),
            *(() if guild_id else await self._puzzles(user_id)),
            *await self._races(user_id, guild_id, is_alone=is_alone),
        )
        return StatsView(
            name,
            username,
            subtitle=_("In this server") if guild_id else _("Everywhere you play"),
            stats=stats,
            days=_chart(played[charted], today),
            chart_title=_("Recent dailies") + " · " + number_name(charted),
        )

    async def _games(
        self, user_id: int, guild_id: int | None, attempts: Sequence[StarredDay], *, is_alone: bool
    ) -> list[Stat]:
        async with self._database.read() as connection:
            totals = await personal.totals(connection, user_id, guild_id)
            duels = await personal.duel_totals(connection, user_id, guild_id)
        if duels.drawn:
            # Translators: duels won, played, and tied.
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
            # Translators: how many games the player has played.
            Stat(_("Games"), str(totals.games + len(attempts) + duels.played)),
            # Translators: how many boards the player has cleared.
            Stat(_("Clears"), str(totals.clears + sum(attempt.cleared for attempt in attempts))),
            Stat(_("Best score"), str(totals.best_score or _NONE)),
            *(() if is_alone else [Stat(_("Duels won"), duels_won)]),
        ]

    async def _form(self, user_id: int, guild_id: int | None, played: Sequence[StarredDay], today: Day) -> list[Stat]:
        if guild_id:
            async with self._database.read() as connection:
                rounds = await forms.rounds_in_server(connection, guild_id, user_id, FORM_DAILIES + _TREND_DAYS + 1)
        else:
            rounds = [
                Round(each.day, form_figure(each.number - each.best if each.cleared else None), each.ended)
                for each in reversed(played)
                if each.best is not None
            ]
        form = form_of([each.figure for each in rounds if each.finished or each.day < today])
        earlier = form_of([each.figure for each in rounds if each.day <= today - _TREND_DAYS])
        return [
            # Translators: how many moves more than the best possible the player usually takes.
            Stat(_("Usually behind best"), _NONE if form is None else f"+{form_text(form)}"),
            # Translators: how the player's usual result has changed in a week.
            Stat(_("7-day trend"), _trend(form, earlier)),
        ]

    async def _puzzles(self, user_id: int) -> list[Stat]:
        async with self._database.read() as connection:
            rating = (await puzzles.puzzler(connection, user_id)).rating
        if not rating.tried:
            return []
        return [
            Stat(_("Puzzle rating"), str(rating.points)),
            # Translators: how many puzzles the player has solved in a row, up to now and at best.
            Stat(_("Puzzle streak"), str(rating.run)),
            Stat(_("Best puzzle streak"), str(rating.best_run)),
        ]

    async def _races(self, user_id: int, guild_id: int | None, *, is_alone: bool) -> list[Stat]:
        async with self._database.read() as connection:
            totals = await races.totals(connection, user_id, guild_id)
        if not totals.played:
            return []
        # Translators: the most puzzles that the player has solved in a race of that many minutes.
        best = Stat(_("Best race ({minutes} min)", minutes=totals.minutes), str(totals.best))
        played = Stat(_("Races"), str(totals.played))
        return [played, best] if is_alone else [played, Stat(_("Races won"), str(totals.won)), best]

    async def _wins(self, user_id: int, guild_id: int | None) -> list[Stat]:
        async with self._database.read() as connection:
            days_won = await standings.days_won(connection, user_id, guild_id, self._clock())
            led = await standings.weeks_led(connection, user_id, guild_id)
        titles = [monday for server, monday in led if monday + 7 <= await self._servers.today(server)]
        # Translators: how often the player came first in a day's daily, and in a week.
        return [Stat(_("Days won"), str(days_won)), Stat(_("Weeks won"), str(len(titles)))]


def _chart(played: Sequence[StarredDay], today: Day) -> tuple[tables.Day, ...]:
    """Charts the last fortnight, or the days since the player's first daily."""
    by_day = {each.day: each for each in played if each.ended or each.day < today}
    if not by_day:
        return ()
    last = max(today - 1, *by_day)
    return tuple(_bar(day, by_day.get(day)) for day in range(max(min(by_day), last - _CHARTED_DAYS + 1), last + 1))


def _bar(day: Day, played: StarredDay | None) -> tables.Day:
    label = str(date.fromordinal(day).day)
    if played and played.cleared:
        return tables.Day(label, DayResult.CLEARED, played.number, played.best, Stars(played.stars, played.is_best))
    return tables.Day(label, DayResult.NOT_CLEARED if played else DayResult.MISSED)


def _dailies(attempts: Sequence[StarredDay], today: Day) -> list[Stat]:
    cleared = [attempt for attempt in attempts if attempt.cleared]
    streak = streak_of([attempt.day for attempt in cleared])
    return [
        # Translators: how many dailies the player solved. Keep "cleared": it is not how many they played.
        Stat(_("Dailies cleared"), _share(len(cleared), len(attempts))),
        Stat(_("Stars"), str(sum(attempt.stars for attempt in attempts))),
        # Translators: days in a row with a cleared daily.
        Stat(_("Streak"), str(streak.on(today))),
        Stat(_("Best streak"), str(streak.best)),
    ]


def _share(part: int, whole: int) -> str:
    # Translators: such as "3 of 5".
    return _("{part} of {whole}", part=part, whole=whole)


def _trend(form: float | None, earlier: float | None) -> str:
    """Describes how form has changed. It says better or worse, since a sign would not: lower is better."""
    if form is None or earlier is None:
        return _NONE
    change = form_text(abs(form - earlier))
    if change == form_text(0):
        # Translators: a player's usual result has not changed.
        return _("steady")
    # Translators: how a player's usual result has changed, such as by 0.4.
    return _("{change} better", change=change) if form < earlier else _("{change} worse", change=change)
