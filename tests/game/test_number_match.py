import pytest

from bot.game.errors import Illegal
from bot.game.rules import Shape, Status
from tests.support.games import after, game_on


@pytest.mark.parametrize(
    ("board", "move", "points"),
    [
        ("3791", "a1 b1", 2),
        ("3..791", "a1 d1", 4),
        ("44291", "a1 c1", 3),
        ("531191", "a1 d1", 4),
        ("531191", "c1 a1 d1 b1", 4),
        ("...689898/138989898", "d1 b2", 6),
        ("...689898/138989898", "d1 a2 b2", 6),
        ("37", "a1 b1", 162),
        ("898989..3/89897", "i1 e2", 2),  # a short row's right end is its last cell
        ("8989893../898989.7.", "g1 h2", 2),  # a diagonal too, and the line comes first
        ("89892.3../898989.5.", "e1 h2", 7),  # an L of tails
        ("..3898989/7", "c1 a2", 14),  # a short last row vanishes like any other
    ],
)
def test_points(board, move, points):
    assert after(game_on(board), move).position.score == points


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        ("727", "a1 c1", "B1 is in the way: 7 + 2 + 7 makes 16."),
        ("121212123/789898989", "i1 a2", "I1 and A2 can't match: a row does not carry on into the next."),
        ("31", "a1 b1", "A1 is 3 and B1 is 1: not equal, and they make 4, not 10."),
        ("1239", "a1 b1 c1", "A1, B1 and C1: 1 + 2 + 3 makes 6, not 10."),
        ("3339", "a1 c1", "B1 is in the way: 3 + 3 + 3 makes 9."),
        ("799997", "a1 f1", "B1 and 3 more are in the way: together they make 50."),
        ("1234", "a1 b1 d1", "C1 is in the way. Name a run's two ends, or all its cells."),
        ("12......9/34......9", "a1 b1 a2 b2", "must give only one digit"),
        ("123456789/123456789/123456789", "a1 b3", "they must share a row, column or diagonal"),
        ("3.7", "a1 b1", "B1 is already crossed out."),
        ("37", "a1 a1", "A1 is named twice."),
        ("37", "a1 c1", "There is no C1: row 1 ends at B1."),
        ("37", "a1 a2", "There is no row 2."),
        ("123456789/........./5", "a1 a2", "Row 2 is gone. Rows keep their numbers, so 1 and 3 are now neighbours."),
        ("37", "bonus a1 b1", "Number Match has no bonuses."),
    ],
)
def test_a_refusal_names_its_cause(board, move, reason):
    with pytest.raises(Illegal) as refusal:
        after(game_on(board), move)
    assert reason in str(refusal.value)


def test_add_copies_the_live_digits_after_the_last_cell():
    game = after(game_on("123.5"), "add")
    assert (str(game.position.board), game.position.adds_left) == ("123.51235", 3)
    assert str(after(game_on("12.."), "add").position.board) == "12..12"


def test_a_sheet_has_four_adds():
    with pytest.raises(Illegal, match="No adds left"):
        after(game_on("1"), "add; add; add; add; add")


def test_rows_keep_their_numbers_and_new_rows_take_unused_ones():
    game = after(game_on("122222222/37......./911111111/55"), "a2 b2; a4 b4")
    assert list(game.position.board.rows()) == [1, 3]
    assert list(after(game, "add").position.board.rows()) == [1, 3, 5, 6]
    assert after(game, "a1 a3").last.points == 2


def test_the_exact_cells_come_before_a_run_with_those_ends():
    game = game_on("4......../24......9")
    assert after(game, "a1 b2").last.digits == (4, 4)
    assert after(game, "a1 a2 b2").last.shape is Shape.HEADS


def test_a_clear_deals_the_next_stage():
    position = after(game_on("55", adds=1), "add; a1 b1; c1 d1").position
    assert (position.stage, position.adds_left, position.score) == (2, 4, 164)
    assert [(number, len(row)) for number, row in position.board.rows().items()] == [(1, 9), (2, 9), (3, 9), (4, 8)]


def test_a_game_of_one_sheet_is_won_at_its_clear():
    assert after(game_on("55", one_sheet=True), "a1 b1").status is Status.WON


def test_stuck_needs_no_move_and_no_add():
    assert game_on("12", adds=1).status is Status.PLAYING
    stuck = after(game_on("5512", adds=0), "a1 b1")
    assert stuck.status is Status.STUCK
    assert stuck.undone().status is stuck.restarted().status is Status.PLAYING
