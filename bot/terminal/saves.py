"""Keeps the terminal's saved games, puzzle rating and tutorial progress: one small file each, replaced whole."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.app.present.board_view import board_view
from bot.contest.puzzle_rating import PuzzleRating
from bot.files import decode, write_atomically
from bot.game.history import Game
from bot.game.registry import variants_and_levels
from bot.game.rules import Level, Setup
from bot.game.snapshot import NewerFormat, dump_game, load_game
from bot.game.unreadable import require_decoded
from translation import _

T = TypeVar("T")

_CHOSEN = "chosen"  # games from a chosen seed or board, which must not replace an ordinary one or each other
PRACTICE = "practice"  # a game from a position in a review
PUZZLE = "puzzle"
OWN_FINISH = "finish"  # a puzzle from the player's own game
_TUTORIAL = "tutorial"
_RATING = "rating"
_ENDED_SHEETS = "ended-sheets"


def slot_of(variant: str, level: Level | None) -> str:
    return f"{variant}-{level}" if level else str(variant)


class LessonProgress(NamedTuple):
    places: dict[str, int]  # in each course that has been opened, by its game's key
    open: str | None = None


class PuzzleProgress(NamedTuple):
    rating: PuzzleRating = PuzzleRating()
    level: int = 1  # of the latest dealt puzzle
    change: int = 0  # that its first try made to the rating


class EndedSheet(NamedTuple):
    at: float
    game: Game


class Saves:
    """Trouble with a file never stops play: it is told in `problems`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.problems: list[str] = []
        self.failure = ""  # why the latest write failed, if it did

    def latest(self) -> str | None:
        """Returns the slot that was saved last."""
        slots = [*self._chosen_slots(), PRACTICE, *(slot_of(*each) for each in variants_and_levels())]
        newest = max(filter(os.path.isfile, map(self._path, slots)), key=os.path.getmtime, default=None)
        return newest.stem if newest else None

    def game(self, slot: str) -> Game | None:
        """Returns the slot's game, if it has one that is not finished."""
        game = self._read(slot, _checked_game)
        return game if game and not game.position.ending else None

    def chosen(self, is_wanted: Callable[[Setup], bool]) -> tuple[str, Game | None]:
        """Returns the chosen game that is wanted, with its slot, or else a slot that holds no moves."""
        saved = {slot: game for slot in self._chosen_slots() if (game := self.game(slot))}
        for slot, game in saved.items():
            if is_wanted(game.setup):
                return slot, game
        slots = chain([_CHOSEN], (f"{_CHOSEN}-{number}" for number in count(2)))
        return next(slot for slot in slots if slot not in saved or not saved[slot].turn), None

    def save_game(self, slot: str, game: Game) -> None:
        self._write(slot, dump_game(game))

    def progress(self) -> LessonProgress:
        return self._read(_TUTORIAL, _checked_progress) or LessonProgress({})

    def save_progress(self, progress: LessonProgress) -> None:
        self._write(_TUTORIAL, json.dumps(progress._asdict()))

    def puzzles(self) -> PuzzleProgress:
        return self._read(_RATING, _checked_puzzles) or PuzzleProgress()

    def save_puzzles(self, progress: PuzzleProgress) -> None:
        self._write(_RATING, json.dumps(progress._asdict() | {"rating": asdict(progress.rating)}))

    def ended_sheets(self) -> list[EndedSheet]:
        return self._read(_ENDED_SHEETS, _checked_sheets) or []

    def save_ended_sheets(self, sheets: list[EndedSheet]) -> None:
        self._write(_ENDED_SHEETS, json.dumps([(at, dump_game(game)) for at, game in sheets]))

    def _chosen_slots(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob(f"{_CHOSEN}*.json"))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _read(self, name: str, parse: Callable[[str], T]) -> T | None:
        path = self._path(name)
        if not os.path.isfile(path):
            return None
        try:
            text = decode(path.read_bytes())
            require_decoded(text)
            return parse(text)
        except Exception as error:  # damage can take any shape
            self.problems.append(_set_aside(path, is_newer=isinstance(error, NewerFormat)))
            return None

    def _write(self, name: str, text: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path(name), text.encode())
            self.failure = ""
        except OSError as error:
            self.failure = _("Not saved: {reason} ({folder}).", reason=error.strerror, folder=self._folder)
            self.problems.append(self.failure)


def _set_aside(path: Path, *, is_newer: bool) -> str:
    """Renames a save that cannot be used, so that it is not overwritten. Returns what to tell the player."""
    names = (path.with_suffix(f".set-aside-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        path.rename(aside)
    except OSError as error:
        values = {"path": path, "reason": error.strerror}
        if is_newer:
            return _("The save {path} is from a newer release, and cannot be moved: {reason}.", **values)
        return _("The save {path} could not be read, and cannot be moved: {reason}.", **values)
    if is_newer:
        return _("A save is from a newer release, so it is set aside as {path}.", path=aside)
    return _("A save could not be read, so it is set aside as {path}.", path=aside)


def _checked_game(text: str) -> Game:
    game = load_game(text)
    replayed = game.rules.follow(game.anchor, game.plays)
    positions = [game.anchor, *(position for position, _effect in replayed)]
    if positions[-1] != game.position:
        raise ValueError("its moves do not lead to its position")
    board_view(game)  # raises if it cannot be shown
    return game


def _checked_puzzles(text: str) -> PuzzleProgress:
    data = json.loads(text)
    rating = PuzzleRating(**{name: int(value) for name, value in data["rating"].items()})
    rating.after_first_try(data["level"], solved=True)  # raises if there is no such level
    return PuzzleProgress(rating, data["level"], int(data["change"]))


def _checked_sheets(text: str) -> list[EndedSheet]:
    return [EndedSheet(float(at), load_game(snapshot)) for at, snapshot in json.loads(text)]


def _checked_progress(text: str) -> LessonProgress:
    data = json.loads(text)
    return LessonProgress({course: int(place) for course, place in data["places"].items()}, data["open"])
