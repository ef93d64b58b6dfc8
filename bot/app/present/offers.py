"""The offers that go with a position, whatever mode it is played in."""

from collections.abc import Iterable
from dataclasses import replace

from bot.app.intents import Look, OpenTutorial
from bot.app.panel import Emphasis, Offer, Place
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.history import Game
from bot.game.picking import End
from bot.game.registry import game_of
from translation import joined, later, later_in, later_plural

HINT = Offer(later_in("button", "Hint"), (Hint(),), place=Place.TOOL, key="hint")
RESTART = Offer(later_in("button", "Restart"), (Restart(),), place=Place.TOOL, key="restart")


def add_offer(game: Game) -> Offer:
    position, emphasis = game.position, Emphasis.NONE
    left = position.adds_left
    # Translators: "Add ({count})" shows how many adds remain.
    label = later_in("button", "Add") if left is None else later("Add ({count})", count=left)
    if game.rules.add_loses(position):
        # Translators: the Add button, when using it would lose the game.
        label, emphasis = later("Add (loses)"), Emphasis.WARNING
    elif left != 0 and not game.rules.has_move(position.board):
        emphasis = Emphasis.URGED
    return Offer(label, (Add(),), emphasis, Place.TOOL, key="add", is_spent=left == 0)


def with_cost(offer: Offer, game: Game) -> Offer:
    """Makes Add or Hint show what it adds to a daily's or a duel's number, as in "Add +3"."""
    costs = game_of(game.setup.variant).costs
    if offer.key == "add" and not game.rules.add_loses(game.position):  # the board shows how many are left
        cost = costs.add or len(game.position.board.live)  # where digits are the score, each new one must be crossed
        return replace(offer, label=joined(" ", (later_in("button", "Add"), f"+{cost}")))
    return replace(offer, label=joined(" ", (offer.label, f"+{costs.hint}"))) if offer.key == "hint" else offer


def undo_offer(game: Game) -> Offer:
    return Offer(later_in("button", "Undo"), (Undo(),), place=Place.TOOL, key="undo", is_spent=not game.steps)


def bonus_offer(game: Game, *, is_ready: bool, held: End | None = None) -> Offer | None:
    """Returns the offer to make a bonus ready or to put it away, in a game that has bonuses."""
    if not game_of(game.setup.variant).has_bonuses(game.setup.level):
        return None
    count = game.rules.bonuses(game.position)
    # Translators: "Keep the bonus": a button: do not spend the bonus now.
    label = later("Keep the bonus") if is_ready else later("Bonus ({count})", count=count)
    intent = Look(held, bonus=not is_ready)
    return Offer(label, intent, place=Place.TOOL, key="bonus", is_spent=not count, is_chosen=is_ready)


def rules_and_menu(usual: Iterable[Offer]) -> list[Offer]:
    """Picks those of a game's usual offers that a puzzle or a race keeps."""
    return [offer for offer in usual if offer.key in ("rules", "menu")]


def tutorial_offer(variant: str) -> Offer:
    return Offer(later("New here? Learn in two minutes"), OpenTutorial(variant), Emphasis.URGED, key="tutorial")


def rescue_offer(game: Game) -> Offer | None:
    """Returns the Undo that the hint says will bring back a clear."""
    if not (undos := game.advice and game.advice.undos):
        return None
    label = later_plural("Undo {count} step to get back on track", "Undo {count} steps to get back on track", undos)
    return Offer(label, (Undo(undos),), Emphasis.URGED, key="rescue")
