"""Reminders. test_fortnight.py has their timing, streaks and lapsing."""

import json

import pytest

from tests.support.contests import moment, type_daily
from tests.support.faults import SEND
from tests.support.hosting import labels_of
from tests.support.loopback import CUT, id_of
from tests.support.tapping import keys_of


def dms(discord):
    return [each for each in discord.history(discord.channel("alice", None)) if each.caller is None]


async def ask_for(discord, hour, **where):
    return await discord.select((await discord.slash("settings", **where)).last, hour, target="setting:reminder")


@pytest.fixture
def reach(hosted, clock):
    async def reach(when, zone="UTC"):
        clock.now = moment(when, zone)
        await hosted.chores.every_minute()
        return len(dms(hosted.standin))

    return reach


async def test_it_is_off_until_asked_for_on_the_result_and_its_button_stops_it(monday, reach):
    finish = (await type_daily(monday)).messages[1]
    assert await reach("2027-03-09 18:00") == 0
    menu = (await monday.click(finish, "Remind me")).last
    assert menu.ephemeral and "19:00 (UTC)" in (await monday.select(menu, "19")).text
    assert await reach("2027-03-09 19:00") == await reach("2027-03-09 23:00") == 1
    assert "Daily #433" in dms(monday)[0].text and "streak of 1 day." in dms(monday)[0].text
    assert dms(monday)[0].controls[0]["url"].endswith(f"/{id_of('guild', 'home')}/{monday.channel().id}")
    assert await reach("2027-03-10 19:00") == 2 and "streak of 1 day ends unless" in dms(monday)[1].text
    assert "off" in (await monday.click(dms(monday)[1], "Stop reminders")).text
    assert await reach("2027-03-11 19:00") == 2


async def test_the_hour_follows_the_server_even_when_chosen_in_a_dm(monday, reach):
    await monday.slash("server", "admin", timezone="Berlin")
    await type_daily(monday)
    assert "09:00 (Europe/Berlin)" in (await ask_for(monday, "9", guild=None)).text
    assert "Remind me" not in labels_of((await monday.slash("daily")).last)
    assert await reach("2027-03-09 08:59", "Europe/Berlin") == 0
    assert await reach("2027-03-09 09:00", "Europe/Berlin") == 1
    await ask_for(monday, "10")
    assert await reach("2027-03-09 10:00", "Europe/Berlin") == 1


async def test_a_player_with_no_server_plays_from_the_dm(monday, reach):
    await ask_for(monday, "13", guild=None)
    assert await reach("2027-03-08 13:00") == 1
    assert keys_of((await monday.click(dms(monday)[0], "Play")).last)


async def test_closed_dms_stop_it(monday, reach):
    await ask_for(monday, "13")
    monday.closed_dms.add("alice")
    await reach("2027-03-08 13:00")
    monday.closed_dms.clear()
    assert await reach("2027-03-09 13:00") == 0
    menu = (await monday.slash("settings")).last.controls[-1]
    assert [option["value"] for option in menu["options"] if option.get("default")] == ["off"]


async def test_one_whose_answer_was_lost_is_not_sent_again(monday, reach):
    await ask_for(monday, "13")
    monday.fail(CUT, route=SEND, applied=True)
    await reach("2027-03-08 13:00")
    monday.nonces.clear()
    assert await reach("2027-03-08 13:30") == 1


async def test_it_is_exported_and_erased_with_the_players_data(hosted, monday, reach):
    await ask_for(monday, "13")
    exported = await monday.click((await monday.slash("mydata")).last, "export")
    assert json.loads(exported.last.attachments[0].data)["reminders"][0]["hour"] == 13
    await hosted.app.privacy.erase(id_of("user", "alice"))
    assert await reach("2027-03-08 13:00") == 0
