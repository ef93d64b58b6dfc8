"""Discord takes text, but not a picture: in a server with uploads limited, or in an edit."""

import logging

import pytest

from tests.support.faults import PAIRS, boards_in
from tests.support.hosting import board_in, score_of
from tests.support.tapping import tap

GRID_ROW = " 2 4 6 4 6"


def refused(discord):
    return sum(status in (400, 403) for _, status in discord.requests)


async def test_with_uploads_limited_a_typed_move_is_shown_as_text_with_the_cause(discord, board):
    discord.limited_uploads.add("home")
    for move in ("a1 b1", "c1 d1"):
        await discord.say(move)
    [live] = boards_in(discord, board.channel)
    assert score_of(live) == 4 and GRID_ROW in live.text and "Discord has limited uploads" in live.text
    assert refused(discord) == 1


@pytest.mark.parametrize("command", ["newgame", "help", "tutorial", "settings", "leaderboard", "stats"])
async def test_with_uploads_limited_every_picture_becomes_text(discord, command):
    discord.limited_uploads.add("home")
    shown = (await discord.slash(command)).last
    assert "Discord has limited uploads" in shown.text and not shown.attachments and "Error id" not in shown.text


async def test_with_uploads_limited_the_pad_plays_and_other_servers_keep_their_pictures(discord, pad):
    discord.limited_uploads.add("home")
    shown = await tap(discord, pad, "a1", "b1")
    assert score_of(shown) == score_of(board_in(discord)) == 2 and GRID_ROW in shown.text
    assert (await discord.slash("newgame", guild="elsewhere")).last.attachments


async def test_with_uploads_limited_an_export_says_why_there_is_no_file(discord):
    discord.limited_uploads.add("home")
    assert "I can't send the file" in (await discord.click((await discord.slash("mydata")).last, "Export")).text


async def test_when_edits_with_a_picture_are_refused_each_board_is_a_new_message(discord, board, caplog):
    discord.refuse_picture_edits = True
    caplog.clear()
    with caplog.at_level(logging.INFO, "bot"):
        await discord.say("a1 b1")
        await discord.slash("move", cells="c1 d1")
        await discord.click(board_in(discord), "Undo")
    [live] = boards_in(discord, board.channel)
    assert score_of(live) == 2 and live.attachments
    [line] = [record.message for record in caplog.records if record.name.startswith("bot")]
    assert "refuses to put a new picture" in line


async def test_when_edits_with_a_picture_are_refused_a_pad_is_replaced_privately(discord, pad):
    discord.refuse_picture_edits = True
    for key in ("A1·3", "B1·7"):
        await discord.click(pad, key)
        [pad] = [message for message in discord.history(pad.channel) if message.ephemeral]
    assert score_of(pad) == score_of(board_in(discord)) == 2 and pad.attachments


async def test_where_no_new_message_can_be_sent_either_the_board_is_text(discord):
    board = (await discord.slash("newgame", board=PAIRS)).last
    discord.refuse_picture_edits = True
    discord.deny(board.channel, "send_messages")
    shown = (await discord.say("a1 b1")).last
    assert shown.id == board.id and score_of(shown) == 2 and GRID_ROW in shown.text


@pytest.mark.parametrize("cause", ["has limited uploads", "refused the picture"])
async def test_a_slow_review_takes_its_placeholders_place_as_text(discord, monkeypatch, cause):
    monkeypatch.setattr("bot.cogs.features.review._SILENT_SECONDS", 0)
    await discord.slash("newgame", board="1144")
    cleared = (await discord.say("a1 d1")).last
    if cause == "has limited uploads":
        discord.limited_uploads.add("home")
    else:
        discord.refuse_picture_edits = True
    [review] = (await discord.click(cleared, "Review")).messages
    assert "**Review" in review.text and cause in review.text and not review.attachments
