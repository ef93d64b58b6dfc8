"""A review's three panels: a mistake, one step of a line, and a replay. Nothing here reads the database."""

from dataclasses import dataclass, replace
from functools import partial

from bot.app.analysis.findings import explanation, findings, summary
from bot.app.analysis.review_views import (
    StepView,
    Track,
    TryFromHere,
    comparison,
    line_on,
    line_text,
    mistake_label,
    other_line,
    step_view,
)
from bot.app.intents import NamedIntent
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel, Replay
from bot.game.line import Line
from bot.records import Preferences
from bot.solver.coach import Coaching, Goal, Mistake
from translation import Text, joined, later, later_in

_LEAP = 10
_LONG_LINE = 30  # plays; a longer line gets offers that leap


@dataclass(frozen=True)
class ShowMistake(NamedIntent):
    """Shows where that goal was lost, or else the gravest mistake. `step` opens the lines somewhere else."""

    name = "why"
    game_id: int
    stage: int
    goal: Goal | None = None
    step: int | None = None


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


@dataclass(frozen=True, slots=True)
class ReviewedLine:
    """One of a review's lines, as a `Replay` holds it."""

    coaching: Coaching
    track: Track
    sheet: tuple[int, int] | None = None  # the game's id and the stage, if practice can start from it

    @property
    def label(self) -> Text:
        return self.track.label

    @property
    def line(self) -> Line:
        return line_on(self.coaching, self.track)[1]

    def step(self, index: int, preferences: Preferences) -> StepView:
        return step_view(self.coaching, self.track, index, preferences)

    def practice(self, index: int) -> Offer | None:
        return _try_offer(self.sheet, self.track, index, len(self.line)) if self.sheet else None


class ReviewPanels:
    def __init__(self, coaching: Coaching, game_id: int = 0, stage: int = 1, *, has_stages: bool = False) -> None:
        self._coaching = coaching
        self._sheet = (game_id, stage)
        self._title = later("Review of stage {stage}", stage=stage) if has_stages else later("Review")

    def mistake(self, goal: Goal | None = None, step: int | None = None) -> Panel:
        """Shows where that goal was lost, or else the gravest mistake. A line with none gets its replay."""
        coaching = self._coaching
        mistake = coaching.mistake(goal)
        if mistake is None:
            return self.replay(Track.MINE, step or 0)
        better, index = Track.mending(mistake), mistake.index
        controls = (
            (_try_offer(self._sheet, Track.MINE, index, len(coaching.played)),),
            (
                self._go(later("Follow your line"), Track.MINE, index, "follow"),
                self._go(later("Follow the better line"), better, index, "follow"),
            ),
            (self._watch(Track.MINE),),
        )
        replay = self._lines((Track.MINE, better), index if step is None else step, mistake.goal)
        view = replace(replay, stills=partial(comparison, coaching, mistake), controls=controls)
        notes = (*summary(coaching), explanation(coaching, mistake))
        return Panel(self._title, view, notes=tuple(map(Note, notes)), offers=self._mistakes(but=mistake))

    def step(self, track: Track, index: int) -> Panel:
        step = step_view(self._coaching, track, index, Preferences())
        track, line = step.track, ReviewedLine(self._coaching, step.track, self._sheet)

        def go(label: Text, index: int, key: str, emphasis: Emphasis = Emphasis.NONE) -> Offer:
            index = min(max(index, 0), step.length)
            return replace(self._go(label, track, index, key), emphasis=emphasis, is_spent=index == step.index)

        steps = (
            go(later_in("step of a review", "First"), 0, "first"),
            go(later_in("step of a review", "Back"), step.index - 1, "back"),
            go(later_in("step of a review", "Next"), step.index + 1, "next", Emphasis.MAIN),
            go(later_in("step of a review", "Last"), step.length, "last"),
        )
        leaps = (
            # Translators: by that many moves.
            go(later("Back {number}", number=_LEAP), step.index - _LEAP, "backs"),
            go(later("Forward {number}", number=_LEAP), step.index + _LEAP, "nexts"),
        )
        onward = [_try_offer(self._sheet, track, step.index, step.length)]
        if other := other_line(self._coaching, step):
            onward.append(self._go(other.track.label, other.track, other.plays, "other"))
        view = Replay(
            (line,),
            step.index,
            partial(ShowStep, *self._sheet, track),
            stills=lambda preferences: (line.step(step.index, preferences).board,),
            controls=(steps, leaps if step.length > _LONG_LINE else (), tuple(onward)),
        )
        notes = (step.text, explanation(self._coaching, step.mistake)) if step.mistake else (step.text,)
        return Panel(track.label, view, notes=tuple(map(Note, notes)), offers=self._mistakes() or (self._watch(track),))

    def replay(self, track: Track, step: int = 0) -> Panel:
        coaching = self._coaching
        shown, line = line_on(coaching, track)
        has_best = coaching.best is not None
        tabs = (
            Offer(each.label, ShowReplay(*self._sheet, each), is_spent=each is shown or not has_best)
            for each in (Track.MINE, Track.BEST)
        )
        beside = Track.BEST if shown is Track.MINE else Track.MINE
        replay = self._lines((shown, beside) if has_best else (shown,), step)
        view = replace(replay, controls=((*tabs, self._go(later("Step through"), shown, 0, "follow")),))
        plays = Note(joined(": ", (shown.label, line_text(line))), NoteKind.QUIET)
        return Panel(self._title, view, notes=(*map(Note, findings(coaching)), plays), offers=self._mistakes())

    def _lines(self, tracks: tuple[Track, ...], step: int, goal: Goal | None = None) -> Replay:
        lines = tuple(ReviewedLine(self._coaching, track, self._sheet) for track in tracks)
        step = min(max(step, 0), max(len(each.line) for each in lines))
        return Replay(lines, step, partial(ShowMistake, *self._sheet, goal))

    def _go(self, label: Text, track: Track, index: int, key: str) -> Offer:
        return Offer(label, ShowStep(*self._sheet, track, index), key=key)

    def _watch(self, track: Track) -> Offer:
        return Offer(later("Watch the replay"), ShowReplay(*self._sheet, track))

    def _mistakes(self, but: Mistake | None = None) -> tuple[Offer, ...]:
        goals = (mistake.goal for mistake in self._coaching.mistakes if mistake is not but)
        return tuple(Offer(mistake_label(goal), ShowMistake(*self._sheet, goal), key="why") for goal in goals)


def _try_offer(sheet: tuple[int, int], track: Track, index: int, length: int) -> Offer:
    intent = TryFromHere(*sheet, track, index)
    return Offer(later("Try from here"), intent, Emphasis.MAIN, key="try", is_spent=index >= length)
