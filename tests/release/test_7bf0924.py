"""What release 7bf0924 added: its newer controls and tables, and the database of `numbermatch web`."""

import re

import pytest

from bot.app.application import Application
from bot.cli.web import PLAYER
from tests.release.support import query, recorded, unpack_database
from tests.support.contests import names_in, play
from tests.support.hosting import score_of
from tests.support.loopback import id_of
from tests.support.loopback.protocol import Component
from tests.support.tapping import keys_of

pytestmark = pytest.mark.parametrize("release", ["7bf0924"], indirect=True)
FAY = id_of("user", "fay")


def shape_of(custom_id):
    """Returns a control's id without the game, cell and page that it is for."""
    return re.sub(r"[a-i]?\d+(=\d)?", "", custom_id)


async def test_a_button_of_every_shape_is_still_understood(old, release, clock):
    buttons = {}
    for message in recorded("messages.json", release).values():
        for custom_id, kind in message["controls"].items():
            # The last two would each wait for a new sheet's par. The first release's tests press the same ids.
            if kind == Component.BUTTON and not custom_id.startswith(("again", "rematch")):
                buttons.setdefault(shape_of(custom_id), (custom_id, message["caller"] or "alice"))
    assert len(buttons) > 100
    for custom_id, user in buttons.values():
        clock.advance(minutes=0.1)  # or the presses would be held back as a flood
        answer = await old.press(custom_id, user)
        assert answer.modal or answer.messages, custom_id
        assert "another version" not in answer.text, custom_id


async def test_games_of_every_kind_go_on_from_their_buttons(old, discord, sql):
    assert score_of(await old.press("tap:101/1/0/p,1,c1=1:d1=9", "alice")) == 4
    assert score_of(await old.press("do:103/3/0/,,:undo", "bob")) == 6
    await old.press("which:108/0/0/p,1,:a1:b2:1", "cy")
    assert sql("SELECT line FROM actions WHERE game_id = 108") == [("a1 a2 b2",)]
    assert keys_of((await old.press("duel:127", "dan")).last)
    assert any(map(keys_of, (await old.press("accept:130", "alice")).messages))
    await discord.slash("move", "cy", "daily", cells="c1 d1")
    assert names_in(await discord.slash("leaderboard")) == ["bob", "cy", "alice", "fay"]
    await old.press("replace:106:767004929:0:0", "cy")
    assert "5 5 4 6" in (await discord.slash("board", "cy", "second", style="text")).text


async def test_the_rows_menu_and_quick_tap(old, sql):
    assert keys_of((await old.choose("rows:135/0/0/pm,1,:0", "fay", "2")).last)[0] != "A1·1"
    await old.press("quick:101/1/0/p,1,:1", "alice")
    assert sql("SELECT quick_tap FROM players WHERE username = 'alice'") == [(True,)]


async def test_the_buttons_of_a_review(old, sql):
    assert "Add" in (await old.press("why:132:1:par", "fay")).text
    assert "A1 B1" in (await old.press("step:132:1:mine:0:first", "fay")).text
    await old.press("reveal:133:1:", "fay")
    assert (FAY,) in sql("SELECT user_id FROM spoilers")
    assert keys_of((await old.press("try:131:1:mine:2", "fay")).last)
    assert sql("SELECT owner_id FROM games WHERE id > 137") == [(FAY,)]


async def test_reminders_and_the_newer_settings(old, sql):
    hours = "SELECT username, hour FROM reminders JOIN players USING (user_id) ORDER BY hour"
    assert sql(hours) == [("gus", 13), ("fay", 19)]
    await old.choose("remindat", "fay", "8")
    await old.choose("setting:reminder", "eve", "9")
    assert sql(hours) == [("fay", 8), ("eve", 9), ("gus", 13)]
    await old.press("unremind", "gus")
    assert sql(hours) == [("fay", 8), ("eve", 9)]
    await old.choose("setting:quick_tap", "eve", "True")
    await old.choose("setting:language", "eve", "de")
    assert sql("SELECT quick_tap, language FROM players WHERE username = 'eve'") == [(True, "de")]
    await old.choose("server:hour", "admin", "7")
    await old.choose("server:language", "admin", "de")
    await old.choose("server:champion", "admin")
    assert sql("SELECT post_hour, language, champion_role_id FROM servers") == [(7, "de", None)]


async def test_the_game_in_web_db_goes_on(release, tmp_path, clock):
    path = unpack_database(tmp_path / "web.db", release, "web.db")
    games = "SELECT id, score, ending, snapshot FROM games ORDER BY id"
    before = query(path, games)
    async with Application.open(f"sqlite:///{path}", clock) as app:
        assert query(path, games) == before
        await play(app, PLAYER, "c1 d1")
    assert [row[1:3] for row in query(path, games)] == [(4, "won"), (4, None)]
