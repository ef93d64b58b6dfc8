"""Pointers, for lines in chat that cannot be played."""

import pytest

from bot.cogs.features.play import pointers
from tests.support.faults import stored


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


async def test_a_move_typed_for_a_lesson_gets_a_pointer(discord):
    await discord.slash("tutorial")
    assert not (await discord.say("+")).messages
    pointer = (await discord.say("a1 b1")).text
    assert "lesson" in pointer and "`/move`" in pointer
