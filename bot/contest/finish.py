"""What a player is told when their daily ends, as data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.contest.days import Day
from bot.contest.results import Result
from bot.game.actions import Action, Add, Match, Restart, Undo
from bot.game.advice import Par
from bot.game.descriptions.game_type import GameType


class ShareMark(StrEnum):
    """An action without its cells or digits."""

    PAIR = auto()
    RUN = auto()
    BONUS = auto()
    ADD = auto()
    UNDO = auto()
    RESTART = auto()
    HINT = auto()


class ParSlip(NamedTuple):
    """Where par slipped away in the final line. It does not say what would have kept it."""

    moves_before: int
    by_adding: bool
    proved: bool  # False if the search ran out of time, so that par may have lasted longer


class Rank(NamedTuple):
    place: int
    of: int


@dataclass(frozen=True, slots=True)
class Finish:
    game: GameType
    day: Day
    result: Result
    par: Par
    beat_par: bool  # the par that was known before it
    marks: tuple[ShareMark, ...]
    streak: int
    next_at: float  # when the next daily begins
    review_at: float | None  # None once the review is open
    slip: ParSlip | None = None
    lost_to_undo: bool = False  # the final line made par, and only undone moves spoil it
    rank: Rank | None = None  # in the server where the player is
    is_too_late: bool = False  # that server's table had closed, and holds the attempt as it stood then
    is_next_open: bool = False  # a later daily has begun already


def marks_of(lines: Iterable[tuple[int, Sequence[Action]]], hinted_at: Sequence[int]) -> tuple[ShareMark, ...]:
    """Merges a game's lines of actions and its hints. Each comes with the version of the game that it made."""
    timed = [(version, _mark_of(action)) for version, actions in lines for action in actions]
    timed += [(version, ShareMark.HINT) for version in hinted_at]
    return tuple(mark for _version, mark in sorted(timed, key=lambda each: each[0]))


def _mark_of(action: Action) -> ShareMark:
    match action:
        case Match(bonus=True):
            return ShareMark.BONUS
        case Match(cells=(_, _)):
            return ShareMark.PAIR
        case Match():
            return ShareMark.RUN
        case Add():
            return ShareMark.ADD
        case Undo():
            return ShareMark.UNDO
        case Restart():
            return ShareMark.RESTART
    raise ValueError(f"{action} does not change a game, so it is never logged")
