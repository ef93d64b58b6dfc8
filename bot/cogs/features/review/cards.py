"""A review's three screens as messages: a mistake, one step of a line, and a replay."""

from bot.app.analysis.findings import explanation, summary
from bot.app.analysis.review_views import Comparison, Track, comparison, line_on, line_text, step_view
from bot.app.analysis.reviews import Reviewed, Reviews
from bot.cogs.board.board_card import board_in_text, styled_card
from bot.cogs.features.review.buttons import ReviewButtons
from bot.cogs.features.review.drawing import draw_comparison, draw_replay
from bot.cogs.messaging.cards import Card, Picture
from bot.game.line import Line
from bot.game.registry import game_of
from bot.records import Actor, Preferences, Style
from bot.solver.coach import Goal
from renderers.text import ALT_TEXT_LIMIT, alt_text
from translation import _, current_language, ngettext


class ReviewCards:
    """Makes the cards for one viewer."""

    def __init__(self, reviews: Reviews, actor: Actor, preferences: Preferences) -> None:
        self._reviews = reviews
        self._actor = actor
        self._preferences = preferences

    async def mistake(self, reviewed: Reviewed, goal: Goal | None) -> Card:
        """Shows where that goal was lost, or else the gravest mistake. A line with none gets its replay."""
        coaching = reviewed.coaching
        mistake = coaching.mistake(goal)
        if mistake is None:
            return await self.replay(reviewed, Track.MINE)
        text = "\n".join((_title(reviewed), *summary(coaching), explanation(coaching, mistake)))
        boards = comparison(coaching, mistake, self._preferences)
        rows = ReviewButtons(reviewed).under_mistake(mistake)
        if self._preferences.style is not Style.IMAGE:
            return Card(f"{text}\n{self._in_text(boards)}", rows)
        png = await self._reviews.drawn(self._actor, draw_comparison, boards, current_language())
        alt = f"{boards.better.title}.\n{alt_text(boards.played)}"[:ALT_TEXT_LIMIT]
        return Card(text, rows, Picture("review.png", png, alt))

    def step(self, reviewed: Reviewed, track: Track, index: int) -> Card:
        step = step_view(reviewed.coaching, track, index, self._preferences)
        text = f"**{step.track.label}** · {step.text}"
        if step.mistake:
            text += f"\n{explanation(reviewed.coaching, step.mistake)}"
        return styled_card(step.board, self._preferences.style, text, ReviewButtons(reviewed).under_step(step))

    async def replay(self, reviewed: Reviewed, track: Track) -> Card:
        track, line = line_on(reviewed.coaching, track)
        text = "\n".join((_title(reviewed), *reviewed.findings, f"-# {track.label}: {line_text(line)}"))
        return Card(text, ReviewButtons(reviewed).under_replay(track), await self.animation(line, track.label))

    async def animation(self, line: Line, label: str) -> Picture | None:
        if self._preferences.style is not Style.IMAGE:
            return None
        look = Preferences(theme=self._preferences.theme)  # no other preference should make it a different replay
        gif = await self._reviews.replayed(
            self._actor, draw_replay, line, look, label, current_language(), is_animation=True
        )
        alt = ngettext(
            "{line}: an animated replay of {count} step.",
            "{line}: an animated replay of {count} steps.",
            len(line),
            line=label,
        )
        return Picture("replay.gif", gif, alt)

    def _in_text(self, boards: Comparison) -> str:
        played, better = (board_in_text(view, self._preferences.style) for view in boards)
        if played == better:
            return played
        return "\n".join((boards.played.title, played, boards.better.title, better))


def _title(reviewed: Reviewed) -> str:
    setup = reviewed.record.game.setup
    has_stages = game_of(setup.variant).has_stages and not setup.one_sheet
    title = _("Review of stage {stage}", stage=reviewed.stage) if has_stages else _("Review")
    return f"**{title}**"
