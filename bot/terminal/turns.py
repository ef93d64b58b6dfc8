"""Plays and words a turn at the terminal, where the solver runs in this process and there is no picture."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.present import narrate
from bot.errors import Cause
from bot.game.actions import Action, Hint
from bot.game.advice import Verdict
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.turns import Turn, take_turn
from bot.solver.interface import HINT_SECONDS, advise
from renderers.view import BoardView
from translation import _, later


def play_turn(game: Game, actions: Sequence[Action], *, confirmed: bool) -> Turn:
    """Plays a line. A game that has ended gets no hint, and asking it for one is refused."""
    turn = take_turn(game, actions, confirmed=confirmed)
    if not (turn.wants_hint and turn.game.position.ending):
        return turn
    if turn.applied or turn.refusal:
        return replace(turn, wants_hint=False)
    return Turn(game, refusal=Refusal(later("That game is over."), cause=Cause.GAME_OVER), unplayed=(Hint(),))


def hinted(game: Game) -> Game:
    """Returns the game with a hint on show. The solver takes a moment."""
    if game.advice and game.advice.verdict is not Verdict.UNKNOWN:
        return game
    return game.advised(advise(game, HINT_SECONDS))


def header(view: BoardView) -> list[str]:
    """Returns what the picture's header says, the title first."""
    title = f"{view.title} · {view.subtitle}" if view.subtitle else view.title
    parts = [title, *(f"{stat.label} {stat.value}" for stat in view.stats)]
    if view.adds:
        parts.append(_("Adds {adds}", adds=view.adds[0]))
    return parts


def standing(game: Game) -> list[str]:
    """Returns all that there is to say about a position."""
    said = narrate.situation(game)
    if game.advice and not game.position.ending:
        said.append(narrate.hint_text(game))
    return said
