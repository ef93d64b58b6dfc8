"""What the daily and the duel have in common: one private attempt at a sheet that others play too."""

from contextlib import suppress

from cachetools import TTLCache

from bot.app.analysis.pars import Pars
from bot.app.mode import Mode
from bot.app.panel import Note, NoteKind
from bot.app.present.result_words import daily_of, par_line
from bot.errors import StorageUnavailable
from bot.game.advice import Par
from bot.game.registry import game_of
from bot.game.rules import Setup
from bot.records import GameRecord
from bot.storage.database import Database
from translation import Text, joined, later

_CACHED_PARS = 200
_CACHED_PAR_SECONDS = 10


class ContestMode(Mode):
    def __init__(self, pars: Pars) -> None:
        self._pars = pars
        # Or each move would read its par. One that is beaten shows a little late under games in play.
        self._recent_pars: TTLCache[Setup, Par | None] = TTLCache(_CACHED_PARS, _CACHED_PAR_SECONDS)

    def is_contest(self, record: GameRecord) -> bool:
        return record.ranked

    async def hint_question(self, database: Database, record: GameRecord) -> Text | None:
        if not record.ranked:
            return None
        return later("A hint ranks you below every unaided clear, and Undo won't take it back.")

    def quit_question(self, record: GameRecord) -> Text | None:
        if not record.ranked:
            return super().quit_question(record)
        return later("This is your one attempt at this sheet. End it here?")

    async def terms(self, record: GameRecord, rules: Text = "") -> tuple[Note, ...]:
        """Returns the par and what counts. The rules go after the first move, since the grid needs the room."""
        game, setup = record.game, record.game.setup
        if game.turn == 0 or setup not in self._recent_pars:
            with suppress(StorageUnavailable):
                self._recent_pars[setup] = await self._pars.known(setup, 1)
        par = self._recent_pars.get(setup)
        said = [par_line(setup, par) if par else "", rules]
        if record.ranked and not game.turn:
            said.append(daily_of(game_of(setup.variant)).ranking)
        if record.ranked and game.matches > game.position.moves:
            said.append(later("Moves that count, with undone ones: {moves}.", moves=game.matches))
        return (Note(joined(" ", said), NoteKind.QUIET),) if any(said) else ()
