"""The bot's own copies of a SQLite file: where they are, which is the newest, and when they go."""

import glob
import math
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.config.settings import DEFAULT_BACKUP_DAYS
from bot.invocation import command
from bot.records import Clock

DAY_SECONDS = 24 * 60 * 60

_TIME_FORMAT = "%Y-%m-%d-%H%M%S"
_TIME_PATTERN = "????-??-??-??????".replace("?", "[0-9]")
_CLOCK_DRIFT_SECONDS = 60 * 60  # as between this computer and a network disk


class Copy(NamedTuple):
    age: float  # in seconds; infinite for one from the future, so that a wrong clock cannot put off the next backup
    path: Path


def folder_of(database: Path) -> Path:
    return database.with_name("backups")


def new_path(database: Path) -> Path:
    """Names a backup after its database, which may share the folder, and the time in UTC."""
    return folder_of(database) / f"{database.name}.{time.strftime(_TIME_FORMAT, time.gmtime())}.backup"


def backups_of(database: Path, clock: Clock = time.time) -> list[Copy]:
    """Lists the daily backups, newest first."""
    return _copies(folder_of(database), f"{glob.escape(database.name)}.{_TIME_PATTERN}.backup", clock)


def newest_age(database: Path) -> float:
    """Returns the newest backup's age in seconds, or infinity if there is none."""
    return min((backup.age for backup in backups_of(database)), default=math.inf)


def restore_advice(database: Path | None) -> str:
    """Returns the words that tell a host to restore, naming the newest backup if there is one."""
    if database and (backups := backups_of(database)):
        return f"""restore the newest backup with `{command(f'restore "{backups[0].path}"')}`"""
    return f"restore a backup with `{command('restore FILE')}`"


def remove_expired(database: Path, days: int, clock: Clock = time.time) -> None:
    """Deletes all but the newest `days` backups, and the copies that an upgrade or a repair left that long ago.

    Backups are counted, so that neither a long stop nor a wrong clock takes them all, and the other copies also wait
    for that many newer backups. With `days` at 0 there are no new ones, and everything goes after a week.
    """
    name, backups = glob.escape(database.name), backups_of(database, clock)
    dated = _copies(database.parent, f"{name}.schema-[0-9][0-9][0-9][0-9].bak", clock)
    dated += _copies(database.parent, f"{name}-wal.bak", clock)
    if days:
        surplus = backups[days:]
        dated = [copy for copy in dated if sum(backup.age < copy.age for backup in backups) >= days]
    else:
        surplus = []
        dated += backups
    lifetime = (days or DEFAULT_BACKUP_DAYS) * DAY_SECONDS
    for copy in surplus + [copy for copy in dated if lifetime < copy.age < math.inf]:
        copy.path.unlink(missing_ok=True)


def _copies(folder: Path, pattern: str, clock: Clock) -> list[Copy]:
    now, copies = clock(), []
    # Under a clock that is behind, every age is infinite, and only the names give the order.
    for path in sorted(folder.glob(pattern), reverse=True):
        with suppress(FileNotFoundError):  # it has just expired
            age = now - path.stat().st_mtime
            copies.append(Copy(max(age, 0) if age > -_CLOCK_DRIFT_SECONDS else math.inf, path))
    return sorted(copies, key=lambda copy: copy.age)
