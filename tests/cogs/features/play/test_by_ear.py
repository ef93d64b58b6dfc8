"""Asking about part of the board, wherever a move can be typed in Discord."""

from tests.support.hosting import board_in, score_of

BOARD = "3.7912345/55"


async def test_a_command_and_the_dialog_are_answered_privately_and_briefly(discord):
    board = (await discord.slash("newgame", board=BOARD)).last
    by_command = await discord.slash("move", cells="row 2")
    await discord.click(board, "More")
    by_dialog = await discord.submit(await discord.click(board, "Type moves"), {"cells": "row 2"})
    for answer in (by_command, by_dialog):
        assert answer.text == "Row 2: A2 is 5, B2 is 5." and answer.last.ephemeral


async def test_chat_is_answered_without_the_board(discord):
    await discord.slash("newgame", board=BOARD)
    assert (await discord.say("Column A")).text == "Column A: A1 is 3, A2 is 5."


async def test_ordinary_chat_is_ignored(discord):
    await discord.slash("newgame", board=BOARD)
    for chat in ("look", "look at that", "row 3 is hard", "column inches", "look b3 is free", "rows 1"):
        assert not (await discord.say(chat)).messages, chat


async def test_someone_with_no_game_is_ignored(discord):
    assert not (await discord.say("row 3")).messages


async def test_a_query_after_a_move_is_answered_on_the_new_board(discord):
    await discord.slash("newgame", board=BOARD)
    await discord.say("a1 c1; column a")
    assert score_of(board_in(discord)) == 3 and "Column A: A2 is 5." in board_in(discord).text


async def test_a_lesson_answers_and_stays_where_it_is(discord):
    await discord.slash("tutorial")
    shown = await discord.slash("move", cells="look b1")
    assert "Step 1 of" in shown.text and "B1 is 8. Left: A1 is 3. Right: C1 is 8." in shown.text


async def test_a_listener_hears_what_changed_before_the_board(discord):
    await discord.select((await discord.slash("settings")).last, "spoken", target="setting:style")
    assert "`look b3`" in (await discord.slash("newgame", board="123456789/37.21")).text
    said = (await discord.slash("move", cells="a2 b2")).text
    assert said.index("A2 B2") < said.index("Row 2 now: D2 is 2, E2 is 1.") < said.index("Row 1: ")
    assert "New digits: F2 to G3." in (await discord.slash("add")).text
