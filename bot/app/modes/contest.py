"""What the daily and the duel have in common: one private attempt, measured by one number, at a shared sheet."""

from collections.abc import Sequence

from cachetools import LRUCache

from bot.app.mode import Figure, Mode
from bot.app.panel import Note, NoteKind, Offer
from bot.app.present import result_words
from bot.app.present.offers import with_cost
from bot.game.descriptions.game_type import Measure
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.game.stars import Goals
from bot.records import GameRecord
from bot.storage import goals
from bot.storage.database import Database
from translation import Text, joined, later

_CACHED_SHEETS = 200


class ContestMode(Mode):
    has_number = True

    def __init__(self, database: Database) -> None:
        self._database = database
        self._goals: LRUCache[Setup, Goals | None] = LRUCache(_CACHED_SHEETS)

    def is_contest(self, record: GameRecord) -> bool:
        return record.ranked

    def figure(self, record: GameRecord) -> Figure:
        game, number = game_of(record.game.setup.variant), record.game.number
        if Measure.SCORE in game.par_measures:
            return Figure(game.score_name, number, later("Score {score}", score=number))
        return Figure(later("Moves"), number, result_words.number_text(game, number))

    def quit_question(self, record: GameRecord) -> Text | None:
        if not record.ranked:
            return later("End this game for good?") if record.game.turn else None
        return later("This is your one attempt. End it here?")

    def offers(self, record: GameRecord, usual: Sequence[Offer]) -> Sequence[Offer]:
        return [with_cost(offer, record.game) for offer in usual]

    async def goals(self, record: GameRecord) -> Goals | None:
        """Returns the sheet's goals. A move needs only the marks, which never change, so it reads nothing."""
        setup = record.game.setup
        known = self._goals.get(setup)
        if record.ended or not known:
            async with self._database.read() as connection:
                known = self._goals[setup] = await goals.get(connection, setup)
        return known

    async def goal_notes(self, record: GameRecord) -> tuple[Note, ...]:
        """Says what earns stars, on an open board. It is shorter after the first move, to leave the grid room."""
        known, game = await self.goals(record), record.game
        about = game_of(game.setup.variant)
        said: list[Text] = []
        if record.ranked and not game.turn:
            # Translators: the player has only one attempt.
            said.append(later("One try."))
        if known and not game.turn:
            is_score = Measure.SCORE in about.par_measures
            # Translators: the limit for each number of stars follows, as "⭐⭐ 24".
            aim = later("Lower score, more stars:") if is_score else later("Fewer moves, more stars:")
            marks = (f"{result_words.star_text(count)} {mark}" for count, mark in known.marks.by_stars.items())
            said += [aim, " · ".join(marks)]
        elif known:
            said.append(result_words.marks_text(about, known.marks))
        notes = [joined(" ", said)] if said else []
        if game.matches > game.position.moves:
            notes.append(later("Undone moves count too."))
        return tuple(Note(text, NoteKind.QUIET) for text in notes)
