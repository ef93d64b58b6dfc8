"""Races in Discord: one card, pads that follow the clock, and one result."""

import asyncio
import re
import time
from contextlib import suppress

import pytest

from bot.cogs.features.races.news import RETRIES
from tests.support.hosting import actor, board_in, labels_of
from tests.support.loopback import BOT
from tests.support.pages import page_of, served
from tests.support.puzzles import RIGHT, WRONG
from tests.support.races import deal_only, run_clock
from tests.support.tapping import keys_of, tap
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def quick_races(monkeypatch):
    deal_only(monkeypatch)
    monkeypatch.setattr("bot.cogs.features.races.news.EDIT_SECONDS", 0.05)


async def once(discord, message, words):
    """Waits until a message says something, and returns it."""
    with suppress(TimeoutError):
        await eventually(lambda: words in discord.messages[message.id].text)
    assert words in discord.messages[message.id].text
    return discord.messages[message.id]


def public(discord, channel="general", guild="home"):
    return [m for m in discord.history(discord.channel(channel, guild)) if m.author == BOT and not m.ephemeral]


def private(result):
    return next(message for message in result.messages if message.ephemeral)


def scores_on(card):
    return [(name, int(solved)) for name, solved in re.findall(r"[▰▱]{8} (\w+) · \*\*(\d+)", card.text)]


async def solve(discord, pad):
    return await tap(discord, pad, "a1", "c1", "d1", "e1", "f1", "g1")


async def under_way(hosted, *others, **where):
    """Returns the card and everyone's pad, with the first puzzle on it."""
    discord = hosted.standin
    card, pad = (await discord.slash("race", **where)).messages
    pads = [pad, *[private(await discord.click(card, "Join", name)) for name in others]]
    await discord.click(card, "Start", "alice")
    await run_clock(hosted.app, hosted.clock, 5)
    return card, [await once(discord, each, "A1·1") for each in pads]


async def test_eight_racers_on_pads_and_pages_with_a_latecomer_a_tie_and_a_rematch(hosted, discord, clock):
    app = hosted.app
    card, first = (await discord.slash("race")).messages
    assert labels_of(card) == ["Join", "Start"] and scores_on(card) == [("alice", 0)]
    assert first.ephemeral and not card.ephemeral
    names = ("bob", "cy", "di", "ed", "flo", "gus")
    pads = {"alice": first} | {name: private(await discord.click(card, "Join", name)) for name in names}
    assert "The player who created the race" in (await discord.click(card, "Start", "bob")).text
    async with served(app) as visits:
        pages = {name: await page_of(app, visits, actor(name)) for name in ("ed", "flo", "gus")}
        await discord.click(card, "Start", "alice")
        await once(discord, pads["bob"], "The race starts")
        await run_clock(app, clock, 4)
        assert not any(keys_of(discord.messages[pad.id]) for pad in pads.values())
        assert not any("1189955" in message for page in pages.values() for message in page.heard)

        await run_clock(app, clock, 1)
        for pad in pads.values():
            await once(discord, pad, "A1·1")
        for page in pages.values():
            await page.until(lambda board: board["moves"])
            assert any("1189955" in message for message in page.heard)

        for name in ("flo", "ed", "ed"):
            clock.now += 10
            await pages[name].play(RIGHT)
        await pages["gus"].play(WRONG)
        await solve(discord, pads["bob"])
        clock.now += 10
        assert "2 solved · Place 2 of 7" in (await solve(discord, pads["bob"])).text
        late = private(await discord.click(card, "Join", "hal"))
        assert "Solved! · 1 solved · Place 4 of 8" in (await solve(discord, late)).text
        assert "Missed." in (await tap(discord, pads["alice"], "a1", "b1")).text
        shown = await once(discord, card, "hal · **1**")
        assert scores_on(shown)[:5] == [("ed", 2), ("bob", 2), ("flo", 1), ("hal", 1), ("alice", 0)]
        assert not shown.attachments and "1189955" not in shown.text

        await run_clock(app, clock, 140)
        await eventually(lambda: len(public(discord)) == 2)
        result = board_in(discord)
        assert "ed wins!" in result.text and "whoever got there first" in result.text and result.attachments
        assert "Personal best: ed, bob, flo and hal" in result.text
        assert "Rematch" in labels_of(await once(discord, pads["cy"], "Time is up!"))
        ended = await pages["ed"].until(lambda board: "You won!" in str(board))
        assert not labels_of(await once(discord, card, "Time is up!"))

        assert "Rematch" in str(ended)
        await asyncio.gather(*(discord.click(result, "Rematch", name) for name in ("bob", "cy", "di")))
        await pages["ed"].send("race")
    [_, _, second] = public(discord)
    assert "Wins so far: ed 1" in (await once(discord, second, "ed · **0**")).text

    listed = private(await discord.click(result, "Missed puzzles", "alice"))
    assert labels_of(listed) == ["Puzzle 1"]
    again = private(await discord.click(listed, "Puzzle 1"))
    assert "Solved" in (await solve(discord, again)).text


async def test_a_press_meant_for_one_puzzle_does_nothing_on_the_next_though_it_has_the_same_digits(hosted, discord):
    _, [pad] = await under_way(hosted)
    holding = await tap(discord, pad, "a1")
    await discord.click(holding, "Skip")
    for stale, label in ((holding, "B1·1"), (holding, "C1·8"), (pad, "A1·1"), (holding, "Skip")):
        now = private(await discord.click(stale, label, stale=True))
        assert "Puzzle 2" in now.text and len(keys_of(now)) == 7 and "Picked" not in now.text


async def test_a_restart_loses_nothing_and_the_result_is_told_once(hosted, discord, clock):
    card, [pad, _] = await under_way(hosted, "bob")
    await tap(discord, await solve(discord, pad), "a1", "c1")
    await hosted.restart()
    assert "2 solved" in (await tap(discord, pad, "d1", "e1", "f1", "g1")).text
    await once(discord, card, "alice · **2**")
    await hosted.stop()
    clock.advance(minutes=10)
    for _ in range(2):
        await hosted.start()
        for _ in range(2):  # if the bot was ready before its server came, the result waits for a second try
            await hosted.chores.every_minute()
            clock.advance(minutes=1)
        await once(discord, card, "Time is up!")
        await hosted.stop()
    await hosted.start()
    assert ["alice wins!" in message.text for message in public(discord)] == [False, True]
    assert "You won!" in (await tap(discord, pad, "a1")).text
    assert re.search(r"Races:? 1\b.*Races won:? 1\b.*3 min\):? 2", (await discord.slash("stats")).text, re.DOTALL)


async def test_after_a_restart_a_waiting_pad_can_be_brought_up_to_date(hosted, discord, clock):
    card, early = (await discord.slash("race")).messages
    late = private(await discord.click(card, "Join", "bob"))
    await discord.click(card, "Start", "alice")
    for pad in (early, late):
        await once(discord, pad, "The race starts")
    await hosted.restart()
    await discord.click(early, "Refresh")
    await run_clock(hosted.app, clock, 5)
    await once(discord, early, "A1·1")
    assert "A1·1" in (await discord.click(late, "Refresh")).text
    await run_clock(hosted.app, clock, 180)
    assert "Refresh" not in labels_of(await once(discord, late, "Time is up!"))


async def test_the_card_takes_many_changes_in_one_edit(hosted, discord, monkeypatch):
    monkeypatch.setattr("bot.cogs.features.races.news.EDIT_SECONDS", 1)
    began = time.monotonic()
    card, _ = (await discord.slash("race")).messages
    for number in range(8):
        await discord.click(card, "Join", f"racer{number}")
    assert (await once(discord, card, "racer7")).edits <= time.monotonic() - began


async def test_a_race_that_nobody_starts_lapses_without_a_message(hosted, discord, clock):
    card, pad = (await discord.slash("race")).messages
    assert [
        message.ephemeral for message in (await discord.slash("race", "bob")).messages if message.id != card.id
    ] == [True]
    await run_clock(hosted.app, clock, 600)
    assert not labels_of(await once(discord, card, "Nobody started"))
    await once(discord, pad, "Nobody started")
    await hosted.chores.every_minute()
    assert len(public(discord)) == 1


async def test_a_race_called_on_a_page_gets_its_card(hosted, discord):
    await discord.slash("puzzle")
    async with served(hosted.app) as visits:
        await (await page_of(hosted.app, visits, actor())).choose("Race")
    await eventually(lambda: public(discord))
    assert scores_on(board_in(discord)) == [("alice", 0)]


async def test_where_the_bot_is_no_member_the_card_becomes_the_result(hosted, discord, clock):
    discord.channel()
    discord.remove_bot()
    card, [_, pad] = await under_way(hosted, "bob")
    await solve(discord, pad)
    await once(discord, card, "bob · **1**")
    await run_clock(hosted.app, clock, 180)
    assert "Rematch" in labels_of(await once(discord, card, "bob wins!"))
    assert len(public(discord)) == 1


async def test_alone_and_by_ear_a_player_races_their_best_run(hosted, discord, clock):
    await hosted.app.players.change(actor(guild=None), style="spoken")
    for expected in ("1 solved\n", "1 solved · Your best race: 1 by now"):
        [pad] = (await discord.slash("race", guild=None, minutes=1)).messages
        await discord.click(pad, "Start")
        await run_clock(hosted.app, clock, 5)
        assert not (await once(discord, pad, "A1·1")).attachments
        clock.now += 10
        assert expected in (await solve(discord, pad)).text.replace(" (", "\n")
        await run_clock(hosted.app, clock, 50)
        await once(discord, pad, "Time is up!")
    assert public(discord, "alice", None) == []


async def test_board_and_move_act_on_the_race(hosted, discord):
    await discord.slash("race")
    assert "has not started" in (await discord.slash("move", cells=RIGHT)).text
    await discord.click(board_in(discord), "Start")
    hosted.clock.now += 5
    await hosted.app.races.poll()
    assert "1 1 8 9" in (await discord.slash("board", style="text")).text
    assert "no Add" in (await discord.slash("hint")).text
    assert "1 solved" in (await discord.slash("move", cells=RIGHT)).text


async def test_quick_tap_plays_no_move_in_a_race(hosted, discord):
    await hosted.app.players.change(actor(), quick_tap=True)
    _, [pad] = await under_way(hosted)
    assert len(keys_of(await tap(discord, pad, "d1"))) == 7
    assert "Quick tap" not in pad.text + private(await discord.click(pad, "More")).text


async def test_every_pad_that_waits_shows_the_first_puzzle_and_then_the_one_in_use_follows(hosted, discord, clock):
    card, first = (await discord.slash("race")).messages
    second = private(await discord.click(card, "Join", "alice"))
    await discord.click(card, "Start", "alice")
    await run_clock(hosted.app, clock, 5)
    for pad in (first, second):
        await once(discord, pad, "A1·1")
    await solve(discord, first)
    await run_clock(hosted.app, clock, 180)
    await once(discord, first, "Time is up!")
    assert "Puzzle 1" in discord.messages[second.id].text


async def test_a_name_that_automod_blocks_stops_neither_the_card_nor_the_result(hosted, discord, clock):
    discord.blocked_words.add("rude")
    card, [pad, _] = await under_way(hosted, "rude")
    await solve(discord, pad)
    await run_clock(hosted.app, clock, 180)
    await hosted.chores.every_minute()
    _, result = public(discord)
    for shown in (await once(discord, card, "Time is up!"), result):
        assert f"<@{actor().user_id}> · **1**" in shown.text and not discord.pings(shown)
    assert labels_of(result) == ["Rematch", "Missed puzzles"]


@pytest.mark.parametrize("failures", [RETRIES, 100])
async def test_the_last_edit_of_the_card_is_tried_again_a_few_times(hosted, discord, clock, failures):
    card, _ = await under_way(hosted)
    await once(discord, card, "The race ends")
    discord.fail(503, route="PATCH /channels/*", times=failures)
    await run_clock(hosted.app, clock, 180)
    await eventually(lambda: not hosted.client.get_cog("RaceNews")._shown)
    assert ("Time is up!" in discord.messages[card.id].text) == (failures == RETRIES)
