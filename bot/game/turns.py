"""The actions of one request, applied to a game. Every front end plays through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.game.actions import Action, Add, Cell, Hint, LookFrom, Match, Query, ReadColumn, ReadRow, Restart, Show, Undo
from bot.game.board import MAX_CELLS
from bot.game.errors import Foul, Illegal, Refusal
from bot.game.history import NOBODY, Game, Replayed
from bot.game.rules import Effect, Move
from translation import Text, later, later_plural

MAX_ACTIONS = 50
_LONGEST_RUN = 10


class NeedsConfirmation(Refusal):
    """An action that needs a yes first. The message is the question, and asking again with `confirmed` goes ahead."""

    def __init__(
        self, question: Text, action: Action | None = None, *, cause: StrEnum | None = None, yes: Text = ""
    ) -> None:
        super().__init__(question, cause=cause)
        self.action = action
        self.yes = yes  # the label of the answer, if not the action's usual one


class TwoReadings(Refusal):
    """The letters that were typed could mean either of two legal moves. The message asks which."""

    def __init__(self, *readings: Match) -> None:
        one, other = (" ".join(cell.label for cell in reading.cells) for reading in readings)
        question = later("Did you mean {one} or {other}? Cells have Latin letters.", one=one, other=other)
        super().__init__(question, cause=Foul.TWO_READINGS)
        self.readings = readings


@dataclass(frozen=True, slots=True)
class Turn:
    """What came of applying some actions to a game."""

    game: Game  # afterwards
    applied: tuple[Action, ...] = ()  # as they were understood: a Match names every cell
    effects: tuple[Effect, ...] = ()
    refusal: Refusal | None = None
    unplayed: tuple[Action, ...] = ()  # the one that was refused, and those after it
    wants_hint: bool = False
    wants_board: bool = False
    queries: tuple[Query, ...] = ()

    @property
    def only_asks(self) -> bool:
        """Whether the line held nothing but queries, so that there is no need to show the board."""
        return bool(self.queries) and not (self.applied or self.refusal or self.wants_hint or self.wants_board)


def take_turn(game: Game, actions: Sequence[Action], player: int = NOBODY, *, confirmed: bool = False) -> Turn:
    """Applies actions in order, and stops at the first refusal or at a cleared sheet."""
    if (count := sum(map(_fewest_moves, actions))) > MAX_ACTIONS:
        message = later_plural(
            "That is {count} action, and the most at once is {most}. None was played.",
            "That is {count} actions, and the most at once is {most}. None was played.",
            count,
            most=MAX_ACTIONS,
        )
        return Turn(game, refusal=Refusal(message, cause=Foul.TOO_MANY_ACTIONS))
    turn, waiting = Turn(game), list(actions)
    replayed: Replayed = {}
    while waiting:
        try:
            if turn.effects and not isinstance(waiting[0], Hint | Show | Query):
                _require_same_sheet(turn)
            waiting = _in_one_reading(turn.game, waiting)
            waiting[:1] = _as_moves(turn.game, waiting[0])
            if not (confirmed or turn.game.position.ending):
                _ask_first(turn.game, waiting[0], player)
            turn = _applied(turn, waiting[0], player, replayed)
        except Refusal as refusal:
            return replace(turn, refusal=refusal, unplayed=tuple(waiting))
        del waiting[0]
    return turn


def moves_picked(game: Game, ends: tuple[Cell, Cell]) -> list[Move]:
    """Returns the moves that two picked ends could mean. If there is none, playing them will say why."""
    try:
        return game.rules.moves_between(game.position, ends)
    except Illegal:
        return []


def _require_same_sheet(turn: Turn) -> None:
    """Refuses to go on after a clear, since the rest of the line was meant for the old sheet."""
    if not (turn.game.last and turn.game.last.cleared):
        return
    if turn.game.position.ending:
        raise Illegal(later("The game is won."), cause=Foul.FINISHED)
    raise Illegal(later("That sheet is cleared."), cause=Foul.SHEET_CLEARED)


def _fewest_moves(action: Action) -> int:
    """Counts an action towards `MAX_ACTIONS`. More cells than any run has must be pairs."""
    return len(action.cells) // 2 if isinstance(action, Match) and len(action.cells) > _LONGEST_RUN else 1


def _in_one_reading(game: Game, actions: list[Action]) -> list[Action]:
    """If the first action has two readings, picks the legal one. The rest were typed on the same keyboard."""
    first = actions[0]
    if not (isinstance(first, Match) and first.by_keys):
        return actions
    looked, keyed = (_first_legal_move(game, each) for each in (replace(first, by_keys=None), first.by_keys))
    if looked and keyed:
        raise TwoReadings(looked, keyed)
    return [
        (each.by_keys if keyed else replace(each, by_keys=None)) if isinstance(each, Match) and each.by_keys else each
        for each in actions
    ]


def _first_legal_move(game: Game, match: Match) -> Match | None:
    move = _as_moves(game, match)[0]
    assert isinstance(move, Match)
    try:
        game.rules.find(game.position, move)
    except Illegal:
        return None
    return move


def _as_moves(game: Game, action: Action) -> list[Action]:
    """Splits four or more cells into pairs, unless they are one move."""
    if not isinstance(action, Match) or len(action.cells) < 4:
        return [action]
    try:
        game.rules.find(game.position, action)
    except Illegal:
        starts = range(0, len(action.cells), 2)
        return [Match(action.cells[start : start + 2], bonus=action.bonus and not start) for start in starts]
    return [action]


def _ask_first(game: Game, action: Action, player: int) -> None:
    """Raises `NeedsConfirmation` for an action that loses the game, its progress or another player's move."""
    match action:
        case Add() if game.rules.add_loses(game.position):
            question = later(
                "That Add takes the field past {limit} cells, which loses the game for good.", limit=MAX_CELLS
            )
            raise NeedsConfirmation(question, action, cause=Foul.ADD_LOSES)
        case Undo(steps) if any(step.player != player for step in game.steps[-steps:]):
            raise NeedsConfirmation(later("That undoes another player's move."), action, cause=Foul.UNDOES_ANOTHER)
        case Restart() if game.position != game.first_position:
            question = later("Restart goes back to the first move, with the same digits and no score.")
            raise NeedsConfirmation(question, action, cause=Foul.RESTART_ERASES)


def _applied(turn: Turn, action: Action, player: int, replayed: Replayed) -> Turn:
    effects = turn.effects
    match action:
        case Hint():
            return replace(turn, wants_hint=True)
        case Show():
            return replace(turn, wants_board=True)
        case ReadRow() | ReadColumn() | LookFrom():
            return replace(turn, queries=(*turn.queries, action))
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
