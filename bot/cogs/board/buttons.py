"""The buttons under a board, and under the tap pad."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle, ui

from bot.app.views.narrate import counted
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.pad import Keys, key_rows
from bot.cogs.messaging.cards import Rows, button, control_id, in_rows
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.rules import Level, Status
from bot.records import GameRecord
from renderers.view import BoardView

Button = ui.Button[Any]


class BoardButtons:
    def __init__(self, record: GameRecord, screen: Screen) -> None:
        self._record, self._game, self._screen = record, record.game, screen
        self._press = Press.on(record, screen)

    def when_ended(self) -> Rows:
        record, setup = self._record, self._game.setup
        again = control_id("again", setup.variant, setup.level or "", record.kind)
        return [self._review() + ([] if record.private else [button("New game", again, ButtonStyle.success)])]

    def under_board(self, view: BoardView) -> Rows:
        tap = button("Tap to play", self._press.id("pad", ""), ButtonStyle.primary)
        rows: Rows = [[tap, self._add(), self._undo(), self._hint(), self._more()]]
        paging = [
            self._page("Previous page", view.page - 1, view.pages),
            self._page("Next page", view.page + 1, view.pages),
        ]
        if view.pages > 2:
            paging = [self._page("First", 1, view.pages, view.page), *paging]
            paging.append(self._page("Last", view.pages, view.pages, view.page))
        rows += [paging if view.pages > 1 else [], self._rescue() + self._review()]
        return rows + (in_rows(self._menu()) if self._screen.more else [])

    def under_pad(self, keys: Keys) -> Rows:
        if self._screen.more:
            ends = [self._page("Top", 1, keys.pages), self._page("Bottom", keys.pages, keys.pages)]
            menu = [self._hint(), *self._menu(), *(ends if keys.pages > 2 else ()), *self._review()]
            return [*in_rows(menu), [self._more()]]
        up, down = self._page("Up", keys.page - 1, keys.pages), self._page("Down", keys.page + 1, keys.pages)
        # 25 keys and these two rows are all 40 components that a message may have.
        return [
            *key_rows(keys.keys, self._screen.pick, lambda key: self._press.id("tap", key)),
            [up, down, self._add(), self._undo(), self._more()],
            self._rescue() or self._review() or [self._hint()],
        ]

    def _add(self) -> Button:
        left, loses = self._game.position.adds_left, self._game.rules.add_loses(self._game.position)
        needed = left != 0 and not loses and not self._game.rules.has_move(self._game.position.board)
        return button(
            "Add" if left is None else f"Add ({left})",
            self._press.id("do", Add()),
            ButtonStyle.success if needed else ButtonStyle.secondary,
            emoji="🟧" if loses else None,
        )

    def _undo(self) -> Button:
        return button("Undo", self._press.id("do", Undo()))

    def _hint(self) -> Button:
        return button("Hint", self._press.id("do", Hint()))

    def _more(self) -> Button:
        label = "More" if not self._screen.more else "Back" if self._screen.pad else "Less"
        return button(label, self._press.showing(replace(self._screen, more=not self._screen.more), "more"))

    def _page(self, label: str, page: int, pages: int, current: int | None = None) -> Button:
        target = self._press.showing(replace(self._screen, page=page, more=False), label.split()[0][:4])
        return button(label, target, disabled=page == current or not 1 <= page <= pages)

    def _menu(self) -> list[Button]:
        press, setup = self._press, self._game.setup
        return [
            button("Type moves", press.id("type")),
            *([self._bonus()] if setup.level not in (None, Level.PRO) else []),
            button("Text view", press.id("text")),
            button("Rules", control_id("rules", setup.variant)),
            button("Restart", press.id("do", Restart())),
            button("Quit", press.id("quit")),
        ]

    def _bonus(self) -> Button:
        screen, held = self._screen, self._game.rules.bonuses(self._game.position)
        if screen.bonus:
            return button("Keep the bonus", self._press.showing(screen.settled(), "bonus"))
        on_pad = self._press.showing(replace(screen.settled(), bonus=True), "bonus")
        return button(f"Bonus ({held})", on_pad if screen.pad else self._press.id("pad", "bonus"), disabled=not held)

    def _rescue(self) -> list[Button]:
        if not (self._game.advice and (undos := self._game.advice.undos)):
            return []
        label = f"Undo {counted(undos, 'step')} to get back on track"
        return [button(label, self._press.id("do", f"undo {undos}"), ButtonStyle.success)]  # not Undo's own id

    def _review(self) -> list[Button]:
        """For the sheet that has just ended, or under More for the one before this."""
        game, position = self._game, self._game.position
        over = self._record.ended or (game.status is Status.STUCK and not self._record.private)
        if over and position.moves + position.adds:
            return [button("Review", control_id("review", self._record.id, position.stage, "mine"))]
        if position.stage > 1 and (over or self._screen.more or (game.last and game.last.cleared)):
            return [button("Review", control_id("review", self._record.id, position.stage - 1, "mine"))]
        return []
