"""The tap pad's keys as buttons, the menus that jump to a row, and the line that says what to tap."""

import math
from collections.abc import Callable, Collection, Sequence

from discord import ButtonStyle, SelectOption, ui

from bot.cogs.board.pad_pages import PadPage, PadPages
from bot.cogs.messaging.cards import Button, Rows, button, in_rows
from bot.game.actions import Match
from bot.game.history import Game
from bot.game.picking import End
from translation import _, listed

_MENU_OPTIONS = 25
_MOST_MENUS = 9  # enough for every page of the largest field, and they fit in a message with the other buttons


def pick_prompt(pick: End, partners: Sequence[End] = ()) -> str:
    if partners:
        return _(
            "Picked **{cell}** ({digit}). It goes with {partners}.",
            cell=pick.cell.label,
            digit=pick.digit,
            partners=listed([partner.cell.label for partner in partners]),
        )
    return _("Picked **{cell}** ({digit}). Tap the other end.", cell=pick.cell.label, digit=pick.digit)


def key_rows(keys: Sequence[End], pick: End | None, id_of: Callable[[End], str], marked: Collection[End] = ()) -> Rows:
    return in_rows([key_button(key, id_of(key), is_picked=key == pick, is_marked=key in marked) for key in keys])


def hinted_ends(game: Game) -> list[End]:
    """Returns the two keys that play the current hint, if it is a match."""
    if not (game.advice and isinstance(game.advice.play, Match)):
        return []
    board, move = game.position.board, game.rules.find(game.position, game.advice.play)
    return [End(board.cell(index), board.digits[index]) for index in (move.indexes[0], move.indexes[-1])]


def key_button(key: End, custom_id: str, *, is_picked: bool = False, is_marked: bool = False) -> Button:
    if not key.digit:
        # A button is as wide as its label, so a gap needs a label as wide as the key's was.
        return button("\N{FIGURE DASH}" * (len(key.cell.label) + 1), custom_id, disabled=True)
    style = ButtonStyle.secondary
    if is_picked:
        style = ButtonStyle.primary
    elif is_marked:
        style = ButtonStyle.success
    return button(f"{key.cell.label}·{key.digit}", custom_id, style)


def row_menus(pages: PadPages, id_of: Callable[[int], str]) -> Rows:
    """Returns menus with an option for each page, named by its rows. A board of one or two pages needs none."""
    every = list(pages.every_page())
    if len(every) <= 2:
        return []
    every = every[:: math.ceil(len(every) / (_MENU_OPTIONS * _MOST_MENUS))]
    per_menu = math.ceil(len(every) / math.ceil(len(every) / _MENU_OPTIONS))
    groups = [every[start : start + per_menu] for start in range(0, len(every), per_menu)]
    return [[_row_menu(group, id_of(number))] for number, group in enumerate(groups)]


def _row_menu(pages: Sequence[PadPage], custom_id: str) -> ui.Select[ui.LayoutView]:
    options = []
    for page in pages:
        first, last = page.live_cells[0], page.live_cells[-1]
        options.append(
            SelectOption(
                label=_("Rows {first} to {last}", first=first.row, last=last.row),
                # Translators: two cells, such as "A1 to C4".
                description=_("{first} to {last}", first=first.label, last=last.label),
                value=str(page.number),
            )
        )
    top, bottom = pages[0].live_cells[0].row, pages[-1].live_cells[-1].row
    placeholder = _("Go to a row from {first} to {last}", first=top, last=bottom)
    return ui.Select(custom_id=custom_id, placeholder=placeholder, options=options)
