"""A board's buttons, and the Type moves dialog."""

import asyncio

from tests.support.hosting import board_in, labels_of, score_of


async def test_a_button_edits_the_board_in_one_request(discord):
    board = (await discord.slash("newgame", board="1235")).last
    before = len(discord.requests)
    pressed = await discord.click(board, "Add (4)")
    assert pressed.last.id == board.id and "Add (3)" in labels_of(pressed.last)
    assert len(discord.requests) == before + 1


async def test_a_double_press_adds_once(discord):
    board = (await discord.slash("newgame", board="1235")).last
    presses = await asyncio.gather(*(discord.click(board, "Add (4)", stale=True) for _ in range(2)))
    assert "Add (3)" in labels_of(board_in(discord))
    assert sum("had changed" in press.text for press in presses) == 1


async def test_the_dialog_plays_after_a_restart(discord, hosted):
    board = (await discord.slash("newgame", board="379155")).last
    await discord.click(board, "More")
    opened = await discord.click(board, "Type moves")
    await hosted.restart()
    submitted = await discord.submit(opened, {"Moves": "a1 b1\nc1 d1"})
    assert submitted.last.id == board.id and score_of(submitted) == 4


async def test_text_view_is_private(discord):
    board = (await discord.slash("newgame", board="3791")).last
    await discord.click(board, "More")
    shown = (await discord.click(board, "Text view", user="bob")).last
    assert shown.ephemeral and " 1 3 7 9 1" in shown.text and score_of(shown) == 0


async def test_a_button_on_a_finished_game_brings_its_board_up_to_date(discord):
    board = (await discord.slash("newgame", game="classic", board="37")).last
    await discord.say("a1 b1")
    pressed = await discord.click(board, "Undo", stale=True)
    assert "That game is over" in pressed.text and "You win" in board_in(discord).text
