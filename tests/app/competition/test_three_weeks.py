"""Eight simulated players through three weeks, with the upgrade from 7bf0924 at noon on the second Wednesday.

The places, stars and titles are worked out here from the plays alone, with none of the bot's code for tables.
"""

import csv
import io
from dataclasses import replace
from functools import cache, reduce
from random import Random
from typing import NamedTuple

from bot.app.application import Application
from bot.game.actions import Add
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.snapshot import dump_game, dump_par, sheet_key
from bot.storage.backups import tables_at
from bot.storage.maintenance import alter
from bot.storage.upgrade import upgrade
from tests.support.contests import MATCH, MONDAY, moment, play
from tests.support.hosting import actor
from tests.support.pars import par_of
from tests.support.players import casual, expert, good, plain, regular
from tests.support.postgres import sqlite_only
from tests.support.searches import give_up

PLAYERS = dict(zip("abcdefgh", (expert, good, good, regular, regular, casual, casual, plain), strict=True))
IDS = {who: actor(who).user_id for who in PLAYERS}
HOME, FIRST, MIDNIGHT = actor().guild_id, MONDAY.toordinal(), moment("2027-03-08 00:00")
DAYS, UPGRADE_DAY, DONE_BY_NOON = 21, 9, 4
RELEASED = "0008"  # the last revision of 7bf0924
SEED = 5
# Two rows of a deal each, so that every search is quick and ends in a proof.
SHEETS = [new_setup("match", seed=1, digits=new_setup("match", seed=n).digits[:18], one_sheet=True) for n in (1, 2, 3)]


class Attempt(NamedTuple):
    who: str
    game: Game
    undone: int
    hints: int
    at: float

    @property
    def adds(self):
        return self.game.plays.count(Add())

    @property
    def matches(self):
        return len(self.game.plays) - self.adds + self.undone

    @property
    def number(self):
        return self.matches + 3 * self.adds + 3 * self.hints

    @property
    def left(self):
        return len(self.game.position.board.live)


@cache
def attempts_on(day):
    """The day's attempts, in the order in which they finish."""
    chance, attempts = Random(f"{SEED} {day}"), []
    for hour, who in enumerate(chance.sample(list(PLAYERS), 8 if day == UPGRADE_DAY else chance.randint(6, 8))):
        game = PLAYERS[who](SHEETS[day % len(SHEETS)], chance)
        if who in "gh" and day % 4 == 1:  # they give up
            game = reduce(Game.played, game.plays[:3], Game.start(game.setup))
        hints = 0 if chance.random() < 0.9 else 1 + (day < UPGRADE_DAY)
        attempts.append(Attempt(who, game, chance.choice((0, 0, 0, 1)), hints, MIDNIGHT + 3600 * (24 * day + hour + 8)))
    return attempts


def ranked(keys):
    """Gives each player a place. A lower key is better, and equals share one."""
    return {who: 1 + sum(other < key for other in keys.values()) for who, key in keys.items()}


def old_key(each):
    return each.left, each.hints > 0, each.adds, each.matches, -each.game.position.score, 0 if each.left else each.at


def places_on(day, *, by_old_rules):
    if by_old_rules:
        return ranked({each.who: old_key(each) for each in attempts_on(day)})
    return ranked({each.who: (each.left, 0 if each.left else each.number) for each in attempts_on(day)})


def clears_on(day):
    places = places_on(day, by_old_rules=day <= UPGRADE_DAY)
    return {each.who: places[each.who] for each in attempts_on(day) if not each.left}


def points_in(week):
    """What 7bf0924 ranked a week by: the points of the best five days, then wins, then clears."""
    totals = {}
    for who in PLAYERS:
        days = range(7 * week, min(7 * week + 7, UPGRADE_DAY))
        places = sorted(clears_on(day)[who] for day in days if who in clears_on(day))
        totals[who] = sum((10, 8, 6, 5, 4, 3, 2, 1)[place - 1] for place in places[:5]), places.count(1), len(places)
    return totals


def stars_of(each, goals):
    return 0 if each.left else 3 if each.number <= goals.marks.three else 2 if each.number <= goals.marks.two else 1


def stars_over(days, goals, best=None):
    """Each player's place, stars and moves above the best possible."""
    totals = {}
    for who in PLAYERS:
        clears = [(each, goals[day]) for day in days for each in attempts_on(day) if each.who == who and not each.left]
        kept = sorted((-stars_of(each, goal), each.number - goal.best.number) for each, goal in clears)[:best]
        totals[who] = sum(stars for stars, _ in kept), sum(above for _, above in kept)
    return {who: (place, -totals[who][0], totals[who][1]) for who, place in ranked(totals).items()}


def store_as_released(connection):
    """Writes what 7bf0924 held at the upgrade, with the sheets of the days to come."""
    tables = {table.name: table for table in tables_at(RELEASED)}

    def add(table, **row):
        connection.execute(tables[table].insert(), row)

    for setup in SHEETS:
        add("pars", sheet=sheet_key(setup, 1), par=dump_par(par_of(setup)))
    for day in range(DAYS):
        add("dailies", series="match", day=FIRST + day, snapshot=dump_game(Game.start(SHEETS[day % len(SHEETS)])))
    for day in range(UPGRADE_DAY + 1):
        is_closed = day < UPGRADE_DAY
        for each in attempts_on(day)[: None if is_closed else DONE_BY_NOON]:
            game_id, user_id, score = 1 + int(each.at), IDS[each.who], each.game.position.score
            saved = dump_game(replace(each.game, matches=each.matches, hints=each.hints))
            game = {"id": game_id, "version": 1, "kind": "daily", "owner_id": user_id, "channel_id": 1, "ranked": True}
            game |= {"variant": "match", "stage": 1, "sheet": 0, "snapshot": saved, "title": "", "note": ""}
            shown = {"score": score, "hinted": each.hints > 0, "day": FIRST + day}
            add("games", **game, **shown, created_at=each.at, updated_at=each.at, ended_at=each.at)
            result = {"user_id": user_id, "series": "match", "game_id": game_id}
            result |= {"cleared": not each.left, "moves": each.matches}
            add("attempts", **result, day=FIRST + day, ended=True, at_par=False)
            *counts, finished = old_key(each)
            key = "".join(str(500_000 + count) for count in counts) + str(10**15 + int(finished) * 10**6)
            entry = {"guild_id": HOME, "channel_id": 1, "adds": each.adds, "digits_left": each.left, "sort_key": key}
            entry |= {"finished_at": each.at, "closes_at": MIDNIGHT + 86400 * (day + 1), "settled": is_closed}
            place = clears_on(day).get(each.who) if is_closed else None
            add("entries", **result, **shown, **entry, place=place, removed=False, announced=True)
    for week in (0, 1):
        for who, (points, wins, clears) in points_in(week).items():
            which = {"guild_id": HOME, "series": "match", "span": "week", "first_day": FIRST + 7 * week}
            add("period_standings", **which, user_id=IDS[who], points=points, wins=wins, clears=clears)


async def play_out(app, clock, each):
    who, clock.now = actor(each.who), each.at
    await app.dailies.open(who, MATCH)
    if each.hints:
        await play(app, who, "hint")
    plays = [str(made) for made in each.game.plays]
    first_match = next(index for index, made in enumerate(each.game.plays) if made != Add())
    plays[first_match:first_match] = [plays[first_match], "undo"] * each.undone
    record = await play(app, who, "; ".join(plays))
    if not record.ended:
        await give_up(app, who, record.id)


def by_name(table):
    return {who: row for row in table.rows for who in PLAYERS if IDS[who] == row.user_id}


def standings_in(table):
    return {who: (row.place, *row.value) for who, row in by_name(table).items()}


@sqlite_only
async def test_places_stars_and_titles(database_url, clock):
    await upgrade(database_url, RELEASED)
    await alter(database_url, store_as_released)
    clock.now = attempts_on(UPGRADE_DAY)[DONE_BY_NOON].at
    old_champions = {who for who, points in points_in(0).items() if points == max(points_in(0).values())}

    async with Application.open(database_url, clock) as app:
        assert set(await app.rankings.champions(HOME, MATCH, FIRST)) == {IDS[who] for who in old_champions}
        for day in range(UPGRADE_DAY, DAYS):
            for each in attempts_on(day)[DONE_BY_NOON if day == UPGRADE_DAY else 0 :]:
                await play_out(app, clock, each)
            clock.now = MIDNIGHT + 86400 * (day + 1)
            await app.settler.count_old_stars()
            await app.settler.settle_closed_days()

        goals = [(await app.sheets.stored(MATCH, FIRST + day)).goals for day in range(DAYS)]
        for day in range(DAYS):
            rows = by_name((await app.rankings.entrants(HOME, MATCH, FIRST + day)).finishers)
            assert {who: row.place for who, row in rows.items()} == places_on(day, by_old_rules=day <= UPGRADE_DAY)

        export = (await app.results_csv.export(actor("boss", admin=True))).data.decode("utf-8-sig")
        assert sorted((row["place"], row["number"], row["stars"]) for row in csv.DictReader(io.StringIO(export))) == (
            sorted(
                (str(clears_on(day).get(each.who, "")), str(each.number), str(stars_of(each, goals[day])))
                for day in range(DAYS)
                for each in attempts_on(day)
            )
        )

        weeks = [stars_over(range(monday, monday + 7), goals, best=5) for monday in (0, 7, 14)]
        shown = [standings_in(await app.rankings.week(HOME, MATCH, FIRST + monday)) for monday in (0, 7, 14)]
        assert shown[1:] == weeks[1:]
        assert {who: row[1:] for who, row in shown[0].items()} == {who: row[1:] for who, row in weeks[0].items()}
        assert standings_in(await app.rankings.month(HOME, MATCH, FIRST)) == stars_over(range(DAYS), goals)
        assert standings_in(await app.rankings.all_time(HOME, MATCH)) == stars_over(range(DAYS), goals)

        by_stars = [{who for who, row in week.items() if row[0] == 1} for week in weeks]
        for who in PLAYERS:
            view = await app.stats.of(IDS[who], who, who, HOME, FIRST + DAYS)
            stats = {stat.label: stat.value for stat in view.stats}
            assert int(stats["Weeks won"]) == sum(who in week for week in (old_champions, *by_stars[1:]))
            assert int(stats["Days won"]) == sum(clears_on(day).get(who) == 1 for day in range(DAYS))
            assert int(stats["Stars"]) == stars_over(range(DAYS), goals)[who][1]

    # The weeks must tell the two sets of rules apart.
    assert old_champions != by_stars[0] and {max(points_in(1), key=points_in(1).get)} != by_stars[1]
    assert all(places_on(day, by_old_rules=True) != places_on(day, by_old_rules=False) for day in (9, 10))
    assert {stars_of(each, goals[day]) for day in range(DAYS) for each in attempts_on(day)} == {0, 1, 2, 3}
