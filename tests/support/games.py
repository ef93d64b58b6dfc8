"""Games for tests to start from."""

import random

from hypothesis import strategies as st

from bot.game.actions import Add, Match
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.picking import match_for
from bot.game.registry import new_setup, variants_and_levels
from bot.game.rules import Level
from bot.game.typed_board import parse_board


def game_on(board, variant="match", level=None, **options):
    setup = new_setup(variant, level and Level(level), seed=1, digits=parse_board(board), **options)
    return Game.start(setup)


def after(game, line):
    for play in parse_line(line):
        game = game.played(play)
    return game


def legal_matches(rules, position):
    return [match_for(position.board, move) for move in rules.moves(position.board)]


def random_play(game, chance):
    """Mostly a match, sometimes an Add. None if there is neither."""
    plays = legal_matches(game.rules, game.position)
    may_add = game.position.adds_left != 0 and len(game.position.board.digits) < 200
    if game.position.ending or not (plays or may_add):
        return None
    return Add() if may_add and (not plays or chance.random() < 0.05) else chance.choice(plays)


@st.composite
def histories(draw, most_plays=40):
    """Every state of a randomly played game of any variant, oldest first."""
    seed = draw(st.integers(0, 10**6))
    variant, level = draw(st.sampled_from(variants_and_levels()))
    chance, games = random.Random(seed), [Game.start(new_setup(variant, level, seed=seed))]
    for _ in range(draw(st.integers(1, most_plays))):
        if play := random_play(games[-1], chance):
            games.append(games[-1].played(play, chance.randrange(3)))
    return games


# Many small digits and gaps, so that runs and links are common.
typed_boards = st.text("....111222334456789", min_size=1, max_size=45).filter(lambda text: text.strip("."))


def some_match(game: Game, chance: random.Random) -> Match | None:
    board = game.position.board
    moves = list(game.rules.moves(board))
    return match_for(board, chance.choice(moves)) if moves else None
