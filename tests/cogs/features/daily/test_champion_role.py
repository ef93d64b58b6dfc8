"""The champion's role. test_fortnight.py moves it from week to week."""

import json

import pytest

from tests.support.contests import type_daily
from tests.support.hosting import labels_of
from tests.support.loopback import BOT, id_of
from tests.support.loopback.protocol import PERMISSIONS

MAKE = "Make a champion's role"


@pytest.fixture
async def next_week(monday, clock):
    """Alice won last week."""
    await type_daily(monday)
    clock.advance(days=7)
    return monday


async def choose(discord, *roles, user="admin"):
    return await discord.select((await discord.slash("server", user)).last, *roles, target="server:champion")


async def panel_of(discord, user="admin"):
    return (await discord.slash("server", user)).last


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
        (["administrator"], {"permissions": PERMISSIONS["manage_messages"]}, "has permissions"),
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
    assert not roles_of(monday) and "has permissions" in (await monday.slash("server", "admin")).text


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


@pytest.fixture
async def able(next_week):
    next_week.grant(BOT, "manage_roles")
    return next_week


async def test_where_a_channel_is_hidden_it_gives_only_a_role_that_it_made(hosted, able):
    assert MAKE not in labels_of(await panel_of(able))
    able.hide(able.channel("staff room"), "staff")
    refusal = (await choose(able, "staff")).last
    assert "hidden from me" in refusal.text and not roles_of(able)
    assert (await hosted.app.servers.settings(id_of("guild", "home"))).champion_role_id is None
    made = (await able.click(refusal, MAKE)).last
    assert "⚠️" not in made.text and MAKE not in labels_of(made)
    assert roles_of(able) == {"Weekly champion"} and able.role("Weekly champion").permissions == 0
    await hosted.restart()
    await able.click((await choose(able)).last, MAKE)
    assert roles_of(able) == {"Weekly champion"}


async def test_a_bot_that_sees_every_channel_knows_which_role_opens_one(able):
    able.hide(able.channel("staff room"), "staff")
    able.grant(BOT, "administrator")
    assert "extra rights in a channel" in (await choose(able, "staff")).text
    await choose(able, "champion")
    assert roles_of(able) == {"champion"}


@pytest.mark.parametrize(
    ("mine", "theirs", "two_factor", "said"),
    [
        ([], ["manage_roles"], [], "I need Manage Roles"),
        (["manage_roles"], [], [], "You need the Manage Roles"),
        (["manage_roles"], ["manage_roles"], ["home"], "requires 2FA"),
    ],
)
async def test_it_says_why_it_cannot_make_a_role(monday, mine, theirs, two_factor, said):
    monday.hide(monday.channel("staff room"))
    monday.grant(BOT, *mine)
    monday.grant("mod", "manage_guild", *theirs)
    monday.two_factor.update(two_factor)
    assert said in (await monday.click(await panel_of(monday, "mod"), MAKE)).text
    assert "Weekly champion" not in monday.roles["home"]


async def test_a_role_that_came_to_open_a_hidden_channel_while_the_bot_was_away_is_taken_back(hosted, able):
    """So is one that 1.1.0 saved: it is no role of the bot's making."""
    await choose(able, "champion")
    await hosted.stop()
    able.hide(able.channel("staff room"), "champion")
    await hosted.start()
    await hosted.chores.every_minute()
    panel = await panel_of(able)
    assert not roles_of(able) and "hidden from me" in panel.text and MAKE in labels_of(panel)


async def test_a_role_is_taken_back_for_as_long_as_it_has_powers(able):
    await choose(able, "champion")
    for permissions, roles in ((PERMISSIONS["administrator"], set()), (0, {"champion"})):
        change_role(able, "champion", permissions=permissions)
        assert await able.until(able.bot_is_idle) and roles_of(able) == roles
    able.hide(able.channel("staff room"), "champion")
    assert await able.until(able.bot_is_idle) and not roles_of(able)


async def test_a_move_that_needs_two_factor_sign_in_is_shown_and_tried_again(hosted, able, clock):
    await choose(able, "champion")
    able.two_factor.add("home")
    clock.advance(days=7)
    await hosted.chores.every_minute()
    assert "requires 2FA" in (await panel_of(able)).text and roles_of(able) == {"champion"}
    able.two_factor.clear()
    clock.advance(minutes=2)
    await hosted.chores.every_minute()
    assert not roles_of(able) and "2FA" not in (await panel_of(able)).text


@pytest.mark.parametrize("status", [403, 404])
async def test_a_refused_look_at_a_member_is_not_taken_for_their_leaving(hosted, able, clock, status):
    await choose(able, "champion")
    able.fail(status, route="GET /guilds/*/members/*")
    await choose(able)
    clock.advance(minutes=2)
    await hosted.chores.every_minute()
    assert not roles_of(able)


async def test_it_comes_back_after_a_clock_that_was_a_month_ahead(hosted, able, clock):
    await choose(able, "champion")
    for days, roles in ((30, set()), (-30, {"champion"})):
        clock.advance(days=days)
        await hosted.chores.every_minute()
        assert roles_of(able) == roles
