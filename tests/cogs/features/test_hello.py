"""The hello that a server gets when it invites the bot."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import delete

from bot.storage import meta, schema
from bot.storage.database import Database
from tests.support.contests import plant, posts_in, seen_by_all
from tests.support.faults import SEND
from tests.support.hosting import HostedBot, labels_of
from tests.support.loopback import CUT, id_of
from tests.support.tapping import keys_of


def hellos(discord, channel="general", guild="new"):
    return [message for message in seen_by_all(discord, channel, guild) if "Hello!" in message.text]


def date_today(hosted):
    return datetime.fromtimestamp(hosted.clock(), UTC).date()


def new_server(discord, *channels):
    discord.foreign.add("new")
    return [discord.channel(name, "new") for name in channels or ["general"]]


async def invite(discord):
    discord.add_bot("new")
    await discord.until(discord.bot_is_idle)


@pytest.fixture
async def hello(discord):
    new_server(discord)
    await invite(discord)
    [hello] = hellos(discord)
    return hello


async def test_it_is_short_and_leads_to_a_game_the_daily_and_the_tutorial(discord, hosted, hello):
    await plant(hosted.app, date_today(hosted))
    assert len(hello.text.split()) <= 30 and discord.pings(hello) == set()
    assert labels_of(hello)[:3] == ["Play", "Today's daily", "Tutorial"]
    assert "Score 0" in (await discord.click(hello, "Play", "alice")).text
    assert keys_of((await discord.click(hello, "Today's daily", "bob")).last)
    assert "Show me" in labels_of((await discord.click(hello, "Tutorial", "carol")).last)
    assert hellos(discord) == [hello]


async def test_an_admin_sets_the_channel_and_the_zone_from_it_and_nobody_else_can(discord, hosted, hello):
    await plant(hosted.app, date_today(hosted), 2)
    discord.admins.add("admin")
    assert "Manage Server" in (await discord.click(hello, "setup", "alice")).text
    setup = (await discord.click(hello, "setup", "admin")).last
    assert setup.ephemeral
    asked = await discord.click(setup, "Time zone", "admin")
    assert "don't know that time zone" in (await discord.submit(asked, {"city": "Atlantis?"})).text
    asked = await discord.click(setup, "Time zone", "admin")
    assert "Asia/Tokyo" in (await discord.submit(asked, {"city": "osaka"})).text
    await discord.select(setup, "general", target="setup:channel", user="admin")
    server = await hosted.app.servers.settings(id_of("guild", "new"))
    assert (server.zone_name, server.channel_id) == ("Asia/Tokyo", hello.channel.id)
    assert len(posts_in(discord, "general", "new")) == 1

    panel = (await discord.slash("server", "admin", guild="new")).last
    asked = await discord.click(panel, "Time zone", "admin")
    assert "Server settings" in (await discord.submit(asked, {"city": "Berlin"})).text
    asked = await discord.click(panel, "Time zone", "admin")
    discord.admins.clear()
    assert "Manage Server" in (await discord.submit(asked, {"city": "Paris"})).text
    assert (await hosted.app.servers.settings(server.guild_id)).zone_name == "Europe/Berlin"


async def test_it_is_said_once(discord, hosted, hello):
    discord.delete(hello)
    discord.nonces.clear()
    await hosted.restart()
    discord.remove_bot("new")
    await invite(discord)
    await hosted.chores.every_hour()
    assert hellos(discord) == hellos(discord, guild="home") == []


@pytest.mark.parametrize("may_write", [True, False])
async def test_it_goes_to_the_system_channel_or_else_the_first_open_one(discord, may_write):
    channels = sorted(new_server(discord, "a", "b", "c", "d"), key=lambda channel: channel.id)  # the sidebar's order
    discord.system_channels["new"] = channels[3]
    for closed in channels[:1] if may_write else (channels[0], channels[3]):
        discord.deny(closed, "send_messages")
    await invite(discord)
    assert [len(hellos(discord, each.name)) for each in channels] == ([0, 0, 0, 1] if may_write else [0, 1, 0, 0])


async def test_it_waits_for_a_channel_even_across_a_restart(discord, hosted):
    [general] = new_server(discord)
    discord.deny(general, "send_messages")
    await invite(discord)
    await hosted.restart()
    assert hellos(discord) == []
    discord.deny(general)
    await discord.until(discord.bot_is_idle)
    assert len(hellos(discord)) == 1


async def test_one_whose_answer_was_lost_is_not_said_again(discord, hosted, clock):
    new_server(discord)
    discord.fail(CUT, route=SEND, applied=True)
    await invite(discord)
    discord.nonces.clear()
    clock.advance(minutes=30)
    await hosted.chores.every_minute()
    assert len(hellos(discord)) == 1


async def test_an_invitation_while_the_bot_was_down_is_answered(discord, hosted):
    await hosted.stop()
    new_server(discord)
    discord.add_bot("new")
    await hosted.start()
    assert await discord.until(lambda: hellos(discord))


@pytest.mark.parametrize("is_upgrade", [False, True])
async def test_an_invitation_before_the_first_run_is_answered_unless_that_is_an_upgrade(
    standin, migrated_sqlite_url, clock, is_upgrade
):
    new_server(standin)
    standin.add_bot("new")
    clock.advance(minutes=5)
    if is_upgrade:  # an older bot ran, and stored nothing about the server
        async with Database.open(migrated_sqlite_url) as database, database.write() as connection:
            await meta.put(connection, "daily_secret", "00")
    async with HostedBot(standin, migrated_sqlite_url, clock) as hosted:
        await hosted.chores.every_hour()
        assert len(hellos(standin)) == (not is_upgrade) and hellos(standin, guild="home") == []


async def test_a_database_that_has_lost_the_server_does_not_repeat_it(discord, hosted, hello):
    async with hosted.app.database.write() as connection:
        await connection.execute(delete(schema.servers))
    discord.nonces.clear()
    await hosted.chores.every_hour()
    assert hellos(discord) == [hello]
