"""What a server's admins can do about its results: look into one, remove it, or exclude a player."""

from typing import NamedTuple

from bot.app.announcements.outbox import Outbox
from bot.app.bulk import BulkWork
from bot.app.games.access import require_admin
from bot.app.games.store import until_settled
from bot.app.present import result_words
from bot.app.present.result_words import title_of
from bot.contest import days
from bot.contest.bests import BestGame, Category, categories
from bot.contest.results import Result
from bot.game.registry import game_type, variant_name
from bot.records import Actor
from bot.storage import contests, entries, erasures, scores, servers, standings, timelines
from bot.storage.contests import Contest
from bot.storage.database import Database
from bot.storage.timelines import Timeline
from translation import _

_MOST_LISTED = 25  # a full menu
_LISTED_DAILIES = 15
_RECOUNTED_IN_SECONDS = 180  # by then, timed work has finished an exclusion that a crash cut short
_DAILY, _BEST = "daily", "best"


class ListedResult(NamedTuple):
    key: str  # for `evidence` and `remove`
    title: str
    detail: str
    game_id: int


class Evidence(NamedTuple):
    """What an admin sees of a result before removing it. It holds no cell, so it gives no sheet away."""

    result: ListedResult
    timeline: Timeline


class Moderation:
    def __init__(self, database: Database, bulk: BulkWork, outbox: Outbox) -> None:
        self._database = database
        self._bulk = bulk
        self._outbox = outbox

    async def results_of(self, admin: Actor, user_id: int) -> list[ListedResult]:
        """Lists a member's latest dailies and their best games."""
        guild_id = require_admin(admin)
        async with self._database.read() as connection:
            latest = await entries.latest_of(connection, guild_id, user_id, _LISTED_DAILIES)
            listed = [_listed_daily(contest, game_id, result) for contest, game_id, result in latest]
            for category in categories():
                if best := await scores.best_of(connection, guild_id, category, user_id):
                    listed.append(_listed_best(category, best))
        return listed[:_MOST_LISTED]

    async def evidence(self, admin: Actor, user_id: int, key: str) -> Evidence | None:
        """Returns when a listed result's actions came, or None if it has gone."""
        result = next((each for each in await self.results_of(admin, user_id) if each.key == key), None)
        if result is None:
            return None
        async with self._bulk.read() as connection:
            timeline = (await timelines.of_games(connection, [result.game_id])).get(result.game_id)
        return Evidence(result, timeline) if timeline else None

    async def remove(self, admin: Actor, user_id: int, key: str) -> None:
        """Takes a listed result off the server's tables for good."""
        guild_id = require_admin(admin)
        kind, which, number = key.split("/")
        async with self._database.write() as connection:
            if kind == _DAILY:
                await entries.remove(connection, Contest(guild_id, game_type(which), int(number)), user_id)
                await self._outbox.refresh_server(connection, guild_id)
            else:
                await scores.remove(connection, guild_id, Category.read(which), user_id, int(number))
        self._outbox.wake()

    async def excluded(self, admin: Actor) -> set[int]:
        guild_id = require_admin(admin)
        async with self._database.read() as connection:
            return await servers.excluded(connection, guild_id)

    async def is_excluded(self, admin: Actor, user_id: int) -> bool:
        """Says whether a player is excluded, even one who has erased their data and so is not among `excluded`."""
        guild_id = require_admin(admin)
        async with self._database.read() as connection:
            is_listed = user_id in await servers.excluded(connection, guild_id)
            return is_listed or await erasures.has_kept_exclusion(connection, guild_id, user_id)

    async def set_excluded(self, admin: Actor, user_id: int, is_excluded: bool) -> None:
        """Takes a player off every table, or puts them back. Others move up or down, and nothing is deleted.

        Each day is corrected in a transaction of its own. If the bot stops part of the way, timed work does the rest.
        """
        guild_id = require_admin(admin)
        affected = await until_settled(lambda: self._mark(guild_id, user_id, is_excluded))
        for contest in sorted(affected, key=lambda contest: -contest.day):
            async with self._bulk.write() as connection:
                await contests.lock_server(connection, guild_id)
                await standings.recount(connection, contest, user_id)
        async with self._database.write() as connection:
            await self._outbox.refresh_server(connection, guild_id)
        self._outbox.wake()

    async def _mark(self, guild_id: int, user_id: int, is_excluded: bool) -> list[Contest]:
        """Stores the choice, and returns the days whose stars and places it can change."""
        async with self._database.write() as connection:
            await contests.lock_server(connection, guild_id)
            await servers.set_excluded(connection, guild_id, user_id, is_excluded)
            await erasures.drop_kept_exclusion(connection, guild_id, user_id)
            cleared = await entries.unsettle(connection, guild_id, user_id)
            if is_excluded:
                await standings.withdraw(connection, guild_id, user_id)
            await self._outbox.refresh_server(connection, guild_id, in_seconds=_RECOUNTED_IN_SECONDS)
        return cleared


def _listed_daily(contest: Contest, game_id: int, result: Result) -> ListedResult:
    game, day = contest.game, contest.day
    outcome = result_words.number_text(game, result.number) if result.cleared else result_words.digits_left(result)
    detail = _("{date}: {outcome}", date=days.spelt(day), outcome=outcome)
    return ListedResult(f"{_DAILY}/{game.key}/{day}", str(title_of(game, day)), detail, game_id)


def _listed_best(category: Category, best: BestGame) -> ListedResult:
    detail = _("Best game: score {score}", score=best.score)
    return ListedResult(f"{_BEST}/{category}/{best.game_id}", str(variant_name(*category)), detail, best.game_id)
