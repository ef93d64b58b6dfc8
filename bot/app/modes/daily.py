"""The daily: one ranked attempt at the day's sheet, or practice on a past day's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app.analysis.pars import par_set_by
from bot.app.answering import answers
from bot.app.competition.daily import Dailies, Opened
from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.day_cards import card_key, queue_cards
from bot.app.competition.finishes import Finishes
from bot.app.competition.reminders import Reminders
from bot.app.games.access import daily_game
from bot.app.intents import NamedIntent, OpenDaily, ShowCalendar, ShowReminder, ShowReview, ShowToday
from bot.app.mode import Details
from bot.app.modes.contest import ContestMode
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.app.present.finish_words import finish_notes, share_text
from bot.app.present.offers import tutorial_offer
from bot.app.present.result_words import daily_of, title_of
from bot.contest import days
from bot.contest.finish import Finish
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, game_of
from bot.records import Actor, Clock, GameRecord, Kind
from bot.storage import dailies, entries, goals, pars, players, streaks
from bot.storage.database import Connection, Database
from translation import Text, later


@dataclass(frozen=True)
class ShareResult(NamedIntent):
    """Asks for a daily's result in words for others. Discord posts them, and a page copies them."""

    name = "share"
    game_id: int


class DailyMode(ContestMode):
    key = Kind.DAILY
    name = later("Daily")

    def __init__(
        self,
        database: Database,
        clock: Clock,
        *,
        sheets: DailySheets,
        dailies: Dailies,
        finishes: Finishes,
        reminders: Reminders,
        players: Players,
        reporter: Reporter,
    ) -> None:
        super().__init__(database)
        self._clock = clock
        self._dailies = dailies
        self._finishes = finishes
        self._sheets = sheets
        self._reminders = reminders
        self._players = players
        self._reporter = reporter

    @answers
    async def open(self, actor: Actor, intent: OpenDaily) -> Panel:
        game = daily_game(intent.game)
        await self._players.visit(actor)
        opened = await self._dailies.open(actor, game, intent.date)
        return _with_notices(await self._reporter.opened(actor, opened.record), opened)

    @answers
    async def share(self, actor: Actor, intent: ShareResult) -> Panel:
        return Panel(notes=(Note(share_text(await self._finishes.own(actor, intent.game_id)), NoteKind.SHARE),))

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
            await _end_attempt(connection, after, result)
        await entries.follow(connection, after.id, result, self._clock())
        if attempt:
            if result.cleared:
                for guild_id in await entries.servers_of(connection, after.id):
                    await streaks.refresh(connection, after.owner_id, guild_id)
            await queue_cards(connection, after.id, self._clock())

    async def hint_question(self, database: Database, record: GameRecord) -> Text | None:
        if not record.ranked or record.day is None:
            return None
        sheet = await self._sheets.stored(game_of(record.game.setup.variant), record.day)
        if not (sheet and sheet.old_order):
            return None
        return later("A hint ranks you below everyone who clears it without help. Undo won't take it back.")

    def offers(self, record: GameRecord, usual: Sequence[Offer]) -> Sequence[Offer]:
        """Leaves it to `details` to offer the tutorial, and what follows an attempt."""
        own = ("tutorial", "review", "new") if record.ended and record.ranked else ("tutorial",)
        return [offer for offer in super().offers(record, usual) if offer.key not in own]

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        if not record.ended:
            notes = await self.goal_notes(record)
            if not record.ranked and record.day is not None:
                practice = later("The daily of {date}, for practice: unranked.", date=days.spelt(record.day))
                notes = (Note(practice, NoteKind.QUIET), *notes)
            return Details(notes, await self._tutorial_if_new(record))
        finish = await self._finishes.of(actor, record)
        if finish is None:
            return Details(goals=await self.goals(record))
        return Details(
            tuple(finish_notes(finish, self._clock())),
            await self._finish_offers(actor, record, finish),
            goals=finish.goals,
            announcements=(card_key(actor.guild_id, finish.game, finish.day),) if actor.guild_id else (),
        )

    async def _tutorial_if_new(self, record: GameRecord) -> tuple[Offer, ...]:
        """Offers the tutorial beside a player's first daily, until their first move, unless they have begun it."""
        variant = record.game.setup.variant
        game = game_of(variant)
        if record.game.turn or not game.lessons:
            return ()
        async with self._database.read() as connection:
            attempts = await dailies.latest_attempts(connection, record.owner_id, game, 2)
            has_played = any(attempt.game_id != record.id for attempt in attempts)
            if has_played or await players.lesson_place(connection, record.owner_id, game.key):
                return ()
        return (tutorial_offer(variant),)

    async def _finish_offers(self, actor: Actor, record: GameRecord, finish: Finish) -> tuple[Offer, ...]:
        # Translators: a button that posts or copies the player's result.
        offers = [Offer(later("Share"), ShareResult(record.id), Emphasis.MAIN, key="share")]
        if finish.next_at is None:
            offers.append(Offer(later("Play today's daily"), OpenDaily(finish.game.key, "today"), Emphasis.MAIN))
        offers.append(Offer(later("Review"), ShowReview(record.id, 1), key="review"))
        if actor.guild_id is not None:
            offers.append(Offer(later("Leaderboard"), ShowToday(finish.game.key)))
        offers.append(Offer(later("Past dailies"), ShowCalendar(finish.game.key)))
        offers += [
            replace(_invitation(game), emphasis=Emphasis.NONE) for game in daily_games() if game is not finish.game
        ]
        if not actor.is_local and (await self._reminders.choice_of(actor)).hour is None:
            offers.append(Offer(later("Remind me"), ShowReminder(), key="remind"))
        return tuple(offers)


def _invitation(game: GameType) -> Offer:
    return Offer(daily_of(game).invitation, OpenDaily(game.key), Emphasis.MAIN)


def _with_notices(panel: Panel, opened: Opened) -> Panel:
    """Says which daily was opened if that is not today's, and offers the other one that the player may want."""
    notes, offers, key = [], [], opened.sheet.game.key
    if opened.is_too_late:
        notes.append(later("This server's table for that date is final, so this counts for your own record only."))
    if opened.is_left_over:
        notes.append(later("You began this on {date}.", date=days.spelt(opened.sheet.day)))
        offers.append(Offer(later("Play today's daily"), OpenDaily(key, "today"), key="today"))
    if opened.unfinished is not None:
        date = days.spelt(opened.unfinished)
        notes.append(later("Your daily of {date} is unfinished, and counts for your streak.", date=date))
        offers.append(Offer(later("Finish that one"), OpenDaily(key, days.iso(opened.unfinished)), key="unfinished"))
    notices = (Note(text, NoteKind.RESULT) for text in notes)
    return replace(panel, notes=(*notices, *panel.notes), offers=(*offers, *panel.offers))


async def _end_attempt(connection: Connection, record: GameRecord, result: Result) -> None:
    """Stores an attempt's result, and keeps its line if that beats the sheet's best."""
    await dailies.end_attempt(connection, record.id, result)
    await goals.adopt(connection, record.game)
    par = await pars.get(connection, record.game.setup, 1)
    if par and (better := par_set_by(record.game, par)):
        await pars.keep_better(connection, record.game.setup, 1, better)
