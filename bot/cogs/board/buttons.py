"""The buttons under a board, and under the tap pad."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.app.play.offers import Offers, offers_for
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.pad import hinted_ends, key_button, key_rows, row_menus
from bot.cogs.board.pad_pages import PadPage, PadPages
from bot.cogs.messaging.cards import ROW_WIDTH, Button, Rows, button, in_rows
from bot.cogs.messaging.routing import control_id
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.picking import End
from bot.records import GameRecord
from renderers.view import BoardView
from translation import _, ngettext, pgettext

_MOST_COMPONENTS = 40  # in a message


def _components_in(rows: Rows) -> int:
    """Counts the components of a board with these rows, its picture and its text among them."""
    return 2 + sum(1 + len(row) for row in rows)


def add_button(label: str, custom_id: str, offers: Offers) -> Button:
    """Returns an Add that is green when it is the only way on, and marked when it would lose."""
    style = ButtonStyle.success if offers.add_needed else ButtonStyle.secondary
    return button(label, custom_id, style, emoji="🟧" if offers.add_loses else None)


class BoardButtons:
    def __init__(self, record: GameRecord, screen: Screen, *, has_page: bool) -> None:
        self._has_page = has_page
        self._record = record
        self._screen = screen
        self._offers = offers_for(record)
        self._press = Press.on(record, screen)

    def when_ended(self) -> Rows:
        row, setup = self._review(), self._record.game.setup
        if self._offers.new_game:
            again = control_id("again", setup.variant, setup.level, self._record.kind)
            row.append(button(_("New game"), again, ButtonStyle.success))
        return [row + self._open_board()]

    def between_stages(self) -> Rows:
        label = _("Play stage {stage}", stage=self._record.game.position.stage)
        onward = button(label, self._press.showing(Screen(pad=True), "onward"), ButtonStyle.success)
        return [[onward, *self._review()]]

    def under_board(self, view: BoardView) -> Rows:
        tap = button(_("Tap to play"), self._press.id("pad", ""), ButtonStyle.primary)
        rows: Rows = [
            [tap, self._add(), self._undo(), self._hint(), self._more()],
            self._paging(view.page, view.pages),
            self._open_board() + self._rescue() + self._review() + self._bonus_in_hand(),
        ]
        return rows + in_rows(self._menu()) if self._screen.more else rows

    def behind_more(self, pages: PadPages, *, quick_tap: bool) -> Rows:
        """Returns what More opens on a pad, in place of its keys."""
        label = _("Turn Quick tap off") if quick_tap else _("Turn Quick tap on")
        menu = [self._hint(), *self._menu(), button(label, self._press.id("quick", not quick_tap))]
        menu += self._open_board() + self._review()
        return [*row_menus(pages, partial(self._press.id, "rows")), *in_rows([*menu, self._more()])]

    def under_pad(self, page: PadPage, partners: Sequence[End], *, offer_quick_tap: bool) -> Rows:
        """Returns the keys and tools. The pick's `partners`, or else the hint's ends, are green."""
        tap_id, pick = partial(self._press.id, "tap"), self._screen.pick
        marked = partners or hinted_ends(self._record.game)
        keys = key_rows(page.keys, pick, tap_id, marked)
        elsewhere = [key for key in marked if key not in page.keys and key != pick]
        # Translators: to the earlier rows of the board; Down goes to the later ones.
        up = self._pad_page(_("Up"), "up", page.above, leads_on=any(key < page.keys[0] for key in elsewhere))
        down = self._pad_page(_("Down"), "down", page.below, leads_on=any(key > page.keys[-1] for key in elsewhere))
        tools = [up, down, self._add(), self._undo(), self._more()]
        # A full page of keys leaves the last row one button, or two in a game with bonuses.
        room = min(ROW_WIDTH, _MOST_COMPONENTS - _components_in([*keys, tools]) - 1)
        if elsewhere and (partners or pick in marked):
            return [*keys, tools, [key_button(key, tap_id(key), is_marked=True) for key in elsewhere[:room]]]
        last_row = self._extras()[:room]
        if offer_quick_tap:
            offer = button(_("Quick tap"), self._press.id("quick", True), ButtonStyle.primary)
            if len(last_row) < room:
                last_row.append(offer)
            elif up.disabled or down.disabled:
                tools[0 if up.disabled else 1] = offer
        return [*keys, tools, last_row]

    def _extras(self) -> list[Button]:
        """Returns the buttons for a pad's last row, the most needed first."""
        last = self._record.game.last
        review = [] if last and last.cleared else self._review()  # it was offered between the stages
        return [*self._rescue(), *self._bonus_in_hand(), *review, *self._open_board(), self._hint()]

    def _pad_page(self, label: str, tag: str, number: int | None, *, leads_on: bool) -> Button:
        """Returns Up or Down, which is green if it `leads_on` to a marked key."""
        custom_id = self._press.showing(replace(self._screen, page=number), tag)
        return button(label, custom_id, ButtonStyle.success if leads_on else ButtonStyle.secondary, disabled=not number)

    def _add(self) -> Button:
        left = self._offers.adds_left
        # Translators: "Add ({count})" shows how many adds remain.
        label = pgettext("button", "Add") if left is None else _("Add ({count})", count=left)
        return add_button(label, self._press.id("do", Add()), self._offers)

    def _undo(self) -> Button:
        return button(pgettext("button", "Undo"), self._press.id("do", Undo()))

    def _hint(self) -> Button:
        return button(pgettext("button", "Hint"), self._press.id("do", Hint()))

    def _open_board(self) -> list[Button]:
        return [button(_("Open board"), control_id("web", self._record.id))] if self._has_page else []

    def _more(self) -> Button:
        # Translators: shows more buttons, and Less hides them.
        screen, label = self._screen, _("More")
        if screen.more:
            label = _("Back") if screen.pad else _("Less")
        return button(label, self._press.showing(replace(screen, more=not screen.more), "more"))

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
        return button(label, self._press.showing(replace(self._screen, page=page, more=False), tag), disabled=disabled)

    def _menu(self) -> list[Button]:
        press = self._press
        return [
            button(_("Type moves"), press.id("type")),
            *self._bonus_behind_more(),
            button(_("Text view"), press.id("text")),
            button(_("Rules"), control_id("rules", self._record.game.setup.variant)),
            button(pgettext("button", "Restart"), press.id("do", Restart())),
            # Translators: ends the game for good.
            button(_("Quit"), press.id("quit")),
        ]

    def _bonus_in_hand(self) -> list[Button]:
        return self._bonus() if self._offers.bonuses else []

    def _bonus_behind_more(self) -> list[Button]:
        is_on_show_already = self._offers.bonuses and not self._screen.pad
        return [] if is_on_show_already else self._bonus()

    def _bonus(self) -> list[Button]:
        screen, held = self._screen, self._offers.bonuses
        if held is None:
            return []
        if screen.bonus:
            return [button(_("Keep the bonus"), self._press.showing(screen.settled(), "bonus"))]
        if screen.pad:
            custom_id = self._press.showing(replace(screen.settled(), bonus=True), "bonus")
        else:
            custom_id = self._press.id("pad", "bonus")
        return [button(_("Bonus ({count})", count=held), custom_id, disabled=not held)]

    def _rescue(self) -> list[Button]:
        if not (undos := self._offers.rescue_undos):
            return []
        label = ngettext("Undo {count} step to get back on track", "Undo {count} steps to get back on track", undos)
        return [button(label, self._press.id("do", f"undo {undos}"), ButtonStyle.success)]  # not Undo's own id

    def _review(self) -> list[Button]:
        """Offers the sheet that has just ended, or under More the one before this."""
        stage = self._offers.review or (self._offers.earlier_review if self._screen.more else None)
        # Translators: a button that opens the analysis of a finished sheet.
        return [button(_("Review"), control_id("review", self._record.id, stage))] if stage else []
