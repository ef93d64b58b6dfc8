"""A review's boards: what is marked, and where each step leads."""

import random

import pytest

from bot.app.analysis.review_panels import ReviewPanels
from bot.app.analysis.review_views import MAX_FRAMES, Coaching, Track, lesson_view, line_text, replay_views, step_view
from bot.game.actions import Match
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import new_setup
from bot.records import Preferences
from bot.solver.finish.lead import find_lead
from tests.support.games import game_on
from tests.support.players import casual, last_missed_finish

STANDARD = Preferences()


def coached(board, typed, variant="match", **options):
    line = Line.of(game_on(board, variant, **options).setup, 1, parse_line(typed))
    return Coaching(line, find_lead(line, 120))


def columns(mark):
    return [spot.column for spot in mark.spots]


def fives(pairs):
    game = game_on("55" * pairs, "modern", "pro")
    plays = [Match(game.position.board.cells((2 * pair, 2 * pair + 1))) for pair in range(pairs)]
    return Line.of(game.setup, 1, plays)


@pytest.mark.parametrize(
    ("board", "typed", "said"),
    [
        (
            "11899",
            "d1 e1; a1 b1",
            "At move 2 you could have finished with no more Adds, "
            "by keeping the 1 at A1 and the 1 at B1 for the 8 at C1.",
        ),
        (
            "3755",
            "a1 b1; add",
            "You did not need the Add after move 1: you could have finished, starting with C1 D1 (5 + 5).",
        ),
        ("37", "add", "You did not need the Add before move 1: you could have finished, starting with A1 B1 (3 + 7)."),
        (
            "1144",
            "a1 b1; c1 d1",
            "You could have finished in fewer moves, but move 1, A1 B1, broke up A1 B1 C1 D1 (1 + 1 + 4 + 4).",
        ),
        ("1144", "a1 d1", "You cleared it with no Add. Your longest run was move 1, A1 B1 C1 D1 (1 + 1 + 4 + 4)."),
        ("3755", "a1 b1", "I found no missed chance to finish."),
    ],
)
def test_each_kind_of_lesson_has_its_sentence(board, typed, said):
    assert [str(note.text) for note in ReviewPanels(coached(board, typed)).lesson().notes] == [said]


def test_the_lesson_marks_both_moves_and_nothing_else_on_one_board():
    view = lesson_view(coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0), STANDARD)
    assert view.rows[0].digits == bytes([1, 1, 8, 0, 0, 0, 0]) and not view.stranded
    assert (view.title, columns(view.last_move)) == ("Played: A1 B1", [0, 1])
    assert (view.caption.lead, columns(view.hint)) == ("Better: A1 C1", [0, 1, 2])


@pytest.mark.parametrize("seed", [1, 3, 6, 7, 8, 10, 11])
def test_a_casual_games_lesson_shows_its_missed_finish_whole_and_a_way_to_clear(seed):
    game = Game.start(new_setup("match", seed=seed, one_sheet=True))
    line = Line.of(game.setup, 1, casual(game.setup, random.Random(seed)).plays)
    found, index = Coaching(line, find_lead(line, 120)), last_missed_finish(line)
    before, view, (_track, better) = line.position(index), lesson_view(found, STANDARD), found.line_on(Track.BETTER)
    assert f"move {before.moves + 1} " in str(ReviewPanels(found).lesson().notes[0].text)
    assert b"".join(row.digits for row in view.rows) == before.board.digits
    assert better.texts[:index] == line.texts[:index] and better.cleared.adds == before.adds


def test_each_step_marks_the_next_play_and_the_last_shows_the_end():
    found = coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0)
    steps = [step_view(Track.MINE, found.played, index, STANDARD) for index in range(4)]
    assert [columns(step.board.last_move) for step in steps[:3]] == [[5, 6], [3, 4], [0, 1]]
    assert steps[3].text == "The moves end here, with digits left."
    assert step_view(*found.line_on(Track.BETTER), 3, STANDARD).board.rows == ()


def test_an_add_on_a_long_board_is_shown_by_its_new_digits():
    line = Line.of(game_on("55" * 90, "modern", "pro").setup, 1, parse_line("add"))
    rows = step_view(Track.MINE, line, 0, STANDARD).board.rows
    assert len(rows) == 8 and {row.number: row.fresh_from for row in rows}[21] == 0


def test_the_other_line_opens_at_the_same_step_or_where_they_part():
    panels = ReviewPanels(coached("1189955", "f1 g1; d1 e1; a1 b1", adds=0))
    for track, other in ((Track.MINE, Track.BETTER), (Track.BETTER, Track.MINE)):
        offered = [panels.step(track, index).view.controls[-1][-1].intent for index in (1, 2, 3)]
        assert [(each.track, each.index) for each in offered] == [(other, 1), (other, 2), (other, 2)]


def test_a_released_buttons_line_is_the_better_one_or_else_the_players():
    assert Track("par") is Track("clear") is Track.BETTER
    assert coached("1144", "a1 d1").line_on(Track.BETTER)[0] is Track.MINE


def test_a_replay_has_a_frame_for_each_step_and_a_long_one_is_thinned():
    for pairs, frames in ((3, 4), (250, 85)):
        assert len(replay_views(fives(pairs), STANDARD, "Best solution")) == frames <= MAX_FRAMES + 1


def test_a_long_line_is_listed_in_part():
    assert str(line_text(fives(100))).endswith("B14 C14, and 40 more")
    assert str(line_text(Line.of(game_on("37").setup, 1, ()))) == "no moves"
