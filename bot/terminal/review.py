"""Par and reviews at the terminal, where the solver runs in this process and a game's past is its Undo steps."""

from enum import StrEnum, auto

from bot.app.analysis.findings import explanation, summary
from bot.app.analysis.review_views import StepView, Track, other_line, step_view
from bot.app.present.game import AgainstPar
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.history import UNDO_DEPTH, Game
from bot.game.line import Line
from bot.game.rules import Status
from bot.records import Preferences
from bot.solver.coach import REVIEW_SECONDS, Coaching, coach
from bot.solver.interface import find_par
from translation import later, later_plural

QUICK_PAR_SECONDS = 0.3
PAR_SECONDS = 2.0


class ReviewWord(StrEnum):
    """What can be typed while a review is open. The words are the same in every language."""

    NEXT = auto()
    BACK = auto()
    FIRST = auto()
    LAST = auto()
    OTHER = auto()
    WHY = auto()
    TRY = auto()
    LEAVE = auto()


class ReviewWalk:
    """An open review: which line is shown, and at which step. It opens on the gravest mistake."""

    def __init__(self, coaching: Coaching) -> None:
        self.coaching = coaching
        mistake = coaching.mistake()
        self.step = self._at(Track.MINE, mistake.index if mistake else 0)

    def lines(self) -> list[str]:
        """Says what the step shows."""
        step = self.step
        said = [f"{step.track.label} · {step.text}"]
        return [*said, explanation(self.coaching, step.mistake)] if step.mistake else said

    def summary(self) -> tuple[str, ...]:
        return summary(self.coaching)

    def move(self, steps: int) -> None:
        self.step = self._at(self.step.track, self.step.index + steps)

    def switch_line(self) -> None:
        if other := other_line(self.coaching, self.step):
            self.step = self._at(*other)

    def go_to_mistake(self) -> None:
        """Goes to the gravest mistake, or from there to the other."""
        others = (each for each in reversed(self.coaching.mistakes) if each is not self.step.mistake)
        if mistake := next(others, self.step.mistake):
            self.step = self._at(Track.MINE, mistake.index)

    def _at(self, track: Track, index: int) -> StepView:
        return step_view(self.coaching, track, index, Preferences())


def line_to_review(game: Game) -> Line:
    """Returns the line of the latest sheet that has ended. Refuses if there is none, or if its start is forgotten."""
    stage = game.position.stage - (game.status is Status.PLAYING)
    if not stage:
        raise Refusal(
            later("That sheet is still being played. Its review opens when it ends."), cause=Cause.REVIEW_CLOSED
        )
    plays = game.plays
    if game.anchor == game.first_position:
        return Line.on_stage(game.setup, game.origin, plays, stage)
    if game.anchor.stage >= stage:
        message = later_plural(
            "A saved game keeps its last {count} step, and this sheet took more, so I can't review it.",
            "A saved game keeps its last {count} steps, and this sheet took more, so I can't review it.",
            UNDO_DEPTH,
        )
        raise Refusal(message, cause=Cause.REVIEW_CLOSED)
    starts = reversed(game.earlier_positions())
    return Line.of(game.setup, stage, (play for play, at in zip(plays, starts, strict=True) if at.stage == stage))


def coached(line: Line) -> Coaching:
    """Reviews a line. The solver takes a few seconds."""
    return coach(line, find_par(line.setup, line.stage, PAR_SECONDS), REVIEW_SECONDS)


def against_par(game: Game) -> AgainstPar | None:
    """Finds the par of the sheet that the last play ended, if that can be done at once."""
    cleared = game.last.cleared if game.last else None
    if not cleared and game.status is Status.PLAYING:
        return None
    par = find_par(game.setup, cleared.stage if cleared else game.position.stage, QUICK_PAR_SECONDS)
    return AgainstPar(par, cleared) if par else None
