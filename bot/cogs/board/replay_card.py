"""A panel with lines of play as a message: one step, or an animation."""

from bot.app.panel import Panel, Replay
from bot.cogs.board.panel_card import offer_button, panel_card, styled_card
from bot.cogs.board.replay_drawing import draw_replay
from bot.cogs.messaging.cards import Card, Picture, Rows
from bot.records import Preferences, Style
from translation import current_language, ngettext


async def replay_card(panel: Panel, replay: Replay) -> Card:
    words, style = await panel_card(panel), replay.preferences.style
    rows: Rows = [*([offer_button(offer) for offer in row] for row in replay.controls), *words.rows]
    if replay.is_animated:
        return Card(words.text, rows, await _animation(replay) if style is Style.IMAGE else None)
    line = replay.lines[0]
    step = line.step(replay.step, replay.preferences)
    return styled_card(step.board, style, f"{words.text}\n{line.label} · {step.text}", rows)


async def _animation(replay: Replay) -> Picture:
    line, label = replay.lines[0].line, str(replay.lines[0].label)
    look = Preferences(theme=replay.preferences.theme)  # no other preference should make it a different replay
    assert replay.drawer
    gif = await replay.drawer(draw_replay, line, look, label, current_language(), is_animation=True)
    alt = ngettext(
        "{line}: an animated replay of {count} step.",
        "{line}: an animated replay of {count} steps.",
        len(line),
        line=label,
    )
    return Picture("replay.gif", gif, alt)
