"""A panel's offers, with Discord's own controls, as the buttons under a board, a tap pad or a lesson."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.app.intents import Choose, Intent, Look, NamedIntent, Quit
from bot.app.panel import Audience, Offer, Panel, Place
from bot.cogs.board.button_state import ButtonState, Press
from bot.cogs.board.pad import hinted_ends, key_button, key_rows, row_menus
from bot.cogs.board.pad_pages import PadPage, PadPages
from bot.cogs.board.panel_card import offer_button
from bot.cogs.messaging.cards import ROW_WIDTH, Button, Rows, button, in_rows
from bot.cogs.messaging.routing import control_id
from bot.game.picking import End
from renderers.view import BoardView
from translation import _, pgettext

_MOST_COMPONENTS = 40  # in a message
_FIXED = ("add", "undo", "hint", "bonus", "restart")  # the keys of the offers that have a spot of their own


def intent_id(press: Press, intent: Intent, *, confirmed: bool = False) -> str:
    """Returns the id of a control that hands back an intent which was offered on a game's board."""
    match intent:
        case Quit():
            return press.id("quitnow" if confirmed else "quit")
        case Choose(ends, option):
            return press.id("which", *ends, option)
        case Look(held, bonus) if press.state.pad:
            return press.showing(replace(press.state.settled(), bonus=bonus, pick=held), "bonus")
        case Look(_, bonus):
            return press.id("pad", "bonus" if bonus else "")
        case Sequence():
            return press.id("sure" if confirmed else "do", ";".join(map(str, intent)))
    return str(intent)


def lesson_rows(panel: Panel) -> Rows:
    board = panel.board
    assert board and board.lesson
    step, state = board.lesson, ButtonState(bonus=board.bonus, pick=board.held)
    pressing = partial(control_id, "lesson", step.course, step.place, step.revealed, state)

    def id_of(offer: Offer) -> str:
        if isinstance(offer.intent, NamedIntent):
            return str(offer.intent)
        if isinstance(offer.intent, Quit):
            return control_id("unlearn", step.course)
        return pressing("show" if offer.key == "hint" else offer.key)

    keys = PadPages(step.game).page(1).keys if board.is_open else []
    tools = [offer_button(offer, id_of(offer)) for offer in panel.offers]
    return [*key_rows(keys, board.held, pressing, hinted_ends(step.game)), *in_rows(tools)]


class BoardButtons:
    def __init__(self, panel: Panel, state: ButtonState, *, has_page: bool) -> None:
        assert panel.board and panel.board.record
        self._panel = panel
        self._record = panel.board.record
        self._is_private = panel.board.audience is Audience.PLAYER
        self._allows_quick_tap = panel.board.allows_quick_tap
        self._state = state
        self._has_page = has_page
        self._press = Press.on(self._record, state)

    def when_ended(self) -> Rows:
        return in_rows([*map(self._button, self._panel.offers), *self._refresh(), *self._open_board()])

    def between_stages(self) -> Rows:
        label = _("Play stage {stage}", stage=self._record.game.position.stage)
        onward = button(label, self._press.showing(ButtonState(pad=True), "onward"), ButtonStyle.success)
        return in_rows([onward, *self._next()])

    def under_board(self, view: BoardView) -> Rows:
        # Translators: a button that opens a button for each digit.
        tap = button(_("Tap to play"), self._press.id("pad", ""), ButtonStyle.primary)
        rows: Rows = [
            [tap, *self._fixed("add", "undo", "hint"), self._more()],
            self._paging(view.page, view.pages),
            *in_rows([*self._open_board(), *self._next(), *self._usable_bonus()]),
        ]
        return rows + in_rows(self._menu()) if self._state.more else rows

    def behind_more(self, pages: PadPages, *, quick_tap: bool) -> Rows:
        """Returns what More opens on a pad, in place of its keys."""
        label = _("Turn Quick tap off") if quick_tap else _("Turn Quick tap on")
        switch = [button(label, self._press.id("quick", not quick_tap))] if self._allows_quick_tap else []
        menu = [*self._fixed("hint"), *self._menu(), *switch]
        buttons = in_rows([*menu, *self._open_board(), *self._next(), self._more()])
        return [*row_menus(pages, partial(self._press.id, "rows"))[: (_room_after(buttons) + 1) // 2], *buttons]

    def under_pad(self, page: PadPage, partners: Sequence[End]) -> Rows:
        """Returns the keys and tools. The pick's `partners`, or else the hint's ends, are green."""
        tap_id, pick = partial(self._press.id, "tap"), self._state.pick
        marked = partners or hinted_ends(self._record.game)
        keys = key_rows(page.keys, pick, tap_id, marked)
        elsewhere = [key for key in marked if key not in page.keys and key != pick]
        # Translators: to the earlier rows of the board; Down goes to the later ones.
        up = self._pad_page(_("Up"), "up", page.above, has_marked=any(key < page.keys[0] for key in elsewhere))
        down = self._pad_page(_("Down"), "down", page.below, has_marked=any(key > page.keys[-1] for key in elsewhere))
        may_need_pages = page.above or page.below or self._panel.offer("add")
        tools = [*([up, down] if may_need_pages else []), *self._fixed("add", "undo"), self._more()]
        # A full page of keys leaves the last row one button, or two in a game with bonuses.
        room = min(ROW_WIDTH, _room_after([*keys, tools]))
        if elsewhere and (partners or pick in marked):
            return [*keys, tools, [key_button(key, tap_id(key), is_marked=True) for key in elsewhere[:room]]]
        return [*keys, tools, self._extras()[:room]]

    def _button(self, offer: Offer) -> Button:
        made = offer_button(offer, intent_id(self._press, offer.intent))
        made.disabled = offer.is_spent and isinstance(offer.intent, Look)  # any other is refused, with the reason
        return made

    def _fixed(self, *keys: str) -> list[Button]:
        return [self._button(offer) for key in keys if (offer := self._panel.offer(key))]

    def _next(self, but: Sequence[str] = ()) -> list[Button]:
        offers = (offer for offer in self._panel.offers if offer.place is not Place.MORE)
        return [self._button(offer) for offer in offers if offer.key not in (*_FIXED, *but)]

    def _usable_bonus(self) -> list[Button]:
        return [each for each in self._fixed("bonus") if not each.disabled]

    def _extras(self) -> list[Button]:
        """Returns the buttons for a pad's last row, the most needed first."""
        last = self._record.game.last
        offered_before = ["review"] if last and last.cleared else []
        if not self._is_private:  # its public board has it
            offered_before.append("tutorial")
        return [*self._next(but=offered_before), *self._usable_bonus(), *self._open_board(), *self._fixed("hint")]

    def _menu(self) -> list[Button]:
        is_bonus_shown = self._usable_bonus() and not self._state.pad
        return [
            button(_("Type moves"), self._press.id("type")),
            *([] if is_bonus_shown else self._fixed("bonus")),
            button(_("Text view"), self._press.id("text")),
            *self._fixed("restart"),
            *(self._button(offer) for offer in self._panel.offers if offer.place is Place.MORE),
        ]

    def _pad_page(self, label: str, tag: str, number: int | None, *, has_marked: bool) -> Button:
        """Returns Up or Down, which is green if that direction `has_marked` keys."""
        custom_id = self._press.showing(replace(self._state, page=number), tag)
        style = ButtonStyle.success if has_marked else ButtonStyle.secondary
        return button(label, custom_id, style, disabled=not number)

    def _refresh(self) -> list[Button]:
        """Returns a button for a racer who waits for the start, which a restarted bot cannot push to their pad."""
        is_waiting = self._panel.field and not self._record.ended
        # Translators: a button that brings the message up to date.
        return [button(_("Refresh"), self._press.showing(self._state, "refresh"))] if is_waiting else []

    def _open_board(self) -> list[Button]:
        # Translators: a button that opens the game in a web browser.
        return [button(_("Open board"), control_id("web", self._record.id))] if self._has_page else []

    def _more(self) -> Button:
        # Translators: shows more buttons, and Less hides them.
        state, label = self._state, _("More")
        if state.more:
            label = _("Back") if state.pad else _("Less")
        return button(label, self._press.showing(replace(state, more=not state.more), "more"))

    def _paging(self, page: int, pages: int) -> list[Button]:
        if pages == 1:
            return []
        previous = self._page(_("Previous page"), "prev", page - 1, disabled=page == 1)
        following = self._page(_("Next page"), "next", page + 1, disabled=page == pages)
        if pages == 2:
            return [previous, following]
        first = self._page(pgettext("page", "First"), "top", 1, disabled=page == 1)
        last = self._page(pgettext("page", "Last"), "end", pages, disabled=page == pages)
        return [first, previous, following, last]

    def _page(self, label: str, tag: str, page: int, *, disabled: bool) -> Button:
        return button(label, self._press.showing(replace(self._state, page=page, more=False), tag), disabled=disabled)


def _room_after(rows: Rows) -> int:
    """Counts the controls that one more row could hold, in a message with these rows, a picture and a text."""
    return _MOST_COMPONENTS - 3 - sum(1 + len(row) for row in rows)
