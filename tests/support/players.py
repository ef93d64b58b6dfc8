"""Simulated players of different strength. Each plays one sheet by the game's own rules, and returns the game."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from bot.game.actions import Add
from bot.game.board import Board
from bot.game.history import Game
from bot.game.match_moves import legal_moves
from bot.game.picking import match_for
from bot.game.registry import rules_for
from bot.game.rules import Move, Setup, Shape

_SEEN = 0.7  # of the moves
_READ_OUT = 8  # digits
_EXPERT_GAMES = 12


def plain(setup: Setup, chance: Random, most_plays: int = 300) -> Game:
    """Takes any move, in either game."""
    return _played(setup, lambda board, moves: chance.choice(moves), most_plays)


def casual(setup: Setup, chance: Random) -> Game:
    """Takes any pair in a straight line, and another move only when there is none."""

    def choose(board: Board, moves: list[Move]) -> Move:
        return chance.choice([move for move in moves if len(move.indexes) == 2 and move.shape is Shape.LINE] or moves)

    return _played(setup, choose)


def regular(setup: Setup, chance: Random) -> Game:
    """Sees most of the moves, and takes the one with the most digits."""
    return _played(setup, lambda board, moves: max(_seen(moves, chance), key=lambda move: len(move.indexes)))


def good(setup: Setup, chance: Random) -> Game:
    """Plays as `regular` does, but saves small digits, and reads out the last few."""

    def choose(board: Board, moves: list[Move]) -> Move:
        if len(board.live) <= _READ_OUT and (finish := _shortest_finish(board)):
            return finish[0]

        def worth(move: Move) -> tuple[int, int]:
            digits = [board.digits[index] for index in move.indexes]
            return sum(min(digit, 5) for digit in digits), sum(digits)

        return max(_seen(moves, chance), key=worth)

    return _played(setup, choose)


def expert(setup: Setup, chance: Random) -> Game:
    """Plays the best of several good games."""
    games = [good(setup, chance) for _ in range(_EXPERT_GAMES)]
    return min(games, key=lambda game: (len(game.position.board.live), game.number))


def _played(setup: Setup, choose: Callable[[Board, list[Move]], Move], most_plays: int = 300) -> Game:
    """Adds only when stuck."""
    game = Game.start(setup)
    while not game.position.ending and game.turn < most_plays:
        board = game.position.board
        if moves := list(game.rules.moves(board)):
            game = game.played(match_for(board, choose(board, moves)))
        elif game.position.adds_left != 0:
            game = game.played(Add())
        else:
            break
    return game


def _seen(moves: list[Move], chance: Random) -> list[Move]:
    seen = [move for move in moves if chance.random() < _SEEN] or moves
    return chance.sample(seen, len(seen))


def _shortest_finish(board: Board) -> list[Move] | None:
    if not board.digits:
        return []
    rests = (
        (move, _shortest_finish(board.crossed(move.indexes, keep_short_row=False)[0])) for move in legal_moves(board)
    )
    return min(([move, *rest] for move, rest in rests if rest is not None), key=len, default=None)


def last_missed_finish(line):
    """Finds, by brute force, which play was the last to throw away a clear of 20 digits or fewer."""
    rules = rules_for(line.setup)
    for index in reversed(range(len(line))):
        before, after = line.position(index).board, line.position(index + 1).board
        if line[index] != Add() and len(before.live) <= 20 and _clears(rules, before) and not _clears(rules, after):
            return index
    return None


def _keeps_clear(rules, board, move):
    return _clears(rules, board.crossed(move.indexes, keep_short_row=False)[0])


@lru_cache(1 << 14)
def _clears(rules, board):
    if sum(board.digits) % 2:  # every move takes an even sum
        return False
    return not board.digits or any(_keeps_clear(rules, board, move) for move in rules.moves(board))
