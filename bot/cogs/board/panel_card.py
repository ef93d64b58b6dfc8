"""A panel without a board as a message, and the parts of a panel that a board's message has too."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from cachetools import LRUCache, cached
from discord import ButtonStyle, SelectOption, ui

from bot.app.panel import Choice, Emphasis, Note, NoteKind, Offer, Panel
from bot.app.panel import Picture as PictureView
from bot.cogs.messaging.cards import Button, Card, Picture, Rows, button, in_rows, markdown
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.remedies import problem_text
from bot.cogs.messaging.result_cards import preferences_in, result_card
from bot.records import Style
from renderers.image import board_png
from renderers.text import alt_text, grid_text, spoken_text
from renderers.view import BoardView
from translation import Sentence, _, current_language, joined

_LONGEST_LABEL, _LONGEST_OPTION, _MOST_OPTIONS = 80, 100, 25
_PICTURE_BYTES_KEPT = 2_000_000
_STYLES = {
    Emphasis.NONE: ButtonStyle.secondary,
    Emphasis.MAIN: ButtonStyle.primary,
    Emphasis.URGED: ButtonStyle.success,
    Emphasis.WARNING: ButtonStyle.danger,
}


async def panel_card(panel: Panel, channel: Channel | None = None) -> Card:
    """Lays out a panel that has no board. Its picture becomes text if the `channel` takes no files."""
    status, question = panel.status, panel.question
    lines = [
        markdown(joined(" · ", (status.done, status.figure))),
        *map(markdown, (*status.news, status.hint, *status.answers)),
        *note_lines(panel.notes),
        f"⚠️ {problem_text(panel.problem)}" if panel.problem else "",
        markdown(question.text) if question else "",
    ]
    rows = [*(row for choice in panel.choices for row in _menus(choice)), *_offer_rows(panel.offers)]
    if question:
        rows += in_rows([*map(offer_button, question.answers), button(_("Cancel"), "cancel")])
    text, heading = "\n".join(filter(None, lines)), f"**{markdown(panel.title)}**\n" if panel.title else ""
    if not isinstance(panel.view, PictureView):
        return Card((heading + text).strip(), rows)
    preferences = preferences_in(channel, panel.view.preferences)
    async with panel.view.paced():
        view = panel.view.describe(preferences)
        if isinstance(view, BoardView):
            return styled_card(view, preferences.style, (heading + text).strip(), rows)
        return await result_card(view, text, rows, preferences)  # a table has its own title


def note_lines(notes: Iterable[Note]) -> list[str]:
    """Leaves out a text to share, which the Share button posts."""
    marks = {NoteKind.QUIET: "-# ", NoteKind.POINT: "- "}
    return [marks.get(kind, "") + markdown(text) for text, kind in notes if kind is not NoteKind.SHARE]


def offer_button(offer: Offer, custom_id: str | None = None) -> Button:
    """Returns an offer's button. Without a `custom_id` its intent is a named one, and is the id."""
    label = str(joined(" · ", (offer.label, offer.detail)))[:_LONGEST_LABEL]
    if custom_id:
        return button(label, custom_id, _STYLES[offer.emphasis])
    return button(label, str(offer.intent), _STYLES[offer.emphasis], disabled=offer.is_spent or offer.is_chosen)


def styled_card(view: BoardView, style: Style, text: str, rows: Rows) -> Card:
    """Returns a board in the player's style, with `text` and the buttons."""
    if style is Style.TEXT:
        return Card(f"{_in_code_block(view)}\n{text}", rows)
    if style is Style.SPOKEN:  # news first: a listener should not have to sit through the board for it
        return Card(f"{text}\n{spoken_text(view)}", rows)
    # A view is one page at most, and takes a few milliseconds. A thread would queue for the interpreter's lock at each
    # cell, and so slow a busy process down.
    png = _drawn(view)
    return Card(text, rows, Picture("board.png", png, alt_text(view), lambda: _in_code_block(view)))


@cached(LRUCache(_PICTURE_BYTES_KEPT, len), key=lambda view: (view, current_language()))
def _drawn(view: BoardView) -> bytes:
    """Draws a picture once for all who see it, as a race's puzzles and a shared game's pads are."""
    return board_png(view)


def board_in_text(view: BoardView, style: Style) -> str:
    return spoken_text(view) if style is Style.SPOKEN else _in_code_block(view)


def _in_code_block(view: BoardView) -> str:
    return f"```\n{grid_text(view)}\n```"


def _offer_rows(offers: Sequence[Offer]) -> Rows:
    """Starts a row for each group, under its heading if that is a sentence and not a mere key."""
    rows: Rows = []
    for heading, group in groupby(offers, key=lambda offer: offer.group):
        if isinstance(heading, Sentence):
            rows.append([ui.TextDisplay(f"-# {markdown(heading)}")])
        rows += in_rows([offer_button(offer) for offer in group])
    return rows


def _menus(choice: Choice) -> Rows:
    options = [
        SelectOption(
            label=str(offer.label)[:_LONGEST_OPTION],
            value=str(offer.intent),
            description=str(offer.detail)[:_LONGEST_OPTION] or None,
            default=offer.is_chosen,
        )
        for offer in choice.options
    ]
    return [
        [ui.Select(custom_id="choose", placeholder=str(choice.label), options=options[start : start + _MOST_OPTIONS])]
        for start in range(0, len(options), _MOST_OPTIONS)
    ]
