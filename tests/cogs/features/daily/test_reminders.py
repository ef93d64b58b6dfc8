"""Reminders. test_fortnight.py has their timing, streaks and lapsing."""

import json

import pytest

from bot.cogs.features.daily.reminders import OPENING_SECONDS
from tests.support.contests import moment, type_daily
from tests.support.faults import SEND
from tests.support.hosting import labels_of
from tests.support.loopback import CUT, id_of
from tests.support.tapping import keys_of

OPEN_DM = "POST /users/@me/channels"


def openings(discord):
    return [line for line, _ in discord.requests].count(OPEN_DM)


def dms(discord, user="alice"):
    return [each for each in discord.history(discord.channel(user, None)) if each.caller is None]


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
    finish = (await type_daily(monday)).messages[0]
    assert await reach("2027-03-09 18:00") == 0
    menu = (await monday.click(finish, "Remind me")).last
    assert menu.ephemeral and "19:00 (UTC)" in (await monday.select(menu, "hour:19")).text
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


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_or_no_shared_server_stop_it(monday, reach, code):
    await ask_for(monday, "13")
    monday.fail(403, code, route=SEND)
    await reach("2027-03-08 13:00")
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


async def test_opening_dms_too_fast_only_delays_it(monday, reach):
    await ask_for(monday, "13")
    monday.dms_left_to_open = 0
    assert await reach("2027-03-08 13:00") == 0 and openings(monday) == 1
    monday.dms_left_to_open = 1
    assert await reach("2027-03-08 13:02") == 1


@pytest.mark.parametrize(
    ("status", "code", "today"), [(403, 0, 1), (403, 50001, 1), (404, 10003, 1), (404, 10013, 0), (400, 50035, 0)]
)
async def test_no_other_refusal_stops_it(monday, reach, status, code, today):
    await ask_for(monday, "13")
    monday.fail(status, code, route=SEND)
    assert await reach("2027-03-08 13:00") == 0
    assert await reach("2027-03-08 13:02") == today
    assert await reach("2027-03-09 13:00") == today + 1


async def test_a_dm_is_opened_once_for_good(hosted, monday, reach):
    await ask_for(monday, "13")
    await reach("2027-03-08 13:00")
    await hosted.restart()
    await ask_for(monday, "14")
    assert await reach("2027-03-09 14:00") == 2 and openings(monday) == 1


async def test_new_dms_are_opened_one_at_a_time(monday, reach):
    users = ("alice", "bob", "carol")
    for user in users:
        await ask_for(monday, "13", user=user)
    for opened, time in ((1, "13:00"), (1, f"13:00:{OPENING_SECONDS - 1:02}"), (2, "13:06"), (3, "13:12")):
        await reach(f"2027-03-08 {time}")
        assert openings(monday) == opened
    assert [len(dms(monday, user)) for user in users] == [1, 1, 1]


async def test_after_a_clock_that_was_a_month_ahead_tomorrows_comes_and_todays_not_twice(monday, reach):
    await ask_for(monday, "13")
    assert await reach("2027-03-08 13:00") == 1
    assert await reach("2027-04-08 13:30") == 2
    monday.nonces.clear()
    assert await reach("2027-03-08 13:31") == 2
    assert await reach("2027-03-09 13:00") == 3
