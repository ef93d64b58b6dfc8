"""A review's boards: what is marked, and where each step leads."""

from bot.app.analysis.review_views import (
    MAX_FRAMES,
    PlaceInLine,
    Track,
    comparison,
    line_text,
    other_line,
    replay_views,
    step_view,
)
from bot.game.actions import Match
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.records import Preferences
from bot.solver.coach import coach
from bot.solver.interface import find_par
from renderers.view import Spot
from tests.support.games import game_on

STANDARD = Preferences()


def coached(board, typed, variant="match", **options):
    setup = game_on(board, variant, **options).setup
    return coach(Line.of(setup, 1, parse_line(typed)), find_par(setup, 1, 120), 120)


def columns(mark):
    return [spot.column for spot in mark.spots]


def fives(pairs):
    game = game_on("55" * pairs, "modern", "pro")
    plays = [Match(game.position.board.cells((2 * pair, 2 * pair + 1))) for pair in range(pairs)]
    return Line.of(game.setup, 1, plays)


def test_a_comparison_marks_each_move_on_the_same_position_and_the_digit_left_alone():
    found = coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0)
    played, better = comparison(found, found.mistake(), STANDARD)
    assert played.rows == better.rows and played.rows[0].digits == bytes([1, 1, 8, 0, 0, 0, 0])
    assert (played.title, columns(played.last_move), played.picked) == ("Played: A1 B1", [0, 1], Spot(1, 2, 8))
    assert (better.title, columns(better.hint), better.last_move) == ("Better: A1 C1", [0, 1, 2], None)


def test_an_add_is_shown_by_its_new_digits():
    found = coached("3755", "a1 b1; add; c1 d1; e1 f1", "modern")
    played, better = comparison(found, found.mistake(), STANDARD)
    assert (played.title, played.rows[0].fresh_from, columns(better.hint)) == ("Played: Add", 4, [2, 3])


def test_a_comparison_of_a_long_board_keeps_the_rows_around_each_play():
    found = coached("55" * 90, "add", "modern", level="pro")
    played, better = comparison(found, found.mistake(), STANDARD)
    assert len(played.rows) == len(better.rows) == 6 and 21 in [row.number for row in played.rows]
    assert {spot.row for spot in better.hint.spots} <= {row.number for row in better.rows}


def test_each_step_marks_the_next_play_and_the_last_shows_the_end():
    found = coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0)
    steps = [step_view(found, Track.MINE, index, STANDARD) for index in range(-1, 5)]
    assert [step.index for step in steps] == [0, 0, 1, 2, 3, 3]
    assert [columns(step.board.last_move) for step in steps[1:4]] == [[5, 6], [3, 4], [0, 1]]
    assert [step.index for step in steps if step.mistake] == [2] and not steps[-1].can_try
    assert step_view(found, Track.CLEAR, 3, STANDARD).board.rows == ()


def test_the_other_line_opens_at_the_same_step_or_where_they_part():
    found = coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0)
    for track, other in ((Track.MINE, Track.CLEAR), (Track.CLEAR, Track.MINE)):
        places = [other_line(found, step_view(found, track, index, STANDARD)) for index in (1, 2, 3)]
        assert places == [PlaceInLine(other, 1), PlaceInLine(other, 2), PlaceInLine(other, 2)]


def test_a_line_on_par_has_no_other_and_a_missing_line_gives_the_best():
    found = coached("1144", "a1 d1")
    assert other_line(found, step_view(found, Track.MINE, 0, STANDARD)) is None
    assert step_view(found, Track.PAR, 0, STANDARD).track is Track.BEST


def test_a_replay_has_a_frame_for_each_step_and_a_long_one_is_thinned():
    for pairs, frames in ((3, 4), (250, 85)):
        assert len(replay_views(fives(pairs), STANDARD, "Best line")) == frames <= MAX_FRAMES + 1


def test_a_long_line_is_listed_in_part():
    assert str(line_text(fives(100))).endswith("B14 C14, and 40 more")
    assert str(line_text(Line.of(game_on("37").setup, 1, ()))) == "no moves"
