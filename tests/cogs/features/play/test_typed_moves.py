"""Moves typed in chat."""

import asyncio
import time

import pytest

from tests.support.faults import PAIRS, boards_in, stored
from tests.support.hosting import HostedBot, board_in, score_of
from tests.support.searches import start


async def test_a_typed_move_edits_the_board_until_it_is_buried(discord):
    first = (await discord.slash("newgame", board=PAIRS)).last
    for move in ("a1 b1", "c1 d1"):
        assert (await discord.say(move)).last.id == first.id
    await discord.say("e1 f1")
    [board] = boards_in(discord, first.channel)
    assert board.id != first.id and score_of(board) == 6


async def test_other_chat_gets_no_reply(discord):
    await discord.slash("newgame", board=PAIRS)
    before = len(discord.requests)
    for text in ("hello", "a1", "a1 b1 is good", "add me", "restart", "+1", ""):
        await discord.say(text)
    await discord.say("a1 b1", user="bob")
    await discord.say("a1 b1", channel="elsewhere")
    await discord.say("a1 b1", user="otherbot")
    await discord.edit((await discord.say("oops")).source, "a1 b1")
    assert len(discord.requests) == before


async def test_a_refused_move_goes_on_the_status_line(discord):
    board = (await discord.slash("newgame", board="727")).last
    shown = (await discord.say("a1 c1")).last
    assert shown.id == board.id and "B1 is in the way" in shown.text


async def test_moves_typed_at_once_apply_in_order(discord):
    await discord.slash("newgame", board="123456789/987654321")
    await asyncio.gather(*(discord.say(move) for move in ("e1 e2", "d1 f1", "c1 g1", "b1 h1", "a1 i1")))
    assert score_of(board_in(discord)) == 2 + 3 + 5 + 7 + 9 + 10


async def test_a_move_sent_before_a_new_sheet_was_shown_is_not_played_on_it(discord):
    await discord.slash("newgame", board="37", seed=1)
    discord.latency = 0.05
    await asyncio.gather(discord.say("a1 b1"), discord.say("a1 b1"))
    assert "That sheet was just cleared" in board_in(discord).text and score_of(board_in(discord)) == 162
    await discord.say("add")
    assert "Added 35 digits" in board_in(discord).text


async def test_a_batch_stops_at_a_cleared_sheet(discord):
    await discord.slash("newgame", board="37", seed=1)
    shown = await discord.say("a1 b1; add")
    assert "Played 1 of 2" in shown.text and "Not played: `add`" in shown.text and "Add (4)" in shown.text


async def test_without_the_intent_mentions_and_dms_still_play(standin, sqlite_url, clock, caplog):
    standin.message_content = False
    async with HostedBot(standin, sqlite_url, clock):
        assert "Message Content Intent" in caplog.text
        await standin.slash("newgame", board=PAIRS)
        assert not (await standin.say("a1 b1")).messages
        assert score_of(await standin.say("@bot a1 b1")) == 2
        await standin.slash("newgame", board=PAIRS, guild=None)
        assert score_of(await standin.say("a1 b1", guild=None)) == 2


@pytest.mark.parametrize("slip", ["a1 b2", "a1 b", "a1 z1"])
async def test_a_line_that_is_corrected_within_a_minute_is_played_once(discord, hosted, slip):
    await discord.slash("newgame", board="378246191/556473828")
    typed = (await discord.say(slip)).source
    assert score_of(await discord.edit(typed, "a1 b1")) == 2
    assert not (await discord.edit(typed, "c1 d1")).messages
    assert await stored(hosted) == ["a1 b1"]


@pytest.mark.parametrize("first", ["a1 b1", "a1 b1; a2 c3", "hint"])
async def test_editing_a_line_that_was_granted_does_nothing(discord, hosted, first):
    await discord.slash("newgame", board=PAIRS)
    typed = (await discord.say(first)).source
    assert not (await discord.edit(typed, "c1 d1")).messages and "c1 d1" not in await stored(hosted)


async def test_a_later_edit_is_not_played(discord, hosted):
    await discord.slash("newgame", board=PAIRS)
    typed = (await discord.say("a1 c2")).source
    discord.clock = lambda: time.time() + 61
    assert not (await discord.edit(typed, "a1 b1")).messages and await stored(hosted) == []


async def test_a_move_on_a_sheet_whose_showing_was_never_noted_is_answered_without_waiting(
    discord, hosted, monkeypatch
):
    async def count_loads(game_id):
        loads.append(game_id)
        return await load(game_id)

    load, loads = hosted.app.store.load, []
    await start(hosted.app, PAIRS)
    monkeypatch.setattr(hosted.app.store, "load", count_loads)
    assert "I wasn't sure that this sheet had reached you" in (await discord.say("a1 b1")).text
    assert len(loads) == 1 and score_of(await discord.say("a1 b1")) == 2


async def test_a_move_in_markup_is_played_from_chat_and_from_the_command(discord):
    await discord.slash("newgame", board="373737373/737")
    assert score_of((await discord.say("||a1 b1||")).last) == 2
    await discord.slash("move", cells="> **c1 d1**")
    assert score_of(board_in(discord)) == 4


@pytest.mark.parametrize("text", ["ф1 и1", "Α1 Β1", "a1 and b1", "a١ b١"])
async def test_a_move_from_another_keyboard_is_played(discord, text):
    await discord.slash("newgame", board=PAIRS)
    assert score_of(await discord.say(text)) == 2


async def test_a_slip_gets_a_short_answer_only_for_someone_who_is_playing(discord):
    await discord.slash("newgame", board=PAIRS, scope="channel")
    assert not (await discord.say("а1 б1", user="bob")).messages
    await discord.say("a1 b1")
    assert not (await discord.say("а1 б1 это ход")).messages
    slip = await discord.say("с1 ю1")
    assert "I can't read `ю1`" in slip.text
    await discord.edit(slip.source, "c1 d1")
    assert score_of(board_in(discord)) == 4


async def test_two_legal_readings_ask_in_chat_and_in_a_command(discord):
    await discord.slash("newgame", board="17371")
    shown = await discord.say("с1 в1")
    assert "Did you mean C1 B1 or C1 D1?" in shown.text and score_of(shown) == 0
    await discord.click((await discord.slash("move", cells="с1 в1")).last, "C1 D1")
    assert "C1 D1" in board_in(discord).text and score_of(board_in(discord)) == 2
