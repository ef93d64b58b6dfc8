"""The champion's role. test_fortnight.py moves it from week to week."""

import json

import pytest

from tests.support.contests import type_daily
from tests.support.loopback import BOT, id_of
from tests.support.loopback.protocol import PERMISSIONS


@pytest.fixture
async def next_week(monday, clock):
    """Alice won last week."""
    await type_daily(monday)
    clock.advance(days=7)
    return monday


async def choose(discord, *roles, user="admin"):
    return await discord.select((await discord.slash("server", user)).last, *roles, target="server:champion")


def roles_of(discord):
    return discord.members["home", "alice"].roles


def change_role(discord, name, **values):
    vars(discord.role(name)).update(values)
    discord.role(name)  # tells the bot


async def test_manage_roles_is_asked_for_only_once_a_role_is_named(hosted, next_week):
    assert "Manage Roles" not in (await next_week.slash("server", "admin")).text
    assert "I need Manage Roles" in (await choose(next_week, "champion")).text and not roles_of(next_week)
    next_week.grant(BOT, "manage_roles")
    await hosted.chores.every_minute()
    assert roles_of(next_week) == {"champion"}


async def test_another_role_or_none_takes_the_old_one_back(next_week):
    next_week.grant(BOT, "manage_roles")
    for roles in (["champion"], ["winner"], []):
        await choose(next_week, *roles)
        assert roles_of(next_week) == set(roles)


async def test_a_champion_who_erases_their_data_does_not_keep_it_for_ever(hosted, next_week):
    next_week.grant(BOT, "manage_roles")
    await choose(next_week, "champion")
    await hosted.app.privacy.erase(id_of("user", "alice"))
    await hosted.chores.every_minute()
    assert not roles_of(next_week)


async def test_a_role_that_could_not_be_taken_back_yet_is_taken_after_an_erasure(hosted, next_week, clock):
    next_week.grant(BOT, "manage_roles")
    await choose(next_week, "champion")
    next_week.fail(503, route="GET /guilds/*/members/*")
    await choose(next_week)
    assert roles_of(next_week) == {"champion"}
    await hosted.app.privacy.erase(id_of("user", "alice"))
    clock.advance(hours=1)
    await hosted.chores.every_minute()
    assert not roles_of(next_week)


@pytest.mark.parametrize(
    ("privileges", "role", "said"),
    [
        (["administrator"], {"permissions": PERMISSIONS["manage_messages"]}, "carries permissions"),
        (["manage_guild"], {}, "You need the Manage Roles"),
        (["manage_guild", "manage_roles"], {"position": 9}, "not below your highest"),
    ],
)
async def test_a_role_with_power_or_out_of_the_admins_reach_is_refused(hosted, next_week, privileges, role, said):
    next_week.grant(BOT, "manage_roles")
    next_week.grant("mod", *privileges)
    change_role(next_week, "champion", **role)
    assert said in (await choose(next_week, "champion", user="mod")).text
    assert (await hosted.app.servers.settings(id_of("guild", "home"))).champion_role_id is None


async def test_a_role_that_gains_power_later_is_not_given(hosted, monday, clock):
    monday.grant(BOT, "manage_roles")
    await choose(monday, "champion")
    await type_daily(monday)
    change_role(monday, "champion", permissions=PERMISSIONS["administrator"])
    clock.advance(days=7)
    await hosted.chores.every_minute()
    assert not roles_of(monday) and "carries permissions" in (await monday.slash("server", "admin")).text


async def test_a_champion_who_has_left_is_no_trouble(hosted, next_week, clock):
    next_week.grant(BOT, "manage_roles")
    next_week.leave("alice")
    await choose(next_week, "champion")
    clock.advance(hours=1)
    await hosted.chores.every_minute()
    assert [status for line, status in next_week.requests if "/members/" in line] == [404]
    await choose(next_week)
    await hosted.chores.every_minute()
    assert json.loads((await hosted.app.privacy.export(id_of("user", "alice"))).data)["announcements"] == []
