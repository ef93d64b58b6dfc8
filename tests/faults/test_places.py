"""The board's channel, and the bot's rights in it, changing under a game."""

import time

import pytest

from tests.support.faults import PAIRS, boards_in, stored
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.loopback import BOT, id_of
from tests.support.tapping import tap


def refusals(discord):
    return [line for line, status in discord.requests if status in (401, 403)]


@pytest.mark.parametrize("way", ["typed", "command", "pad"])
async def test_a_deleted_board_is_posted_again(discord, board, pad, way):
    discord.delete(board)
    if way == "pad":
        await tap(discord, pad, "a1", "b1")
    else:
        await (discord.say("a1 b1") if way == "typed" else discord.slash("move", cells="a1 b1"))
    await discord.say("c1 d1")
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [4]
    assert sum(line.startswith("PATCH") and status == 404 for line, status in discord.requests) <= 1


async def test_a_board_too_old_to_edit_freely_is_posted_again(discord):
    discord.clock = lambda: time.time() - 3600
    board = (await discord.slash("newgame", board=PAIRS)).last
    discord.clock = time.time
    await tap(discord, (await discord.click(board, "Tap to play")).last, "a1", "b1")
    [live] = boards_in(discord, board.channel)
    assert live.id != board.id and score_of(live) == 2


async def test_without_attach_files_the_board_is_text_until_it_is_given_back(discord, board):
    discord.deny(board.channel, "attach_files")
    for shown in (await discord.say("a1 b1"), await discord.slash("move", cells="c1 d1")):
        assert "Attach Files" in shown.text and " 2 4 6 4 6" in shown.text and not board_in(discord).attachments
    discord.deny(board.channel)
    assert (await discord.say("e1 f1")).last.attachments and refusals(discord) == []


async def test_a_loss_of_attach_files_that_the_bot_has_not_heard_of_also_gives_text(discord, board, monkeypatch):
    monkeypatch.setattr(discord, "_announce", lambda *_: None)
    discord.deny(board.channel, "attach_files")
    shown = await discord.say("a1 b1")
    assert score_of(shown) == 2 and "Attach Files" in shown.text and len(refusals(discord)) == 2


@pytest.mark.parametrize(
    ("channel", "permission", "name"),
    [
        ("general", "send_messages", "Send Messages"),
        ("general/x", "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_without_the_right_to_send_the_board_stays_and_names_it(discord, channel, permission, name):
    board = (await discord.slash("newgame", board=PAIRS, channel=channel)).last
    discord.deny(discord.channel(), permission)
    shown = (await discord.say("a1 b1; board", channel=channel)).last
    assert shown.id == board.id and score_of(shown) == 2
    assert f"I lack the {name} permission" in shown.text and "Attach Files" not in shown.text
    assert refusals(discord) == []


async def test_without_view_channel_commands_and_buttons_play_on(discord, board):
    discord.deny(board.channel, "view_channel")
    shown = await discord.slash("move", cells="a1 b1")
    assert score_of(shown) == 2 and "View Channel" in shown.text
    assert score_of(await discord.click(shown.last, "Undo")) == 0 and refusals(discord) == []


async def test_a_thread_archived_during_a_move_gets_a_new_board(discord):
    board = (await discord.slash("newgame", board=PAIRS, channel="general/x")).last
    discord.fail(400, 50083, route="PATCH *")
    await discord.say("a1 b1", channel="general/x")
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [2]


async def test_a_game_outlives_its_threads_archiving_and_locking(discord, hosted):
    board = (await discord.slash("newgame", board=PAIRS, channel="general/x")).last
    discord.archive(board.channel)
    assert score_of(await discord.say("a1 b1", channel="general/x")) == 2

    discord.fail(403, 160005, times=-1)
    await discord.say("c1 d1", channel="general/x")
    assert len(refusals(discord)) == 2  # an edit and a new board, then no more
    discord.faults.clear()
    assert score_of(await discord.slash("board", channel="general/x")) == 4


async def test_with_closed_dms_the_board_there_is_edited_in_place(discord):
    board = (await discord.slash("newgame", board=PAIRS, guild=None)).last
    discord.closed_dms.add("alice")
    shown = (await discord.say("a1 b1; board", guild=None)).last
    assert shown.id == board.id and score_of(shown) == 2 and len(refusals(discord)) == 1
    assert score_of(await discord.slash("move", cells="c1 d1", guild=None)) == 4


async def test_a_game_outlives_the_bots_removal_and_return(discord, hosted, board):
    await discord.say("a1 b1")
    discord.remove_bot()
    assert score_of(await discord.slash("move", cells="c1 d1")) == 4  # the player has the app too
    discord.add_bot()
    assert score_of(await discord.say("e1 f1")) == 6
    assert await stored(hosted) == ["a1 b1", "c1 d1", "e1 f1"] and refusals(discord) == []


async def test_a_name_that_automod_blocks_is_left_out(discord, board):
    discord.nickname("alice", "Rudeword")
    discord.blocked_words.add("Rudeword")
    assert score_of(await discord.slash("move", cells="a1 b1")) == 2
    assert "Add (3)" in labels_of((await discord.click(board_in(discord), "Add (4)")).last)
    assert score_of(await discord.say("c1 d1")) == 4


async def test_no_way_of_showing_a_board_leaves_mentions_open(discord, board):
    for action in (discord.say("a1 b1"), discord.click(board, "Undo"), discord.say("board"), discord.slash("board")):
        await action
        assert board_in(discord).allowed_mentions == {"parse": []}


async def test_in_a_private_thread_the_board_follows_by_token_until_a_mention_lets_the_bot_in(discord):
    thread = discord.private_thread("general/secret")
    board = (await discord.slash("newgame", board=PAIRS, channel=thread.name)).last
    assert "Mention me" in board.text
    await tap(discord, (await discord.click(board, "Tap to play")).last, "a1", "b1")
    assert [score_of(shown) for shown in boards_in(discord, thread)] == [2]

    await discord.say("@bot c1 d1", channel=thread.name)
    await discord.say("e1 f1", channel=thread.name)
    [live] = boards_in(discord, thread)
    assert score_of(live) == 6 and "Mention me" not in live.text and refusals(discord) == []


def remove_bot_from(discord, thread):
    thread.joined = False
    place = {"id": str(thread.id), "guild_id": str(id_of("guild", thread.guild)), "member_count": 1}
    removed = {"removed_member_ids": [str(id_of("user", BOT))]}
    discord.gateway.tell_guild(thread.guild, "THREAD_MEMBERS_UPDATE", place | removed)


async def test_a_bot_removed_from_a_private_thread_asks_nothing_of_it_until_it_is_let_in_again(discord):
    thread = discord.private_thread("general/secret")
    await discord.slash("newgame", board=PAIRS, channel=thread.name)
    await discord.say("@bot a1 b1", channel=thread.name)
    remove_bot_from(discord, thread)
    board = (await discord.slash("move", cells="c1 d1", channel=thread.name)).messages[0]
    await tap(discord, (await discord.click(board, "Tap to play")).last, "e1", "f1")
    assert "Mention me" in board.text and score_of(discord.messages[board.id]) == 6

    await discord.say("@bot g1 h1", channel=thread.name)
    live = board_in(discord, thread.name)
    assert score_of(live) == 8 and "Mention me" not in live.text and refusals(discord) == []


async def test_private_answers_do_not_bury_a_board(discord, board):
    for _ in range(3):
        await discord.slash("help")
    assert (await discord.say("a1 b1")).last.id == board.id


async def test_without_the_right_to_send_a_query_is_answered_on_the_board(discord, board):
    discord.deny(board.channel, "send_messages")
    await discord.say("row 1")
    assert "Row 1" in board_in(discord).text and refusals(discord) == []
