"""Which letters are commands in the full-screen game just now."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.app.panel import Offer
from bot.app.present.puzzle import PUZZLES
from bot.game.actions import Add, Hint, Restart, Undo
from bot.solver.finish.playing import is_first_try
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
            _offered("T", walk.offer("try"), controller.practise),
            _offered("O", walk.offer("other"), partial(walk.follow, "other")),
            _offered("B", walk.offer("best"), controller.ask_for_best),
            _offered("W", walk.offer("why"), partial(walk.follow, "why")),
            back,
        ]
    else:
        keys = _board_keys(controller)
    return [*keys, HotKey("Q", pgettext("key", "Quit"), quit_game)]


def _offered(letter: str, offer: Offer | None, run: Callable[[], object]) -> HotKey:
    return HotKey(letter, offer.label if offer else "", run, listed=offer is not None)


def _board_keys(controller: Controller) -> list[HotKey]:
    session, take, offer = controller.session, controller.take, controller.session.panel.offer
    keys = [HotKey("?", pgettext("key", "Help"), controller.show_help)]
    if session.step:
        keys += [_offered("L", offer("leave"), controller.leave), _offered("S", offer("next"), controller.next_lesson)]
    else:
        keys.append(_offered("V", offer("review"), controller.ask_for_review))
    if session.is_puzzle and not is_first_try(session.game):  # before that, a slip of the finger would be a miss
        keys.append(_offered("S", offer("solution"), controller.show_solution))
    if session.is_puzzle:
        keys.append(_offered("P", offer("puzzle"), controller.next_puzzle))
    else:
        keys.append(HotKey("P", PUZZLES, controller.next_puzzle, listed=not session.step))
    if session.is_practice or session.is_puzzle:
        keys.append(HotKey("M", pgettext("key", "My game"), controller.leave))
    for letter, key in (("U", "rescue"), ("O", "again")):
        if found := offer(key):
            keys.append(_offered(letter, found, partial(take, found.intent)))
    return [
        *keys,
        _offered("H", offer("hint"), partial(take, [Hint()])),
        _offered("A", offer("add"), partial(take, [Add()])),
        _offered("Z", offer("undo"), partial(take, [Undo()])),
        _offered("X", offer("bonus"), controller.toggle_bonus),
        _offered("R", offer("restart"), partial(take, [Restart()])),
        HotKey("N", pgettext("key", "New"), controller.offer_games, listed=not session.step),
        HotKey("T", pgettext("key", "Tutorial"), controller.offer_tutorials, listed=not session.step),
    ]
