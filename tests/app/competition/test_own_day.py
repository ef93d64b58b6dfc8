"""Whose midnight a player follows outside a server."""

import time
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.app.announcements.outcomes import Done
from bot.cli.web import PLAYER
from bot.game.errors import Refusal
from tests.support.contests import CLEAR, MATCH, MONDAY, clear_daily, moment, plant, play, streak_on
from tests.support.hosting import actor
from tests.support.pages import start_on

CALIFORNIA = "America/Los_Angeles"
DAY = MONDAY.toordinal()
HOME, AWAY, DM = actor(), actor(guild="away"), actor(guild=None)
NO_BOT = replace(DM, channel_id=77, in_dm=False)


@pytest.fixture(autouse=True)
async def planted(app):
    await plant(app, MONDAY - timedelta(2), 12)
    await app.servers.change(HOME.guild_id, zone_name=CALIFORNIA)
    await app.servers.change(AWAY.guild_id, zone_name="Asia/Tokyo")


@pytest.fixture
def computer_in_california():
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


async def zone_name(app, who=DM):
    return str(await app.servers.zone_of(who))


@pytest.mark.parametrize("who", [PLAYER, DM, NO_BOT], ids=["web", "dm", "no bot"])
async def test_five_days_in_california_make_a_streak_of_five(app, clock, computer_in_california, who):
    await start_on(app, HOME, "1928")
    await play(app, HOME, "a1 b1")
    for ahead, hour in enumerate((15, 18, 15, 18, 15)):
        clock.now = moment(f"{MONDAY + timedelta(ahead)} {hour}:00", CALIFORNIA)
        assert (await clear_daily(app, who)).day == DAY + ahead
    assert await streak_on(app, who, await app.servers.today_of(who)) == 5


@pytest.mark.parametrize("date", ["2027-03-13", "2027-03-14"])  # the clocks go forward between their ends
async def test_the_computers_day_turns_at_its_midnight(app, clock, computer_in_california, date):
    clock.now = moment(f"{date} 23:59:59", CALIFORNIA)
    record = await clear_daily(app, PLAYER)
    assert (await app.finishes.of(PLAYER, record)).next_at == clock.now + 1
    assert (await app.dailies.open(PLAYER, MATCH)).record.id == record.id
    clock.now += 1
    assert (await app.dailies.open(PLAYER, MATCH)).sheet.day == record.day + 1


async def test_a_dm_follows_the_server_of_the_latest_daily_or_move(app, clock):
    assert await zone_name(app) == "UTC"
    await clear_daily(app, HOME)
    await app.dailies.open(AWAY, MATCH)  # counts it there, and plays nothing
    assert await zone_name(app) == CALIFORNIA and await zone_name(app, AWAY) == "Asia/Tokyo"
    clock.advance(minutes=1)
    await start_on(app, AWAY, "1928")
    await play(app, AWAY, "a1 b1")
    assert await zone_name(app) == "Asia/Tokyo" and await zone_name(app, actor("bob", guild=None)) == "UTC"
    clock.advance(days=1)
    await clear_daily(app, DM)
    assert await zone_name(app) == "Asia/Tokyo"


async def test_no_change_of_zone_gives_a_second_attempt(app, clock):
    clock.now = moment("2027-03-08 18:00", CALIFORNIA)
    attempts = {(await clear_daily(app, HOME)).id, (await clear_daily(app, AWAY)).id}
    for zone in ("UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", CALIFORNIA):
        for server in (HOME, AWAY):
            await app.servers.change(server.guild_id, zone_name=zone)
        record = (await app.dailies.open(DM, MATCH)).record
        assert record.ended and record.id in attempts


async def test_a_reminder_from_a_dm_follows_the_dms_day(app, clock):
    await app.reminders.choose(DM, 19)
    await clear_daily(app, HOME)
    assert (await app.reminders.choice_of(DM)).zone_name == CALIFORNIA
    clock.now = moment("2027-03-09 18:00", CALIFORNIA)
    assert await app.reminders.due(DM.user_id) == Done(next_at=clock.now + 3600)
    clock.advance(hours=1)
    due = await app.reminders.due(DM.user_id)
    assert (due.day, due.home.guild_id) == ((await app.dailies.open(DM, MATCH)).sheet.day, HOME.guild_id)


async def test_alone_nothing_waits_for_a_day_that_is_past_or_finished(app, computer_in_california):
    assert not (await app.dailies.open(PLAYER, MATCH, "yesterday")).record.ranked
    await app.dailies.open(PLAYER, MATCH)
    for day in (DAY, DAY + 1):
        with pytest.raises(Refusal, match="Finish"):
            await app.dailies.practise(PLAYER, MATCH, day)
    await play(app, PLAYER, CLEAR)
    assert (await app.dailies.newest_revealed(PLAYER, MATCH, DAY + 1)).day == DAY
    assert not (await app.dailies.practise(PLAYER, MATCH, DAY)).record.ranked
