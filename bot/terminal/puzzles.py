"""The terminal's puzzles: which comes next, the rating that first tries move, and the finishes that come back."""

import math
import time
from contextlib import suppress

from bot.app.games.seeds import fresh_seed
from bot.app.present.puzzle import PuzzleDetails, PuzzleLook
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.solver.finish.lead import DAYS_BEFORE_RETURN, finish_to_retry
from bot.solver.finish.playing import explain, is_first_try, is_solved
from bot.solver.finish.puzzles import deal_puzzle
from bot.terminal.review import line_to_review
from bot.terminal.saves import OWN_FINISH, PUZZLE, EndedSheet, PuzzleProgress, Saves

_MOST_SHEETS = 20  # that wait to be searched for a missed finish
_SEARCHED_AT_ONCE = 3
_SEARCH_SECONDS = 0.2  # for each, since the player waits


class TerminalPuzzle(PuzzleLook):
    key = PUZZLE


class PuzzleDealer:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._put_back: Game | None = None

    def next(self, after: str) -> tuple[str, Game]:
        """Returns the puzzle that follows the game in the slot `after`, and its own slot."""
        if (waiting := self._saves.game(PUZZLE)) and is_first_try(waiting):
            return PUZZLE, waiting
        if after == PUZZLE and (finish := self._missed_finish()):
            return OWN_FINISH, finish
        rating = self._saves.puzzles().rating
        puzzle = deal_puzzle(rating.level, fresh_seed())
        self._saves.save_puzzles(PuzzleProgress(rating, puzzle.level))
        return PUZZLE, Game.start(puzzle.setup)

    def put_back(self, finish: Game) -> None:
        """Makes a missed finish that was opened by mistake the next one again."""
        self._put_back = finish

    def rate(self, before: Game, after: Game) -> None:
        """Moves the rating if this change to a dealt puzzle ends its first try."""
        if _is_undecided(before) and not _is_undecided(after):
            old, level, _change = self._saves.puzzles()
            new = old.after_first_try(level, solved=is_first_try(after))
            self._saves.save_puzzles(PuzzleProgress(new, level, new.points - old.points))

    def details(self, slot: str, game: Game) -> PuzzleDetails:
        explanation = explain(game, math.inf)
        if slot != PUZZLE:
            return PuzzleDetails(explanation=explanation)
        rating, level, change = self._saves.puzzles()
        return PuzzleDetails(explanation=explanation, rating=rating, level=level, change=change)

    def note_ended_sheet(self, game: Game) -> None:
        """Keeps a game whose sheet has just ended, to be searched when it is old enough."""
        self._saves.save_ended_sheets([*self._saves.ended_sheets(), EndedSheet(time.time(), game)][-_MOST_SHEETS:])

    def _missed_finish(self) -> Game | None:
        if finish := self._put_back:
            self._put_back = None
            return finish
        sheets, cutoff = self._saves.ended_sheets(), time.time() - DAYS_BEFORE_RETURN * 86400
        for sheet in [each for each in sheets if each.at <= cutoff][:_SEARCHED_AT_ONCE]:
            sheets.remove(sheet)
            self._saves.save_ended_sheets(sheets)
            with suppress(Refusal):  # a very long sheet's start is forgotten
                if finish := finish_to_retry(line_to_review(sheet.game), _SEARCH_SECONDS):
                    return finish
        return None


def _is_undecided(game: Game) -> bool:
    return is_first_try(game) and not is_solved(game)
