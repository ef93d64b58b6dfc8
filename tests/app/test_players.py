"""A player's profile: which names are kept, and that the cache holds nothing out of date."""

import asyncio
from dataclasses import replace

import pytest

from bot.game.tutorial import LessonStep
from bot.records import FrontEnd
from bot.storage import players
from tests.support.hosting import actor

ALICE = actor()
RENAMED = replace(ALICE, name="Alicia", username="alicia")


async def stored_names(app):
    app.players.forget(ALICE.user_id)
    profile = await app.players.known(ALICE.guild_id, ALICE.user_id)
    return profile.name, profile.username


async def test_a_page_that_was_opened_earlier_does_not_bring_back_an_old_name(app):
    on_page = replace(ALICE, front_end=FrontEnd.WEB)
    await app.players.visit(ALICE)
    await app.players.visit(RENAMED)
    assert (await app.players.visit(on_page)).name == "Alicia"
    await app.players.change(on_page, theme="light")
    await app.learners.reach(on_page, LessonStep("match"))
    await app.reminders.choose(on_page, 18)
    assert await stored_names(app) == ("Alicia", "alicia")


async def test_a_new_username_shows_in_every_server_at_once(app):
    away = actor(guild="away")
    await app.players.visit(away)
    await app.players.visit(RENAMED)
    profile = await app.players.profile(away)
    assert (profile.name, profile.username) == ("alice", "alicia")


@pytest.mark.parametrize("who", [ALICE, RENAMED], ids=["same name", "new name"])
async def test_a_setting_that_changes_while_the_profile_is_being_read_holds_at_once(app, monkeypatch, who):
    read_profiles = players.profiles

    async def overtaken(*arguments):
        monkeypatch.setattr(players, "profiles", read_profiles)
        old = await read_profiles(*arguments)
        await asyncio.create_task(app.players.change(who, one_column=True))
        return old

    await app.players.change(ALICE, one_column=False)
    monkeypatch.setattr(players, "profiles", overtaken)
    await app.players.visit(who)
    assert (await app.players.profile(who)).preferences.one_column
