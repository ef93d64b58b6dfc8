import re

import pytest

from bot.app.application import Application
from bot.contest import days
from bot.game.board import digits_to_text
from bot.game.history import Game
from bot.game.registry import rules_for
from bot.solver.interface import solve
from tests.support.contests import (
    CLEAR,
    DOODLE,
    MATCH,
    clear_daily,
    clearing_in,
    moment,
    names_in,
    plant,
    seen_by_all,
    table_in,
    type_daily,
)
from tests.support.games import after
from tests.support.hosting import actor, board_in, labels_of
from tests.support.loopback import GROUP_CHAT
from tests.support.tapping import keys_of, play_by_tapping, tap


async def test_a_new_installs_first_daily_is_cleared_by_tapping_and_stays_private(hosted, discord, clock):
    pad = (await discord.slash("daily")).last
    assert pad.ephemeral and keys_of(pad) and "Fewer moves, more stars" in pad.text
    sheet = await hosted.app.sheets.stored(MATCH, days.day_at(clock()))
    assert "still being played" in (await discord.slash("newgame", board=digits_to_text(sheet.setup.digits))).text
    rules = rules_for(sheet.setup)
    for count, (_, effect) in enumerate(rules.follow(rules.sheet(), sheet.goals.best.line)):
        assert seen_by_all(discord) == []
        if count == 3:
            await hosted.restart()
            pad = (await discord.slash("daily")).last
        pad = await play_by_tapping(discord, pad, str(effect.play))
        assert "⚠️" not in pad.text
    [result] = seen_by_all(discord)
    assert "Daily #" in result.text and "1\\. **alice**" in result.text and "🏆" in result.text
    assert not result.attachments and not re.search(r"[A-I]\d", result.text) and not discord.pings(result)
    assert pad.ephemeral and "🏆 Best" in pad.text and "Place 1 of 1 here" in pad.text


async def test_four_adds_for_points_rank_below_a_clear_at_par(hosted, discord, clock):
    clock.now = moment("2027-03-08 12:00")
    game = Game.start(await plant(hosted.app, board="1928"))
    await type_daily(discord, "farmer", "add; add; add; add")
    game = after(game, "add; add; add; add")
    line = solve(game.setup, game.position, 30).line
    await discord.slash("move", "farmer", cells="; ".join(map(str, line)))
    clock.advance(minutes=1)
    await type_daily(discord)
    (_, first, at_par), (_, second, farmed) = table_in(await discord.slash("leaderboard"))
    assert (first, second) == ("alice", "farmer") and (at_par, farmed) == (
        "⭐⭐⭐🏆, Moves 2",
        f"⭐, Moves {len(line) + 12}",
    )


async def test_the_board_counts_moves_as_the_ranking_does(monday):
    assert "Undone moves count too." in (await type_daily(monday, line="a1 b1; undo; a1 b1")).text
    assert "3 moves\n⭐" in (await monday.slash("move", cells="c1 d1")).text


async def test_a_hint_counts_as_three_moves(monday):
    await type_daily(monday, line="hint")
    await monday.slash("move", cells=CLEAR)
    await type_daily(monday, "bob", clearing_in(4))
    await type_daily(monday, "cy", clearing_in(6))
    assert names_in(await monday.slash("leaderboard")) == ["bob", "alice", "cy"]


async def test_it_is_typed_in_a_dm_and_never_in_a_servers_chat(monday):
    await monday.slash("daily")
    assert "1 move" not in (await monday.say("a1 b1")).text
    assert "1 move" in (await monday.say("a1 b1", guild=None)).text
    await monday.say("c1 d1", guild=None)
    assert "Share" in labels_of(board_in(monday, "alice", None))
    assert "**alice** · ⭐⭐⭐ 2 moves" in seen_by_all(monday)[-1].text


@pytest.mark.parametrize("guild", ["home", None])
async def test_a_page_that_is_asked_for_is_shown_in_place_of_the_pad(monday, guild):
    assert keys_of((await monday.slash("daily", guild=guild)).last)
    [shown] = [each for each in (await monday.slash("board", page=1, guild=guild)).messages if not each.deleted]
    assert "Tap to play" in labels_of(shown) and not keys_of(shown)


async def test_each_server_hears_of_a_result_once(monday):
    await type_daily(monday)
    for _ in range(2):
        assert "Cleared!" in (await monday.slash("daily")).text
        await monday.slash("daily", guild="away")
    assert len(seen_by_all(monday)) == len(seen_by_all(monday, guild="away")) == 1


async def test_quitting_asks_first_and_ends_the_attempt(monday):
    await type_daily(monday, line="a1 b1")
    await monday.click((await monday.slash("quit")).last, "End the game")
    assert "**alice** · 2 digits left" in seen_by_all(monday)[-1].text
    assert "Game over" in (await monday.slash("daily")).text
    assert "no game" in (await monday.slash("move", cells="c1 d1")).text


async def test_yesterdays_unfinished_attempt_is_offered_and_its_pad_still_works(monday, clock):
    old = (await monday.slash("daily")).last
    clock.advance(days=1)
    today = (await monday.slash("daily")).last
    assert "is unfinished" in today.text
    assert "Daily #432" in (await monday.click(today, "Finish that one")).text
    assert "Cleared!" in (await tap(monday, old, "a1", "b1", "c1", "d1")).text
    assert seen_by_all(monday) == [] and "Streak 1" in (await monday.slash("stats")).text


async def test_the_doodle_daily_has_its_own_table(hosted, monday):
    await plant(hosted.app, game=DOODLE)
    assert "Lower score, more stars" in (await monday.slash("daily", game="doodle")).text
    await monday.slash("move", cells=CLEAR)
    assert table_in(await monday.slash("leaderboard", board="doodle")) == [(1, "alice", "⭐⭐⭐🏆, Score 4")]
    assert table_in(await monday.slash("leaderboard")) == []


async def test_where_the_bot_is_absent_it_counts_for_stats_alone(monday):
    monday.foreign.add("foreign")
    await type_daily(monday, guild="foreign")
    assert "Dailies cleared 1 of 1" in (await monday.slash("stats", guild=GROUP_CHAT)).text
    assert "belong to servers" in (await monday.slash("leaderboard", guild="foreign")).text
    assert table_in(await monday.slash("leaderboard")) == seen_by_all(monday, guild="foreign") == []


async def test_past_dates_are_offered_and_unranked(monday, clock):
    clock.advance(days=2)
    offered = (await monday.slash("daily", date="march", focus="date")).choices
    assert offered[0]["value"] == "2027-03-09"
    pad = (await monday.slash("daily", date=offered[0]["value"])).last
    assert "unranked" in pad.text and "Review" in labels_of(await tap(monday, pad, "a1", "b1", "c1", "d1"))
    assert seen_by_all(monday) == []


async def test_a_first_move_in_a_dm_that_clears_it_is_answered_there(monday):
    await monday.slash("daily")
    await monday.say(CLEAR, guild=None)
    assert "Share" in labels_of(board_in(monday, "alice", None))
    [result] = seen_by_all(monday)
    assert "**alice** · ⭐⭐⭐ 2 moves" in result.text


async def test_a_result_stored_just_before_a_crash_is_announced_once_after_it(hosted, monday):
    await monday.slash("daily", "bob")
    await hosted.stop()
    async with Application.open(hosted.database_url, hosted.clock) as app:
        await clear_daily(app, actor())
    await hosted.start()
    for _ in range(2):
        await hosted.chores.every_hour()
    [result] = seen_by_all(monday)
    assert "**alice** · ⭐⭐⭐ 2 moves" in result.text
