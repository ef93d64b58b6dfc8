"""How one message is showing a game. It lives in that message's control ids, so it survives any restart."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.cogs.messaging.routing import control_id
from bot.game.picking import End
from bot.records import GameRecord


@dataclass(frozen=True, slots=True)
class ButtonState:
    pad: bool = False
    more: bool = False  # the second set of buttons is open
    bonus: bool = False  # the next pair tapped spends a bonus
    page: int | None = None  # of the picture, or of the pad's keys; None follows the play
    pick: End | None = None

    def __str__(self) -> str:
        flags = {"p": self.pad, "m": self.more, "b": self.bonus}
        letters = "".join(letter for letter, is_on in flags.items() if is_on)
        return f"{letters},{self.page or ''},{self.pick or ''}"

    @classmethod
    def read(cls, text: str) -> Self:
        letters, page, pick = text.split(",")
        return cls(
            pad="p" in letters,
            more="m" in letters,
            bonus="b" in letters,
            page=int(page) if page else None,
            pick=End.read(pick) if pick else None,
        )

    def settled(self) -> "ButtonState":
        """Returns the state after a play: a pad keeps its place, and a picture follows the move."""
        return ButtonState(pad=self.pad, page=self.page if self.pad else None)


class Press(NamedTuple):
    """What a board's control knows of the board that it was on."""

    game_id: int
    turn: int
    sheet: int
    state: ButtonState

    def __str__(self) -> str:
        return f"{self.game_id}/{self.turn}/{self.sheet}/{self.state}"

    @classmethod
    def read(cls, text: str) -> Self:
        game_id, turn, sheet, state = text.split("/")
        return cls(int(game_id), int(turn), int(sheet), ButtonState.read(state))

    @classmethod
    def on(cls, record: GameRecord, state: ButtonState) -> Self:
        return cls(record.id, record.game.turn, record.game.sheet, state)

    def id(self, name: str, *arguments: object) -> str:
        return control_id(name, self, *arguments)

    def showing(self, state: ButtonState, tag: str) -> str:
        """Returns the id of a control that only changes the state. `tag` keeps the ids in a message apart."""
        return self._replace(state=state).id("view", tag)
