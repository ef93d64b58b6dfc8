"""The buttons under a board. Each one's `name` is the word that a player could type."""

from bot.app.play.offers import Offers
from bot.web.screens.blocks import Json
from translation import _, pgettext


def game_controls(offers: Offers, *, can_undo: bool) -> list[Json]:
    if not offers.playing:
        return []
    return [
        _add(offers),
        *_bonus(offers),
        _control("undo", pgettext("button", "Undo"), spent=not can_undo),
        _control("hint", pgettext("button", "Hint")),
        _control("restart", pgettext("button", "Restart")),
    ]


def _add(offers: Offers) -> Json:
    if offers.add_loses:
        return _control("add", _("Add (loses)"), warning=True)
    label = pgettext("button", "Add") if offers.adds_left is None else _("Add ({count})", count=offers.adds_left)
    return _control("add", label, spent=offers.adds_left == 0, urged=offers.add_needed)


def _bonus(offers: Offers) -> list[Json]:
    if offers.bonuses is None:
        return []
    return [_control("bonus", _("Bonus ({count})", count=offers.bonuses), spent=not offers.bonuses)]


def _control(name: str, label: str, *, spent: bool = False, warning: bool = False, urged: bool = False) -> Json:
    return {"name": name, "label": label, "spent": spent, "warning": warning, "urged": urged}
