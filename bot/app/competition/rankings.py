"""Who stands where in a server. Every table is whole, best first, and leaves out excluded players."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import TypeVar

from bot.app.games.store import GameStore, until_settled
from bot.contest import days
from bot.contest.bests import Best, Category
from bot.contest.days import Day
from bot.contest.results import Order, Placed, Result, Series, day_table, in_places
from bot.contest.standings import BEST_DAYS, Standing, standing_of
from bot.contest.streaks import Streak
from bot.game.history import Credit
from bot.records import GameRecord, Kind
from bot.storage import entries, scores, servers, standings, streaks
from bot.storage.database import Connection
from bot.storage.entries import Contest

T = TypeVar("T")


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    LAST_WEEK = "last week"
    MONTH = "month"
    ALL = "all time"


class Rankings:
    def __init__(self, store: GameStore) -> None:
        self._database, self._clock = store.database, store.clock

    async def day(self, guild_id: int, series: Series, day: Day) -> list[Placed[Result]]:
        async with self._database.read() as connection:
            return day_table(series, await entries.results(connection, Contest(guild_id, series, day)))

    async def week(self, guild_id: int, series: Series, day: Day) -> list[Placed[Standing]]:
        return await self._span(guild_id, series, days.week_of(day), BEST_DAYS)

    async def month(self, guild_id: int, series: Series, day: Day) -> list[Placed[Standing]]:
        return await self._span(guild_id, series, days.month_until(day), None)

    async def all_time(self, guild_id: int, series: Series) -> list[Placed[Standing]]:
        provisional = await self._provisional_places(guild_id, series)
        async with self._database.read() as connection:
            totals = await standings.totals(connection, guild_id, series)
        for places in provisional.values():
            for user_id, place in places.items():
                totals[user_id] = totals.get(user_id, Standing()).plus(standing_of([place]))
        return await self._placed(guild_id, totals, Standing.order)

    async def streaks(self, guild_id: int, today: Day) -> list[Placed[Streak]]:
        """Each `length` is as of today, so 0 for one that has ended."""
        async with self._database.read() as connection:
            stored = await streaks.in_server(connection, guild_id)
        now = {user_id: streak._replace(length=streak.on(today)) for user_id, streak in stored.items()}
        return await self._placed(guild_id, now, lambda streak: (-streak.length, -streak.best))

    async def best_games(self, guild_id: int, category: Category) -> list[Placed[Best]]:
        async with self._database.read() as connection:
            found = await scores.best_games(connection, guild_id, category)
        return await self._placed(guild_id, found, lambda best: best.order(category.variant))

    async def contributions(self, guild_id: int) -> list[Placed[Credit]]:
        async with self._database.read() as connection:
            found = await scores.contributed(connection, guild_id)
        return await self._placed(guild_id, found, lambda credit: (-credit.points, -credit.moves))

    async def settle(self, guild_id: int) -> list[Contest]:
        """Makes the places of every closed day final. Returns the days that are still open."""
        async with self._database.read() as connection:
            unsettled = await standings.unsettled(connection, guild_id)
        now = self._clock()
        for contest in sorted(contest for contest, closes_at in unsettled.items() if closes_at <= now):
            await until_settled(partial(self._settle, contest))
        return [contest for contest, closes_at in unsettled.items() if closes_at > now]

    async def _settle(self, contest: Contest) -> None:
        async with self._database.write() as connection:
            await standings.settle(connection, contest)

    async def _provisional_places(self, guild_id: int, series: Series) -> dict[Day, dict[int, int]]:
        still_open = [contest for contest in await self.settle(guild_id) if contest.series is series]
        async with self._database.read() as connection:
            return {contest.day: await standings.places_now(connection, contest) for contest in still_open}

    async def _span(self, guild_id: int, series: Series, span: range, best: int | None) -> list[Placed[Standing]]:
        provisional = await self._provisional_places(guild_id, series)
        async with self._database.read() as connection:
            places = await standings.final_places(connection, guild_id, series, span)
        for day in set(provisional) & set(span):
            for user_id, place in provisional[day].items():
                places.setdefault(user_id, []).append(place)
        totals = {user_id: standing_of(theirs, best) for user_id, theirs in places.items()}
        return await self._placed(guild_id, totals, Standing.order)

    async def _placed(self, guild_id: int, found: Mapping[int, T], order: Callable[[T], Order]) -> list[Placed[T]]:
        async with self._database.read() as connection:
            excluded = await servers.excluded(connection, guild_id)
        return in_places({user_id: value for user_id, value in found.items() if user_id not in excluded}, order)


async def follow_scores(connection: Connection, before: GameRecord, after: GameRecord) -> None:
    """Contributions move by the change in a game's credits, so Undo and Restart take back what they undo."""
    if after.guild_id is None or not after.ranked:
        return
    if after.kind is Kind.SOLO and after.ended and not before.ended:
        category = Category(after.game.setup.variant, after.game.setup.level)
        await scores.offer(connection, after.guild_id, category, after.owner_id, after.id)
    elif after.kind is Kind.SHARED:
        old, new = before.game.credits, after.game.credits
        pairs = {user_id: (old.get(user_id, Credit()), new.get(user_id, Credit())) for user_id in {*old, *new}}
        gains = {
            user_id: Credit(now.moves - was.moves, now.points - was.points)
            for user_id, (was, now) in pairs.items()
            if was != now
        }
        await scores.contribute(connection, after.guild_id, gains)
