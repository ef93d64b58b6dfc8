"""Fields to search, and a brute-force search on the engine to check against."""

from dataclasses import replace
from itertools import combinations
from random import Random

from hypothesis import strategies as st

from bot.game.actions import Add, Match
from bot.game.errors import Illegal
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Level, Status
from tests.support.games import legal_matches

levels = st.sampled_from(Level)


def dealt(seed, level=Level.ADVANCED, variant="modern"):
    return Game.start(new_setup(variant, level, seed=seed))


def filled(cells, level, variant="modern"):
    digits = bytes(Random(1).choices(range(1, 10), k=cells))
    return Game.start(new_setup(variant, level, seed=1, digits=digits))


def scattered(seed, level, most_live, most_cells, variant="modern"):
    chance = Random(seed)
    live, alphabet = chance.randint(2, most_live), chance.choice(("123456789", "12389", "159"))
    cells = bytearray(chance.randint(live, most_cells))
    for place in chance.sample(range(len(cells)), live):
        cells[place] = int(chance.choice(alphabet))
    return Game.start(new_setup(variant, level, seed=seed, digits=bytes(cells)))


def after_moves(game, moves):
    """The same field, with that many pairs counted towards a bonus."""
    position = replace(game.position, moves=moves, score=2 * moves)
    return replace(game, position=position, anchor=position)


def neighbours(rules, position):
    """Every bonus that the engine accepts."""
    board = position.board
    for indexes in combinations((index for index, digit in enumerate(board.digits) if digit), 2):
        bonus = Match(board.cells(indexes), bonus=True)
        try:
            rules.find(position, bonus)
        except Illegal:
            continue
        yield bonus


def winning_score(game, line):
    """Replays the line through the engine, which refuses any illegal play."""
    *_, (end, _) = game.rules.follow(game.position, line)
    assert end.ending is Status.WON
    return end.score


def brute_best(rules, start, most):
    """The lowest score of any clear, or None if that is over `most`."""
    best, seen, waiting = None, set(), [start]
    while waiting:
        position = waiting.pop()
        key = (position.board.digits, position.score, position.moves, position.drawn)
        if key in seen or position.score + len(position.board.live) > most:
            continue
        seen.add(key)
        if position.ending is Status.WON:
            best, most = position.score, position.score - 1
        elif not position.ending:
            bonuses = neighbours(rules, position) if rules.bonuses(position) else ()
            waiting += (rules.play(position, play)[0] for play in (Add(), *bonuses, *legal_matches(rules, position)))
    return best
