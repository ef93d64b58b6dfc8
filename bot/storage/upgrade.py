"""Brings a database to this release's schema, or refuses to touch it."""

import asyncio
import logging
import re
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.config import SetupError
from bot.storage import sqlite_file
from bot.storage.engines import sqlite_path
from bot.storage.maintenance import alter, examine

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")

# An extension's tables, such as PostGIS's, do not count: a provider may put them in every new database.
_POSTGRES_TABLES = text(
    "SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace "
    "WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT EXISTS "
    "(SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')"
)


def revisions() -> list[str]:
    """Lists the schema revisions, oldest first, from the file names: an ordinary start need not load Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


async def upgrade(url: str, target: str | None = None) -> None:
    """Creates or migrates the database. Several processes may call this at once."""
    target = target or revisions()[-1]
    path = sqlite_path(url)

    def upgrade_once(connection: Connection) -> None:
        if (found := current_revision(connection)) == target:
            return
        if path and found:
            log.info("Copied the database to %s before upgrading it", sqlite_file.copy_before_upgrade(path, found))
        migrate(connection, target)
        if has_orphans(connection):
            raise SetupError(f"Upgrading {path} would have broken it, so it was left alone. Please report this.")
        log.info("Migrated the database from schema %s to %s", found or "none", target)

    before = await check_usable(url)
    if path and before and (before != target or sqlite_file.damage_was_seen(path)):
        await asyncio.to_thread(sqlite_file.require_sound, path)
    await alter(url, upgrade_once)


async def require_no_older_bot(url: str) -> None:
    """Raises `SetupError` if a SQLite file that is due an upgrade is in use: an older bot would write wrong rows."""
    path = sqlite_path(url)
    if not path or not await asyncio.to_thread(sqlite_file.is_open_elsewhere, path):
        return
    # This waits for the write lock, in case it is another shard that is upgrading the file.
    if await alter(url, current_revision) != revisions()[-1]:
        raise SetupError(
            f"{path} needs an upgrade, but another program has it open, probably the older bot. "
            "Stop that, and start this again."
        )


async def check_usable(url: str) -> str | None:
    """Returns `stored_revision`, and raises `SetupError` if the bot could not run on this database."""
    if path := sqlite_path(url):
        sqlite_file.require_recent_sqlite()
        sqlite_file.require_writable(path)
    elif not await examine(url, _can_reach_latest_schema):
        raise SetupError("The user in DATABASE_URL may not create tables. Make that user the owner of the database.")
    return await stored_revision(url)


async def stored_revision(url: str) -> str | None:
    """Reads the schema revision, or None if there is no schema. Raises `SetupError` if this release cannot use it."""
    if path := sqlite_path(url):
        return _known(sqlite_file.revision_in(path))
    return await examine(url, _revision_unless_foreign)


def current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return _known(connection.scalar(text("SELECT max(version_num) FROM alembic_version")))


def migrate(connection: Connection, target: str) -> None:
    """Applies the migrations up to `target`, in the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    command.upgrade(config, target)


def has_orphans(connection: Connection) -> bool:
    """Whether a row refers to one that is gone. Only SQLite lets that happen, while its foreign keys are off."""
    return connection.dialect.name == "sqlite" and bool(connection.exec_driver_sql("PRAGMA foreign_key_check").first())


def _revision_unless_foreign(connection: Connection) -> str | None:
    revision, tables = current_revision(connection), set(connection.scalars(_POSTGRES_TABLES))
    # Once the bot's tables are there, others beside them do no harm.
    is_ours = revision and all(map(inspect(connection).has_table, sqlite_file.OUR_TABLES))
    if tables and not is_ours:
        raise SetupError(
            f"Another program uses that database (it has a table named {min(tables)}), so it was left alone. "
            "Create an empty database for the bot, and put its name in DATABASE_URL."
        )
    return revision


def _can_reach_latest_schema(connection: Connection) -> bool:
    """Returns True if the schema is up to date, or the user may create the tables that it lacks."""
    if current_revision(connection) == revisions()[-1]:
        return True
    return bool(connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')")))


def _known(revision: str | None) -> str | None:
    if revision is None or revision in revisions():
        return revision
    if not re.fullmatch(r"\d{4}", str(revision)):
        raise SetupError("The database belongs to another program and was left alone. Set another DATABASE_URL.")
    raise SetupError(
        f"The database is from a newer release (schema {revision}; this one knows {revisions()[-1]}) "
        "and was left alone. Upgrade Number Match, or restore a backup from before the upgrade."
    )
