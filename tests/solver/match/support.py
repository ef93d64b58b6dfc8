"""Boards to search, and a brute-force search on the engine to check against."""

from functools import cache
from random import Random

from hypothesis import strategies as st

from bot.game.advice import Verdict
from bot.game.board import Board
from bot.game.history import Game
from bot.game.match_moves import legal_moves
from bot.game.registry import new_setup
from bot.game.typed_board import parse_board
from tests.solver.support import seeds
from tests.support.games import legal_matches

_ALPHABETS = ("123456789", "123456789", "11223345", "1289", "34679", "6789")


def game_on(board, adds):
    digits = parse_board(board) if isinstance(board, str) else board
    return Game.start(new_setup("match", seed=1, digits=digits, adds=adds, one_sheet=True))


def dealt(seed):
    return Game.start(new_setup("match", seed=seed, one_sheet=True))


def scattered(seed, most_live, most_cells, adds=0):
    """A game on a random board. Its sum is usually even, since an odd one is dead at a glance."""
    chance = Random(seed)
    live, alphabet = chance.randint(2, most_live), chance.choice(_ALPHABETS)
    cells = bytearray(chance.randint(live, most_cells))
    places = chance.sample(range(len(cells)), live)
    for place in places:
        cells[place] = int(chance.choice(alphabet))
    if sum(cells) % 2 and chance.random() < 0.8:
        cells[places[0]] += 1 if cells[places[0]] < 9 else -1
    return game_on(bytes(cells), adds)


small_games = st.one_of(
    st.builds(scattered, seeds, st.just(13), st.just(45), st.just(0)),
    st.builds(scattered, seeds, st.just(6), st.just(27), st.just(1)),
    st.builds(scattered, seeds, st.just(3), st.just(18), st.just(2)),
)


def matches(game):
    return legal_matches(game.rules, game.position)


def clears(game, line, start=None):
    """Replays the line through the engine, which refuses any illegal play."""
    effects = [effect for _, effect in game.rules.follow(start or game.position, line)]
    return [bool(effect.cleared) for effect in effects] == [False] * (len(line) - 1) + [True]


def after_matches(cells):
    board = Board.of(cells)
    return [board.crossed(move.indexes, keep_short_row=False)[0].digits for move in legal_moves(board)]


@cache
def brute_best(cells, adds):
    """The fewest adds and then moves that clear, or None."""
    if not cells:
        return 0, 0
    costs = [(rest[0], rest[1] + 1) for after in after_matches(cells) if (rest := brute_best(after, adds))]
    if adds and (rest := brute_best(cells + Board.of(cells).live, adds - 1)):
        costs.append((rest[0] + 1, rest[1]))
    return min(costs, default=None)


def brute_verdict(cells, adds):
    if any(brute_best(after, adds) for after in after_matches(cells)):
        return Verdict.CLEAR
    return Verdict.ADD_FIRST if brute_best(cells, adds) else Verdict.DEAD


def best_finish(game):
    """The fewest adds and then moves, in all, with which the game can still clear, or None."""
    position = game.position
    rest = brute_best(position.board.digits, position.adds_left)
    return rest and (position.adds + rest[0], position.moves + rest[1])
