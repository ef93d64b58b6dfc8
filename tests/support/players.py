"""Simulated Number Match players of four strengths. Each plays a game out, and returns its end and the plays."""

from functools import lru_cache

from bot.game.actions import Add, Match
from bot.game.registry import rules_for
from bot.game.rules import Shape

_SEEN = 0.7
_READ_OUT = 8
_EXPERT_GAMES = 12


def casual(game, chance):
    """Takes any plain pair, and another move only when there is none."""

    def choose(game, moves):
        return chance.choice([move for move in moves if len(move.indexes) == 2 and move.shape is Shape.LINE] or moves)

    return _played_out(game, choose)


def regular(game, chance):
    """Sees most of the moves, and takes the longest."""
    return _played_out(game, lambda game, moves: max(_seen(moves, chance), key=lambda move: len(move.indexes)))


def good(game, chance):
    """Also saves small digits, and reads out the last few."""

    def choose(game, moves):
        board = game.position.board
        if len(board.live) <= _READ_OUT and (
            right := [move for move in moves if _keeps_clear(game.rules, board, move)]
        ):
            return chance.choice(right)
        return max(
            _seen(moves, chance), key=lambda move: (len(move.indexes), min(board.digits[i] for i in move.indexes))
        )

    return _played_out(game, choose)


def expert(game, chance):
    """Keeps the best of several good games."""
    games = (good(game, chance) for _ in range(_EXPERT_GAMES))
    return min(games, key=lambda end: (len(end[0].position.board.live), end[0].position.adds, len(end[1])))


def _seen(moves, chance):
    seen = [move for move in moves if chance.random() < _SEEN] or moves
    return chance.sample(seen, len(seen))


def _keeps_clear(rules, board, move):
    return _clears(rules, board.crossed(move.indexes, keep_short_row=False)[0])


@lru_cache(1 << 14)
def _clears(rules, board):
    if sum(board.digits) % 2:  # every move takes an even sum
        return False
    return not board.digits or any(_keeps_clear(rules, board, move) for move in rules.moves(board))


def _played_out(game, choose):
    """Returns the game at its end, and the plays. The player adds only when stuck."""
    plays = []
    while not game.position.ending:
        board = game.position.board
        moves = list(game.rules.moves(board))
        if not moves and not game.position.adds_left:
            break
        plays.append(Match(board.cells(choose(game, moves).indexes)) if moves else Add())
        game = game.played(plays[-1])
    return game, plays


def last_missed_finish(line):
    """Finds, by brute force, which play was the last to throw away a clear of 20 digits or fewer."""
    rules = rules_for(line.setup)
    for index in reversed(range(len(line))):
        before, after = line.position(index).board, line.position(index + 1).board
        if line[index] != Add() and len(before.live) <= 20 and _clears(rules, before) and not _clears(rules, after):
            return index
    return None
