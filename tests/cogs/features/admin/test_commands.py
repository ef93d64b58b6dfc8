import pytest

from bot.app.load import gate
from bot.app.servers import GRACE_DAYS
from tests.support.contests import names_in, posts_in, set_up_posts, type_daily
from tests.support.hosting import score_of
from tests.support.loopback.protocol import Component


async def panel_of(discord, **options):
    return (await discord.slash("server", "admin", **options)).last


async def test_every_control_checks_the_permission_again(monday):
    await type_daily(monday)
    monday.grant("boss", "manage_guild")
    settings, player, question = [(await monday.slash("server", "boss")).last for _ in range(3)]
    for message in (player, question):
        await monday.select(message, "alice", target="server:player")
    await monday.select(question, "Daily #432")
    monday.grant("boss")
    choices = {Component.CHANNEL_SELECT: "general", Component.ROLE_SELECT: "fans", Component.USER_SELECT: "alice"}
    for message in (settings, player, question):
        for control in monday.messages[message.id].controls:
            if control["type"] == Component.BUTTON:
                answer = await monday.click(message, control["custom_id"])
            else:
                choice = choices.get(control["type"]) or control["options"][0]["value"]
                answer = await monday.select(message, choice, target=control["custom_id"])
            assert "Manage Server" in answer.text
    assert names_in(await monday.slash("leaderboard")) == ["alice"]
    with pytest.raises(ValueError, match="hidden"):
        await monday.slash("server", "boss")


async def test_the_time_zone_is_completed_and_checked(monday):
    choices = (await monday.slash("server", "admin", timezone="new y", focus="timezone")).choices
    assert choices[0]["value"] == "America/New_York"
    assert choices[0]["name"] == "America/New York · 07:00 · UTC−5"
    assert "`Asia/Kolkata`, where it is 17:30" in (await panel_of(monday, timezone="Delhi")).text
    assert "`America/New_York`, where it is 07:00" in (await panel_of(monday, timezone=choices[0]["value"])).text
    assert "don't know that time zone" in (await panel_of(monday, timezone="Narnia")).text
    assert (
        "America/New_York" in (await panel_of(monday)).text and "`UTC`" in (await panel_of(monday, guild="away")).text
    )


async def test_completing_a_time_zone_counts_towards_the_limit_on_actions(monday, monkeypatch):
    monkeypatch.setattr(gate, "ACTIONS_PER_MINUTE", 2)
    for typed in ("o", "os"):
        assert (await monday.slash("server", "admin", timezone=typed, focus="timezone")).choices
    assert "in a minute" in (await panel_of(monday)).text


async def test_it_names_what_the_bot_lacks(monday):
    monday.deny(monday.channel("daily"), "attach_files", "read_message_history")
    panel = (await set_up_posts(monday)).messages[0]
    assert "I lack: Attach Files, Read Message History." in panel.text
    assert "can't ping that role" in (await monday.select(panel, "quiet", target="server:role")).text
    assert "never ping `@everyone`" in (await monday.select(panel, "@everyone", target="server:role")).text
    monday.delete_channel(monday.channel("daily"))
    assert "has been deleted" in (await panel_of(monday)).text


async def test_clearing_the_channel_stops_the_post(hosted, monday, clock):
    await monday.select((await set_up_posts(monday)).messages[0], target="server:channel")
    clock.advance(days=1)
    await hosted.chores.every_minute()
    assert len(posts_in(monday)) == 1


async def test_typed_moves_are_read_only_where_chosen(monday):
    async def reads(channel):
        return bool((await monday.say("board", channel=channel)).messages)

    places = ("general", "games", "games/thread")
    for channel in places:
        await monday.slash("newgame", channel=channel, board="1928")
    panel = await panel_of(monday)
    await monday.select(panel, "games", target="server:typed")
    assert [await reads(channel) for channel in places] == [False, True, True]
    assert score_of(await monday.slash("move", cells="a1 b1"))
    await monday.click(panel, "Read typed moves everywhere")
    assert await reads("general")
    await monday.click(panel, "Read typed moves nowhere")
    assert not await reads("games")


async def test_removing_excluding_and_exporting(monday):
    for user in ("alice", "bob"):
        await type_daily(monday, user)
    panel = await panel_of(monday)
    export = (await monday.click(panel, "Export results (CSV)")).last
    assert export.ephemeral and export.attachments[0].data.count(b"match daily") == 2
    await monday.select(panel, "alice", target="server:player")
    await monday.select(panel, "Daily #432")
    assert "Removed" in (await monday.click(panel, "Remove it")).text
    await monday.click(panel, "Back")
    await monday.select(panel, "bob", target="server:player")
    await monday.click(panel, "Exclude from all tables")
    assert names_in(await monday.slash("leaderboard")) == []
    await monday.click(panel, "Count them again")
    assert names_in(await monday.slash("leaderboard")) == ["bob"]


@pytest.mark.parametrize(("event", "kept"), [("remove_bot", False), ("outage", True)])
async def test_a_server_that_removed_the_bot_is_forgotten_but_an_outage_is_no_removal(
    hosted, monday, clock, event, kept
):
    await type_daily(monday)
    await hosted.client.wait_until_ready()
    await hosted.chores.every_hour()
    getattr(monday, event)()
    await monday.until(monday.bot_is_idle)
    clock.advance(days=GRACE_DAYS)
    for _ in range(2):  # the second check confirms the first
        await hosted.chores.every_hour()
    monday.add_bot()
    assert names_in(await monday.slash("leaderboard", period="all time")) == ["alice"] * kept


async def test_an_admin_sees_when_a_results_actions_came_and_none_of_its_cells(monday, clock):
    await monday.slash("daily")
    for line in ("a1 b1", "undo; a1 b1; c1 d1"):
        clock.advance(minutes=2)
        await monday.slash("move", cells=line)
    panel = await panel_of(monday)
    await monday.select(panel, "alice", target="server:player")
    asked = (await monday.select(panel, "Daily #432")).text
    assert "finished in 4:00" in asked and "4 actions · 2 presses or lines · at most 3 in one line" in asked
    assert "2:00, **4:00 ×3**" in asked and "a1" not in asked.lower()
