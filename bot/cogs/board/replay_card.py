"""A panel with lines of play as a message: one step, two boards to compare, or an animation."""

from dataclasses import replace

from bot.app.panel import Panel, Replay
from bot.cogs.board.panel_card import board_in_text, offer_button, panel_card, styled_card
from bot.cogs.board.replay_drawing import draw_comparison, draw_replay
from bot.cogs.messaging.cards import Card, Picture, Rows
from bot.records import Preferences, Style
from renderers.text import ALT_TEXT_LIMIT, alt_text
from translation import current_language, ngettext


async def replay_card(panel: Panel, replay: Replay) -> Card:
    words, style = await panel_card(panel), replay.preferences.style
    rows: Rows = [*([offer_button(offer) for offer in row] for row in replay.controls), *words.rows]
    if replay.stills is None:
        return Card(words.text, rows, await _animation(replay) if style is Style.IMAGE else None)
    boards = replay.stills(replay.preferences)
    if len(boards) == 1:
        return styled_card(boards[0], style, words.text, rows)
    played, better = boards
    if style is Style.IMAGE:
        assert replay.drawer
        png = await replay.drawer.in_thread(draw_comparison, boards, current_language())
        alt = f"{better.title}.\n{alt_text(played)}"[:ALT_TEXT_LIMIT]
        return Card(words.text, rows, Picture("review.png", png, alt))
    first, second = board_in_text(played, style), board_in_text(better, style)
    grids = (first,) if first == second else (played.title, first, better.title, second)
    return replace(words, text="\n".join((words.text, *grids)), rows=rows)


async def _animation(replay: Replay) -> Picture:
    line, label = replay.lines[0].line, str(replay.lines[0].label)
    look = Preferences(theme=replay.preferences.theme)  # no other preference should make it a different replay
    assert replay.drawer
    gif = await replay.drawer.in_process(draw_replay, line, look, label, current_language(), is_animation=True)
    alt = ngettext(
        "{line}: an animated replay of {count} step.",
        "{line}: an animated replay of {count} steps.",
        len(line),
        line=label,
    )
    return Picture("replay.gif", gif, alt)
