"""The lessons and the guide, checked against the real rules."""

from itertools import combinations

import pytest

from bot.app.present.help_topics import illustration
from bot.app.present.lesson import SHOWN_ROWS, lesson_panel
from bot.game.actions import Match
from bot.game.notation import parse_line, read_play
from bot.game.registry import taught_games
from bot.game.tutorial import LessonStep
from bot.records import Preferences

LESSONS = {game.key: game.lessons for game in taught_games()}
TOPICS = {game.key: game.topics for game in taught_games()}
STEPS = [LessonStep(c, place) for c in LESSONS for place in range(sum(len(lesson.tasks) for lesson in LESSONS[c]))]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: f"{step.course}-{step.place}")


def at(title, course="match"):
    return next(step for step in STEPS if (step.course, str(step.lesson.title)) == (course, title))


def test_number_match_has_nine_steps_and_doodle_digits_fewer():
    assert len(LESSONS["doodle"]) < len(LESSONS["match"]) == 9


@each_step
def test_the_answer_is_the_only_pair_of_taps_that_moves_on(step):
    board, answer = step.game.position.board, read_play(step.task.answer)
    assert step.attempt([answer]).progress == step.place + 1
    cells = [board.cell(index) for index, digit in enumerate(board.digits) if digit]
    for ends in combinations(cells[:12], 2):
        after = step.attempt([Match(ends)])
        if isinstance(answer, Match) and not answer.bonus and set(ends) == {answer.cells[0], answer.cells[-1]}:
            assert after.progress == step.place + 1
        else:
            assert after.progress == step.place and str(after.nudge).endswith(str(step.task.nudge))


@each_step
def test_no_other_move_is_legal_unless_the_lesson_asks_for_it_later(step):
    game = step.game
    legal = {
        frozenset(map(str, map(game.position.board.cell, m.indexes))) for m in game.rules.moves(game.position.board)
    }
    assert legal <= {frozenset(task.answer.split()) for task in step.lesson.tasks}


@each_step
def test_show_me_draws_and_says_an_answer_that_is_accepted(step):
    shown = step.attempt(parse_line("hint"))
    panel = lesson_panel(shown, Preferences())
    said = str(panel.status.news[-1]).removeprefix("Answer: ")
    assert shown.attempt(parse_line(said)).progress == step.place + 1
    view = panel.board.picture(Preferences())
    assert bool(view.hint) == (step.task.answer != "add") and len(view.rows) <= SHOWN_ROWS


@pytest.mark.parametrize(
    ("step", "line", "reason"),
    [
        (at("Tens"), "a1 b1", "they make 14, not 10"),
        (at("Tens"), "add", "No need to Add"),
        (at("Digits in the way"), "i1 a2", "does not carry on"),
        (at("Digits in the way"), "b1 e1", "C1 and D1 are in the way"),
        (at("Row links"), "g1 i2", "a match, but not the one"),
        (at("Bonuses", "doodle"), "d1 g1", "Choose Bonus first"),
        (at("The limit", "doodle"), "add", "would lose"),
    ],
)
def test_a_wrong_move_is_explained_and_changes_nothing(step, line, reason):
    after = step.attempt(parse_line(line))
    assert reason in str(after.nudge) and after.game == step.game


def test_the_limit_lesson_starts_with_the_warning_and_ends_without_it():
    step = at("The limit", "doodle")
    before, after = step.game, step.attempt(parse_line("d1 e1")).game
    assert before.rules.add_loses(before.position) and not after.rules.add_loses(after.position)


def test_pairs_typed_with_no_separator_are_each_played():
    step = at("Digits in the way")
    assert step.attempt(parse_line("c1 d1 b1 e1")).solved
    half_right = step.attempt(parse_line("c1 d1 a1 b1"))
    assert half_right.place == step.place + 1 and "they make 16" in str(half_right.nudge)


def test_undo_and_restart_stay_inside_a_lesson():
    start = at("Add")
    later = start.attempt(parse_line("add; c1 d1"))
    assert later.attempt(parse_line("undo")).place == start.place + 1
    assert later.attempt(parse_line("undo 9")) == later.attempt(parse_line("restart")) == start


@pytest.mark.parametrize("course", LESSONS)
def test_skipping_every_step_finishes_and_a_finished_course_starts_again(course):
    step = LessonStep(course)
    for _ in LESSONS[course]:
        assert not step.finished
        step = step.onward()
    assert step.finished and LessonStep.resume(course, step.progress) == LessonStep(course)


@pytest.mark.parametrize(("course", "topic"), [(course, topic) for course in LESSONS for topic in TOPICS[course]])
def test_each_example_in_the_guide_is_a_legal_move(course, topic):
    marked = illustration(course, topic, Preferences()).hint
    assert [f"{'abcdefghi'[spot.column]}{spot.row}" for spot in marked.spots] == topic.move.split()
