"""The stand-in is only worth trusting if a real discord.py client can use it, and if it catches what it should."""

import asyncio
import io
import sys
from pathlib import Path

import discord
import pytest
from discord import ui

from tests.support.loopback import BOT, GROUP_CHAT, TOKEN, StandIn, id_of
from tests.support.loopback.tiny_bot import TinyBot

TINY_BOT = [sys.executable, str(Path(__file__).with_name("tiny_bot.py"))]


@pytest.fixture
async def world():
    async with StandIn(settle=0) as standin:
        standin.silence = standin.ack_seconds = 20
        yield standin


@pytest.fixture
async def bot(world, monkeypatch):
    # The bot changes these two for the whole process; this puts them back.
    monkeypatch.setattr(discord.http.Route, "BASE", "")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)
    async with TinyBot(world.env) as client:
        running = asyncio.create_task(client.start(TOKEN))
        await world.wait_ready()
        await client.wait_until_ready()
        yield client
    await running


def view_of(*items):
    view = ui.View()
    for item in items:
        view.add_item(item)
    return view


def gallery_of(url):
    return ui.LayoutView().add_item(ui.MediaGallery(discord.MediaGalleryItem(url)))


async def interaction_from(world, bot, **how):
    """Run /run, and hand its acknowledged interaction to the test."""
    seen = asyncio.get_running_loop().create_future()

    async def script(interaction):
        await interaction.response.send_message("ok")
        seen.set_result(interaction)

    bot.script = script
    await world.slash("run", **how)
    return await seen


async def refusal_code(request):
    with pytest.raises(discord.HTTPException) as refused:
        await request
    return refused.value.code


def place(bot, channel):
    return bot.get_partial_messageable(channel.id)


async def test_a_file_arrives_whole_with_its_alt_text(world, bot):
    (file,) = (await world.slash("run")).last.attachments
    assert (file.filename, file.data, file.alt) == ("board.png", b"\r\n--picture\r\n\r\n", "A board")
    assert not world.violations


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: {"content": "x" * 2001}, "content has length 2001"),
        (lambda: {"content": " "}, "empty message"),
        (lambda: {"content": "x", "nonce": "n" * 26}, "nonce"),
        (lambda: {"embed": discord.Embed(title="x")}, "no embeds"),
        (lambda: {"view": gallery_of("attachment://gone.png")}, "is not attached"),
        (lambda: {"file": discord.File(io.BytesIO(b"x"), "a.png", description="x" * 1025)}, "alt has length 1025"),
        (lambda: {"file": discord.File(io.BytesIO(bytes((10 << 20) + 1)), "a.png")}, "too large"),
        (lambda: {"view": view_of(ui.Button(label="x" * 81))}, "label has length 81"),
        (lambda: {"view": view_of(*(ui.Button(label="x", custom_id="same") for _ in "12"))}, "duplicate custom_id"),
    ],
)
async def test_a_broken_limit_is_refused_and_recorded(world, bot, make, complaint):
    await refusal_code(place(bot, world.channel()).send(**make()))
    (violation,) = world.violations
    assert complaint in violation
    assert not world.history(world.channel())


async def test_silence_is_a_violation(world, bot):
    bot.script = lambda _: asyncio.sleep(0)
    world.ack_seconds = 0.05
    assert (await world.slash("run")).ack is None
    assert world.violations == ["run: not acknowledged within 0.05 s"]


async def test_an_old_token_is_a_violation_unless_the_test_ended_it(world, bot):
    interaction = await interaction_from(world, bot)
    later = world.clock() + 16 * 60
    world.clock = lambda: later
    assert await refusal_code(interaction.followup.send("late")) == 50027
    world.expire_tokens()
    assert await refusal_code(interaction.followup.send("late")) == 50027
    assert len(world.violations) == 1


async def test_buttons_menus_and_dialogs_reach_their_callbacks(world, bot):
    class Dialog(ui.Modal, title="Move"):
        cells = ui.TextInput(label="Cells")

        async def on_submit(self, interaction):
            await interaction.response.edit_message(content=self.cells.value)

    button, roles, channels = ui.Button(label="Move"), ui.RoleSelect(), ui.ChannelSelect(placeholder="Where")
    button.callback = lambda interaction: interaction.response.send_modal(Dialog())
    roles.callback = lambda i: i.response.edit_message(content=f"{roles.values[0]} {roles.values[0].mentionable}")
    channels.callback = lambda i: i.response.edit_message(content=str(channels.values[0].resolve()))
    bot.script = lambda i: i.response.send_message("Panel", view=view_of(button, roles, channels), ephemeral=True)
    panel = (await world.slash("run")).last
    world.role("Players", mentionable=True)

    assert (await world.select(panel, "Players")).last.content == "Players True"
    assert (await world.select(panel, "daily", target="Where")).last.content == "daily"
    opened = await world.click(panel, "Move")
    assert await world.until(lambda: bot._connection._view_store._modals)
    assert (await world.submit(opened, {"Cells": "a1 b1"})).last.content == "a1 b1"
    with pytest.raises(ValueError, match="bob cannot see it"):
        await world.click(panel, "Move", user="bob")
    assert not world.violations


async def test_names_permissions_and_leaving(world, bot):
    world.rename("ann", "アン")
    world.grant("ann", "manage_messages")
    interaction = await interaction_from(world, bot, user="ann", role="Players")
    assert (interaction.user.display_name, interaction.namespace.role.name) == ("アン", "Players")
    assert interaction.permissions.manage_messages and not interaction.permissions.manage_guild

    world.nickname("ann", "**Аня**")
    member = await interaction.guild.fetch_member(id_of("user", "ann"))
    assert member.display_name == "**Аня**" and interaction.channel.permissions_for(member).manage_messages
    world.leave("ann")
    assert await refusal_code(interaction.guild.fetch_member(member.id)) == 10007


async def test_pings_follow_allowed_mentions(world, bot):
    await interaction_from(world, bot, user="ann")
    loud, quiet = world.role("Loud", mentionable=True), world.role("Quiet")

    async def pinged(allowed):
        text = f"<@{id_of('user', 'ann')}> <@&{loud.id}> <@&{quiet.id}> @everyone"
        sent = await place(bot, world.channel()).send(text, allowed_mentions=allowed)
        return world.pings(world.messages[sent.id])

    only_quiet = discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(quiet.id)])
    assert await pinged(None) == {"ann", "@Loud", "@everyone"}
    assert await pinged(discord.AllowedMentions.none()) == set()
    assert await pinged(only_quiet) == set()
    world.grant(BOT, "mention_everyone")
    assert await pinged(only_quiet) == {"@Quiet"}


async def test_a_group_chat_has_only_interactions(world, bot):
    interaction = await interaction_from(world, bot, channel="friends", guild=GROUP_CHAT)
    assert interaction.context.private_channel and not interaction.is_guild_integration()
    assert await refusal_code(interaction.channel.send("hello")) == 50001


async def test_threads_and_channels_refuse_as_discord_does(world, bot):
    thread = world.channel("general/game")
    sent = await place(bot, thread).send("board")
    world.archive(thread)
    assert await refusal_code(sent.edit(content="new")) == 50083
    await place(bot, thread).send("again")
    assert not thread.archived
    world.archive(thread, locked=True)
    assert await refusal_code(place(bot, thread).send("again")) == 160005
    world.deny(world.channel(), "send_messages")
    assert await refusal_code(place(bot, world.channel()).send("board")) == 50013
    world.delete_channel(world.channel())
    assert await refusal_code(place(bot, thread).send("again")) == 10003
    assert not world.violations


async def test_removal_is_told_apart_from_an_outage(world, bot):
    for change, event in [
        (world.outage, "guild_unavailable"),
        (world.add_bot, "guild_available"),
        (world.remove_bot, "guild_remove"),
        (world.add_bot, "guild_join"),
    ]:
        heard = bot.wait_for(event, timeout=20)
        change("home")
        assert (await heard).name == "home"


async def test_events_can_be_repeated_and_messages_edited(world, bot):
    typed = await world.say("a1 b1")
    assert (await world.redeliver()).text == "heard a1 b1\nheard a1 b1"
    await world.slash("run")
    await world.redeliver()
    assert world.requests[-1][1] == 400 and not world.violations

    world.silence = 0.05
    edited = bot.wait_for("raw_message_edit", timeout=20)
    await world.edit(typed.source, "c1 d1")
    assert (await edited).message.content == "c1 d1"


async def test_events_missed_in_a_dropped_connection_are_replayed(world, bot):
    world.drop_gateway()
    assert (await world.say("a1 b1")).text == "heard a1 b1"
    assert world.gateway.identifies == 1


async def test_a_retry_after_a_lost_answer_posts_once(world, bot):
    world.fail(502, route="POST /channels/*", applied=True)
    await place(bot, world.channel()).send("once")
    assert [status for _, status in world.requests[-2:]] == [502, 200]
    assert [message.content for message in world.history(world.channel())] == ["once"]


async def test_forgetting_keeps_the_newest_messages(world, bot):
    world.keep_files = False
    boards = [(await world.slash("run")).last for _ in range(3)]
    world.forget(older_than=0, keep=1)
    assert list(world.messages.values()) == boards[-1:]
    assert (boards[-1].attachments[0].data, world.requests, world.tokens) == (b"", [], {})


async def test_the_intent_switch_shows_in_the_flags_and_closes_the_gateway(world, bot):
    assert (await bot.application_info()).flags.gateway_message_content_limited
    world.message_content = False
    assert not (await bot.application_info()).flags.gateway_message_content_limited
    with pytest.raises(discord.PrivilegedIntentsRequired):
        async with TinyBot(world.env) as second:
            await second.start(TOKEN)


@pytest.mark.parametrize("expected", [True, False])
async def test_a_wrong_token_gets_401(world, expected):
    world.expect_wrong_token = expected
    with pytest.raises(RuntimeError, match="LoginFailure"):
        await world.start(TINY_BOT, {"DISCORD_TOKEN": "wrong"})
    assert world.requests == [("GET /users/@me", 401)]
    assert bool(world.violations) is not expected


async def test_each_shard_is_a_process_that_can_be_killed_alone(world):
    odd = next(name for name in "abcdefgh" if (id_of("guild", name) >> 22) % 2)
    zero, one = [await world.spawn(TINY_BOT, {"SHARD_COUNT": "2", "SHARD_IDS": shard}) for shard in "01"]
    await world.wait_ready()
    assert (await world.slash("run", guild=odd)).last.content == "shard 1"

    await one.kill()
    assert (await world.slash("run", guild=odd)).ack is None
    assert (await world.slash("run", guild=None)).last.content == "shard 0"
    await one.restart()
    assert (await world.slash("run", guild=odd)).last.content == "shard 1"
    assert "shard 1" in one.output and "shard 1" not in zero.output
    assert not world.violations


async def test_a_command_that_ends_leaves_the_running_bot_connected(world, bot):
    command = await world.spawn([sys.executable, "-c", "print('done'); raise SystemExit(2)"])
    assert (await command.wait(), command.output) == (2, ["done"])
    assert (await world.say("a1 b1")).text == "heard a1 b1"
