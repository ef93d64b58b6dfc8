"""What a server's admins can do about its results: remove one, exclude a player, and export them."""

import asyncio
import csv
import io
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from bot.app.competition.daily_sheets import title_of
from bot.app.competition.rankings import Rankings
from bot.app.views import result_words
from bot.app.views.narrate import counted
from bot.contest import days
from bot.contest.bests import Category
from bot.contest.results import Series
from bot.game.variants import VARIANTS, variant_name
from bot.storage import entries, players, scores, servers, streaks
from bot.storage.database import Connection, Database
from bot.storage.entries import Contest

EXPORT_ROWS = 40_000  # daily results; more might not fit a Discord upload
_LISTED_DAILIES = 15  # with the ten best games, a full menu
_COLUMNS = (
    *("table", "date", "place", "user_id", "name", "username", "cleared", "hinted"),
    *("adds", "moves", "score", "digits_left", "finished_utc", "counted"),
)
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(r"(?i)[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d")


class Listed(NamedTuple):
    key: str  # for `remove`
    title: str
    detail: str


class Moderation:
    def __init__(self, database: Database, rankings: Rankings) -> None:
        self._database, self._rankings = database, rankings

    async def results_of(self, guild_id: int, user_id: int) -> list[Listed]:
        listed = []
        async with self._database.read() as connection:
            for (_, series, day), result in await entries.latest_of(connection, guild_id, user_id, _LISTED_DAILIES):
                left = f"{counted(result.digits_left, 'digit')} left"
                detail = f"{days.spelt(day)}: {result_words.effort(series, result) if result.cleared else left}"
                listed.append(Listed(f"daily/{series}/{day}", title_of(series, day), detail))
            for category in map(Category._make, VARIANTS):
                if best := (await scores.best_games(connection, guild_id, category, user_id)).get(user_id):
                    key = f"best/{category}/{best.game_id}"
                    listed.append(Listed(key, variant_name(*category), f"Best game: score {best.score}"))
        return listed

    async def remove(self, guild_id: int, user_id: int, key: str) -> None:
        kind, which, number = key.split("/")
        async with self._database.write() as connection:
            if kind == "daily":
                await entries.remove(connection, Contest(guild_id, Series(which), int(number)), user_id)
                await streaks.refresh(connection, user_id, guild_id)
            else:
                await scores.strike(connection, guild_id, Category.read(which), user_id, int(number))

    async def excluded(self, guild_id: int) -> set[int]:
        async with self._database.read() as connection:
            return await servers.excluded(connection, guild_id)

    async def set_excluded(self, guild_id: int, user_id: int, is_excluded: bool) -> None:
        """Others move up or back down in every table. Nothing is deleted."""
        async with self._database.write() as connection:
            await servers.set_excluded(connection, guild_id, user_id, is_excluded)
            await entries.unsettle(connection, guild_id, user_id)
        await self._rankings.settle(guild_id)

    async def export(self, guild_id: int) -> bytes:
        """As CSV, with the mark that makes Excel read it as UTF-8."""
        await self._rankings.settle(guild_id)
        async with self._database.read() as connection:
            rows = await _daily_rows(connection, guild_id) + await _other_rows(connection, guild_id)
            names = await players.names_in(connection, guild_id)
        return await asyncio.to_thread(_as_csv, rows, names)  # a long one would hold up every player


def as_text(text: str) -> str:
    """An apostrophe in front stops a spreadsheet from running it, or rounding an id."""
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text


_Rows = list[tuple[int, dict[str, object]]]


def _as_csv(rows: _Rows, names: Mapping[int, tuple[str, str]]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for user_id, row in rows:
        name, username = names.get(user_id, ("", ""))
        writer.writerow(row | {"user_id": as_text(str(user_id)), "name": as_text(name), "username": as_text(username)})
    return out.getvalue().encode("utf-8-sig", "replace")


async def _daily_rows(connection: Connection, guild_id: int) -> _Rows:
    return [
        (
            row.user_id,
            {
                name: getattr(row, name)
                for name in ("place", "cleared", "hinted", "adds", "moves", "score", "digits_left")
            }
            | {"table": f"{row.series} daily", "date": days.iso(row.day), "counted": bool(row.counts)}
            | {"finished_utc": _moment(row.finished_at)},
        )
        for row in await entries.for_export(connection, guild_id, EXPORT_ROWS)
    ]


async def _other_rows(connection: Connection, guild_id: int) -> _Rows:
    rows: _Rows = []
    for category in map(Category._make, VARIANTS):
        for user_id, best in (await scores.best_games(connection, guild_id, category)).items():
            table = {"table": f"best of {variant_name(*category)}", "finished_utc": _moment(best.ended_at)}
            rows.append((user_id, {**table, "hinted": best.hinted, "score": best.score}))
    for user_id, credit in (await scores.contributed(connection, guild_id)).items():
        rows.append((user_id, {"table": "shared games", "moves": credit.moves, "score": credit.points}))
    excluded = await servers.excluded(connection, guild_id)
    return [(user_id, row | {"counted": user_id not in excluded}) for user_id, row in rows]


def _moment(at: float | None) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}" if at else ""
