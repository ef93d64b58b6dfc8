"""Par and reviews at the terminal, where the solver runs in this process and a game's past is its Undo steps."""

from itertools import chain

from bot.app.analysis.findings import summary
from bot.app.analysis.review_panels import ReviewPanels, ShowMistake, ShowStep
from bot.app.analysis.review_views import Track, step_view
from bot.app.panel import Offer, Replay
from bot.app.present.game import AgainstPar
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.history import UNDO_DEPTH, Game
from bot.game.line import Line
from bot.game.rules import Status
from bot.records import Preferences
from bot.solver.coach import REVIEW_SECONDS, Coaching, Goal, coach
from bot.solver.interface import find_par
from translation import later, later_plural

QUICK_PAR_SECONDS = 0.3
PAR_SECONDS = 2.0


# They are the same in every language, and all but the last are the keys of offers.
REVIEW_WORDS = ("next", "back", "first", "last", "other", "why", "try", "leave")


class ReviewWalk:
    """An open review, at one step of one line. It opens on the gravest mistake."""

    def __init__(self, coaching: Coaching) -> None:
        self.coaching = coaching
        self.summary = summary(coaching)
        self._show_mistake(None)

    def lines(self) -> list[str]:
        said, *reasons = (str(note.text) for note in self.panel.notes)
        return [f"{self.panel.title} · {said}", *reasons]

    def offer(self, key: str) -> Offer | None:
        """Finds an offer. Of two mistakes it gives the graver, unless that one is being shown."""
        assert isinstance(self.panel.view, Replay)
        here = self.step.mistake and self.step.mistake.goal
        offers = (each for each in chain(*self.panel.view.controls, reversed(self.panel.offers)) if each.key == key)
        return min(
            offers, key=lambda each: isinstance(each.intent, ShowMistake) and each.intent.goal is here, default=None
        )

    def follow(self, key: str) -> None:
        """Goes where that offer leads, if there is one."""
        match (offer := self.offer(key)) and offer.intent:
            case ShowStep(track=track, index=index):
                self._show(track, index)
            case ShowMistake(goal=goal):
                self._show_mistake(goal)

    def move(self, steps: int) -> None:
        self._show(self.step.track, self.step.index + steps)

    def _show_mistake(self, goal: Goal | None) -> None:
        mistake = self.coaching.mistake(goal)
        self._show(Track.MINE, mistake.index if mistake else 0)

    def _show(self, track: Track, index: int) -> None:
        self.panel = ReviewPanels(self.coaching).step(track, index)
        self.step = step_view(self.coaching, track, index, Preferences())  # for the grid's marks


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
