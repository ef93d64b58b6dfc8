"""Every kind of button, menu and dialog that the first release sent still works on the games that it stored."""

import json
import re

from tests.release.support import recorded
from tests.support.contests import names_in
from tests.support.hosting import score_of
from tests.support.loopback import id_of
from tests.support.loopback.protocol import Component
from tests.support.tapping import keys_of

ALICE, MALLORY = 773133799714628804, 100250293121628292


def has_gif(answer):
    return any(file.data.startswith(b"GIF") for file in answer.last.attachments)


async def test_every_kind_of_button_that_was_recorded_is_still_answered(old, release):
    one_of_each = {
        (custom_id.split(":")[0], custom_id.count(":")): custom_id
        for message in recorded("messages.json", release).values()
        for custom_id, kind in message["controls"].items()
        if kind == Component.BUTTON
    }
    assert len(one_of_each) > 30
    for custom_id in one_of_each.values():
        answer = await old.press(custom_id, old.reader_of(custom_id))
        assert (answer.messages or answer.modal) and "another version" not in answer.text, custom_id
    assert "another version" in (await old.press("unheard-of", old.reader_of(custom_id), beside=custom_id)).text


async def test_the_buttons_under_a_board(old, sql):
    assert "· · 1 9 5 5 2 8 4" in (await old.press("text:101/1/0/m,,", "alice")).text
    more = await old.press("view:101/1/0/m,,:more", "alice")
    assert score_of(more) == 2 and "Quit" in more.text
    assert re.search(r"[Pp]age 2 of 2", (await old.press("view:105/0/0/,2,:Next", "dan")).text)
    assert score_of(await old.press("do:101/1/0/,,:undo", "alice")) == 0
    await old.press("do:102/0/0/,,:add", "bob")
    assert score_of(await old.press("do:103/3/0/,,:undo 2", "bob", beside="do:103/3/0/,,:undo")) == 2
    assert "C1 D1" in (await old.press("do:106/1/0/,,:hint", "cy")).text
    assert sql("SELECT line FROM actions WHERE game_id = 102") == [("add",)]


async def test_a_button_from_an_earlier_turn_changes_nothing(old, sql):
    assert (await old.press("do:101/0/0/,,:undo", "alice")).text
    assert sql("SELECT score FROM games WHERE id = 101") == [(2,)]


async def test_questions_and_their_answers(old, discord, sql):
    for asking in (await old.press("do:101/1/0/m,,:restart", "alice"), await old.press("quit:101/1/0/m,,", "alice")):
        assert [len(message.controls) for message in asking.messages if message.ephemeral] == [2]
    assert "Cancelled" in (await old.press("cancel", "alice")).text
    assert sql("SELECT score, ended_at FROM games WHERE id = 101") == [(2, None)]
    await old.press("sure:101/1/0/,,:restart", "alice")
    assert sql("SELECT score, ended_at FROM games WHERE id = 101") == [(0, None)]
    await old.press("quitnow:101/1/0/,,", "alice")
    await old.press("replace:106:767004929:0", "cy")
    assert sql("SELECT id FROM games WHERE id IN (101, 106) AND ended_at IS NOT NULL") == [(101,), (106,)]
    assert "5 5 4 6" in (await discord.slash("board", "cy", "second", style="text")).text


async def test_the_tap_pad(old, sql):
    assert keys_of((await old.press("pad:101/1/0/,,:", "alice")).last)[:2] == ["C1·1", "D1·9"]
    assert "**C1**" in (await old.press("tap:101/1/0/p,1,:c1=1", "alice")).text
    assert score_of(await old.press("tap:101/1/0/p,1,c1=1:d1=9", "alice")) == 4
    assert keys_of((await old.press("pad:102/0/0/m,,:bonus", "bob")).last)[0] == "A1·3"
    assert keys_of((await old.press("view:102/0/0/pb,1,:bonus", "bob")).last)[0] == "A1·3"
    assert keys_of((await old.press("view:107/0/0/p,1,:back", "cy")).last)[0] == "A1·4"
    assert len((await old.press("tap:107/0/0/p,1,a1=4:b2=4", "cy")).last.controls) == 3
    await old.press("which:107/0/0/p,1,:a1:b2:1", "cy")
    assert sql("SELECT line FROM actions WHERE game_id = 107") == [("a1 a2 b2",)]
    await old.press("tap:121/1/0/p,1,c1=2:d1=8", "cy", beside="tap:121/1/0/p,1,:d1=8")
    assert sql("SELECT cleared FROM attempts WHERE game_id = 121") == [(True,)]


async def test_the_dialog_for_typed_moves(old):
    assert (await old.press("type:101/1/0/m,,", "alice")).modal
    typed = await old.submit("typed:101/1/0/m,,", "alice", {"cells": "c1 d1; e1 f1"}, opened_by="type:101/1/0/m,,")
    assert score_of(typed) == 6


async def test_the_buttons_under_a_finished_game(old, sql):
    assert has_gif(await old.press("review:108:1:mine", "cy"))
    for replay in (await old.press("replay:108:1:best", "cy"), await old.press("replay:108:1:mine", "cy")):
        assert has_gif(replay) and "B1 C1" in replay.text
    await old.press("again:classic:pro:solo", "cy")
    await old.press("again:match::shared", "cy")
    await old.press("again:classic::solo", "eve", beside="unlearn:doodle")
    started = sql("SELECT variant, level, kind FROM games WHERE id > 128 ORDER BY variant, level")
    assert started == [("classic", "beginner", "solo"), ("classic", "pro", "solo"), ("match", None, "shared")]


async def test_help_and_the_tutorial(old, sql):
    assert "Number Match" in (await old.press("rules:match", "alice")).text
    assert "Doodle Digits" in (await old.press("rules:classic", "bob")).text
    pages = set()
    for course in ("match", "doodle"):
        for topic in ("Rules", "Scoring", "Tactics"):
            pages.add((await old.press(f"help:{course}:{topic}", "alice")).text)
    assert len(pages) == 6 and "/newgame" in (await old.press("help:match:Commands", "alice")).text
    assert keys_of((await old.press("tutorial:match", "bob")).last)[0] == "A1·3"
    assert keys_of((await old.press("tutorial:classic", "alice")).last)[0] == "A1·8"

    assert "**A1**" in (await old.press("lesson:match:0:0:,,:a1=3", "eve")).text
    assert re.search(r"\b1 of \d", (await old.press("lesson:match:0:0:,,:show", "eve")).text)
    for key in ("add", "bonus"):
        lesson = await old.press(f"lesson:doodle:2:0:,,:{key}", "eve", beside="unlearn:doodle")
        assert re.search(r"\b3 of \d", lesson.text)
    await old.press("lesson:match:2:0:,,:next", "eve")
    await old.press("lesson:doodle:2:0:,,:again", "eve")
    await old.press("unlearn:doodle", "eve")
    hers = "FROM players JOIN lesson_places USING (user_id) WHERE username = 'eve'"
    places = sql(f"SELECT lesson_places.course, place, players.course {hers}")
    assert sorted(places) == [("doodle", 0, None), ("match", 3, None)]


async def test_the_daily_post_and_the_tables(old, hosted):
    await hosted.app.settler.count_old_stars()
    sheet = ["A1·1", "B1·9", "C1·2", "D1·8"]
    assert keys_of((await old.press("daily:match", "dan")).last) == sheet
    assert keys_of((await old.press("daily:doodle", "dan")).last) == sheet
    assert keys_of((await old.press("daily:match:2027-03-08", "bob", beside="daily:match")).last) == sheet
    assert names_in(await old.press("today:match", "bob"))[:2] == ["bob", "alice"]
    assert "dan: Playing" in (await old.press("today:doodle", "bob")).text  # and so has no place yet
    best = await old.press("best:match:740048", "bob", beside="best:match:740049")
    assert has_gif(best) and "A1 B1" in best.text
    chosen = await old.choose(f"table:{ALICE}:daily:today:beginner:1:board", "alice", "match")
    assert names_in(chosen) == ["alice", "bob"]
    all_time = await old.press(f"table:{ALICE}:daily:all time:beginner:1:all time", "bob")
    assert names_in(all_time) == ["bob", "alice", "cy"] and all_time.last.ephemeral
    assert names_in(await old.press(f"table:{ALICE}:modern:today:beginner:1:beginner", "alice")) == ["dan"]
    as_text = await old.press(f"table:{ALICE}:modern:today:beginner:1:text", "alice")
    assert "dan" in as_text.text and not as_text.last.attachments


async def test_duels(old, sql):
    assert keys_of((await old.press("duel:125", "dan")).last)
    for user, moves in (("alice", 18 + 3), ("bob", 20 + 3)):  # their matches, and an Add each
        assert f"Moves {moves}" in (await old.press("myduel:122", user)).text
    await old.press("rematch:122", "bob")
    assert sql("SELECT state, opponent_id FROM duels WHERE id > 128") == [("asked", ALICE)]
    await old.press("decline:128", "alice")
    assert sql("SELECT state FROM duels WHERE id = 128") == [("declined",)]


async def test_an_open_challenge_is_accepted(old, sql):
    assert any(map(keys_of, (await old.press("accept:128", "alice")).messages))
    assert sql("SELECT state FROM duels WHERE id = 128") == [("playing",)]


async def test_a_players_settings_and_data(old, sql):
    for field, value in (("style", "spoken"), ("theme", "contrast"), ("one_column", "False"), ("pad", "always")):
        await old.choose(f"setting:{field}", "eve", value)
    chosen = sql("SELECT style, theme, one_column, pad FROM players WHERE username = 'eve'")
    assert chosen == [("spoken", "contrast", False, "always")]
    await old.press("daily:doodle", "gone")
    assert json.loads((await old.press("export", "gone")).last.attachments[0].data)["players"][0]["username"] == "gone"
    assert len((await old.press("erase", "gone")).last.controls) == 2
    assert sql("SELECT 1 FROM players WHERE username = 'gone'")
    await old.press("erasenow", "gone")
    assert not sql("SELECT 1 FROM players WHERE username = 'gone'")


async def test_the_server_panel(old, discord, sql):
    await old.choose("server:channel", "admin", "news")
    await old.choose("server:role", "admin", "fans")
    await old.choose("server:typed", "admin", "games")
    news, games, fans = id_of("channel", "home#news"), id_of("channel", "home#games"), id_of("role", "home#fans")
    assert sql("SELECT channel_id, role_id, typed_in FROM servers") == [(news, fans, str(games))]
    await old.press("server:nowhere", "admin")
    assert sql("SELECT typed_in FROM servers") == [("",)]
    await old.press("server:everywhere", "admin")
    assert sql("SELECT typed_in FROM servers") == [(None,)]
    assert "Europe/Berlin" in (await old.press("server:show", "admin")).text

    assert "#432" in (await old.choose("server:player", "admin", "alice")).text
    assert "#432" in (await old.choose(f"moderate:{ALICE}:ask:", "admin", "daily/match/740048")).text
    assert "#434" in (await old.press(f"moderate:{ALICE}::", "admin")).text
    await old.press(f"moderate:{ALICE}:remove:daily/match/740048", "admin")
    await old.press(f"moderate:{ALICE}:remove:best/match-/109", "admin", beside=f"moderate:{ALICE}::")
    assert sql("SELECT game_id FROM entries WHERE removed") == [(114,)]
    assert names_in(await discord.slash("leaderboard", board="match")) == ["bob"]
    await old.press(f"moderate:{MALLORY}:include:", "admin")
    await old.press(f"moderate:{ALICE}:exclude:", "admin")
    assert sql("SELECT user_id FROM exclusions") == [(ALICE,)]
