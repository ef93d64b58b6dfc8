"""A game that is played as a puzzle: every move is judged, and a wrong one is taken back and kept in `game.missed`.

The game therefore always stands at a position that clears. It holds all of a puzzle's state, so any front end
or mode can store it as it stores any other game.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.game.actions import Action, Add, Hint, Match, Restart, Show, Undo
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Status
from bot.game.turns import Turn, take_turn
from bot.solver.budget import Budget
from bot.solver.finish.endgame import Endgame
from bot.solver.finish.judging import Miss, find_finish, judge
from bot.solver.finish.puzzles import Theme, themes
from translation import later

JUDGING_SECONDS = 5.0

_MATCHES_ONLY = later("A puzzle has no Add, Undo, Hint or bonus.")
_NOTHING_WRONG = later("No wrong move is on the board, so there is nothing to take back.")


class Explanation(NamedTuple):
    """What the solver found out about a puzzle in its present state."""

    miss: Miss | None = None
    solution: tuple[Match, ...] = ()  # the moves that remain, once the player has asked to see them
    theme: Theme | None = None  # of a dealt puzzle that is solved


def is_first_try(game: Game) -> bool:
    """Says whether the player has neither made a wrong move nor seen the solution."""
    return game.matches == len(game.steps) and not game.hints


def is_solved(game: Game) -> bool:
    return game.position.ending is Status.WON


def with_solution(game: Game) -> Game:
    """Returns the puzzle with its solution shown, which counts as its one hint."""
    return replace(game, missed=None, hints=1, turn=game.turn + 1)


def puzzle_turn(game: Game, actions: Sequence[Action], seconds: float) -> Turn:
    """Plays up to the first wrong move. Restart tries again after one. May raise `OutOfTimeError`."""
    if list(actions) == [Restart()] and game.missed:
        return Turn(replace(game, missed=None, turn=game.turn + 1), applied=(Show(),))
    allowed = list(takewhile(_is_allowed, actions))
    turn = take_turn(game, allowed)
    endgame = Endgame.of(game.rules, game.position.board, Budget(seconds))
    live, right = endgame.start, game
    for count, effect in enumerate(turn.effects):
        live ^= endgame.bits(effect.cells)
        played = right.played(effect.play)
        if not endgame.clears(live):
            missed = replace(played.undone(), missed=Match(effect.cells))
            return Turn(missed, (*turn.applied[: count + 1], Undo()), turn.effects[:count])
        right = played
    if turn.refusal or len(allowed) == len(actions):
        return turn
    rest = tuple(actions[len(allowed) :])
    return replace(turn, refusal=Refusal(_NOTHING_WRONG if rest[0] == Restart() else _MATCHES_ONLY), unplayed=rest)


def _is_allowed(action: Action) -> bool:
    return not (isinstance(action, Add | Undo | Hint | Restart) or (isinstance(action, Match) and action.bonus))


def needs_explaining(game: Game) -> bool:
    """Says whether `explain` would search."""
    return game.origin is None if is_solved(game) else bool(game.missed or game.hints)


def explain(game: Game, seconds: float) -> Explanation:
    """Finds why a move was wrong, the solution, or a solved puzzle's theme. May raise `OutOfTimeError`."""
    if not needs_explaining(game):
        return Explanation()
    if game.missed:
        return Explanation(miss=judge(game.setup, game.position, game.missed, seconds))
    if not is_solved(game):
        return Explanation(solution=find_finish(game.setup, game.position, seconds) or ())
    found = themes(game.anchor.board, (play for play in game.plays if isinstance(play, Match)))
    return Explanation(theme=found[0] if found else None)
