"""The calendar of past dailies, and what each of its days leads to."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from bot.app.answering import answers
from bot.app.competition.best_lines import ShowBestLine
from bot.app.competition.daily import Dailies
from bot.app.games.access import daily_game
from bot.app.intents import GameKey, NamedIntent, OpenDaily, OpenGame, PractiseDaily, ShowCalendar, ShowReview
from bot.app.panel import Calendar, Emphasis, Note, NoteKind, Offer, Panel
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.app.present.result_words import daily_of, number_text, title_of
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.days import Day
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games
from bot.records import Actor, Clock
from bot.storage import dailies
from bot.storage.dailies import StarredDay
from bot.storage.database import Database
from renderers.month import DayState, MonthDay, MonthView
from translation import Moment, Text, joined, later, later_in, later_plural, month_and_year

# Translators: these three say how a player did in one daily.
_STATE_NAMES = {
    DayState.NOT_PLAYED: later("Not played"),
    DayState.UNFINISHED: later("Not finished"),
    DayState.NOT_CLEARED: later("Not cleared"),
}


@dataclass(frozen=True)
class ShowDay(NamedIntent):
    """Shows how the player did in one daily."""

    name = "day"
    game: GameKey
    day: int


class PastDailies:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        *,
        dailies: Dailies,
        servers: Servers,
        players: Players,
        reporter: Reporter,
    ) -> None:
        self._database = database
        self._clock = clock
        self._dailies = dailies
        self._servers = servers
        self._players = players
        self._reporter = reporter

    @answers
    async def calendar(self, actor: Actor, intent: ShowCalendar) -> Panel:
        game, today = daily_game(intent.game), await self._servers.today_of(actor)
        shown = today if intent.day is None else self._nearest_begun(intent.day)
        month = _month_of(shown)
        played = await self._played(actor, game, month)
        cells = tuple(_cell(day, played.get(day), today) for day in month)
        day_offers = {
            cell.date: Offer(days.spelt(day), ShowDay(game.key, day), detail=_result(game, played.get(day)))
            for day, cell in zip(month, cells, strict=True)
            if cell.state is not DayState.TO_COME
        }
        total = joined(" · ", (daily_of(game).name, _stars(sum(cell.stars for cell in cells))))
        preferences = (await self._players.profile(actor)).preferences

        def describe() -> MonthView:
            return MonthView(month_and_year(cells[0].date), str(total), cells, preferences.theme)

        earlier, later_on = ShowCalendar(game.key, month.start - 1), ShowCalendar(game.key, month.stop)
        offers = (
            # Translators: the calendar's previous month; "Later" is its next.
            Offer(later_in("month", "Earlier"), earlier, is_spent=month.start <= days.FIRST_DAY),
            Offer(later_in("month", "Later"), later_on, is_spent=month.stop > today),
            *(Offer(daily_of(each).name, ShowCalendar(each.key, shown)) for each in daily_games() if each is not game),
        )
        return Panel(later("Past dailies"), Calendar(describe, day_offers, preferences), offers=offers)

    @answers
    async def day(self, actor: Actor, intent: ShowDay) -> Panel:
        game, day = daily_game(intent.game), self._nearest_begun(intent.day)
        played = (await self._played(actor, game, range(day, day + 1))).get(day)
        notes, offers, opening = [Note(_result(game, played))], [], OpenDaily(game.key, days.iso(day))
        if played and played.ended:
            offers.append(Offer(later("Review"), ShowReview(played.game_id, 1), Emphasis.MAIN))
            offers.append(Offer(later_in("button", "Result"), OpenGame(played.game_id)))
        elif played:
            # Translators: a button: carry on with an unfinished daily.
            offers.append(Offer(later("Finish it"), opening, Emphasis.MAIN))
        elif day == await self._servers.today_of(actor):
            offers.append(Offer(later("Play"), opening, Emphasis.MAIN))
        if day <= await self._dailies.last_revealed(actor, game):
            # Translators: a button: play a past daily again, unranked.
            offers.append(Offer(later("Practise"), PractiseDaily(game.key, day)))
            offers.append(Offer(later("Best solution"), ShowBestLine(game.key, day)))
        elif not actor.is_local:
            when = Moment(days.end_everywhere(day), self._clock())
            notes.append(Note(later("Practice and the best solution open {when}.", when=when), NoteKind.QUIET))
        offers.append(Offer(later("Past dailies"), ShowCalendar(game.key, day)))
        return Panel(joined(" · ", (title_of(game, day), days.spelt(day))), notes=tuple(notes), offers=tuple(offers))

    @answers
    async def practise(self, actor: Actor, intent: PractiseDaily) -> Panel:
        await self._players.visit(actor)
        opened = await self._dailies.practise(actor, daily_game(intent.game), self._nearest_begun(intent.day))
        return await self._reporter.opened(actor, opened.record)

    def _nearest_begun(self, day: Day) -> Day:
        """Returns the nearest date that has a daily somewhere, since an intent can hold any number."""
        return max(days.FIRST_DAY, min(day, days.live_days(self._clock())[-1]))

    async def _played(self, actor: Actor, game: GameType, dates: range) -> dict[Day, StarredDay]:
        async with self._database.read() as connection:
            return {each.day: each for each in await dailies.starred_days(connection, actor.user_id, game, dates)}


def _month_of(day: Day) -> range:
    first = date.fromordinal(day).replace(day=1)
    return range(first.toordinal(), first.toordinal() + monthrange(first.year, first.month)[1])


def _state(played: StarredDay | None) -> DayState:
    if played is None:
        return DayState.NOT_PLAYED
    if not played.ended:
        return DayState.UNFINISHED
    return DayState.CLEARED if played.cleared else DayState.NOT_CLEARED


def _cell(day: Day, played: StarredDay | None, today: Day) -> MonthDay:
    if played:  # which may be after today, if it was played in a server further east
        return MonthDay(date.fromordinal(day), _state(played), played.stars, played.is_best, day == today)
    state = DayState.TO_COME if day > today else DayState.NOT_PLAYED
    return MonthDay(date.fromordinal(day), state, is_today=day == today)


def _result(game: GameType, played: StarredDay | None) -> Text:
    """Describes a result so that it can be read aloud, such as "2 stars · 22 moves"."""
    if not (played and played.cleared):
        return _STATE_NAMES[_state(played)]
    return joined(" · ", (_stars(played.stars), number_text(game, played.number), "🏆" if played.is_best else ""))


def _stars(count: int) -> Text:
    return later_plural("{count} star", "{count} stars", count)
