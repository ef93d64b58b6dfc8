"""One line of actions applied to a game. Every front end plays through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.actions import Action, Add, Hint, Match, Restart, Show, Undo
from bot.game.board import MAX_CELLS, Cell
from bot.game.errors import Illegal, Refusal
from bot.game.history import NOBODY, Game, Replayed
from bot.game.rules import Effect, Move

MAX_ACTIONS = 50
_LONGEST_RUN = 10


class NeedsConfirmation(Refusal):
    """The message is the question. Asking again with `confirmed` goes ahead."""

    def __init__(self, question: str, action: Action | None = None) -> None:
        super().__init__(question)
        self.action = action


@dataclass(frozen=True, slots=True)
class Turn:
    game: Game  # afterwards
    applied: tuple[Action, ...] = ()  # as they were understood: a Match names every cell
    effects: tuple[Effect, ...] = ()
    refusal: Refusal | None = None
    unplayed: tuple[Action, ...] = ()  # the one that was refused, and those after it
    wants_hint: bool = False
    wants_board: bool = False


def take_turn(game: Game, actions: Sequence[Action], player: int = NOBODY, *, confirmed: bool = False) -> Turn:
    """Applies actions in order, and stops at the first refusal or at a cleared sheet."""
    if (count := sum(map(_fewest_moves, actions))) > MAX_ACTIONS:
        return Turn(game, refusal=Refusal(f"That is {count} actions, and a line holds {MAX_ACTIONS}. None was played."))
    turn, waiting = Turn(game), list(actions)
    replayed: Replayed = {}
    while waiting:
        try:
            if not isinstance(waiting[0], Hint | Show) and turn.game.last and turn.effects and turn.game.last.cleared:
                raise Illegal("The game is won." if turn.game.position.ending else "That sheet is cleared.")
            waiting[:1] = _as_moves(turn.game, waiting[0])
            if not confirmed:
                _ask_first(turn.game, waiting[0], player)
            turn = _applied(turn, waiting[0], player, replayed)
        except Refusal as refusal:
            return replace(turn, refusal=refusal, unplayed=tuple(waiting))
        del waiting[0]
    return turn


def moves_picked(game: Game, ends: tuple[Cell, Cell]) -> list[Move]:
    """What two picked ends could mean. Empty if nothing: playing them will say why."""
    try:
        return game.rules.moves_between(game.position, ends)
    except Illegal:
        return []


def _fewest_moves(action: Action) -> int:
    return len(action.cells) // 2 if isinstance(action, Match) and len(action.cells) > _LONGEST_RUN else 1


def _as_moves(game: Game, action: Action) -> list[Action]:
    """Four or more cells that are not one move are pairs."""
    if not isinstance(action, Match) or len(action.cells) < 4:
        return [action]
    try:
        game.rules.find(game.position, action)
    except Illegal:
        starts = range(0, len(action.cells), 2)
        return [Match(action.cells[start : start + 2], bonus=action.bonus and not start) for start in starts]
    return [action]


def _ask_first(game: Game, action: Action, player: int) -> None:
    match action:
        case Add() if game.rules.add_loses(game.position):
            raise NeedsConfirmation(
                f"That Add takes the field past {MAX_CELLS} cells, which loses the game for good.", action
            )
        case Undo(steps) if any(step.player != player for step in game.steps[-steps:]):
            raise NeedsConfirmation("That undoes another player's move.", action)
        case Restart() if game.steps:
            raise NeedsConfirmation("Restart goes back to the first move, with the same digits and no score.", action)


def _applied(turn: Turn, action: Action, player: int, replayed: Replayed) -> Turn:
    effects = turn.effects
    match action:
        case Hint():
            return replace(turn, wants_hint=True)
        case Show():
            return replace(turn, wants_board=True)
        case Undo(steps):
            game, action = turn.game.undone(steps, replayed), Undo(min(steps, len(turn.game.steps)))
        case Restart():
            game = turn.game.restarted()
        case _:
            game = turn.game.played(action, player)
            assert game.last is not None
            action, effects = game.last.play, (*effects, game.last)
    # A hint asked for earlier in the line was about a position that has now gone.
    return replace(turn, game=game, applied=(*turn.applied, action), effects=effects, wants_hint=False)
