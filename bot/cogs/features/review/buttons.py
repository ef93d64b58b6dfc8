"""The buttons under a review. Each id names the game, the stage and a place in a line, so none can lapse."""

from discord import ButtonStyle

from bot.app.analysis.review_views import StepView, Track, mistake_label, other_line
from bot.app.analysis.reviews import Reviewed
from bot.cogs.messaging.cards import Button, Rows, button
from bot.cogs.messaging.routing import control_id
from bot.solver.coach import Mistake
from translation import _, pgettext

_LEAP = 10
_LONG_LINE = 30  # plays; a longer line gets buttons that leap


class ReviewButtons:
    def __init__(self, reviewed: Reviewed) -> None:
        self._coaching = reviewed.coaching
        self._sheet = (reviewed.record.id, reviewed.stage)

    def under_mistake(self, mistake: Mistake) -> Rows:
        others = [self._why(each) for each in self._coaching.mistakes if each is not mistake]
        return [
            [self._try(Track.MINE, mistake.index), *others],
            [
                self._step(_("Follow your line"), Track.MINE, mistake.index, "follow"),
                self._step(_("Follow the better line"), Track.mending(mistake), mistake.index, "follow"),
            ],
            [button(_("Watch the replay"), control_id("replay", *self._sheet, Track.MINE))],
        ]

    def under_replay(self, shown: Track) -> Rows:
        has_best = self._coaching.best is not None
        lines = [
            button(track.label, control_id("replay", *self._sheet, track), disabled=track is shown or not has_best)
            for track in (Track.MINE, Track.BEST)
        ]
        return [[*lines, self._step(_("Step through"), shown, 0, "follow")], self._back()]

    def under_step(self, step: StepView) -> Rows:
        def go(label: str, index: int, tag: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
            index = min(max(index, 0), step.length)
            return self._step(label, step.track, index, tag, style, disabled=index == step.index)

        steps = [
            go(pgettext("step of a review", "First"), 0, "first"),
            go(pgettext("step of a review", "Back"), step.index - 1, "back"),
            go(pgettext("step of a review", "Next"), step.index + 1, "next", ButtonStyle.primary),
            go(pgettext("step of a review", "Last"), step.length, "last"),
        ]
        leaps = [
            # Translators: by that many moves.
            go(_("Back {number}", number=_LEAP), step.index - _LEAP, "backs"),
            go(_("Forward {number}", number=_LEAP), step.index + _LEAP, "nexts"),
        ]
        ways = [self._try(step.track, step.index, disabled=not step.can_try)]
        if other := other_line(self._coaching, step):
            ways.append(self._step(other.track.label, other.track, other.plays, "other"))
        home = self._back() or [button(_("Watch the replay"), control_id("replay", *self._sheet, step.track))]
        return [steps, leaps if step.length > _LONG_LINE else [], ways, home]

    def _step(
        self,
        label: str,
        track: Track,
        index: int,
        tag: str,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> Button:
        return button(label, control_id("step", *self._sheet, track, index, tag), style, disabled=disabled)

    def _try(self, track: Track, index: int, *, disabled: bool = False) -> Button:
        custom_id = control_id("try", *self._sheet, track, index)
        return button(_("Try from here"), custom_id, ButtonStyle.success, disabled=disabled)

    def _why(self, mistake: Mistake) -> Button:
        return button(mistake_label(mistake.goal), control_id("why", *self._sheet, mistake.goal))

    def _back(self) -> list[Button]:
        return [self._why(mistake) for mistake in self._coaching.mistakes]
