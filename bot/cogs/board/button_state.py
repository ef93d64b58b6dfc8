"""How one message is showing a game. It lives in that message's control ids, so it survives any restart."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.cogs.messaging.cards import control_id
from bot.game.board import Cell
from bot.game.notation import read_cell
from bot.records import GameRecord


class Key(NamedTuple):
    """A cell on the tap pad, with the digit that it showed."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"

    @classmethod
    def read(cls, text: str) -> Self:
        cell, digit = text.split("=")
        return cls(read_cell(cell), int(digit))


@dataclass(frozen=True, slots=True)
class Screen:
    pad: bool = False
    more: bool = False  # the second set of buttons is open
    bonus: bool = False  # the next pair tapped spends a bonus
    page: int | None = None  # of the picture, or of the pad's keys; None follows the play
    pick: Key | None = None

    def __str__(self) -> str:
        flags = "p" * self.pad + "m" * self.more + "b" * self.bonus
        return f"{flags},{self.page or ''},{self.pick or ''}"

    @classmethod
    def read(cls, text: str) -> Self:
        flags, page, pick = text.split(",")
        return cls(
            "p" in flags, "m" in flags, "b" in flags, int(page) if page else None, Key.read(pick) if pick else None
        )

    def settled(self) -> "Screen":
        """After a play: a pad keeps its place, and a picture follows the move."""
        return Screen(pad=self.pad, page=self.page if self.pad else None)


class Press(NamedTuple):
    """What a board's control knows of the board that it was on."""

    game_id: int
    turn: int
    sheet: int
    screen: Screen

    @classmethod
    def on(cls, record: GameRecord, screen: Screen) -> Self:
        return cls(record.id, record.game.turn, record.game.sheet, screen)

    def id(self, name: str, *arguments: object) -> str:
        return control_id(name, "/".join(map(str, self)), *arguments)

    def showing(self, screen: Screen, tag: str) -> str:
        """A control that only changes the screen. `tag` keeps the ids in a message apart."""
        return self._replace(screen=screen).id("view", tag)

    @classmethod
    def read(cls, text: str) -> Self:
        game_id, turn, sheet, screen = text.split("/")
        return cls(int(game_id), int(turn), int(sheet), Screen.read(screen))
