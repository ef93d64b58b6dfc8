"""Rows, columns and a cell's neighbours, in words."""

import random
import re

import pytest

from bot.app.present.by_ear import answers
from bot.game.actions import Add, LookFrom
from bot.game.errors import Unreadable
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.game.turns import take_turn
from bot.game.typed_board import parse_board
from tests.support.games import legal_matches


def said(line, board="1.3456789/2.8.1...5/.47", variant="match"):
    turn = take_turn(Game.start(new_setup(variant, seed=0, digits=parse_board(board))), parse_line(line))
    return list(map(str, answers(turn.game, turn.queries)))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("row 3", "Row 3: B3 is 4, C3 is 7."),
        ("ROW3?", "Row 3: B3 is 4, C3 is 7."),
        ("row 9", "There is no row 9. Rows run from 1 to 3."),
        ("column c", "Column C: C1 is 3, C2 is 8, C3 is 7."),
        ("look i3", "There is no I3: row 3 ends at C3."),
        ("look at 1a", "A1 is 1. Right: C1 is 3. Down: A2 is 2. Down and right: C3 is 7."),
        ("look i2", "I2 is 5. Left: E2 is 1. Up: I1 is 9. Up and left: H1 is 8. Round the edge: C3 is 7."),
        ("look a3", "A3 is crossed out. Right: B3 is 4. Up: A2 is 2. Up and right: C1 is 3."),
    ],
)
def test_an_answer(line, answer):
    assert said(line) == [answer]


def test_what_is_gone_or_empty_is_said_to_be():
    assert said("a1 b1; row 1; column b", "37......./5") == [
        "Row 1 is gone. Rows keep their numbers.",
        "Column B: all crossed out.",
    ]


def test_a_long_column_is_cut_short_and_says_so():
    [answer] = said("column a; column a", "1" * 3000, "classic")
    assert answer.endswith("A60 is 1. 274 more follow, from row 61.")


@pytest.mark.parametrize(
    ("line", "reason"),
    [("row", "like `row 3`"), ("look 3", "like `row 3`"), ("column z", "no column Z"), ("a1 row 3", "two cells")],
)
def test_a_query_that_cannot_be_read_says_why(line, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_line(line)


@pytest.mark.parametrize(("variant", "level"), [("match", None), *(("modern", level) for level in Level)])
def test_looking_from_a_cell_names_every_digit_that_it_pairs_with(variant, level):
    chance, game, pairs = random.Random(1), Game.start(new_setup(variant, level, seed=1)), 0
    while game.position.adds < 4 and game.position.stage == 1 and not game.position.ending:
        matches = legal_matches(game.rules, game.position)
        for cells in (match.cells for match in matches if len(match.cells) == 2):
            for own, other in (cells, cells[::-1]):
                assert other.label in re.findall(r"[A-I]\d+", str(answers(game, [LookFrom(own)])[0]))
                pairs += 1
        game = game.played(chance.choice(matches) if matches else Add())
    assert pairs > 50
