"""Backs a SQLite file up once a day. The copying runs in a process of its own, so that no player waits for it."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import bot
from bot.cli import ERROR_STATUS, INTERRUPTED_STATUS
from bot.cli.signals import interrupt_on_signals
from bot.config import SetupError
from bot.config.database_url import SQLITE
from bot.records import Clock
from bot.storage import backup_file, backup_folder, sqlite_file
from bot.storage.backups import back_up, has_data

log = logging.getLogger(__name__)

_CHECK_SECONDS = 10 * 60
_RETRY_SECONDS = 60 * 60
_LOW_PRIORITY = 10


@asynccontextmanager
async def backing_up_daily(database: Path, days: int, clock: Clock = time.time) -> AsyncIterator[None]:
    """Makes each backup as it falls due, for the length of the block."""
    task = asyncio.create_task(_repeat(database, days, clock))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def back_up_if_due(database: Path, days: int, clock: Clock = time.time) -> bool:
    """Makes a backup if there is none from the last day, then deletes what has expired. Logs a failure.

    Returns False after a failure, which leaves every earlier backup in place.
    """
    folder = backup_folder.folder_of(database)
    try:
        for place in (database.parent, folder):
            backup_file.remove_abandoned_drafts(place)
        if days and await _is_due(database, clock):
            backup = backup_folder.new_path(database)
            await _copy_in_a_process(database, backup)
            log.info("Backed the database up to %s", backup)
        await asyncio.to_thread(backup_folder.remove_expired, database, days, clock)
    except SetupError as error:
        log.error("The daily backup failed, and is tried again in an hour. %s", error)
    except OSError as error:
        log.error("The daily backup failed (%s). Check that this user may write to %s.", error, folder)
    else:
        return True
    return False


async def _repeat(database: Path, days: int, clock: Clock) -> None:
    while True:
        went_well = await back_up_if_due(database, days, clock)
        await asyncio.sleep(_CHECK_SECONDS if went_well else _RETRY_SECONDS)


async def _is_due(database: Path, clock: Clock) -> bool:
    if backups := backup_folder.backups_of(database, clock):  # they must age out even if every player has been erased
        return backups[0].age >= backup_folder.DAY_SECONDS
    return await has_data(f"{SQLITE}{database}")


async def _copy_in_a_process(database: Path, backup: Path) -> None:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, database, backup),
        cwd=Path(bot.__file__).parents[1],  # or a file named bot.py in the host's folder would be imported
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl+C is for the bot, which then stops this
    )
    try:
        _, complaint = await process.communicate()
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()
        raise
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise SetupError(last_line or "The system ended its process. Check that the computer has memory to spare.")


def _copy(database: Path, backup: Path) -> None:
    sqlite_file.require_sound(database)
    earlier = backup_folder.backups_of(database)
    # A backup that filled the disk would stop play. It is a small part of the file's size.
    likely_size = earlier[0].path.stat().st_size if earlier else database.stat().st_size // 4
    try:
        backup.parent.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot create {backup.parent} ({error.strerror}). Make it a writable folder.") from error
    if problem := sqlite_file.lack_of_room(backup, 2 * likely_size):
        raise SetupError(f"{problem} Or lower BACKUP_DAYS and delete the oldest backups.")
    asyncio.run(back_up(f"{SQLITE}{database}", backup))


def _main(database: str, backup: str) -> int:
    interrupt_on_signals()
    if sys.platform != "win32":
        os.nice(_LOW_PRIORITY)
    try:
        _copy(Path(database), Path(backup))
    except SetupError as error:
        print(error, file=sys.stderr)
        return ERROR_STATUS
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
    return 0


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
