"""Whose word counts for a player's names."""

from dataclasses import replace

from bot.game.tutorial import LessonStep
from bot.records import FrontEnd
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
