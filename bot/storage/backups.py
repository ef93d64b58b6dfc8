"""Copies every table out to a file, and from such a file into an empty database of either kind."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, MetaData, Table, create_engine, exc, func, literal, select, table, text

from bot.config import SetupError
from bot.storage import backup_file
from bot.storage.backup_file import Section
from bot.storage.engines import place_of, sqlite_path
from bot.storage.maintenance import alter, examine
from bot.storage.upgrade import check_usable, current_revision, has_orphans, migrate, revisions, stored_revision

_ROWS_AT_ONCE = 200


class Contents(NamedTuple):
    games: int
    players: int

    def __str__(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        players = "1 player" if self.players == 1 else f"{self.players:,} players"
        return f"{games} and {players}"


@cache
def tables_at(revision: str) -> Sequence[Table]:
    """Returns the tables as the migrations leave them at that revision, parents first."""
    metadata, engine = MetaData(), create_engine("sqlite://")
    with engine.begin() as connection:
        migrate(connection, revision)
        metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    engine.dispose()
    return metadata.sorted_tables


async def back_up(url: str, path: Path) -> Contents:
    """Copies the database to a new file. It changes nothing, even in a database that is due an upgrade."""

    def copy_out(connection: Connection) -> Contents:
        revision = current_revision(connection)
        assert revision is not None
        with closing(_sections(connection, revision)) as sections:
            backup_file.write(path, revision, sections)
        return _contents(connection)

    if await stored_revision(url) is None:
        raise SetupError(
            f"There is nothing to back up: the bot has not yet run on {place_of(url)}. "
            "Run this in the folder that holds the bot's .env, or set DATABASE_URL."
        )
    return await examine(url, copy_out)


async def has_data(url: str) -> bool:
    """Returns True if an up-to-date database holds a game, a player or a server."""
    firsts = [select(literal(1)).select_from(table(name)).limit(1) for name in ("games", "players", "servers")]
    return await examine(url, lambda connection: any(connection.scalar(first) for first in firsts))


async def restore(url: str, path: Path) -> Contents:
    """Builds the schema that the backup was made at, fills it, and migrates it: all in one transaction."""
    revision = backup_file.revision_of(path)

    def copy_in(connection: Connection) -> Contents:
        _clear_unused(connection, url)
        migrate(connection, revision)
        _fill(connection, tables_at(revision), path)
        migrate(connection, revisions()[-1])
        if has_orphans(connection):
            raise backup_file.damaged(path)
        return _contents(connection)

    await check_usable(url)
    return await alter(url, copy_in)


def _sections(connection: Connection, revision: str) -> Generator[Section, None, None]:
    for source in tables_at(revision):
        rows = connection.execute(select(source).execution_options(yield_per=_ROWS_AT_ONCE))
        try:
            yield Section(source.name, source.columns.keys(), rows)
        finally:
            if not connection.invalidated:  # as after Ctrl+C, when closing them would print a traceback
                rows.close()


def _clear_unused(connection: Connection, url: str) -> None:
    """Drops the tables of a bot that was only started. Raises `SetupError` if it has games, players or servers."""
    if (revision := current_revision(connection)) is None:
        return
    for old in reversed(tables_at(revision)):
        # Only the tables about a game, a player or a server hold an id.
        about_people = any(column.name.endswith("_id") for column in old.columns)
        if about_people and connection.execute(select(old).limit(1)).first():
            if sqlite_path(url):
                advice = "Stop the bot, move that file to another folder, and restore again."
            else:
                advice = "Point DATABASE_URL at an empty database, and restore into that."
            raise SetupError(f"{place_of(url)} is not empty, and was left alone. {advice}")
        old.drop(connection)
    connection.execute(text("DROP TABLE alembic_version"))


def _fill(connection: Connection, tables: Sequence[Table], path: Path) -> None:
    for made in reversed(tables):
        connection.execute(made.delete())  # any row that a migration adds is in the backup too
    by_name = {made.name: made for made in tables}
    try:
        for name, columns, rows in backup_file.read(path):
            if set(columns) != set(by_name[name].columns.keys()):
                raise backup_file.damaged(path)
            connection.execute(by_name[name].insert(), [dict(zip(columns, row, strict=True)) for row in rows])
    except (KeyError, TypeError, ValueError, exc.StatementError) as error:
        if isinstance(error, exc.DBAPIError) and not isinstance(error, exc.IntegrityError):
            raise  # the database's own trouble, such as a full disk
        raise backup_file.damaged(path) from error


def _contents(connection: Connection) -> Contents:
    counts = (select(func.count()).select_from(table(name)) for name in Contents._fields)
    return Contents(*(connection.execute(count).scalar_one() for count in counts))
