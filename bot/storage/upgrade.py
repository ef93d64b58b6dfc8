"""Brings a database to this release's schema, or refuses to touch it."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.config import SetupError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x6E756D626572  # any number that every process agrees on
_MIGRATION_SECONDS = 3600


def revisions() -> list[str]:
    """Oldest first. Read from the file names, so that an ordinary start need not load Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


async def upgrade(engine: AsyncEngine, path: Path | None, target: str | None = None) -> None:
    """`path` is the file, for SQLite. Several processes may call this at once."""
    target = target or revisions()[-1]
    if path:
        check_file(path)
        _make_writable(path)
    async with engine.connect() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        if path:
            # Rebuilding a table with foreign keys on would cascade and empty its children.
            await driver.execute("PRAGMA foreign_keys = OFF")
        else:
            await connection.execute(text("SELECT 1"))  # begins the transaction that the lock lasts for
            await driver.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK, timeout=_MIGRATION_SECONDS)
        await connection.run_sync(_migrate, path, target)
        await connection.commit()
    await engine.dispose()  # later connections have foreign keys on again


def check_file(path: Path) -> str | None:
    """The file's revision, found without writing to it. Raises `SetupError` if this release cannot use it."""
    if path.is_dir():
        raise SetupError(f"{path} is a folder. DATABASE_URL needs a file name, such as {path / 'numbermatch.db'}.")
    if not path.exists():
        return None
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            if (health := file.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(health.split()))
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if tables and "alembic_version" not in tables:
                raise SetupError(f"{path} belongs to another program and was left alone. Set another DATABASE_URL.")
            revision = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0] if tables else None
    except sqlite3.OperationalError as error:
        raise SetupError(f"Cannot read {path} ({error}). Check its permissions, and what else has it open.") from error
    except sqlite3.DatabaseError as error:
        raise SetupError(
            f"{path} is damaged ({error}) and was left alone. "
            "Move it aside, then start afresh or run `numbermatch restore` with your last backup."
        ) from error
    return _known(revision)


def current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return _known(connection.scalar(text("SELECT max(version_num) FROM alembic_version")))


def _known(revision: str | None) -> str | None:
    if revision is not None and revision not in revisions():
        raise SetupError(
            f"The database is from a newer release (schema {revision}; this one knows {revisions()[-1]}) "
            "and was left alone. Upgrade Number Match, or restore a backup from before the upgrade."
        )
    return revision


def _make_writable(path: Path) -> None:
    advice = "Make it writable, or point DATABASE_URL at another folder."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot create the folder {path.parent} ({error.strerror}). {advice}") from error
    for needed in (path.parent, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise SetupError(f"Cannot write to {needed}. {advice}")


def _migrate(connection: Connection, path: Path | None, target: str) -> None:
    if (found := current_revision(connection)) == target:
        return
    from alembic import command
    from alembic.config import Config

    if path and found:
        copy = path.with_name(f"{path.name}.schema-{found}.bak")
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as destination:
            source.backup(destination)
        log.info("Copied the database to %s before upgrading it", copy)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    command.upgrade(config, target)
    if path and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise SetupError(f"Upgrading {path} would have broken it, so it was left alone. Please report this.")
    log.info("Migrated the database from schema %s to %s", found or "none", target)
