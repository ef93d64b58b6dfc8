"""Which letters are commands in the full-screen game just now."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game.actions import Add, Hint, Restart, Undo
from bot.terminal.controller import Controller
from translation import Text, pgettext


class HotKey(NamedTuple):
    key: str  # as it is shown
    name: Text
    run: Callable[[], object]
    listed: bool = True  # along the bottom; one that is not still works, or says why it cannot

    @property
    def label(self) -> str:
        return f"{self.key} {self.name}"


def hot_keys(controller: Controller, quit_game: Callable[[], object]) -> list[HotKey]:
    """Returns the keys that work now, the most needed first."""
    back = HotKey("Esc", pgettext("key", "Back"), controller.escape)
    if controller.menu and controller.menu.yes_or_no:
        keys = [
            HotKey("Y", pgettext("key", "Yes"), partial(controller.choose, 0)),
            HotKey("N", pgettext("key", "No"), controller.escape),
        ]
    elif controller.menu:
        keys = [HotKey("↑↓ Enter", pgettext("key", "Choose"), controller.enter), back]
    elif controller.help_from is not None:
        keys = [HotKey("↑↓", pgettext("key", "Scroll"), controller.enter), back]
    elif walk := controller.session.review:
        keys = [
            HotKey("←→", pgettext("key", "Step"), controller.enter),
            HotKey("O", pgettext("key", "Other line"), walk.switch_line),
            HotKey("T", pgettext("key", "Try from here"), controller.practise),
            HotKey("W", pgettext("key", "Where it slipped"), walk.go_to_mistake, listed=bool(walk.coaching.mistakes)),
            back,
        ]
    else:
        keys = _board_keys(controller)
    return [*keys, HotKey("Q", pgettext("key", "Quit"), quit_game)]


def _board_keys(controller: Controller) -> list[HotKey]:
    session, take = controller.session, controller.take

    def offered(letter: str, key: str, run: Callable[[], object]) -> HotKey:
        offer = session.panel.offer(key)
        return HotKey(letter, offer.label if offer else "", run, listed=offer is not None)

    keys = [HotKey("?", pgettext("key", "Help"), controller.show_help)]
    if session.step:
        keys += [offered("L", "leave", controller.leave), offered("S", "next", controller.next_lesson)]
    else:
        keys.append(offered("V", "review", controller.ask_for_review))
    if session.is_practice:
        keys.append(HotKey("M", pgettext("key", "My game"), controller.leave))
    for letter, key in (("U", "rescue"), ("O", "again")):
        if offer := session.panel.offer(key):
            keys.append(HotKey(letter, offer.label, partial(take, offer.intent)))
    return [
        *keys,
        offered("H", "hint", partial(take, [Hint()])),
        offered("A", "add", partial(take, [Add()])),
        offered("Z", "undo", partial(take, [Undo()])),
        offered("X", "bonus", controller.toggle_bonus),
        offered("R", "restart", partial(take, [Restart()])),
        HotKey("N", pgettext("key", "New"), controller.offer_games, listed=not session.step),
        HotKey("T", pgettext("key", "Tutorial"), controller.offer_tutorials, listed=not session.step),
    ]
