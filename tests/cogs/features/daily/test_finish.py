"""How a daily opens and ends: its word budgets, its stars, and sharing its result."""

import asyncio
import re

import pytest

from bot.contest import days
from tests.support.contests import MATCH, clearing_in, seen_by_all, type_daily
from tests.support.hosting import labels_of
from tests.support.loopback.protocol import objects_in
from tests.support.tapping import keys_of, tap

LEARN = "New here? Learn in two minutes"


def words_in(message):
    """Counts all of a message's text but its buttons. A lone symbol is no word."""
    text = " ".join(node.get("content", "") for node in objects_in(message.components))
    return len([word for word in text.split() if re.search(r"\w", word)])


def shares_in(discord):
    return [message for message in seen_by_all(discord) if "Number Match #" in message.text]


async def test_a_newcomer_reads_thirty_words_to_start_and_fifty_at_the_end(hosted, discord, clock):
    [pad] = (await discord.slash("daily")).messages
    sheet = await hosted.app.sheets.stored(MATCH, days.day_at(clock()))
    two, three = sheet.goals.marks
    assert f"⭐⭐ {two} · ⭐⭐⭐ {three}" in pad.text and "0 moves" in pad.text and "Score" not in pad.text
    assert LEARN in labels_of(pad) and words_in(pad) + len(LEARN.split()) <= 30
    ended = await discord.slash("move", cells="; ".join(map(str, sheet.goals.best.line)))
    [finish] = [message for message in ended.messages if message.ephemeral]
    assert f"{sheet.goals.best.number} moves\n⭐⭐⭐ Cleared!" in finish.text and "🏆" in finish.text
    assert words_in(finish) + len(" ".join(labels_of(finish)).split()) <= 50


@pytest.mark.parametrize(
    ("moves", "stars", "beyond"),
    [
        (2, "⭐⭐⭐", "🏆 Best possible!"),
        (3, "⭐⭐⭐", "Best possible: 2 moves"),
        (5, "⭐⭐", "⭐⭐⭐ 3 moves · Best possible: 2 moves"),
        (6, "⭐", "⭐⭐ 5 moves · ⭐⭐⭐ 3 moves · Best possible: 2 moves"),
    ],
)
async def test_the_end_says_what_would_have_earned_more(monday, moves, stars, beyond):
    [finish] = [each for each in (await type_daily(monday, line=clearing_in(moves))).messages if each.ephemeral]
    assert f"{moves} moves\n{stars} Cleared!" in finish.text and beyond in finish.text.splitlines()
    assert words_in(finish) <= 50 and f"Cleared! {stars}" in finish.attachments[0].alt


async def test_a_tapped_daily_ends_in_the_message_that_it_was_played_in(monday):
    pad = await tap(monday, (await monday.slash("daily")).last, "A1", "B1", "C1", "D1")
    assert [message.id for message in monday.history(monday.channel()) if message.ephemeral] == [pad.id]
    assert labels_of(pad)[:2] == ["Share", "Review"] and "Place 1 of 1 here." in pad.text


async def test_add_and_hint_show_their_cost_and_do_not_warn(monday):
    pad = (await monday.slash("daily")).last
    hinted = (await monday.click(pad, "Hint +3")).last
    assert "3 moves" in hinted.text and "Hint: " in hinted.text
    assert "6 moves" in (await monday.click(hinted, "Add +3")).text


async def test_share_posts_once_with_nothing_of_the_sheet(hosted, monday):
    await type_daily(monday)
    finish = (await monday.slash("daily")).last
    await asyncio.gather(*(monday.click(finish, "Share") for _ in range(2)))
    await hosted.restart()
    assert "shared this already" in (await monday.click(finish, "Share")).text
    [shared] = shares_in(monday)
    assert shared.text.splitlines() == ["**alice** · Number Match #432 · ⭐⭐⭐ 2 moves 🏆", "Play"]
    assert not shared.attachments and not monday.pings(shared)
    assert any(map(keys_of, (await monday.click(shared, "Play", "bob")).messages))


async def test_a_dm_does_not_use_up_the_share(monday):
    await type_daily(monday)
    in_dm = (await monday.slash("daily", guild=None)).last
    assert "Number Match #432" in (await monday.click(in_dm, "Share")).text
    await monday.click((await monday.slash("daily")).last, "Share")
    assert len(shares_in(monday)) == 1


async def test_a_share_that_discord_refused_can_be_tried_again(monday):
    await type_daily(monday)
    finish = (await monday.slash("daily")).last
    monday.fail(403, 50013, route="POST /interactions/*")
    await monday.click(finish, "Share")
    assert shares_in(monday) == []
    await monday.click(finish, "Share")
    assert len(shares_in(monday)) == 1


async def test_the_tutorial_is_offered_beside_a_first_daily_and_leads_back_to_it(monday, clock):
    await monday.slash("newgame", board="3755")
    await monday.say("a1 b1")
    lesson = (await monday.click((await monday.slash("daily")).last, LEARN)).last
    left = (await monday.click(lesson, "Leave")).last
    pad = (await monday.click(left, "Back to Daily #432")).last
    assert "Cleared!" in (await tap(monday, pad, "A1", "B1", "C1", "D1")).text
    clock.advance(days=1)
    assert LEARN not in labels_of((await monday.slash("daily")).last)
