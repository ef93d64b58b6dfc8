"""Fills any revision's tables with awkward values, and reads them back."""

import sqlite3
from contextlib import closing

from sqlalchemy import BigInteger, Boolean, Float, Integer, MetaData, String

from bot.storage.backups import tables_at
from bot.storage.engines import sqlite_path
from bot.storage.maintenance import alter, examine
from bot.storage.upgrade import upgrade

# Columns that a migration drops.
# Titles and notes are now made when they are shown, and the other three became rows of `announcements`.
DROPPED = {"games.title", "games.note", "entries.announced", "servers.post_due_at", "servers.post_tried_at"}
# Par and points by place gave way to stars, which are worked out from the results.
DROPPED |= {"attempts.at_par", "attempts.beat_par", "attempts.hinted_at", "entries.award", "entries.over_par"}
DROPPED |= {"players.knows_par"}
DROPPED |= {f"{each}.{name}" for each in ("standings", "period_standings") for name in ("points", "wins", "clears")}

_TEXTS = ["'; DROP TABLE games; --", 'line\nend\r\t"\\', "Ünï 数字 🎲\u2028", '{"rows": 1}', " 007", "%s $1 :x ?"]
_filled_files = {}


def value_for(column, number):
    """Different for each row. A foreign key gets the value that the same row of its parent has."""
    if column.foreign_keys:
        return value_for(next(iter(column.foreign_keys)).column, number)
    if column.nullable and number % 3 == 2:
        return None
    salt = sum(column.name.encode())
    match column.type:
        case Boolean():
            return (number + salt) % 2 == 0
        case BigInteger():
            return 2**63 - 1 - salt - number
        case Integer():
            return number - salt
        case Float():
            return 1_800_000_000 + salt + number / 7
        case String():
            return f"{_TEXTS[(number + salt) % len(_TEXTS)]}{number}"
    raise NotImplementedError(f"{column} is of a type that backups have not been tried with")


def add_rows(connection, tables, numbers):
    for table in tables:
        connection.execute(table.insert(), [{c.name: value_for(c, n) for c in table.columns} for n in numbers])


async def fill(url, revision, rows=7):
    """Makes a new database at that revision, and fills it. For SQLite that is done once, and then copied."""
    path = sqlite_path(url)
    if path and (revision, rows) in _filled_files:
        path.write_bytes(_filled_files[revision, rows])
        return
    await upgrade(url, revision)
    await alter(url, lambda connection: add_rows(connection, tables_at(revision), range(rows)))
    if path:
        _filled_files[revision, rows] = path.read_bytes()


async def contents(url):
    """Every table that is there, as a sorted list of rows by column name."""

    def read(connection):
        metadata = MetaData()
        metadata.reflect(connection)
        return {
            name: sorted((dict(sorted(row._mapping.items())) for row in connection.execute(table.select())), key=repr)
            for name, table in metadata.tables.items()
        }

    return await examine(url, read)


def damage_table(path, name):
    """Overwrites the first page of a table in a SQLite file."""
    with closing(sqlite3.connect(path)) as file:
        [(page, size)] = file.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", [name]
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
