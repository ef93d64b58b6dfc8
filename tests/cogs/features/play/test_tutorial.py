"""The tutorial in Discord."""

import re

import pytest

from tests.support.faults import PAIRS
from tests.support.hosting import actor, board_in, labels_of, score_of
from tests.support.searches import current
from tests.support.tapping import keys_of, tap


async def solve_one(discord, lesson):
    """Plays whatever Show me says."""
    answer = re.search(r"Answer: ([^.]+)\.", (await discord.click(lesson, "Show me")).text)[1].split()
    if answer[0] in ("Add", "Bonus"):
        tool = answer.pop(0)
        await discord.click(lesson, next(each for each in labels_of(discord.messages[lesson.id]) if tool in each))
    return await tap(discord, lesson, *answer)


@pytest.mark.parametrize(("game", "name", "steps"), [("match", "Number Match", 9), ("classic", "Doodle Digits", 5)])
async def test_a_newcomer_finishes_the_tutorial_and_starts_a_game_by_buttons_alone(discord, game, name, steps):
    board = (await discord.slash("newgame", game=game)).last
    lesson = (await discord.click(board, "New here? Learn in two minutes")).last
    assert lesson.ephemeral
    for number in range(1, steps + 1):
        if number > 1:
            lesson = (await discord.click(lesson, "Next")).last
        assert f"Step {number} of {steps}" in lesson.text
        while keys_of(lesson):
            lesson = await solve_one(discord, lesson)
            assert "Right!" in lesson.text
    [pad] = filter(keys_of, (await discord.click(lesson, f"Play {name}")).messages)
    assert pad.ephemeral
    assert board_in(discord).id != board.id and name in board_in(discord).text
    assert "Step 1 of" in (await discord.slash("tutorial", game="match" if game == "match" else "doodle")).text


async def test_a_wrong_pair_gets_the_reason_and_a_nudge(discord):
    lesson = await tap(discord, (await discord.slash("tutorial")).last, "A1", "B1")
    assert "they make 11, not 10. Look for two 8s." in lesson.text and len(keys_of(lesson)) == 5


async def test_a_pick_is_cancelled_by_tapping_it_again(discord):
    lesson = (await discord.slash("tutorial")).last
    assert "Picked **B1**" in (await tap(discord, lesson, "B1")).text
    assert "Picked" not in (await tap(discord, lesson, "B1")).text


async def test_its_buttons_and_its_place_survive_a_restart(discord, hosted):
    lesson = (await discord.slash("tutorial")).last
    await discord.click(lesson, "Skip step")
    await tap(discord, lesson, "C1")
    await hosted.restart()
    assert "Next" in labels_of(await tap(discord, lesson, "D1"))
    assert "Your place in the tutorial is kept" in (await discord.click(lesson, "Leave")).text
    resumed = (await discord.slash("tutorial")).last
    assert "Step 3 of 9" in resumed.text and "Step 1 of 5" in (await discord.slash("tutorial", game="doodle")).text
    assert "Step 1 of 9" in (await discord.click(resumed, "Start over")).text


async def test_commands_go_to_whichever_board_was_used_last(discord, hosted):
    board = (await discord.slash("newgame", board="38859")).last
    await discord.slash("tutorial")
    await hosted.restart()
    assert "Answer: B1 C1" in (await discord.slash("hint")).text
    assert "Right!" in (await discord.slash("move", cells="b1 c1")).text and score_of(board_in(discord)) == 0
    assert "no game here" in (await discord.slash("move", cells="c1 d1", channel="other")).text
    assert "Step 2 of 9" in (await discord.slash("move", cells="c1 d1")).text
    await discord.click(board, "More")
    assert score_of(await discord.slash("move", cells="b1 c1")) == 2


@pytest.mark.parametrize("how", ["left", "forgotten"])
async def test_a_closed_tutorial_takes_no_commands(discord, clock, how):
    await discord.slash("newgame", board="38859")
    lesson = (await discord.slash("tutorial")).last
    if how == "left":
        await discord.click(lesson, "Leave")
    else:
        clock.advance(minutes=20)
    assert score_of(await discord.slash("move", cells="b1 c1")) == 2


async def test_a_move_typed_in_a_dm_plays_the_tutorial_and_not_the_game_behind_it(discord):
    board = (await discord.slash("newgame", board="38859", guild=None)).last
    await discord.slash("tutorial", guild=None)
    assert "Look for two 8s." in (await discord.say("a1 b1", guild=None)).text
    lesson = (await discord.say("b1 c1", guild=None)).last
    assert "Right!" in lesson.text and score_of(discord.messages[board.id]) == 0
    assert "Step 2 of 9" in (await discord.click(lesson, "Next")).text
    await discord.click(lesson, "Leave")
    assert score_of(await discord.say("b1 c1", guild=None)) == 2


async def test_a_move_typed_in_a_server_skips_the_tutorial(discord):
    await discord.slash("newgame", board="38859")
    await discord.slash("tutorial")
    assert "Step" not in (await discord.say("b1 c1")).text and score_of(board_in(discord)) == 2


async def test_looking_for_a_tutorial_stores_nothing_about_a_stranger(discord, hosted):
    assert "no game here" in (await discord.say("b1 c1", guild=None)).text
    assert await hosted.app.players.profiles(None, [actor().user_id]) == {}


async def test_every_command_acts_on_the_lesson_while_it_is_open(discord):
    await discord.slash("newgame", board=PAIRS)
    await discord.slash("tutorial")
    assert "Step 1 of 9" in (await discord.slash("board")).text
    assert "Your place in the tutorial is kept" in (await discord.slash("quit")).text
    assert score_of(await discord.slash("move", cells="a1 b1")) == 2


async def test_a_lesson_is_shown_in_the_style_asked_for_and_the_game_keeps_its_own(discord, hosted):
    await discord.slash("newgame", board=PAIRS)
    await discord.slash("tutorial")
    shown = (await discord.slash("board", style="text")).last
    assert "Step 1 of 9" in shown.text and not shown.attachments
    await discord.slash("quit")
    assert (await current(hosted.app, actor())).style is None
