"""Eight players through two weeks, checked against a reckoning that shares no code with the bot."""

import math
import random
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.records import Style
from tests.support.contests import MONDAY, cards_in, clearing_in, posts_in, seen_by_all, table_in
from tests.support.hosting import actor
from tests.support.loopback import BOT

ZONE, POST_HOUR = "America/New_York", 7  # its clocks go forward on day 6
DAYS, MISSED_DAY, RESTART_DAY, DOWN_DAY = 14, 9, 3, 7  # on the last of these the bot sleeps until 09:00
# The most moves above the best that each player takes.
SLIPS = {
    "ann": 3,
    "ben": 4,
    "cat": 5,
    "dan": 7,
    "eve": 9,
    "fay": 11,
    "gus": 13,
    "hal": 15,
}
REMINDED_AT = {"cat": 18, "gus": 20, "hal": 2}  # hal's is the hour that the clock change skips
GUS_LEAVES_ON = 4
BEST_MOVES = 2


class Play(NamedTuple):
    who: str
    moves: int | None  # None for giving up


def at(day, hour, minute=0):
    date = MONDAY + timedelta(day)
    return datetime(date.year, date.month, date.day, hour, minute, tzinfo=ZoneInfo(ZONE)).timestamp()


def schedule():
    """Each day's plays, in the order in which they finish. At most one player a day gives up."""
    chance, plan = random.Random(11), []
    for day in range(DAYS):
        present = [who for who in SLIPS if day != MISSED_DAY and (day < 2 or chance.random() < 0.8)]
        present = [who for who in present if who != "gus" or day < GUS_LEAVES_ON]
        chance.shuffle(present)
        plays = [Play(who, BEST_MOVES + chance.randint(0, SLIPS[who])) for who in present]
        if plays and chance.random() < 0.3:
            plays[-1] = Play(plays[-1].who, None)
        plan.append(plays)
    return plan


PLAYS = schedule()


def order_on(day):
    """Equals are listed in the order of their ids."""
    return sorted(PLAYS[day], key=lambda play: (play.moves or math.inf, actor(play.who).user_id))


def place_of(play, day):
    return 1 + sum((other.moves or math.inf) < (play.moves or math.inf) for other in PLAYS[day])


def stars_for(moves):
    return 3 if moves <= 3 else 2 if moves <= 5 else 1


def clears_on(day):
    return [play.who for play in order_on(day) if play.moves]


def standings_over(days, best=None):
    """Each player's place, with the stars and the moves above the best of their `best` days."""
    rows = {}
    for who in SLIPS:
        if kept := sorted(play.moves for day in days for play in PLAYS[day] if play.who == who and play.moves)[:best]:
            rows[who] = -sum(map(stars_for, kept)), sum(moves - BEST_MOVES for moves in kept)
    return [(1 + sum(other < row for other in rows.values()), who, -row[0], row[1]) for who, row in rows.items()]


def week_until(day):
    """Each player's place and stars in the week that holds this day, up to the end of it."""
    return {row[:3] for row in standings_over(range(day - day % 7, day + 1), best=5)}


def champions_of(week):
    return {who for place, who, _ in week_until(7 * week + 6) if place == 1}


def above_best(who, days):
    return [play.moves - BEST_MOVES if play.moves else 30 for day in days for play in PLAYS[day] if play.who == who]


def form_before(who, day):
    last_ten = above_best(who, range(day))[-10:]
    better_half = sorted(last_ten)[: math.ceil(len(last_ten) / 2)]
    return Fraction(sum(better_half), len(better_half)) if len(last_ten) >= 3 else None


def beat_form_on(day):
    forms = {play.who: form_before(play.who, day) for play in PLAYS[day]}
    margins = {who: form - above_best(who, [day])[0] for who, form in forms.items() if form is not None}
    return {who for who, margin in margins.items() if margin == max(margins.values()) > 0}


def group_streak_until(day):
    return group_streak_until(day - 1) + 1 if day >= 0 and clears_on(day) else 0


def streak_before(who, today):
    """The first day that a streak misses in each week is forgiven."""
    length, forgiven_week = 0, None
    for day in range(today):
        if who in clears_on(day):
            length += 1
        elif length and forgiven_week != day // 7:
            forgiven_week = day // 7
        else:
            length, forgiven_week = 0, None
    return length


def reminders_for(who):
    """The day of each reminder, with the streak that it names. They are asked for at 08:00 on day 0."""
    sent, unanswered = [], 0
    for day in range(DAYS):
        has_played = any(play.who == who for play in PLAYS[day])
        comes_first = REMINDED_AT[who] < 12 and day > 0
        if comes_first or (not has_played and REMINDED_AT[who] > 12):
            if unanswered == 7:
                break
            sent.append((day, streak_before(who, day)))
            unanswered += 1
        if has_played:
            unanswered = 0
    return sent


def one_decimal(fraction):
    return str((Decimal(fraction.numerator) / fraction.denominator).quantize(Decimal("0.1"), ROUND_HALF_UP))


def line_with(message, words):
    return next((line for line in message.text.splitlines() if words in line), "")


def named_in(line):
    return set(re.findall(r"\*\*(\w+)\*\*", line))


def check_post(discord, post, day):
    yesterday, field = day - 1, order_on(day - 1)
    assert f"Daily #{432 + day}**" in post.text
    assert discord.pings(post) == ({"@players"} if field else set()) and bool(post.attachments) == bool(field)
    assert [name for _, name, _ in table_in(post)] == [play.who for play in field[:5]]
    assert re.findall(r"Group streak: (\d+)", post.text) == [str(n) for n in [group_streak_until(yesterday)] if n]
    assert named_in(line_with(post, "Most improved")) == beat_form_on(yesterday)
    standings = re.findall(r"(\d+)\\\. \*\*(\w+)\*\* · (\d+) ⭐", post.text)
    first_three = sorted(week_until(yesterday), key=lambda row: (row[0], actor(row[1]).user_id))[:3]
    assert [(int(place), who, int(stars)) for place, who, stars in standings] == first_three
    assert re.findall(r"(\d) days? left", post.text) == ([str(7 - day % 7)] if day % 7 else [])
    crowned = champions_of(day // 7 - 1) if day >= 7 else set()
    assert named_in(line_with(post, "champion")) == (set() if day % 7 else crowned)
    assert {who for who in SLIPS if "champion" in discord.members["home", who].roles} == crowned


def check_card(card, day):
    rows = re.findall(r"(?m)^(\d+)\\\. \*\*(\w+)\*\* · (?:(⭐+) (\d+) moves|4 digits left)", card.text)
    assert f"Daily #{432 + day}**" in card.text and not re.search(r"\b[A-I]\d\b", card.text)
    assert rows == [
        (str(place_of(play, day)), play.who, "⭐" * stars_for(play.moves) if play.moves else "", str(play.moves or ""))
        for play in order_on(day)
    ]


async def set_up(discord):
    discord.channel("daily")
    discord.role("players", mentionable=True)
    discord.grant(BOT, "manage_roles")
    panel = (await discord.slash("server", "admin", timezone=ZONE)).last
    for setting, choice in (
        ("role", "players"),
        ("hour", str(POST_HOUR)),
        ("champion", "champion"),
        ("channel", "daily"),
    ):
        await discord.select(panel, choice, target=f"server:{setting}")
    for who, hour in REMINDED_AT.items():
        await discord.select((await discord.slash("settings", who)).last, str(hour), target="setting:reminder")


async def play_day(hosted, day):
    discord, clock = hosted.standin, hosted.clock
    for count, (who, moves) in enumerate(PLAYS[day]):
        clock.now = at(day, 12, count)
        if day == RESTART_DAY and count == 3:
            await hosted.restart()
        await discord.slash("daily", who)
        if count:
            assert f"Still playing: **{who}**" in cards_in(discord, "daily")[-1].text
        if moves:
            await discord.slash("move", who, cells=clearing_in(moves))
        else:
            await discord.click((await discord.slash("quit", who)).last, "End the game")


async def check_tables(discord):
    async def table(**options):
        return table_in(await discord.slash("leaderboard", "admin", **options))

    def rows(days, best=None):
        return {
            (place, who, f"Stars {stars}, Behind best +{above}")
            for place, who, stars, above in standings_over(days, best)
        }

    assert await table() == await table(period="week") == []
    assert set(await table(period="last week")) == rows(range(DAYS - 7, DAYS), best=5)
    assert set(await table(period="month")) == set(await table(period="all time")) == rows(range(DAYS))
    forms = {who: rest for _, who, rest in await table(board="form")}
    assert forms["ann"] and all(
        rest == f"Behind best +{one_decimal(form_before(who, DAYS))}" for who, rest in forms.items()
    )
    streaks = {who: rest for _, who, rest in await table(board="streaks")}
    for who in SLIPS:
        assert streaks[who].startswith(f"Streak {streak_before(who, DAYS)},")
        stats = (await discord.slash("stats", "admin", member=who)).text
        won = sum(place_of(play, day) == 1 for day in range(DAYS) for play in PLAYS[day] if play.who == who)
        assert re.search(rf"Days won {won}\b", stats)
        assert re.search(rf"Weeks won {sum(who in champions_of(week) for week in range(DAYS // 7))}\b", stats)


def test_the_schedule_reaches_each_rule():
    fields = [order_on(day) for day in range(DAYS) if PLAYS[day]]
    assert any(field[0].moves == field[1].moves for field in fields), "a tie for first place"
    assert any(field[-1].moves is None for field in fields), "a player who gives up"
    assert champions_of(0) != champions_of(1), "a title that changes hands"
    assert any(len(above_best(who, range(DAYS))) > 10 for who in SLIPS), "a result too old for form"
    assert standings_over(range(7, DAYS)) != standings_over(range(7, DAYS), best=5), "a day that a week drops"
    assert reminders_for("gus")[-1][0] < DAYS - 1, "reminders that lapse"


async def test_cards_posts_tables_streaks_form_titles_and_reminders(hosted, monday, clock):
    discord, reminded = monday, {who: [] for who in REMINDED_AT}

    async def tick(day, hour, minute=0):
        clock.now = at(day, hour, minute)
        await hosted.chores.every_minute()
        for who, seen in reminded.items():
            for dm in discord.history(discord.channel(who, None), who)[len(seen) :]:
                assert hour == (9 if (day, who) == (DOWN_DAY, "hal") else REMINDED_AT[who])
                seen.append((day, int((re.findall(r"streak of (\d+)", dm.text) or [0])[0])))

    clock.now = at(0, 8)
    for who in SLIPS:  # which spares drawing hundreds of pictures
        await hosted.app.players.change(actor(who), style=Style.TEXT)
    await set_up(discord)
    assert "👋" in posts_in(discord)[0].text
    for day in range(DAYS):
        if day == DOWN_DAY:
            await hosted.stop()
            clock.now = at(day, 9)
            await hosted.start()
            await tick(day, 9)
        elif day:
            for moment in ((0, 0), (1, 59), (2, 0), (POST_HOUR - 1, 59)):
                await tick(day, *moment)
            assert len(posts_in(discord)) == day
            await tick(day, POST_HOUR)
        assert len(posts_in(discord)) == day + 1
        if day:
            check_post(discord, posts_in(discord)[-1], day)
        await play_day(hosted, day)
        for moment in ((17, 59), (18, 0), (20, 0), (23, 59)):
            await tick(day, *moment)
    assert reminded == {who: reminders_for(who) for who in REMINDED_AT}
    assert [day for day, _ in reminded["gus"] if day >= GUS_LEAVES_ON][-1] < GUS_LEAVES_ON + 7

    clock.now = at(DAYS, POST_HOUR)
    await hosted.chores.every_hour()
    check_post(discord, posts_in(discord)[-1], DAYS)
    for card, day in zip(cards_in(discord, "daily"), (day for day in range(DAYS) if PLAYS[day]), strict=True):
        check_card(card, day)
    assert len(seen_by_all(discord, "daily")) == (DAYS + 1) + (DAYS - 1) and seen_by_all(discord) == []
    await check_tables(discord)
