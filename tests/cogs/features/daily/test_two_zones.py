"""Two servers far apart, and a member of both, over a week's end and a change of the clocks in one of them."""

import re
from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from tests.support.contests import clearing_in, moment, names_in, posts_in, set_up_posts, table_in, type_daily

ZONES = {"east": "Europe/Berlin", "west": "America/Los_Angeles"}
FRIDAY = date(2027, 3, 12)
# Each day's finishing order. "both" plays in the east, and brings that result to the west hours later.
ORDERS = {
    "east": [["ann", "both"], ["both", "ben", "ann"], ["ann", "both"]],
    "west": [["cat", "both"], ["both"], ["cat", "both", "dan"]],
}
MOVES = [{"ann": 2, "cat": 3, "both": 4}, {"both": 2, "ben": 3, "ann": 4}, {"cat": 2, "ann": 3, "both": 4, "dan": 5}]
STARS = {
    "east": [
        (1, "ann", "Stars 8, Behind best +3"),
        (2, "both", "Stars 7, Behind best +4"),
        (3, "ben", "Stars 3, Behind best +1"),
    ],
    "west": [
        (1, "both", "Stars 7, Behind best +4"),
        (2, "cat", "Stars 6, Behind best +1"),
        (3, "dan", "Stars 2, Behind best +3"),
    ],
}
STREAKS = {"east": {"ann": 3, "ben": 1, "both": 3}, "west": {"cat": 2, "dan": 1, "both": 3}}


def at(day, hour, guild):
    on = FRIDAY + timedelta(day)
    return datetime(on.year, on.month, on.day, hour, tzinfo=ZoneInfo(ZONES[guild])).timestamp()


async def play_day(discord, day, guild):
    for who in reversed(ORDERS[guild][day]):
        if (who, guild) == ("both", "west"):
            await discord.slash("daily", who, guild=guild)
        else:
            await type_daily(discord, who, clearing_in(MOVES[day][who]), guild=guild)


async def check_server(discord, guild):
    posts = posts_in(discord, guild=guild)
    assert [int(re.search(r"Daily #(\d+)\*\* is open", post.text)[1]) for post in posts] == [436, 437, 438, 439]
    assert all(discord.pings(post) == {"@players"} and post.attachments for post in posts[1:])
    assert [names_in(post) for post in posts[1:]] == ORDERS[guild]
    crowned = [re.findall(r"champion: \*\*(\w+)\*\*", post.text) for post in posts]
    assert crowned == [[], [], [], [STARS[guild][0][1]]]

    leaderboard = partial(discord.slash, "leaderboard", "admin", guild=guild)
    assert names_in(await leaderboard(period="yesterday")) == ORDERS[guild][-1]
    assert table_in(await leaderboard()) == table_in(await leaderboard(period="week")) == []
    for period in ("last week", "month", "all time"):
        assert table_in(await leaderboard(period=period)) == STARS[guild]
    streaks = table_in(await leaderboard(board="streaks"))
    assert {who: int(re.match(r"Streak (\d+)", rest)[1]) for _, who, rest in streaks} == STREAKS[guild]


async def test_each_has_its_own_midnight_posts_and_tables(hosted, monday, clock):
    async def posts_at(now):
        clock.now = now
        await hosted.chores.every_minute()
        return [len(posts_in(monday, guild=guild)) for guild in ZONES]

    clock.now = moment("2027-03-12 08:30")
    for guild, zone in ZONES.items():
        monday.channel("daily", guild)
        await set_up_posts(monday, role="players", guild=guild, timezone=zone)

    for day in range(len(MOVES)):
        for guild in ZONES:
            clock.now = at(day, 12, guild)
            await play_day(monday, day, guild)
        before, after = day + 1, day + 2
        east_wakes = at(day + 1, 0, "east")
        assert await posts_at(east_wakes - 1) == [before, before]
        if day == 0:  # the bot is down over that midnight
            await hosted.stop()
            clock.now = east_wakes = at(day + 1, 7, "east")
            await hosted.start()
        assert await posts_at(east_wakes) == [after, before]
        assert await posts_at(at(day + 1, 0, "west") - 1) == [after, before]
        assert await posts_at(at(day + 1, 0, "west")) == [after, after]

    for guild in ZONES:
        await check_server(monday, guild)
