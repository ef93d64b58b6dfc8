"""Two servers through two weeks, checked against a reckoning that shares no code with the bot."""

import random
import re
from collections import Counter
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.contests import MONDAY, clearing_in, moment, names_in, posts_in, set_up_posts, table_in, type_daily

ZONES = {"east": "Europe/Berlin", "west": "America/Los_Angeles"}
MEMBERS = {"east": ("ann", "ben", "both"), "west": ("cat", "dan", "both")}
DATES = [MONDAY + timedelta(count) for count in range(14)]
ABSENT = {("ann", 2), ("ben", 3), ("ben", 5), ("cat", 6), ("cat", 7), ("dan", 13)}
STREAKS = {"ann": 13, "ben": 8, "cat": 12, "dan": 13, "both": 14}  # only ben missed two days in one week
DOWN = moment("2027-03-10 23:50", ZONES["east"]), moment("2027-03-11 07:00", ZONES["east"])


def at(date, hour, guild):
    return datetime(date.year, date.month, date.day, hour, tzinfo=ZoneInfo(ZONES[guild])).timestamp()


def schedule():
    """How many moves each player takes on each date: all different, so that moves alone decide."""
    chance, players = random.Random(7), sorted(STREAKS)
    return [
        {
            who: moves
            for who, moves in zip(players, chance.sample(range(2, 9), 5), strict=True)
            if (who, day) not in ABSENT
        }
        for day in range(len(DATES))
    ]


def finishing_order(day, guild):
    return sorted((who for who in MEMBERS[guild] if who in day), key=day.get)


def reckon(played, guild, best=None):
    rows = []
    for who in MEMBERS[guild]:
        earned = [(10, 8, 6)[finishing_order(day, guild).index(who)] for day in played if who in day]
        rows.append((sum(sorted(earned, reverse=True)[:best]), earned.count(10), len(earned), who))
    return {
        (1 + sum(other[:3] > row[:3] for other in rows), row[3], "Points {}, Wins {}, Clears {}".format(*row))
        for row in rows
    }


async def test_posts_streaks_and_tables(hosted, monday, clock):
    discord, played, expected_posts = monday, schedule(), Counter()
    clock.now = moment("2027-03-08 08:30")
    for guild, zone in ZONES.items():
        discord.channel("daily", guild)
        await set_up_posts(discord, role="players", guild=guild, timezone=zone)
        expected_posts[guild] += 1

    events = [(at(date, 12, guild), "play", guild, day) for day, date in enumerate(DATES) for guild in ZONES]
    midnights = [(at(date + timedelta(1), 0, guild), guild) for date in DATES for guild in ZONES]
    events += [(midnight - 1, "tick", guild, 0) for midnight, guild in midnights]
    events += [
        (DOWN[1] if DOWN[0] < midnight < DOWN[1] else midnight, "tick", guild, 1) for midnight, guild in midnights
    ]
    events += [(DOWN[0], "stop", "", 0), (DOWN[1], "start", "", 0)]
    for clock.now, event, guild, number in sorted(events):
        if event == "play":
            for who in finishing_order(played[number], guild)[::-1]:
                if who == "both" and guild == "west":  # finished it in the east, hours ago
                    await discord.slash("daily", who, guild=guild)
                else:
                    await type_daily(discord, who, clearing_in(played[number][who]), guild=guild)
        elif event != "tick":
            await getattr(hosted, event)()
        elif not DOWN[0] < clock.now < DOWN[1]:
            await hosted.chores.every_minute()
            expected_posts[guild] += number
            assert {guild: len(posts_in(discord, guild=guild)) for guild in ZONES} == expected_posts

    for guild in ZONES:
        posts = posts_in(discord, guild=guild)
        assert [int(re.search(r"Daily #(\d+)\*\* is open", post.text)[1]) for post in posts] == list(range(432, 447))
        assert all(discord.pings(post) == {"@players"} and post.attachments for post in posts[1:])
        for post, day in zip(posts[1:], played, strict=True):
            assert re.findall(r"(?m)^\d\. (\w+):", post.attachments[0].alt) == finishing_order(day, guild)
        for index, post in enumerate(posts):
            week = reckon(played[index - 7 : index], guild, best=5) if index in (7, 14) else ()
            crowned = re.findall(r"\*\*(\w+)\*\*", post.text.partition("champion: ")[2].partition("\n")[0])
            assert set(crowned) == {who for place, who, _ in week if place == 1}

        async def board(guild=guild, **options):
            return await discord.slash("leaderboard", "admin", guild=guild, **options)

        assert names_in(await board(period="yesterday")) == finishing_order(played[-1], guild)
        assert table_in(await board()) == table_in(await board(period="week")) == []
        assert set(table_in(await board(period="last week"))) == reckon(played[7:], guild, best=5)
        for period in ("month", "all time"):
            assert set(table_in(await board(period=period))) == reckon(played, guild)
        streaks = {who: int(rest.split()[1][:-1]) for _, who, rest in table_in(await board(board="streaks"))}
        assert streaks == {who: STREAKS[who] for who in MEMBERS[guild]}
