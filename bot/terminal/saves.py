"""The terminal's saved games and tutorial progress: one small file each, replaced whole."""

import json
import os
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from bot.app.learning.lessons import Course
from bot.app.views.board_view import board_view
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.rules import Level
from bot.game.snapshot import NewerFormat, dump_game, load_game
from bot.game.variants import VARIANTS

T = TypeVar("T")

CHOSEN = "chosen"  # a game from a chosen seed or board, which must not replace an ordinary one
_TUTORIAL = "tutorial"


def slot_of(variant: str, level: Level | None) -> str:
    return f"{variant}-{level}" if level else str(variant)


class Progress(NamedTuple):
    places: dict[Course, int]  # in each course that has been opened
    open: Course | None = None


class Saves:
    """Trouble with a file never stops play: it is told in `problems`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.problems: list[str] = []
        self.failure = ""  # why the latest write failed, if it did

    def latest(self) -> str | None:
        paths = (self._path(slot) for slot in (CHOSEN, *(slot_of(*variant) for variant in VARIANTS)))
        newest = max(filter(os.path.isfile, paths), key=os.path.getmtime, default=None)
        return newest.stem if newest else None

    def game(self, slot: str) -> Game | None:
        """None unless there is an unfinished one."""
        game = self._read(slot, _checked_game)
        return None if not game or game.position.ending else game

    def keep_game(self, slot: str, game: Game) -> None:
        self._write(slot, dump_game(game))

    def progress(self) -> Progress:
        return self._read(_TUTORIAL, _checked_progress) or Progress({})

    def keep_progress(self, progress: Progress) -> None:
        self._write(_TUTORIAL, json.dumps(progress._asdict()))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"

    def _read(self, name: str, decode: Callable[[str], T]) -> T | None:
        path = self._path(name)
        if not os.path.isfile(path):
            return None
        try:
            return decode(path.read_text(encoding="utf-8"))
        except Exception as error:  # damage can take any shape
            cause = "is from a newer release" if isinstance(error, NewerFormat) else "could not be read"
        aside = next(each for number in count(1) if not (each := path.with_suffix(f".set-aside-{number}")).exists())
        try:
            path.rename(aside)
            self.problems.append(f"A save {cause}, so it is set aside as {aside}.")
        except OSError as error:
            self.problems.append(f"The save {path} {cause}, and cannot be moved: {error.strerror}.")
        return None

    def _write(self, name: str, text: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as drafts:
                with open(draft := Path(drafts, name), "w", encoding="utf-8") as file:
                    file.write(text)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path(name))
            self.failure = ""
        except OSError as error:
            self.failure = f"Not saved: {error.strerror} ({self._folder})."
            self.problems.append(self.failure)


def _checked_game(text: str) -> Game:
    game = load_game(text)
    replayed = game.rules.follow(game.anchor, (read_play(step.play) for step in game.steps))
    if [game.anchor, *(position for position, _ in replayed)][-1] != game.position:
        raise ValueError("its moves do not lead to its position")
    board_view(game)  # raises if it cannot be shown
    return game


def _checked_progress(text: str) -> Progress:
    data = json.loads(text)
    places = {Course(course): int(place) for course, place in data["places"].items()}
    return Progress(places, Course(data["open"]) if data["open"] else None)
