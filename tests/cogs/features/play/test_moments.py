"""How a cleared sheet and an ended game are shown."""

import pytest

from bot.app.analysis import pars
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.tapping import keys_of, tap


@pytest.fixture(autouse=True)
def wait_for_par(monkeypatch):
    """On a busy machine the solver starts too late for a result, which is then shown without par."""
    monkeypatch.setattr(pars, "_PATIENCE_SECONDS", 20)


def pictured(message):
    return message.attachments[0].alt


async def test_a_cleared_sheet_heads_the_next_one_and_typed_play_goes_on(discord):
    await discord.slash("newgame", board="37", seed=7)
    await discord.say("a1 b1")
    shown = pictured(board_in(discord))
    assert shown.startswith("Stage 1 cleared! no adds · 1 move · Score 162.") and "Row 4: " in shown
    await discord.say("add")
    assert "cleared" not in board_in(discord).text and "Added 35 digits" in board_in(discord).text


async def test_a_pad_shows_the_result_alone_and_leads_on_to_the_next_stage(discord):
    board = (await discord.slash("newgame", board="37")).last
    pad = await tap(discord, (await discord.click(board, "Tap to play")).last, "A1", "B1")
    assert labels_of(pad) == ["Play stage 2", "Review"] and score_of(pad) == 162
    assert pictured(pad).startswith("Stage 1 cleared!") and "Row 1" not in pictured(pad)
    onward = (await discord.click(pad, "Play stage 2")).last
    assert len(keys_of(onward)) == 25 and "Hint" in labels_of(onward)


async def test_a_game_ended_between_sheets_shows_no_grid(discord):
    await discord.slash("newgame", board="37")
    await discord.say("a1 b1")
    await discord.click((await discord.slash("quit")).last, "End the game")
    shown = pictured(board_in(discord))
    assert shown.startswith("Game over. Score 162 · 1 sheet cleared.")
    assert "Row 1" not in shown and "Stage" not in shown and "is cleared" not in shown


async def test_a_game_ended_midway_shows_what_was_left(discord):
    await discord.slash("newgame", board="3755")
    await discord.say("a1 b1")
    await discord.click((await discord.slash("quit")).last, "End the game")
    board = board_in(discord)
    assert pictured(board).startswith("Game over. Score 2. 2 digits left.") and "C1 is 5" in pictured(board)
    assert "Best possible: no adds, 2 moves" in board.text and "Well done" not in board.text


async def test_only_a_first_clear_is_praised(discord, hosted):
    await discord.slash("newgame", game="classic", board="37")
    first = await discord.say("a1 b1")
    assert "Your first clear" in first.text
    await hosted.restart()
    await discord.slash("newgame", game="classic", board="37")
    second = await discord.say("a1 b1")
    assert "first clear" not in second.text
    assert "Best possible!" in pictured(board_in(discord))


async def test_a_batch_counts_the_rows_that_went(discord):
    await discord.slash("newgame", game="classic", board="1" * 54 + "23")
    shown = await discord.say(" ".join(f"{'abcdefghi'[cell % 9]}{cell // 9 + 1}" for cell in range(54)))
    assert " 6 rows gone." in shown.text and "Score (lower wins) 54" in shown.text
