"""Which letters are commands in the full-screen game just now."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.game.actions import Add, Hint, Restart, Undo
from bot.terminal.controller import Controller
from translation import pgettext


class HotKey(NamedTuple):
    key: str  # as it is shown
    name: str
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
    session = controller.session
    offers, in_lesson = session.offers, session.step is not None
    in_game = offers.playing and not in_lesson
    keys = [HotKey("?", pgettext("key", "Help"), controller.show_help)]
    if in_lesson:
        keys += [
            HotKey("L", pgettext("key", "Leave tutorial"), controller.leave),
            HotKey("S", pgettext("key", "Skip step"), controller.next_lesson),
        ]
    else:
        keys.append(HotKey("V", pgettext("key", "Review"), controller.ask_for_review, listed=session.can_review))
    if session.is_practice:
        keys.append(HotKey("M", pgettext("key", "My game"), controller.leave))
    hint = pgettext("key", "Show me") if in_lesson else pgettext("key", "Hint")
    has_bonuses = offers.playing and offers.bonuses is not None
    return [
        *keys,
        HotKey("H", hint, partial(controller.act, Hint()), listed=offers.playing),
        HotKey("A", pgettext("key", "Add"), partial(controller.act, Add()), listed=offers.playing),
        HotKey("Z", pgettext("key", "Undo"), partial(controller.act, Undo()), listed=in_game),
        HotKey("X", pgettext("key", "Bonus"), controller.toggle_bonus, listed=has_bonuses),
        HotKey("R", pgettext("key", "Restart"), partial(controller.act, Restart()), listed=in_game),
        HotKey("N", pgettext("key", "New"), controller.offer_games, listed=not in_lesson),
        HotKey("T", pgettext("key", "Tutorial"), controller.offer_tutorials, listed=not in_lesson),
    ]
