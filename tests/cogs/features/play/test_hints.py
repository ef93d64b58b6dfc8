"""The Hint button, as a player meets it."""

import asyncio
import re

import pytest

from bot.app.analysis import hints
from tests.support.chosen_boards import board_of, give_ample_time
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.searches import Searches
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    give_ample_time(monkeypatch)


def step_in(message):
    return re.search(r"Hint: (Add|[A-I]\d+(?: [A-I]\d+)+)", message.text)[1]


async def test_on_track_names_a_move_and_draws_it(discord, hosted):
    board = await board_of(hosted, "2378")
    hinted = (await discord.click(board, "Hint")).last
    assert "Hint: B1 C1 (3 + 7). On track for a full clear, with no more adds." in hinted.text
    assert hinted.id == board.id and hinted.attachments[0].data != board.attachments[0].data


async def test_on_track_but_add_first(discord, hosted):
    hinted = await discord.click(await board_of(hosted, "5"), "Hint")
    assert "Hint: Add. On track, but add first." in hinted.text


async def test_no_clear_remains_and_no_undo_would_help(discord, hosted):
    hinted = (await discord.click(await board_of(hosted, "112", adds=0), "Hint")).last
    assert "Hint: A1 B1 (1 and 1). No full clear remains, so this goes for points." in hinted.text
    assert not any("back on track" in label for label in labels_of(hinted))


async def test_could_not_tell_still_offers_a_legal_move(discord, monkeypatch):
    monkeypatch.setattr(hints, "HINT_SECONDS", 0)
    hinted = (await discord.click((await discord.slash("newgame", seed=1)).last, "Hint")).last
    assert "Could not tell if it still clears, so this is my best guess." in hinted.text
    assert score_of(await discord.say(step_in(hinted))) > 0


async def test_the_undo_button_takes_the_fewest_undos_and_hints_then_clear_the_sheet(discord, hosted):
    await board_of(hosted, "118995537", adds=0, one_sheet=True)
    dead = (await discord.say("h1 i1; a1 b1; f1 g1; hint")).last
    assert "No full clear remains" in dead.text and "2 undos would bring the clear back" in dead.text
    board = (await discord.click(dead, "Undo 2 steps to get back on track")).last
    assert score_of(board) == 2 and not any("back on track" in label for label in labels_of(board))
    while "Hint" in labels_of(board):
        hinted = (await discord.click(board, "Hint")).last
        assert "On track for a full clear" in hinted.text
        await discord.say(step_in(hinted))
        board = board_in(discord)
    assert "You win" in board.text


async def test_doodle_digits_hints_win_with_the_score_that_they_name(discord):
    board = (await discord.slash("newgame", game="classic")).last
    await discord.click((await discord.click(board, "Hint")).last, "Show the hint")
    while "Hint" in labels_of(board):
        hinted = (await discord.click(board, "Hint")).last
        assert "On track to clear with a score of 28." in hinted.text
        await discord.say(step_in(hinted))
        board = board_in(discord)
    assert "You: 28 · Best possible!" in board.text


async def test_a_move_made_while_it_thinks_is_shown_and_the_hint_is_not(discord, hosted, monkeypatch):
    board, searches = await board_of(hosted, "379155"), Searches(hosted.app.pool)
    monkeypatch.setattr(discord, "bot_is_idle", lambda: True)
    searches.hold()
    asking = asyncio.create_task(discord.click(board, "Hint"))
    await eventually(lambda: searches.asked)
    await discord.say("a1 b1")
    await eventually(lambda: score_of(board_in(discord)) == 2)
    searches.release()
    await eventually(lambda: any("I dropped that hint" in message.text for message in discord.messages.values()))
    await asking
    assert score_of(board_in(discord)) == 2 and "Hint:" not in board_in(discord).text
