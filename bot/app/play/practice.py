"""Try from here: an unranked game that starts at a position in a review."""

from dataclasses import replace

from bot.app.analysis.review_views import Track, line_on
from bot.app.analysis.reviews import Reviews
from bot.app.games.access import require_room
from bot.app.games.store import GameStore, until_settled
from bot.app.play.reporter import Reporter
from bot.app.play.reports import GameReport
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.records import Actor, GameRecord, Kind
from bot.storage import focus, games
from translation import later


class Practice:
    def __init__(self, store: GameStore, reviews: Reviews, reporter: Reporter) -> None:
        self._store = store
        self._reviews = reviews
        self._reporter = reporter

    async def start(self, actor: Actor, game_id: int, stage: int, track: Track, index: int) -> GameReport:
        """Starts a private game after `index` plays of a review's line. It ends only the player's earlier practice.

        The position comes from the review, so whatever keeps a review closed keeps this closed too.
        """
        reviewed = await self._reviews.of(actor, game_id, stage)
        _track, line = line_on(reviewed.coaching, track)
        if not 0 <= index < len(line):
            raise Refusal(later("That line has no such step now. Open the review again."), cause=Cause.NOTHING_TO_TRY)
        game = line.practice(index)
        draft = self._store.draft(actor, Kind.PRACTICE, game.setup, ranked=False)
        record = replace(draft, game=game, guild_id=None)  # it counts in no server
        await until_settled(lambda: self._store_in_place_of_old(actor, record))
        return await self._reporter.opened(actor, record)

    async def _store_in_place_of_old(self, actor: Actor, record: GameRecord) -> None:
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            if old := await games.in_slot(connection, Kind.PRACTICE, actor.channel_id, actor.user_id):
                await transaction.end(old)
            else:
                await require_room(connection, actor.user_id, self._store.clock())
            await transaction.add(record)
            await focus.touch(connection, actor, record.id)
