"""What the application hands back after a request: data, which each front end shows in its own way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.app.competition.endings import Ending
from bot.app.learning.tutorial import LessonStep
from bot.app.play.offers import Offers, offers_for, offers_in
from bot.app.views import by_ear
from bot.errors import Cause
from bot.game.actions import Cell
from bot.game.advice import Advice, Par
from bot.game.errors import Refusal
from bot.game.picking import End
from bot.game.rules import ClearedSheet, Move
from bot.game.turns import NeedsConfirmation, Turn
from bot.records import Actor, GameRecord, Preferences
from translation import Text, later


class OutOfDate(Refusal):
    """The player was looking at a board that has since changed, and needs to see the present one."""

    def __init__(self, message: Text) -> None:
        super().__init__(message, cause=Cause.OUT_OF_DATE)


class JustTaken(Refusal):
    """Another player crossed the cell out a moment ago."""

    def __init__(self, cell: Cell, name: str) -> None:
        super().__init__(later("{name} just took {cell}.", name=name, cell=cell.label), cause=Cause.JUST_TAKEN)
        self.cell = cell
        self.name = name

    def escaped(self, escape: Callable[[str], str]) -> "JustTaken":
        """Returns the same refusal, with the player's name made safe for a front end's markup."""
        return JustTaken(self.cell, escape(self.name))


class AgainstPar(NamedTuple):
    par: Par
    cleared: ClearedSheet | None  # None if the sheet ended without a clear
    set_by_player: bool = False  # this clear beat the best known par, and `par` is already its own line


class Contributor(NamedTuple):
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class GameReport:
    actor: Actor
    record: GameRecord  # as it stands now
    turn: Turn  # what happened
    preferences: Preferences = field(default_factory=Preferences)
    leaders: tuple[Contributor, ...] = ()  # of a shared game, the best first
    browsing: bool = False  # the player only looked, or picked one end
    held: End | None = None
    partners: tuple[End, ...] = ()  # of the held end, for a player who has Quick tap on
    choices: tuple[Move, ...] = ()  # the two ends fit all of these, and `Choose` says which was meant
    quitting: bool = False  # the request was to quit: it is done, or `question` asks first
    par: Par | None = None  # of a daily or a duel, which shows it from the start
    against_par: AgainstPar | None = None  # when a sheet has just ended
    ending: Ending | None = None  # what follows the end of a daily or a duel
    is_newcomer: bool = False  # the player had never cleared a sheet before this request
    is_new_to_par: bool = False  # no result has yet told them what par is

    @property
    def answers(self) -> list[str]:
        """What the player asked about the board, in words."""
        return by_ear.answers(self.record.game, self.turn.queries)

    @property
    def cleared(self) -> ClearedSheet | None:
        """The sheet that this turn cleared."""
        return self.turn.effects[-1].cleared if self.turn.effects else None

    @property
    def is_first_clear(self) -> bool:
        return self.is_newcomer and self.cleared is not None

    @property
    def question(self) -> NeedsConfirmation | None:
        return self.turn.refusal if isinstance(self.turn.refusal, NeedsConfirmation) else None

    @property
    def refusal(self) -> Refusal | None:
        return None if self.question else self.turn.refusal

    @property
    def hint(self) -> Advice | None:
        return self.record.game.advice

    @property
    def offers(self) -> Offers:
        return offers_for(self.record)

    @property
    def changed(self) -> bool:
        """Whether the game looks different now."""
        was_granted = self.turn.refusal is None and (self.turn.wants_hint or self.quitting)
        return bool(self.turn.applied) or was_granted


@dataclass(frozen=True, slots=True)
class LessonReport:
    actor: Actor
    step: LessonStep
    preferences: Preferences
    held: End | None = None
    left: bool = False  # the player has left the tutorial, and their place is kept

    @property
    def offers(self) -> Offers:
        return offers_in(self.step.game)


Report = GameReport | LessonReport
