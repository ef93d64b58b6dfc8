"""A race: its clock, the level of each puzzle, and the racers' places."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

MINUTES = (1, 3, 5)
USUAL_MINUTES = 3
MOST_RACERS = 50
COUNTDOWN_SECONDS = 5
CALLER_ONLY_SECONDS = 60  # after which any racer may start
LAPSE_SECONDS = 10 * 60  # Discord lets the first puzzle be pushed to a pad for 15 minutes
EVENING_GAP_SECONDS = 3 * 3600  # a longer break between two races starts the tally of wins again

_PUZZLES_A_LEVEL, _TOP_LEVEL = 3, 5


class Phase(StrEnum):
    WAITING = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    FINISHED = auto()
    LAPSED = auto()

    @property
    def is_over(self) -> bool:
        return self in (Phase.FINISHED, Phase.LAPSED)


def level_of(puzzle: int) -> int:
    """Returns the level of a race's puzzle. They are numbered from 1."""
    return min(_TOP_LEVEL, (puzzle - 1) // _PUZZLES_A_LEVEL + 1)


class Racer(NamedTuple):
    user_id: int
    game_id: int
    number: int = 0  # in order of joining; the caller's is 0
    times: tuple[float, ...] = ()  # of each solve, in seconds from the start
    missed: tuple[int, ...] = ()  # the puzzles that they missed or skipped
    best_run: tuple[float, ...] = ()  # the `times` of their best earlier race of this length
    name: str = ""
    username: str = ""
    is_listed: bool = True  # False for a member whom the server has excluded
    wins: int = 0  # this evening

    @property
    def solved(self) -> int:
        return len(self.times)

    @property
    def puzzle(self) -> int:
        """The number of the puzzle that they have reached."""
        return self.solved + len(self.missed) + 1

    @property
    def is_best(self) -> bool:
        return self.solved > len(self.best_run)

    @property
    def sort_key(self) -> tuple[int, float]:
        """Lower is better: most solved, and among equals whoever got there first."""
        return -self.solved, self.times[-1] if self.times else 0


@dataclass(frozen=True)
class Race:
    id: int
    guild_id: int | None
    channel_id: int
    minutes: int
    seed: int  # of its puzzles, and so a secret
    evening: int  # the id of the first race that its tally counts
    created_at: float
    due_at: float  # when the clock next changes its phase, or last did
    is_alone: bool = False  # against the player's own best run
    phase: Phase = Phase.WAITING
    starts_at: float | None = None
    message_id: int | None = None  # its card
    version: int = 0
    racers: tuple[Racer, ...] = ()

    @property
    def ends_at(self) -> float | None:
        return None if self.starts_at is None else self.starts_at + self.minutes * 60

    def phase_at(self, now: float) -> Phase:
        """Returns the phase that the clock calls for."""
        if self.phase.is_over or now < self.due_at:
            return self.phase
        if self.ends_at is None:
            return Phase.LAPSED
        return Phase.RUNNING if now < self.ends_at else Phase.FINISHED

    def racer(self, user_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.user_id == user_id), None)

    def may_start(self, racer: Racer, now: float) -> bool:
        return racer == self.racers[0] or now >= self.created_at + CALLER_ONLY_SECONDS

    @cached_property
    def ranked(self) -> tuple[Racer, ...]:
        """The listed racers, best first."""
        return tuple(sorted((racer for racer in self.racers if racer.is_listed), key=lambda racer: racer.sort_key))

    @cached_property
    def places(self) -> dict[int, int]:
        """The place of each listed racer, by their id. A dead heat shares one."""
        first_with: dict[tuple[int, float], int] = {}
        return {each.user_id: first_with.setdefault(each.sort_key, at) for at, each in enumerate(self.ranked, 1)}

    @property
    def winners(self) -> tuple[Racer, ...]:
        """Those in first place. A win takes a rival, and a puzzle solved."""
        leaders = tuple(racer for racer in self.ranked if racer.solved and self.places[racer.user_id] == 1)
        return leaders if len(self.ranked) > 1 else ()
