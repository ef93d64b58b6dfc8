import random

from bot.storage import goals
from tests.support.contests import MONDAY, clear_daily, open_daily, plant, play
from tests.support.hosting import actor

ALICE, BOB, ADMIN = actor(), actor("bob"), actor("boss", admin=True)
HOME, DAY = ALICE.guild_id, MONDAY.toordinal()
BEST = 2  # moves, on a planted sheet


async def forms(app):
    table = await app.rankings.form(HOME, await app.servers.today(HOME))
    return {placed.user_id: placed.value for placed in table.rows}


async def figures(app, who, guild_id):
    view = await app.stats.of(who.user_id, "", "", guild_id, await app.servers.today(HOME))
    return {stat.label: stat.value for stat in view.stats}


async def play_days(app, clock, *days):
    """Each day gives the moves above the best of Alice and then of Bob."""
    for overs in days:
        for who, over in zip((ALICE, BOB), overs, strict=False):
            await clear_daily(app, who, BEST + over)
        clock.advance(days=1)


async def test_form_is_the_better_half_of_the_last_ten_and_stats_give_its_trend(app, clock):
    await plant(app, count=13)
    chance, overs = random.Random(1), []
    for _ in range(12):
        overs.append(chance.randrange(9))
        await play_days(app, clock, overs[-1:])
        better = sorted(overs[-10:])[: (len(overs[-10:]) + 1) // 2]
        assert await forms(app) == ({ALICE.user_id: sum(better) / len(better)} if len(overs) > 2 else {})
    assert overs == [2, 1, 4, 1, 7, 7, 7, 6, 3, 1, 7, 0]  # the first six gave a form of 1.33
    for where in (HOME, None):
        shown = await figures(app, ALICE, where)
        assert (shown["Usually behind best"], shown["7-day trend"]) == ("+1.8", "0.5 worse")


async def test_walking_away_counts_as_thirty_once_the_day_is_over_and_a_hint_as_three(app, clock):
    await plant(app, count=4)
    await play_days(app, clock, (0, 0))
    for who in (ALICE, BOB):
        await open_daily(app, who)
        await play(app, who, "hint" if who is BOB else "a1 b1")
    await play(app, BOB, "a1 b1; c1 d1")
    clock.advance(days=1)
    for who in (ALICE, BOB):
        await open_daily(app, who)
    assert await forms(app) == {} and (await figures(app, ALICE, None))["Usually behind best"] == "–"
    clock.advance(days=1)
    assert await forms(app) == {ALICE.user_id: 15, BOB.user_id: 1.5}
    assert [(await figures(app, ALICE, where))["Usually behind best"] for where in (HOME, None)] == ["+15.0"] * 2


async def test_the_weaker_player_can_beat_their_form_by_most(app, clock):
    await plant(app, count=5)
    await play_days(app, clock, (1, 8), (1, 9), (2, 9), (0, 4))
    await open_daily(app, BOB)  # before the morning post
    assert await app.rankings.most_improved(HOME, DAY + 2) == []
    assert await app.rankings.most_improved(HOME, DAY + 3) == [BOB.user_id]
    await app.moderation.remove(ADMIN, BOB.user_id, f"daily/match/{DAY + 3}")
    assert await app.rankings.most_improved(HOME, DAY + 3) == [ALICE.user_id]
    assert await forms(app) == {ALICE.user_id: 0.5, BOB.user_id: 8.5}
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, True)
    assert await forms(app) == {BOB.user_id: 8.5} and await app.rankings.most_improved(HOME, DAY + 3) == []


async def test_everyone_is_measured_against_the_days_final_best(app, clock):
    setup = await plant(app, count=3)
    await play_days(app, clock, (4,), (4,), (4,))
    async with app.database.write() as connection:
        known = await goals.get(connection, setup)
        await goals.keep(connection, setup, known._replace(best=known.best._replace(number=BEST - 1)))
    await app.settler.settle_closed_days()
    assert await forms(app) == {ALICE.user_id: 5}


async def test_days_and_weeks_count_as_won_only_once_they_are_over(app, clock):
    async def wins(who, where=HOME):
        shown = await figures(app, who, where)
        return shown["Days won"], shown["Weeks won"]

    await plant(app, count=7)
    await play_days(app, clock, (0, 1), (1, 0))
    await clear_daily(app, ALICE)
    await open_daily(app, actor(guild="away"))
    assert await wins(ALICE) == await wins(BOB) == ("1", "0")
    clock.advance(days=5)
    assert (await wins(ALICE), await wins(BOB), await wins(ALICE, None)) == (
        ("2", "1"),
        ("1", "0"),
        ("3", "2"),
    )
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, True)  # at home only
    assert (await wins(BOB), await wins(ALICE, None)) == (("2", "1"), ("1", "1"))
