"""Where a board appears: edited in place while it is in view, and posted again once it is not."""

import pytest

from bot.cogs.board.live_locations import BURIED_UNDER
from tests.support.contests import seen_by_all
from tests.support.faults import PAIRS, boards_in
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.tapping import tap


async def by_typing(discord, _board):
    await discord.say("a1 b1")


async def by_command(discord, _board):
    await discord.slash("move", cells="a1 b1")


async def on_a_pad(discord, board):
    await tap(discord, (await discord.click(board, "Tap to play")).last, "A1", "B1")


@pytest.mark.parametrize(
    ("move", "chatter", "stays"),
    [(by_typing, 0, True), (by_typing, BURIED_UNDER, False), (by_command, 0, False), (on_a_pad, BURIED_UNDER, True)],
)
async def test_a_move_leaves_one_board_where_its_player_is_looking(discord, move, chatter, stays):
    board = (await discord.slash("newgame", board=PAIRS)).last
    for _ in range(chatter):
        await discord.say("hello", "bob")
    await move(discord, board)
    [live] = boards_in(discord, discord.channel())
    assert score_of(live) == 2 and (live.id == board.id) == stays


async def test_no_way_of_playing_a_daily_shows_it_to_the_channel(monday):
    pad = (await monday.slash("daily")).last
    await tap(monday, pad, "A1", "B1")
    await monday.slash("undo")
    await monday.slash("board")
    hinted = await monday.slash("hint")
    assert "Hint: " in hinted.text
    assert not any("Undo" in labels_of(message) for message in seen_by_all(monday))


async def test_a_line_that_stops_part_way_shows_what_was_played_and_says_why_in_private(discord):
    await discord.slash("newgame", board=PAIRS)
    [why] = [each for each in (await discord.slash("move", cells="a1 b1; a1 b1")).messages if each.ephemeral]
    assert score_of(board_in(discord)) == 2
    assert "Played 1 of 2" in why.text
