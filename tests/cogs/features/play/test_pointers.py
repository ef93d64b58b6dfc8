"""Lines in chat that are corrected, or that cannot be played."""

import time

import pytest

from bot.cogs.features.play import pointers
from tests.support.faults import PAIRS, stored
from tests.support.hosting import actor, board_in, labels_of, score_of
from tests.support.searches import start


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


@pytest.mark.parametrize(
    ("text", "guild", "pointer"),
    [("help", None, "`/help`"), ("a1 b1", None, "no game here"), ("@bot help", "home", "`/help`")],
)
async def test_whoever_addresses_the_bot_gets_one_pointer_a_minute(discord, clock, text, guild, pointer):
    assert pointer in (await discord.say(text, guild=guild)).text
    assert not (await discord.say(text, guild=guild)).messages
    assert pointer in (await discord.say(text, "bob", guild=guild)).text
    clock.advance(minutes=1.1)
    assert pointer in (await discord.say(text, guild=guild)).text


async def test_a_move_typed_for_the_daily_gets_a_pointer_that_goes_away(monday, hosted, monkeypatch):
    monkeypatch.setattr(pointers, "LIFE_SECONDS", 0.2)
    await monday.slash("daily")
    assert not (await monday.say("+")).messages
    pointer = (await monday.say("a1 b1")).last
    assert "`/move`" in pointer.text and "DM" in pointer.text and await stored(hosted) == []
    assert await monday.until(lambda: monday.messages[pointer.id].deleted)


@pytest.mark.parametrize("word", ["+", "add", "undo", "hint", "board"])
async def test_a_bystanders_word_is_ordinary_chat(discord, word):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    assert not (await discord.say(word, "bob")).messages


@pytest.mark.parametrize("lines", [["a1 b1", "+"], ["@bot add"]])
async def test_one_who_has_played_or_names_the_bot_may_add(discord, lines):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    for line in lines:
        await discord.say(line, "bob")
    assert "Add (3)" in labels_of(board_in(discord))


async def test_every_command_acts_on_the_lesson_while_it_is_open(discord, hosted):
    await discord.slash("newgame", board=PAIRS)
    await discord.slash("tutorial")
    assert "Step 1 of 9" in (await discord.slash("board")).text
    assert "Your place is kept" in (await discord.slash("quit")).text
    assert score_of(await discord.slash("move", cells="a1 b1")) == 2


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


@pytest.mark.parametrize("query", ["row 1", "column a", "look a1"])
async def test_a_bystander_may_hear_the_shared_board_before_their_first_move(discord, query):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    assert (await discord.say(query, "bob")).text == (await discord.say(query)).text != ""


async def test_a_move_typed_for_a_lesson_gets_a_pointer(discord):
    await discord.slash("tutorial")
    assert not (await discord.say("+")).messages
    pointer = (await discord.say("a1 b1")).text
    assert "lesson" in pointer and "`/move`" in pointer


async def test_a_lesson_is_shown_in_the_style_asked_for_and_the_game_keeps_its_own(discord, hosted):
    await discord.slash("newgame", board=PAIRS)
    await discord.slash("tutorial")
    shown = (await discord.slash("board", style="text")).last
    assert "Step 1 of 9" in shown.text and not shown.attachments
    assert (await hosted.app.focus.current(actor())).style is None
