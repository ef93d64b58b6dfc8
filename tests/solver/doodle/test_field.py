"""The solver's pairs against the engine's."""

from random import Random

from hypothesis import given

from bot.game.rules import Level
from bot.solver.doodle.field import Field
from bot.solver.doodle.scout import anneal
from bot.solver.doodle.tree import Tree, line_to, match_of
from tests.solver.doodle.support import after_moves, levels, neighbours, scattered
from tests.solver.support import seeds
from tests.support.games import legal_matches


def finished(search):
    while True:
        try:
            next(search)
        except StopIteration as stop:
            return stop.value


@given(seeds, levels)
def test_pairs_equal_the_engines_all_through_a_random_game(seed, level):
    game, chance = scattered(seed, level, 70, 100), Random(seed)
    board, position = game.position.board, game.position
    field = Field(board.digits, level)
    live = field.start
    while True:
        pairs = field.pairs(live)
        assert {match_of(board, pair) for pair in pairs} == set(legal_matches(game.rules, position))
        if not pairs:
            break
        pair = chance.choice(pairs)
        live ^= pair
        position, _ = game.rules.play(position, match_of(board, pair))


@given(seeds, levels.filter(lambda level: level is not Level.PRO))
def test_bonuses_equal_the_engines(seed, level):
    game = after_moves(scattered(seed, level, 20, 50), 50)
    board = game.position.board
    field = Field.for_bonuses(board.digits, level)
    found = {match_of(board, pair, bonus=True) for pair in field.pairs(field.start)}
    assert found == set(neighbours(game.rules, game.position))


@given(seeds, levels)
def test_annealed_lines_replay_until_no_pair_is_left(seed, level):
    game = scattered(seed, level, 70, 100)
    tree = Tree(game.setup, game.position, peek=False)
    ends = finished(anneal(tree.field(tree.root), 60, 4, Random(seed).random))
    counts = [live.bit_count() for live, _ in ends]
    assert counts and counts == sorted(counts)
    for trail, left in zip(ends, counts, strict=True):
        end = [game.position, *(after for after, _ in game.rules.follow(game.position, line_to(tree.root, trail)))][-1]
        assert len(end.board.live) == left and not game.rules.has_move(end.board)
