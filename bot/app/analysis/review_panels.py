"""A review's three panels: its lesson, one step of a line, and a replay. Nothing here reads the database."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from bot.app.analysis.findings import lesson_text
from bot.app.analysis.review_views import Coaching, StepView, Track, lesson_view, line_text, step_view
from bot.app.intents import NamedIntent
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel, Picture, Replay
from bot.game.line import Line
from bot.records import Preferences
from bot.solver.finish.lead import MissedRun
from translation import Text, joined, later, later_in

_LEAP = 10
_LONG_LINE = 30  # plays; a longer line gets offers that move `_LEAP` steps


@dataclass(frozen=True)
class ShowLesson(NamedIntent):
    """Goes back to a review's first panel."""

    name = "why"
    game_id: int
    stage: int


@dataclass(frozen=True)
class ShowStep(NamedIntent):
    name = "step"
    game_id: int
    stage: int
    track: Track
    index: int


@dataclass(frozen=True)
class ShowReplay(NamedIntent):
    name = "replay"
    game_id: int
    stage: int
    track: Track
    step: int = 0


@dataclass(frozen=True)
class TryLesson(NamedIntent):
    """Opens the position of a review's mistake, with its aim."""

    name = "tryit"
    game_id: int
    stage: int


@dataclass(frozen=True)
class TryFromHere(NamedIntent):
    """Starts practice after `index` plays of one of a review's lines."""

    name = "try"
    game_id: int
    stage: int
    track: Track
    index: int


@dataclass(frozen=True, slots=True)
class ReviewedLine:
    """One of a review's lines, as a `Replay` holds it."""

    track: Track
    line: Line
    sheet: tuple[int, int] | None = None  # the game's id and the stage, if practice can start from it

    @property
    def label(self) -> Text:
        return self.track.label

    def step(self, index: int, preferences: Preferences) -> StepView:
        return step_view(self.track, self.line, index, preferences)

    def practice(self, index: int) -> Offer | None:
        if self.sheet is None:
            return None
        intent = TryFromHere(*self.sheet, self.track, index)
        return Offer(later("Try from here"), intent, key="try", is_spent=index >= len(self.line))


def shows_best_play(coaching: Coaching, track: Track) -> bool:
    """Says whether a line is the solver's best. After a missed run it is, and that may be from the first move."""
    return track is Track.BEST or (track is Track.BETTER and isinstance(coaching.lead, MissedRun))


class ReviewPanels:
    """Builds one review's panels. While others still play the sheet (`is_contested`), they offer no practice."""

    def __init__(
        self,
        coaching: Coaching,
        game_id: int = 0,
        stage: int = 1,
        *,
        has_stages: bool = False,
        is_contested: bool = False,
    ) -> None:
        self._coaching = coaching
        self._sheet = (game_id, stage)
        self._title = later("Review of stage {stage}", stage=stage) if has_stages else later("Review")
        self._is_contested = is_contested

    def lesson(self) -> Panel:
        coaching, mistake = self._coaching, self._coaching.mistake
        index, offers = mistake.index if mistake else 0, []
        if mistake:
            # Translators: a button: play the position of your mistake again.
            offers.append(Offer(later("Try it"), TryLesson(*self._sheet), Emphasis.MAIN, key="try"))
        if self._offers_better():
            offers.append(self._step_offer(later("Show me how"), Track.BETTER, index, "other"))
        offers += [
            self._step_offer(Track.MINE.label, Track.MINE, index, "mine"),
            self._replay_offer(),
            self._best_offer(),
        ]
        lesson = Note(lesson_text(coaching.played, coaching.lead))
        return Panel(self._title, Picture(partial(lesson_view, coaching)), notes=(lesson,), offers=tuple(offers))

    def step(self, track: Track, index: int) -> Panel:
        shown = self._line(track)
        length = len(shown.line)
        at = min(max(index, 0), length)

        def jump(label: Text, index: int, key: str, emphasis: Emphasis = Emphasis.NONE) -> Offer:
            index = min(max(index, 0), length)
            return replace(self._step_offer(label, shown.track, index, key), emphasis=emphasis, is_spent=index == at)

        steps = (
            jump(later_in("step of a review", "First"), 0, "first"),
            jump(later_in("step of a review", "Back"), at - 1, "back"),
            jump(later_in("step of a review", "Next"), at + 1, "next", Emphasis.MAIN),
            jump(later_in("step of a review", "Last"), length, "last"),
        )
        leaps = (
            # Translators: by that many moves.
            jump(later("Back {number}", number=_LEAP), at - _LEAP, "backs"),
            jump(later("Forward {number}", number=_LEAP), at + _LEAP, "nexts"),
        )
        alternatives = tuple(filter(None, (shown.practice(at), self._other_line_offer(shown.track, at))))
        view = Replay(
            (shown,),
            at,
            partial(ShowStep, *self._sheet, shown.track),
            is_animated=False,
            controls=(steps, leaps if length > _LONG_LINE else (), alternatives),
        )
        return Panel(self._title, view, notes=tuple(self._about_best(track)), offers=self._exit_offers(track))

    def replay(self, track: Track, step: int = 0) -> Panel:
        shown = self._line(track)
        lines = (shown,) if shown.track is Track.MINE else (shown, self._line(Track.MINE))
        # Translators: a button: see the moves one at a time.
        controls = [self._step_offer(later("Step through"), shown.track, 0, "follow")]
        if shown.track is not Track.MINE:
            controls.append(Offer(Track.MINE.label, ShowReplay(*self._sheet, Track.MINE)))
        step = min(max(step, 0), max(len(each.line) for each in lines))
        view = Replay(lines, step, partial(ShowReplay, *self._sheet, shown.track), controls=(tuple(controls),))
        plays = Note(joined(": ", (shown.label, line_text(shown.line))), NoteKind.QUIET)
        return Panel(self._title, view, notes=(*self._about_best(track), plays), offers=self._exit_offers(track))

    def _line(self, track: Track) -> ReviewedLine:
        return ReviewedLine(*self._coaching.line_on(track), None if self._is_contested else self._sheet)

    def _about_best(self, asked: Track) -> Iterator[Note]:
        if asked is Track.BEST:
            best = self._coaching.best
            yield Note(best.text if best else later("I found no solution, so these are your moves."))

    def _offers_better(self) -> bool:
        coaching = self._coaching
        return coaching.mistake is not None and not (self._is_contested and shows_best_play(coaching, Track.BETTER))

    def _other_line_offer(self, track: Track, index: int) -> Offer | None:
        """Offers the line to compare this one with: at the same step, or where the two part if that is earlier."""
        mistake = self._coaching.mistake
        if track is Track.BEST:
            return self._step_offer(Track.MINE.label, Track.MINE, 0, "other")
        if mistake is None or not self._offers_better():
            return None
        other = Track.BETTER if track is Track.MINE else Track.MINE
        return self._step_offer(other.label, other, min(index, mistake.index), "other")

    def _exit_offers(self, track: Track) -> tuple[Offer, ...]:
        back = Offer(later("Back to the review"), ShowLesson(*self._sheet), key="why")
        return (back,) if track is Track.BEST else (back, self._best_offer())

    def _step_offer(self, label: Text, track: Track, index: int, key: str) -> Offer:
        return Offer(label, ShowStep(*self._sheet, track, index), key=key)

    def _replay_offer(self) -> Offer:
        return Offer(later("Watch the replay"), ShowReplay(*self._sheet, Track.MINE), key="animation")

    def _best_offer(self) -> Offer:
        return Offer(Track.BEST.label, ShowReplay(*self._sheet, Track.BEST), key="best")
