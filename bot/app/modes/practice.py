"""An unranked game that starts at a position in a review."""

from dataclasses import replace

from bot.app.analysis.review_views import PRACTICE_NOTE, TryFromHere, line_on
from bot.app.analysis.reviews import Reviews
from bot.app.answering import answers
from bot.app.games.access import require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.mode import Details, Mode
from bot.app.panel import Note, NoteKind, Panel
from bot.app.play.reporter import Reporter
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.records import Actor, GameRecord, Kind
from bot.storage import focus, games
from translation import later


class PracticeMode(Mode):
    key = Kind.PRACTICE
    name = later("Practice")

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"practice:{user_id}"

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        return Details(notes=() if record.game.turn or record.ended else (Note(PRACTICE_NOTE, NoteKind.RESULT),))


class Practice:
    def __init__(self, store: GameStore, reviews: Reviews, reporter: Reporter) -> None:
        self._store = store
        self._reviews = reviews
        self._reporter = reporter

    @answers
    async def start(self, actor: Actor, intent: TryFromHere) -> Panel:
        """Ends only the player's earlier practice. Whatever keeps a review closed keeps this closed too."""
        reviewed = await self._reviews.of(actor, intent.game_id, intent.stage)
        _track, line = line_on(reviewed.coaching, intent.track)
        if not 0 <= intent.index < len(line):
            raise Refusal(later("That line has no such step now. Open the review again."), cause=Cause.NOTHING_TO_TRY)
        game = line.practice(intent.index)
        draft = self._store.draft(actor, PracticeMode.key, game.setup, ranked=False)
        record = replace(draft, game=game, guild_id=None)  # it counts in no server
        await until_settled(lambda: self._store_in_place_of_old(actor, record))
        return await self._reporter.opened(actor, record)

    async def _store_in_place_of_old(self, actor: Actor, record: GameRecord) -> None:
        slot = self._store.modes.of(record).slot(actor.channel_id, actor.user_id)
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            if old := await games.in_slot(connection, slot):
                await transaction.end(old)
            else:
                await require_room(connection, actor.user_id, self._store.clock())
            await transaction.add(record)
            await focus.touch(connection, actor, record.id)
