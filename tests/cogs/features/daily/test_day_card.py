"""A server's one card for each daily."""

import asyncio
import re
from datetime import timedelta
from unittest.mock import Mock

import pytest

from bot.cogs.messaging import delivery
from bot.game.registry import default_game
from tests.support.contests import cards_in, clear_daily, clearing_in, seen_by_all, set_up_posts, type_daily
from tests.support.faults import EDIT, SEND
from tests.support.hosting import actor
from tests.support.loopback import CUT, Message, id_of
from tests.support.tapping import keys_of
from tests.support.waiting import eventually


def names_on(card):
    return re.findall(r"(?m)^\d+\\\. \*\*(.+?)\*\*", card.text)


async def test_finishers_share_one_card_that_shows_who_is_still_playing(hosted, monday, clock):
    await type_daily(monday, "cy", "a1 b1")
    assert seen_by_all(monday) == []
    await type_daily(monday, "bob", clearing_in(3))
    await monday.slash("daily")
    clock.now += 247
    await monday.slash("move", cells=clearing_in(2))
    await monday.slash("daily", "dan")
    [card] = seen_by_all(monday)
    assert card.text.splitlines()[:6] == [
        "**Daily #432** · 8 March",
        "-# Best possible: 2 moves",
        "1\\. **alice** · ⭐⭐⭐ 2 moves 🏆",
        "2\\. **bob** · ⭐⭐⭐ 3 moves",
        "Still playing: **cy**, **dan**",
        "-# 4 played · 2 cleared",
    ]
    assert not monday.pings(card) and keys_of((await monday.click(card, "Play", "cy")).last)
    clock.advance(hours=12)
    await hosted.chores.every_minute()
    [final] = seen_by_all(monday)
    assert names_on(final) == ["alice", "bob", "cy", "dan"] and "Still playing" not in final.text


async def test_a_large_field_is_cut_to_twenty_and_its_edits_are_merged(hosted, monday, clock):
    await type_daily(monday)
    monday.fail(0, route=EDIT, held_by=(released := asyncio.Event()))
    for number in range(31):
        clock.now += 1
        await clear_daily(hosted.app, actor(f"{'_*' * 14}{number}"))
    await hosted.app.dailies.open(actor("late"), default_game())
    released.set()
    await hosted.chores.every_minute()
    [card] = seen_by_all(monday)
    assert len(names_on(card)) == 20 and card.edits == 2
    assert "…and 12 more.\n1 is still playing.\n-# 33 played · 32 cleared" in card.text


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": CUT, "applied": True}])
async def test_a_failed_or_unanswered_post_is_told_once_after_a_restart(hosted, monday, clock, fault):
    monday.fail(route=SEND, **fault)
    await type_daily(monday)
    await hosted.restart()
    monday.nonces.clear()
    await type_daily(monday, "bob", clearing_in(3), channel="other")
    [card] = seen_by_all(monday)
    assert names_on(card) == ["alice", "bob"] and seen_by_all(monday, "other") == []


async def test_an_unanswered_post_is_found_in_a_busy_channel(hosted, monday, clock):
    for _ in range(150):
        monday.store(Message(monday.new_id(), monday.channel(), "cy", content="chat"), None)
    monday.fail(CUT, route=SEND, applied=True)
    await type_daily(monday)
    monday.nonces.clear()
    clock.advance(hours=1)
    await hosted.chores.every_minute()
    assert len(cards_in(monday)) == 1


async def test_a_failed_edit_is_made_later(hosted, monday, clock):
    await type_daily(monday)
    await monday.slash("daily", "bob")
    monday.fail(503, route=EDIT)
    await monday.slash("move", "bob", cells=clearing_in(3))
    clock.now += 2
    await hosted.chores.every_minute()
    assert [names_on(card) for card in seen_by_all(monday)] == [["alice", "bob"]]


@pytest.mark.parametrize("retry_after", [0.01, 1])
async def test_the_cap_on_editing_old_messages_brings_a_new_card_in_place_of_the_old(
    hosted, monday, monkeypatch, retry_after
):
    await type_daily(monday)
    await monday.slash("daily", "bob")
    [old] = seen_by_all(monday)
    if retry_after == 1:  # a wait that outlasts the bot's patience
        monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 0.5)
        monkeypatch.setattr("bot.cogs.messaging.courier._OLD_MESSAGE", timedelta(0))
    monday.fail(429, 30046, route=f"{EDIT}/{old.id}", times=-1, retry_after=retry_after)
    await clear_daily(hosted.app, actor("bob"), 3)
    await hosted.chores.every_minute()
    [new] = seen_by_all(monday)
    assert new.id != old.id and names_on(new) == ["alice", "bob"]


async def test_a_deleted_card_is_posted_again(monday):
    await type_daily(monday)
    monday.delete(seen_by_all(monday)[0])
    await type_daily(monday, "bob", clearing_in(3))
    assert [names_on(card) for card in seen_by_all(monday)] == [["alice", "bob"]]


@pytest.mark.parametrize("card_was_up", [False, True])
async def test_with_the_dailys_channel_deleted_a_result_goes_where_it_was_played(monday, card_was_up):
    await set_up_posts(monday)
    if card_was_up:
        await type_daily(monday, "bob", clearing_in(3))
    monday.delete_channel(monday.channel("daily"))
    await type_daily(monday)
    [card] = seen_by_all(monday)
    assert names_on(card)[0] == "alice"


@pytest.mark.parametrize("permission", ["send_messages", "view_channel"])
async def test_where_the_bot_may_not_post_the_finishers_interaction_does(monday, permission):
    monday.deny(monday.channel(), permission)
    await type_daily(monday)
    await type_daily(monday, "bob", clearing_in(3))
    assert names_on(cards_in(monday)[-1]) == ["alice", "bob"] and len(cards_in(monday)) <= 2
    assert not [line for line, status in monday.requests if status == 403]


async def test_a_name_that_automod_blocks_does_not_hide_the_results(hosted, monday):
    monday.blocked_words.add("rude")
    await clear_daily(hosted.app, actor("rude"))
    await hosted.chores.every_minute()
    [card] = seen_by_all(monday)
    assert f"1\\. <@{id_of('user', 'rude')}>" in card.text and not monday.pings(card)


async def test_an_excluded_player_leaves_the_card(monday):
    await type_daily(monday)
    await type_daily(monday, "bob", clearing_in(3))
    panel = (await monday.slash("server", "admin")).last
    await monday.click((await monday.select(panel, "alice", target="server:player")).last, "Exclude from all tables")
    assert [names_on(card) for card in cards_in(monday)] == [["bob"]]


async def test_an_exclusion_that_a_crash_cuts_short_still_reaches_the_card(hosted, monday, clock, monkeypatch):
    for user in ("alice", "bob"):
        await type_daily(monday, user)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="killed"):
        patch.setattr(hosted.app.bulk, "write", Mock(side_effect=OSError("killed")))
        await hosted.app.moderation.set_excluded(actor("admin", admin=True), id_of("user", "alice"), True)
    clock.advance(hours=1)
    await hosted.chores.every_minute()
    assert [names_on(card) for card in cards_in(monday)] == [["bob"]]


async def test_an_erasure_reaches_a_card_that_is_on_its_way(hosted, monday):
    monday.fail(0, route=SEND, held_by=(released := asyncio.Event()))
    await clear_daily(hosted.app, actor())
    await eventually(lambda: not monday.faults[-1].times)
    await hosted.app.privacy.erase(id_of("user", "alice"))
    released.set()
    await hosted.chores.every_minute()
    assert [names_on(card) for card in cards_in(monday)] == [[]]


async def test_a_player_who_erases_their_data_leaves_the_card(monday):
    for user in ("alice", "bob"):
        await type_daily(monday, user)
    menu = (await monday.slash("mydata")).last
    await monday.click(menu, "Erase…")
    await monday.click(menu, "Erase everything")
    assert [names_on(card) for card in cards_in(monday)] == [["bob"]]
