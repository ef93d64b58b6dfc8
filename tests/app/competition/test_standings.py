"""The running totals, against a count from scratch."""

import asyncio
import csv
import io
import random
from collections import defaultdict
from dataclasses import replace

import pytest
from sqlalchemy import delete, select

from bot.app.competition.leaderboards import Period, TableQuery
from bot.app.competition.table_list import all_tables
from bot.app.intents import ShowStats
from bot.app.schedule import MINUTE
from bot.contest.ranking import RankWindow
from bot.game.errors import Refusal
from bot.game.notation import parse_line
from bot.game.registry import default_game
from bot.game.stars import Best, Goals, Marks
from bot.storage import goals, schema, standings
from tests.support.contests import MONDAY, clear_daily, noting_statements, open_daily, plant, play
from tests.support.hosting import actor

ALICE, BOB, ADMIN = actor(), actor("bob"), actor("boss", admin=True)
HOME, DAY, GAME = ALICE.guild_id, MONDAY.toordinal(), default_game()


def places_from(moves):
    return {user_id: 1 + sum(other < own for other in moves.values()) for user_id, own in moves.items()}


def table_from(days, best):
    played = defaultdict(list)
    for moves in days:
        for user_id, count in moves.items():
            played[user_id].append(count)
    totals = {
        user_id: (sum(1 + (count <= 5) + (count <= 3) for count in kept), sum(count - 2 for count in kept))
        for user_id, own in played.items()
        for kept in [sorted(own)[:best]]
    }
    places = places_from({user_id: (-stars, above) for user_id, (stars, above) in totals.items()})
    return sorted((places[user_id], user_id, own) for user_id, own in totals.items())


async def stored_places(app, day):
    async with app.database.read() as connection:
        rows = await connection.execute(select(schema.entries.c["user_id", "place"]).filter_by(day=day))
    return {user_id: place for user_id, place in rows if place}


async def test_every_table_equals_a_count_from_scratch_whatever_happens(app, clock, monkeypatch):
    monkeypatch.setattr(standings, "PLAYERS_AT_ONCE", 4)
    chance, players = random.Random(7), [actor(f"p{number}") for number in range(10)]
    await plant(app, count=6)
    played, excluded = [], set()
    for day in range(DAY, DAY + 6):
        played.append({who.user_id: chance.randint(2, 7) for who in players})
        await asyncio.gather(*(clear_daily(app, who, played[-1][who.user_id]) for who in players))
        toggled, struck = chance.choice(players[:3]).user_id, chance.choice(players).user_id
        earlier = chance.randint(DAY, day)
        excluded ^= {toggled}
        for _ in range(2):  # a second press changes nothing
            await app.moderation.set_excluded(ADMIN, toggled, toggled in excluded)
            await app.moderation.remove(ADMIN, struck, f"daily/match/{earlier}")
        played[earlier - DAY].pop(struck, None)

        counted = [{user: moves for user, moves in each.items() if user not in excluded} for each in played]
        week = table_from(counted, 5)
        assert (await app.rankings.week(HOME, GAME, day)).rows == week
        assert await app.rankings.week(HOME, GAME, day, RankWindow(3, 2, week[-1][1])) == (
            week[3:5],
            len(week),
            week[-1],
        )
        assert (await app.rankings.month(HOME, GAME, day)).rows == table_from(counted, None)
        assert (await app.rankings.all_time(HOME, GAME)).rows == table_from(counted, None)
        clock.advance(days=1)
        if day % 2:
            await app.settler.settle_closed_days()
            assert [await stored_places(app, each) for each in range(DAY, day + 1)] == list(map(places_from, counted))


async def test_timed_work_finishes_the_end_of_an_exclusion_that_a_crash_cut_short(app, clock, monkeypatch):
    await plant(app)
    for moves, who in enumerate((ALICE, BOB), 2):
        await clear_daily(app, who, moves)
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, True)
    clock.advance(days=1)
    await app.settler.settle_closed_days()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(standings, "recount", None)
        await app.moderation.set_excluded(ADMIN, ALICE.user_id, False)
    for job in app.schedule.jobs:
        if job.every_seconds == MINUTE:
            await job.run()
    assert (await app.rankings.all_time(HOME, GAME)).rows == [(1, ALICE.user_id, (3, 0)), (2, BOB.user_id, (3, 1))]


async def test_erasing_moves_others_up_today_and_leaves_a_closed_day_final(app, clock):
    await plant(app, count=2)
    for day in range(2):
        clock.advance(days=day)
        for moves, who in enumerate((ALICE, BOB), 2):
            await clear_daily(app, who, moves)
        await app.settler.settle_closed_days()
    await app.privacy.erase(ALICE.user_id)
    clock.advance(days=1)
    await app.settler.settle_closed_days()
    assert [await stored_places(app, day) for day in (DAY, DAY + 1)] == [{BOB.user_id: 2}, {BOB.user_id: 1}]
    assert (await app.rankings.all_time(HOME, GAME)).rows == [(1, BOB.user_id, (6, 2))]


async def test_a_player_who_beats_the_best_known_sets_it_and_the_others_are_measured_again(app):
    setup = await plant(app, board="1144")
    known = Goals(Marks(5, 3), Best(2, tuple(parse_line("a1 b1; c1 d1")), proved=False))
    async with app.database.write() as connection:
        await connection.execute(delete(schema.goals))
        await goals.keep(connection, setup, known)
    for who, line in ((BOB, "a1 b1; c1 d1"), (ALICE, "a1 d1")):
        await open_daily(app, who)
        await play(app, who, line)
        await app.settler.follow_new_bests()
    marks, best = (await app.sheets.stored(GAME, DAY)).goals
    assert (marks, best.number, [*map(str, best.line)]) == (known.marks, 1, ["a1 b1 c1 d1"])
    assert (await app.rankings.week(HOME, GAME, DAY)).rows == [(1, ALICE.user_id, (3, 0)), (2, BOB.user_id, (3, 1))]


async def test_someone_still_playing_has_no_place_until_the_day_closes(app, clock):
    await plant(app)
    await open_daily(app, ALICE)
    await play(app, ALICE, "a1 b1")
    for name in ("bob", "cy"):
        await clear_daily(app, actor(name))
        clock.advance(minutes=1)
    entrants = await app.rankings.entrants(HOME, GAME, DAY, RankWindow(asker=ALICE.user_id))
    assert (entrants.played, entrants.cleared, [row.place for row in entrants.finishers.rows]) == (3, 2, [1, 1])
    assert entrants.finishers.own is None and entrants.playing.own[:2] == (None, ALICE.user_id)
    page = await app.leaderboards.page(HOME, ALICE.user_id, TableQuery(page=9))
    assert page.is_playing and [(row.rank, row.cells[0]) for row in page.view.rows][2:] == [(None, "Playing")]
    clock.advance(days=1)
    page = await app.leaderboards.page(HOME, ALICE.user_id, TableQuery(period=Period.YESTERDAY))
    assert page.place == 3 and page.view.rows[2].cells[0] == "2 digits left"


async def test_reading_writes_nothing_and_the_export_has_places_before_they_are_stored(app, clock):
    await plant(app)
    await open_daily(app, ALICE)
    for line in ("a1 b1", "undo; a1 b1; c1 d1"):
        clock.advance(minutes=1)
        await play(app, ALICE, line)
    clock.advance(days=1)
    with noting_statements() as statements:
        for query in (
            *(TableQuery(table.key) for table in all_tables()),
            *(TableQuery(period=period) for period in Period),
        ):
            await app.leaderboards.page(HOME, ALICE.user_id, query)
        await app.stats.of(ALICE.user_id, "", "", HOME, DAY + 1)
        export = await app.results_csv.export(ADMIN)
    assert set(statements) == {"SELECT"}
    [row] = csv.DictReader(io.StringIO(export.data.decode("utf-8-sig")))
    assert row["place"] == "1"
    assert list(row.values())[-8:] == ["2027-03-08 12:00:00", "120", "4", "2", "3", "60s 120s(3)", "3", "3"]


async def test_tables_and_stats_are_made_one_at_a_time_and_a_crowd_holds_one_place(app):
    steps = []

    async def make(name, panel):
        async with panel.view.paced():
            steps.append(name)
            await app.rankings.all_time(HOME, GAME)  # lets the others run, as drawing does
            steps.append(name)

    panels = {
        "first": await app.leaderboards.table(ALICE, TableQuery()),
        "second": await app.stats.of_member(ALICE, BOB.user_id, "", ""),
        "elsewhere": await app.leaderboards.table(replace(BOB, guild_id=HOME + 1), TableQuery()),
        "own stats": await app.stats.own(BOB, ShowStats()),
    }
    await asyncio.gather(*(make(*each) for each in panels.items()))
    assert steps[::2] == steps[1::2] == ["first", "elsewhere", "own stats", "second"]

    async with panels["first"].view.paced():  # reading waits its turn too
        reads = [
            asyncio.create_task(app.leaderboards.table(ALICE, TableQuery())),
            asyncio.create_task(app.stats.own(BOB, ShowStats())),
        ]
        assert not (await asyncio.wait(reads, timeout=0.2))[0]
    assert all(await asyncio.gather(*reads))


async def test_only_an_admin_may_moderate_or_export(app):
    key = f"daily/match/{DAY}"
    for asking in (
        app.moderation.results_of(BOB, 1),
        app.moderation.evidence(BOB, 1, key),
        app.moderation.remove(BOB, 1, key),
        app.moderation.excluded(BOB),
        app.moderation.set_excluded(BOB, 1, True),
        app.results_csv.export(BOB),
    ):
        with pytest.raises(Refusal, match="Manage Server"):
            await asking
