"""A server's results as a CSV file for its admins, read and written a batch at a time."""

import csv
import re
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import UTC, date, datetime
from functools import partial
from typing import NamedTuple, TypeVar

from bot.app.bulk import BulkWork
from bot.app.downloads import MOST_BYTES, Download, DownloadWriter
from bot.app.games.access import require_admin
from bot.app.locks import Locks
from bot.contest import days
from bot.contest.bests import BestGame, Category, categories
from bot.game.errors import Refusal
from bot.game.history import Credit
from bot.game.registry import variant_name
from bot.game.stars import stars
from bot.records import Actor, Clock
from bot.storage import contests, contributions, dailies, players, scores, servers, timelines
from bot.storage.contests import Contest, Entry, EntryReader
from bot.storage.dailies import Targets
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, players_after
from bot.storage.timelines import Timeline
from translation import ENGLISH, later, speaking

T = TypeVar("T")

EXPORT_ROWS = 40_000  # daily results; more might not fit a Discord upload
_ROWS_AT_ONCE = 50
_COLUMNS = (
    *("table", "date", "place", "user_id", "name", "username", "cleared", "hinted"),
    *("adds", "moves", "score", "digits_left", "finished_utc", "counted"),
    *("opened_utc", "seconds", "actions", "lines", "most_in_one_line", "line_seconds"),
    *("number", "stars"),
)
_BYTE_ORDER_MARK = "\ufeff"  # makes Excel read the file as UTF-8
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(r"(?i)[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d")


class _Row(NamedTuple):
    user_id: int
    game_id: int | None
    cells: dict[str, object]


class ResultsCsv:
    def __init__(self, bulk: BulkWork, clock: Clock) -> None:
        self._bulk = bulk
        self._clock = clock
        self._exporting = Locks()

    async def export(self, admin: Actor) -> Download:
        """Returns the latest daily results, then each member's best games and contributions."""
        guild_id = require_admin(admin)
        exporting = self._exporting[guild_id]
        if exporting.locked():
            raise Refusal(later("I'm still working on this server's last export."))
        async with exporting:
            with speaking(ENGLISH):
                return await _Export(self._bulk, guild_id, self._clock()).run()


class _Export:
    def __init__(self, bulk: BulkWork, guild_id: int, now: float) -> None:
        self._bulk = bulk
        self._guild_id = guild_id
        self._now = now
        self._file = DownloadWriter("results.csv")
        self._writer = csv.DictWriter(self._file, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)

    async def run(self) -> Download:
        self._file.write(_BYTE_ORDER_MARK)
        self._writer.writeheader()
        await self._write_dailies()
        for category in categories():
            ranking = scores.ranking(self._guild_id, category, with_excluded=True)
            await self._write_table(ranking, partial(_best_row, category))
        await self._write_table(contributions.ranking(self._guild_id, with_excluded=True), _contribution_row)
        return self._file.finish(MOST_BYTES)

    async def _write_dailies(self) -> None:
        async with self._bulk.read() as connection:
            unsettled = set(await contests.unsettled(connection, closed_by=self._now))
        room = EXPORT_ROWS
        async for contest in self._contests():
            reader = EntryReader(contest)
            while room:
                async with self._bulk.read() as connection:
                    batch = await reader.next_batch(connection, min(room, _ROWS_AT_ONCE))
                    targets = await dailies.targets(connection, contest.game, contest.day)
                    rows = [_daily_row(contest, entry, targets, is_stored=contest not in unsettled) for entry in batch]
                    await self._write(connection, rows)
                room -= len(batch)
                if reader.next_user_id is None:
                    break
            if not room:
                return

    async def _contests(self) -> AsyncIterator[Contest]:
        """Yields the server's contests, the latest first."""
        day = date.max.toordinal()
        while True:
            async with self._bulk.read() as connection:
                latest = await contests.latest_before(connection, self._guild_id, day)
            if not latest:
                return
            for contest in latest:
                yield contest
            day = latest[0].day

    async def _write_table(self, ranking: Ranking[T], row_of: Callable[[int, T], _Row]) -> None:
        last_user_id = 0
        while True:
            async with self._bulk.read() as connection:
                batch = await players_after(connection, ranking, last_user_id, _ROWS_AT_ONCE)
                if not batch:
                    return
                excluded = await servers.excluded(connection, self._guild_id)
                rows = [row_of(user_id, value) for user_id, value in batch.items()]
                for row in rows:
                    row.cells["counted"] = row.user_id not in excluded
                await self._write(connection, rows)
            last_user_id = max(batch)

    async def _write(self, connection: Connection, rows: Sequence[_Row]) -> None:
        profiles = await players.profiles(connection, self._guild_id, {row.user_id for row in rows})
        timeline_of = await timelines.of_games(connection, [row.game_id for row in rows if row.game_id])
        for user_id, game_id, cells in rows:
            cells["user_id"] = as_text(str(user_id))
            if profile := profiles.get(user_id):
                cells.update(name=as_text(profile.name), username=as_text(profile.username))
            if game_id in timeline_of:
                cells.update(_timeline_cells(timeline_of[game_id]))
            self._writer.writerow(cells)


def as_text(text: str) -> str:
    """Puts an apostrophe in front of what a spreadsheet might run, or round as it would an id."""
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text


def _daily_row(contest: Contest, entry: Entry, targets: Targets | None, *, is_stored: bool) -> _Row:
    """Makes an entry's row. `is_stored` is false for a closed day whose places timed work has yet to store."""
    result = entry.result
    cells: dict[str, object] = {
        "table": f"{contest.game.key} daily",
        "date": days.iso(contest.day),
        "place": entry.stored_place if is_stored else entry.place,
        "cleared": result.cleared,
        "hinted": result.hinted,
        "adds": result.adds,
        "moves": result.moves,
        "score": result.score,
        "digits_left": result.digits_left,
        "finished_utc": _moment(result.finished_at),
        "counted": bool(entry.counts),
        "number": result.number,
        "stars": stars(result.number, result.cleared, targets.marks) if targets else None,
    }
    return _Row(entry.user_id, entry.game_id, cells)


def _best_row(category: Category, user_id: int, best: BestGame) -> _Row:
    cells: dict[str, object] = {
        "table": f"best of {variant_name(*category)}",
        "hinted": best.hinted,
        "score": best.score,
        "finished_utc": _moment(best.ended_at),
    }
    return _Row(user_id, best.game_id, cells)


def _contribution_row(user_id: int, credit: Credit) -> _Row:
    return _Row(user_id, None, {"table": "shared games", "moves": credit.moves, "score": credit.points})


def _timeline_cells(timeline: Timeline) -> dict[str, object]:
    opened_at, finished_at = timeline.opened_at, timeline.finished_at
    lines = []
    for line in timeline.first_lines:
        seconds = int(line.at - opened_at)
        lines.append(f"{seconds}s" if line.actions == 1 else f"{seconds}s({line.actions})")
    return {
        "opened_utc": _moment(opened_at),
        "seconds": int(finished_at - opened_at) if finished_at else None,
        "actions": timeline.actions,
        "lines": timeline.lines,
        "most_in_one_line": timeline.most_in_one_line,
        "line_seconds": " ".join(lines),
    }


def _moment(at: float | None) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}" if at else ""
