"""A game over time: plays, undo and restart, and who earned what."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.game.actions import Action, Add, Match, Play, Restart, Undo
from bot.game.advice import Advice, Plan
from bot.game.errors import Foul, Illegal
from bot.game.notation import read_play
from bot.game.registry import game_of, rules_for
from bot.game.rules import Effect, Position, Rules, Setup, Status, require_unfinished
from translation import later, later_plural

UNDO_DEPTH = 300  # more than a dealt Number Match sheet can take
_TRIM = 50  # steps forgotten at a time, so that a long game costs no more than a short one
NOBODY = 0  # the player in a game that credits no one
_TOO_FAR_BACK = later_plural(
    "Undo goes back {count} action, and no further.", "Undo goes back {count} actions, and no further.", UNDO_DEPTH
)

Replayed = dict[tuple[Position, str], tuple[Position, Effect]]  # where each step led, from each position


class Step(NamedTuple):
    play: str  # text, because loading a game should not have to parse its past
    player: int


class Credit(NamedTuple):
    moves: int = 0
    points: int = 0


class Origin(NamedTuple):
    """Where a practice game starts, part of the way through its sheet. Undo stops there, and Restart returns there."""

    position: Position
    plays: str  # those that lead there from the start of the sheet, as typed
    aim: str = ""  # a move to find there, as typed


@dataclass(frozen=True, slots=True)
class Game:
    """A position, with all that Undo, hints and rankings need to know of its past. Each change makes a new one."""

    setup: Setup
    position: Position
    anchor: Position  # where `steps` start: as far back as Undo goes
    steps: tuple[Step, ...] = ()
    last: Effect | None = None  # None after Undo and Restart
    turn: int = 0  # counts every change of position
    sheet: int = 0  # counts every change of sheet
    matches: int = 0  # every match ever played, undone or not
    hints: int = 0  # survives Undo and Restart
    reviewed: int = 0  # the last stage that a review has shown how to clear
    advice: Advice | None = None  # for this very position
    plan: Plan | None = None
    credits: Mapping[int, Credit] = field(default_factory=dict)
    origin: Origin | None = None
    missed: Match | None = None  # a puzzle's wrong move from this very position, which was taken back

    @classmethod
    def start(cls, setup: Setup) -> Self:
        first = rules_for(setup).sheet()
        return cls(setup, first, first)

    @property
    def rules(self) -> Rules:
        return rules_for(self.setup)

    @property
    def first_position(self) -> Position:
        return self.origin.position if self.origin else self.rules.sheet()

    @property
    def status(self) -> Status:
        return self.rules.status(self.position)

    @property
    def number(self) -> int:
        """The one number of a game on one sheet, so far. Practice includes the plays that led to its start."""
        position, earlier = self.position, self.origin.position.moves if self.origin else 0
        return game_of(self.setup.variant).number(
            matches=earlier + self.matches, adds=position.adds, hints=self.hints, bonuses=position.bonuses_spent
        )

    @property
    def plays(self) -> list[Play]:
        """The plays that lead from the anchor to the position."""
        return [read_play(step.play) for step in self.steps]

    def played(self, play: Play, player: int = NOBODY) -> Self:
        position, effect = self.rules.play(self.position, play)
        anchor, steps = self.anchor, (*self.steps, Step(str(effect.play), player))
        if len(steps) >= UNDO_DEPTH + _TRIM:
            anchor, steps = self._replay(steps[:_TRIM])[-1][0], steps[_TRIM:]
        return replace(
            self._moved_to(position, new_sheet=position.stage != self.position.stage),
            anchor=anchor,
            steps=steps,
            last=effect,
            matches=self.matches + isinstance(play, Match),
            credits=_credited(self.credits, [(player, effect)], 1),
        )

    def undone(self, count: int = 1, known: Replayed | None = None) -> Self:
        """Steps back `count` plays, or as many as there are. Undos that share `known` replay each step once."""
        require_unfinished(self.position)
        if not self.steps:
            message = later("Nothing to undo.") if self.anchor == self.first_position else _TOO_FAR_BACK
            raise Illegal(message, cause=Foul.NOTHING_TO_UNDO)
        kept = max(0, len(self.steps) - count)
        past = self._replay(self.steps, known)
        position = past[kept - 1][0] if kept else self.anchor
        taken_back = [(step.player, effect) for step, (_, effect) in zip(self.steps[kept:], past[kept:], strict=True)]
        return replace(
            self._moved_to(position, new_sheet=position.stage != self.position.stage),
            steps=self.steps[:kept],
            credits=_credited(self.credits, taken_back, -1),
        )

    def restarted(self) -> Self:
        require_unfinished(self.position)
        first = self.first_position
        return replace(self._moved_to(first, new_sheet=True), anchor=first, steps=(), credits={})

    def advised(self, advice: Advice) -> Self:
        """Shows a hint and counts it. Asking again about one position is still one hint."""
        hints = self.hints + (self.advice is None)
        return replace(self, advice=replace(advice, plan=None), plan=advice.plan or self.plan, hints=hints)

    def earlier_positions(self) -> list[Position]:
        """Returns where one Undo leads, then two, and so on."""
        positions = [self.anchor, *(position for position, _ in self._replay(self.steps))]
        return list(reversed(positions[:-1]))

    def _moved_to(self, position: Position, *, new_sheet: bool) -> Self:
        # Going back to random digits already dealt, or to a sheet whose clear was shown, is as good as a hint.
        reopens_reviewed = position.stage <= self.reviewed and (new_sheet or self.status is Status.STUCK)
        has_seen_ahead = reopens_reviewed or position.drawn < self.position.drawn
        return replace(
            self,
            position=position,
            last=None,
            advice=None,
            missed=None,
            turn=self.turn + 1,
            sheet=self.sheet + new_sheet,
            hints=self.hints + has_seen_ahead,
        )

    def _replay(self, steps: Iterable[Step], known: Replayed | None = None) -> list[tuple[Position, Effect]]:
        known = {} if known is None else known
        rules, position, past = self.rules, self.anchor, []
        for step in steps:
            if (outcome := known.get((position, step.play))) is None:
                outcome = known[position, step.play] = rules.play(position, read_play(step.play))
            past.append(outcome)
            position = outcome[0]
        return past


def _credited(credits: Mapping[int, Credit], plays: Iterable[tuple[int, Effect]], sign: int) -> Mapping[int, Credit]:
    totals = dict(credits)
    for player, effect in plays:
        if player != NOBODY and effect.cells:
            before = totals.get(player, Credit())
            totals[player] = Credit(before.moves + sign, before.points + sign * effect.points)
    return {player: credit for player, credit in totals.items() if credit.moves > 0}


def final_line(actions: Iterable[Action]) -> list[Play]:
    """Returns what is left of a game's actions once its undos and restarts have had their effect."""
    line: list[Play] = []
    for action in actions:
        match action:
            case Match() | Add():
                line.append(action)
            case Undo(steps):
                del line[-steps:]
            case Restart():
                line.clear()
    return line
