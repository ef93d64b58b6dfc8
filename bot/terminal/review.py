"""Par and reviews at the terminal, where the solver runs in this process and a game's past is its Undo steps."""

from dataclasses import replace
from itertools import chain

from bot.app.analysis.review_panels import ReviewPanels, ShowLesson, ShowReplay, ShowStep
from bot.app.analysis.review_views import Coaching, best_solution, lesson_view
from bot.app.panel import Offer, Picture, Replay
from bot.app.present.game import AgainstPar
from bot.game.errors import Refusal
from bot.game.history import UNDO_DEPTH, Game
from bot.game.line import Line
from bot.game.rules import Status
from bot.records import Preferences
from bot.solver.finish.lead import LEAD_SECONDS, find_lead
from bot.solver.interface import find_par
from renderers.view import BoardView
from translation import later, later_plural

QUICK_PAR_SECONDS = 0.3
PAR_SECONDS = 2.0

# They are the same in every language, and all but the last are the keys of offers.
REVIEW_WORDS = ("next", "back", "first", "last", "other", "best", "why", "try", "leave")


class ReviewWalk:
    """An open review, at its lesson or at one step of one line."""

    def __init__(self, coaching: Coaching) -> None:
        self.coaching = coaching
        self._panels = ReviewPanels(coaching)
        self.panel = self._panels.lesson()

    @property
    def board(self) -> BoardView:
        view = self.panel.view
        if isinstance(view, Replay):
            return view.lines[0].step(view.step, Preferences()).board
        return lesson_view(self.coaching, Preferences())

    def lines(self) -> list[str]:
        """Returns a heading, and what else there is to say."""
        view, heading = self.panel.view, str(self.panel.title)
        if isinstance(view, Replay):
            line = view.lines[0]
            heading = f"{line.label} · {line.step(view.step, Preferences()).text}"
        return [heading, *(str(note.text) for note in self.panel.notes)]

    def offer(self, key: str) -> Offer | None:
        controls = self.panel.view.controls if isinstance(self.panel.view, Replay) else ()
        return next((each for each in chain(*controls, self.panel.offers) if each.key == key), None)

    def follow(self, key: str) -> None:
        """Goes where that offer leads, if there is one. From the lesson, steps go through the player's moves."""
        if key in ("next", "back", "first", "last") and isinstance(self.panel.view, Picture):
            self.follow("mine")
        match (offer := self.offer(key)) and offer.intent:
            case ShowStep(track=track, index=index) | ShowReplay(track=track, step=index):
                self.panel = self._panels.step(track, index)
            case ShowLesson():
                self.panel = self._panels.lesson()

    def move(self, steps: int) -> None:
        for _step in range(abs(steps)):
            self.follow("next" if steps > 0 else "back")


def open_review(line: Line) -> ReviewWalk:
    """Opens a line's review at its lesson. The solver takes a moment."""
    return ReviewWalk(Coaching(line, find_lead(line, LEAD_SECONDS)))


def open_best(coaching: Coaching) -> ReviewWalk:
    """Opens a review at its best solution. The solver takes a few seconds, the first time."""
    played = coaching.played
    best = coaching.best or best_solution(played, find_par(played.setup, played.stage, PAR_SECONDS))
    walk = ReviewWalk(replace(coaching, best=best))
    walk.follow("best")
    return walk


def line_to_review(game: Game) -> Line:
    """Returns the line of the latest sheet that has ended. Refuses if there is none, or if its start is forgotten."""
    stage = game.position.stage - (game.status is Status.PLAYING)
    if not stage:
        raise Refusal(later("That sheet is still being played. Its review opens when it ends."))
    plays = game.plays
    if game.anchor == game.first_position:
        return Line.on_stage(game.setup, game.origin, plays, stage)
    if game.anchor.stage >= stage:
        message = later_plural(
            "A saved game keeps its last {count} step, and this sheet took more, so I can't review it.",
            "A saved game keeps its last {count} steps, and this sheet took more, so I can't review it.",
            UNDO_DEPTH,
        )
        raise Refusal(message)
    starts = reversed(game.earlier_positions())
    return Line.of(game.setup, stage, (play for play, at in zip(plays, starts, strict=True) if at.stage == stage))


def against_par(game: Game) -> AgainstPar | None:
    """Finds the par of the sheet that the last play ended, if that can be done at once."""
    cleared = game.last.cleared if game.last else None
    if not cleared and game.status is Status.PLAYING:
        return None
    par = find_par(game.setup, cleared.stage if cleared else game.position.stage, QUICK_PAR_SECONDS)
    return AgainstPar(par, cleared) if par else None
