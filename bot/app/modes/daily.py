"""The daily: one ranked attempt at the day's sheet, or practice on a past day's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.app.analysis.pars import Pars, par_set_by
from bot.app.answering import answers
from bot.app.competition.daily import Dailies, Opened
from bot.app.competition.day_cards import card_key, queue_cards
from bot.app.competition.finishes import Finishes
from bot.app.competition.leaderboards import Leaderboards
from bot.app.competition.reminders import Reminders
from bot.app.intents import OpenDaily, ShowReminder, ShowReview
from bot.app.mode import Details
from bot.app.modes.contest import ContestMode
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel, Picture
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.app.present import finish_words
from bot.app.present.result_words import daily_of, title_of
from bot.contest import days
from bot.contest.finish import Finish
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.registry import daily_games, game_of, game_type
from bot.records import Actor, Clock, GameRecord, Kind, Preferences
from bot.storage import dailies, entries, goals, pars, streaks
from bot.storage.database import Connection
from renderers.tables import TableView
from renderers.view import Stat
from translation import Moment, Text, _, joined, later, later_plural

_TABLE_ROWS = 5


class DailyMode(ContestMode):
    key = Kind.DAILY
    name = later("Daily")

    def __init__(
        self,
        clock: Clock,
        *,
        pars: Pars,
        dailies: Dailies,
        finishes: Finishes,
        leaderboards: Leaderboards,
        reminders: Reminders,
        players: Players,
        reporter: Reporter,
    ) -> None:
        super().__init__(pars)
        self._clock = clock
        self._dailies = dailies
        self._finishes = finishes
        self._leaderboards = leaderboards
        self._reminders = reminders
        self._players = players
        self._reporter = reporter

    @answers
    async def open(self, actor: Actor, intent: OpenDaily) -> Panel:
        game = game_type(intent.game)
        if game.daily is None:
            raise Refusal(later("That game has no daily."))
        await self._players.visit(actor)
        opened = await self._dailies.open(actor, game, intent.date)
        panel = await self._reporter.opened(actor, opened.record)
        if panel.finish:
            return replace(panel, finish=_with_notices(panel.finish, opened))
        return _with_notices(panel, opened)

    def title(self, record: GameRecord) -> Text:
        return self.name if record.day is None else title_of(game_of(record.game.setup.variant), record.day)

    def menu(self, actor: Actor) -> Sequence[Offer]:
        return [_invitation(game) for game in daily_games()]

    async def follow(self, connection: Connection, before: GameRecord, after: GameRecord) -> None:
        if not after.ranked:
            return
        result = Result.of(after)
        if result == Result.of(before):
            return
        attempt = await dailies.attempt_in(connection, after.id) if after.ended else None
        if attempt:
            await _end(connection, after, result)
        await entries.follow(connection, after.id, result, self._clock())
        if attempt:
            if result.cleared:
                for guild_id in await entries.servers_of(connection, after.id):
                    await streaks.refresh(connection, after.owner_id, guild_id)
            await queue_cards(connection, after.id, self._clock())

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        if not record.ended:
            rules: Text = ""
            if not record.ranked and record.day is not None:
                rules = later("The daily of {date}, for practice: unranked.", date=days.spelt(record.day))
            return Details(notes=await self.terms(record, rules))
        finish = await self._finishes.of(actor, record)
        if finish is None:
            return Details()
        cards = (card_key(actor.guild_id, finish.game, finish.day),) if actor.guild_id else ()
        return Details(finish=await self._finish_panel(actor, record, finish), announcements=cards)

    async def _finish_panel(self, actor: Actor, record: GameRecord, finish: Finish) -> Panel:
        offers = [_invitation(game) for game in daily_games() if game is not finish.game]
        if finish.is_next_open:
            offers.insert(0, Offer(later("Play today's"), OpenDaily(finish.game.key, "today"), Emphasis.MAIN))
        offers.append(Offer(later("Review"), ShowReview(record.id, 1), key="review"))
        if not actor.is_local and (await self._reminders.choice_of(actor)).hour is None:
            offers.append(Offer(later("Remind me"), ShowReminder(), key="remind"))
        panel = Panel(title_of(finish.game, finish.day), notes=tuple(self._notes(finish)), offers=tuple(offers))
        if actor.guild_id is None:
            return panel
        table = await self._leaderboards.day_table(
            actor.guild_id, finish.game, finish.day, record.owner_id, _TABLE_ROWS
        )

        def with_streak(preferences: Preferences) -> TableView:
            return replace(table, stats=(*table.stats, Stat(_("Day streak"), str(finish.streak))))

        return replace(panel, view=Picture(with_streak, (await self._players.profile(actor)).preferences))

    def _notes(self, finish: Finish) -> Iterator[Note]:
        now, to_come = self._clock(), []
        yield from map(Note, finish_words.lines(finish))
        yield Note(finish_words.share_text(finish), NoteKind.SHARE)
        if finish.streak:
            to_come.append(later_plural("Your streak: {count} day.", "Your streak: {count} days.", finish.streak))
        if finish.review_at:
            # Translators: {when}, everywhere, is a wait such as "in 2 hours".
            to_come.append(later("The full review opens {when}.", when=Moment(finish.review_at, now)))
        if not finish.is_next_open:
            to_come.append(later("The next daily begins {when}.", when=Moment(finish.next_at, now)))
        if to_come:
            yield Note(joined(" ", to_come), NoteKind.QUIET)


def _invitation(game: GameType) -> Offer:
    return Offer(daily_of(game).invitation, OpenDaily(game.key), Emphasis.MAIN)


def _with_notices(panel: Panel, opened: Opened) -> Panel:
    """Says which daily was opened if that is not today's, and offers the other one that the player may want."""
    notes, offers, key = [], [], opened.sheet.game.key
    if opened.is_too_late:
        notes.append(later("This server's table for that date is final, so this counts for your own record only."))
    if opened.is_left_over:
        notes.append(later("You began this on {date}.", date=days.spelt(opened.sheet.day)))
        offers.append(Offer(later("Play today's"), OpenDaily(key, "today"), key="today"))
    if opened.unfinished is not None:
        date = days.spelt(opened.unfinished)
        notes.append(later("Your daily of {date} is unfinished, and counts for your streak.", date=date))
        offers.append(Offer(later("Finish that one"), OpenDaily(key, days.iso(opened.unfinished)), key="unfinished"))
    notices = (Note(text, NoteKind.RESULT) for text in notes)
    return replace(panel, notes=(*notices, *panel.notes), offers=(*offers, *panel.offers))


async def _end(connection: Connection, record: GameRecord, result: Result) -> None:
    await dailies.end_attempt(connection, record.id, result)
    await goals.adopt(connection, record.game)
    par = await pars.get(connection, record.game.setup, 1)
    if par and (better := par_set_by(record.game, par)):
        await pars.keep_better(connection, record.game.setup, 1, better)
