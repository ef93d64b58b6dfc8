"""An unranked game that starts at a position in a review."""

from dataclasses import replace

from bot.app.analysis.review_panels import TryFromHere, TryLesson
from bot.app.analysis.review_practice import practice_notes, run_to_find
from bot.app.analysis.reviews import Reviews
from bot.app.answering import answers
from bot.app.games.access import require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.mode import Details, Mode
from bot.app.modes.puzzle import Puzzles
from bot.app.panel import Panel
from bot.app.play.reporter import Reporter
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.records import Actor, GameRecord, Kind
from bot.solver.finish.lead import MissedRun
from translation import later


class PracticeMode(Mode):
    key = Kind.PRACTICE
    # Translators: a noun: a game that counts for nothing.
    name = later("Practice")

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"practice:{user_id}"

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        return Details(notes=practice_notes(record.game))


class Practice:
    def __init__(self, store: GameStore, reviews: Reviews, reporter: Reporter, puzzles: Puzzles) -> None:
        self._store = store
        self._reviews = reviews
        self._reporter = reporter
        self._puzzles = puzzles

    @answers
    async def try_lesson(self, actor: Actor, intent: TryLesson) -> Panel:
        reviewed = await self._reviews.of(actor, intent.game_id, intent.stage)
        played, mistake = reviewed.coaching.played, reviewed.coaching.mistake
        if mistake is None:
            raise _out_of_date()
        if isinstance(mistake, MissedRun):
            return await self._open(actor, run_to_find(played, mistake), reviewed.record)
        return await self._puzzles.open_own(actor, played.practice(mistake.index))

    @answers
    async def start(self, actor: Actor, intent: TryFromHere) -> Panel:
        """Starts at a step of a review. It is refused while the best solution is, since hints could lead to that."""
        reviewed = await self._reviews.of(actor, intent.game_id, intent.stage, intent.track)
        reviewed.require_uncontested()
        _track, line = reviewed.coaching.line_on(intent.track)
        if not 0 <= intent.index < len(line):
            raise _out_of_date()
        return await self._open(actor, line.practice(intent.index), reviewed.record)

    async def _open(self, actor: Actor, game: Game, source: GameRecord) -> Panel:
        """Starts a practice game, which counts in no server, in place of the player's earlier one."""
        draft = self._store.draft(actor, PracticeMode.key, game.setup, ranked=False)
        record = replace(draft, game=game, guild_id=None, sealed_until=source.sealed_until)
        await until_settled(lambda: self._store_in_place_of_old(actor, record))
        return await self._reporter.opened(actor, record)

    async def _store_in_place_of_old(self, actor: Actor, record: GameRecord) -> None:
        async with self._store.transaction(actor) as transaction:
            if old := await transaction.in_slot(actor, record.kind):
                await transaction.end(old)
            else:
                await require_room(transaction.connection, actor.user_id, self._store.clock())
            await transaction.add_in_focus(actor, record)


def _out_of_date() -> Refusal:
    return Refusal(later("That game has no such step now. Open the review again."))
