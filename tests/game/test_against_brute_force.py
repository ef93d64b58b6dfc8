"""The move finders, against the rules stated as plainly as possible on rows and columns."""

from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from bot.game.actions import Match
from bot.game.errors import Illegal
from bot.game.rules import Level
from tests.support.games import game_on, typed_boards


def grid_of(board):
    return {divmod(index, 9): digit for index, digit in enumerate(board.digits)}


def number_match_moves(grid):
    """Each move as (cells, ends, points): lines first, then heads, then tails."""
    live = sorted(cell for cell in grid if grid[cell])
    shapes = []
    for first, last in combinations(live, 2):
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
            ray = [(first[0] + down * step, first[1] + right * step) for step in range(20)]
            if last in ray:
                span = ray[: ray.index(last) + 1]
                shapes.append(({cell for cell in span if grid[cell]}, {first, last}, len(span)))
    for from_the_right in (False, True):
        rows = [sorted((c for c in grid if c[0] == row), reverse=from_the_right) for row in range(max(grid)[0] + 1)]
        for upper, lower in pairwise(rows):
            for above in (upper[:reach] for reach in range(1, len(upper) + 1) if grid[upper[reach - 1]]):
                for below in (lower[:reach] for reach in range(1, len(lower) + 1) if grid[lower[reach - 1]]):
                    arms = [[cell for cell in arm if grid[cell]] for arm in (above, below)]
                    if min(map(len, arms)) == 1:
                        shapes.append(({*arms[0], *arms[1]}, {above[-1], below[-1]}, len(above) + len(below)))
    return [shape for shape in shapes if is_match([grid[cell] for cell in shape[0]])]


def is_match(digits):
    return sum(digits) == 10 or (len(digits) == 2 and digits[0] == digits[1])


def doodle_pairs(grid, level):
    live = sorted(cell for cell in grid if grid[cell])
    pairs = set(pairwise(live))
    for column in range(9):
        in_column = [cell for cell in live if cell[1] == column]
        pairs |= set(pairwise(in_column))
    if level != "pro" and len(live) > 1:
        pairs.add((live[0], live[-1]))
    if level == "beginner":
        pairs |= {(a, b) for a, b in combinations(live, 2) if b[0] - a[0] == abs(b[1] - a[1]) == 1}
    return {frozenset(pair) for pair in pairs if is_match([grid[cell] for cell in pair])}


def cells_of(move):
    return frozenset(divmod(index, 9) for index in move.indexes)


def named(game, cells):
    match = Match(tuple(game.position.board.cell(row * 9 + column) for row, column in cells))
    try:
        return game.rules.find(game.position, match)
    except Illegal:
        return None


@given(typed_boards)
def test_number_match_lists_every_move_once_with_its_points(board):
    game = game_on(board)
    expected = {}
    for cells, _, points in number_match_moves(grid_of(game.position.board)):
        expected.setdefault(frozenset(cells), points)
    found = list(game.rules.moves(game.position.board))
    assert len(found) == len(expected)
    assert {cells_of(move): move.points for move in found} == expected
    assert all(named(game, cells_of(move)) == move for move in found)


@given(typed_boards)
def test_two_cells_name_the_exact_move_or_else_the_first_with_those_ends(board):
    game = game_on(board)
    grid = grid_of(game.position.board)
    moves = number_match_moves(grid)
    for pair in combinations((cell for cell in grid if grid[cell]), 2):
        meant = [m for m in moves if m[0] == set(pair)] + [m for m in moves if m[1] == set(pair)]
        found = named(game, pair[::-1])
        assert (found and (cells_of(found), found.points)) == ((meant[0][0], meant[0][2]) if meant else None)


@given(typed_boards)
def test_a_moves_shortest_name_names_that_move(board):
    game = game_on(board)
    for move in game.rules.moves(game.position.board):
        name = game.rules.shortest_name(game.position, Match(game.position.board.cells(move.indexes)))
        assert game.rules.find(game.position, Match(name)) == move


@given(typed_boards, st.sampled_from(Level))
def test_doodle_digits_lists_and_accepts_exactly_the_pairs(board, level):
    game = game_on(board, "classic", level)
    grid = grid_of(game.position.board)
    expected = doodle_pairs(grid, level)
    assert sorted(map(sorted, map(cells_of, game.rules.moves(game.position.board)))) == sorted(map(sorted, expected))
    assert {frozenset(pair) for pair in combinations(grid, 2) if named(game, pair)} == expected
