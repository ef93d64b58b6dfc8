import pytest

from bot.game.actions import Add
from bot.game.errors import Illegal
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Level, Status
from tests.support.games import after, game_on


def crossed_100(level, rest="2345"):
    pairs = "; ".join(
        " ".join(f"{'abcdefghi'[n % 9]}{n // 9 + 1}" for n in (cell, cell + 1)) for cell in range(0, 100, 2)
    )
    return after(game_on("1" * 100 + rest, "classic", level), pairs)


def test_the_starts():
    classic, modern = (Game.start(new_setup(variant, seed=5)) for variant in ("classic", "modern"))
    assert str(classic.position.board) == "123456789/111213141/516171819"
    assert len(modern.position.board.live) == 27 and modern.setup.level is Level.BEGINNER


@pytest.mark.parametrize(
    ("board", "move", "levels"),
    [
        ("12121213./.72", "h1 b2", {"pro", "advanced", "beginner"}),
        ("312121212/.12121212/72", "a1 a3", {"pro", "advanced", "beginner"}),
        ("3127", "a1 d1", {"advanced", "beginner"}),
        ("132121212/1272", "b1 c2", {"beginner"}),
        ("312121212/1.2121212/1272", "a1 c3", set()),
        ("11811", "a1 c1", set()),
    ],
)
def test_where_each_level_lets_a_pair_stand(board, move, levels):
    def allows(level):
        try:
            return after(game_on(board, "classic", level), move).position.score == 2
        except Illegal:
            return False

    assert set(filter(allows, Level)) == levels


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        ("132121212/1272", "b1 c2", "Diagonals count only at Beginner, and only when the cells touch."),
        ("3271", "a1 c1", "B1 is in the way"),
        ("312121212/12127", "a1 e2", "The first and last digits pair only at Beginner and Advanced."),
        ("31", "a1 b1", "they make 4, not 10"),
        ("118", "a1 b1 c1", "two cells at a time"),
        ("12", "bonus a1 b1", "no bonuses at Pro"),
    ],
)
def test_a_refusal_names_its_cause(board, move, reason):
    with pytest.raises(Illegal, match=reason):
        after(game_on(board, "classic", "pro"), move)


def test_a_short_last_row_stays_until_it_is_filled():
    game = after(game_on("123456789/55", "classic"), "a2 b2")
    assert game.position.board.rows() == {1: "123456789", 2: ".."}
    assert str(after(game, "add").position.board) == "123456789/..1234567/89"


def test_a_win_is_final():
    won = after(game_on("........5/5", "classic"), "i1 a2")
    assert won.status is Status.WON and not won.position.board.digits
    for change in (won.undone, won.restarted, lambda: won.played(Add())):
        with pytest.raises(Illegal, match="over"):
            change()


def test_a_bonus_is_earned_saved_and_spent_only_when_asked_for():
    game = crossed_100("advanced")
    assert game.rules.bonuses(game.position) == 1
    with pytest.raises(Illegal, match="not equal"):
        after(game, "b12 c12")
    with pytest.raises(Illegal, match="in the way"):
        after(game, "bonus b12 d12")
    spent = after(game, "bonus b12 c12")
    assert (spent.position.score, spent.rules.bonuses(spent.position)) == (122, 0)
    with pytest.raises(Illegal, match="Cross out 98 more"):
        after(spent, "bonus d12 e12")


def test_pro_earns_no_bonus():
    game = crossed_100("pro")
    assert game.rules.bonuses(game.position) == 0


@pytest.mark.parametrize(("board", "loses"), [("12" * 750, False), (".1" + "21" * 749 + "2", True)])
def test_an_add_past_3000_cells_loses_and_is_warned_of(board, loses):
    game = game_on(board, "modern")
    assert game.rules.add_loses(game.position) is loses
    assert after(game, "add").status is (Status.LOST if loses else Status.PLAYING)


def test_a_random_add_deals_the_same_digits_again_and_undoing_it_counts_as_a_hint():
    start = game_on("1.23", "random")
    added = after(start, "add")
    assert len(added.position.board.digits) == 7 and added.position.board.digits[4:] != start.position.board.live
    assert after(added.undone(), "add").position == added.position
    assert (added.hints, added.undone().hints, added.restarted().hints) == (0, 1, 1)
    assert after(game_on("1.23", "modern"), "add").undone().hints == 0
