"""Keeps a bot and its database together: it starts no empty one by mistake, and takes no other bot's."""

import glob
import hashlib
import logging
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, select

from bot.config import Settings, SetupError, data_folder
from bot.config.database_url import SQLITE
from bot.files import write_atomically
from bot.storage import backup_folder
from bot.storage.engines import place_of, sqlite_path
from bot.storage.maintenance import alter, examine
from bot.storage.schema import meta
from bot.storage.upgrade import stored_revision

log = logging.getLogger(__name__)

_OWNER = "application"
_COMMANDS = "commands:"  # and an application's id: the only trace of an owner in the files of 1.0 and 1.1


def note_in_use(settings: Settings) -> None:
    """Writes down, outside the database, that this bot runs on it."""
    if note := _note_of(settings):
        try:
            note.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(note, place_of(settings.database_url).encode(errors="surrogateescape"), private=True)
        except OSError as error:  # a service's user may have no home
            log.info("Cannot note in %s which database is in use (%s)", note.parent, error.strerror)


async def require_usual_database(settings: Settings) -> None:
    """Raises `SetupError` if the database has gone or was left behind, or if the default one stands in for it."""
    url = settings.database_url
    place, path, used = place_of(url), sqlite_path(url), _places_used()
    # With no token, as for `backup` in the wrong folder, any of this user's bots may be meant.
    note = _note_of(settings)
    expected = [earlier for file, earlier in used.items() if note in (file, None)]
    if not settings.database_is_chosen and expected and place not in expected:
        raise SetupError(_default_is_another(settings, expected[0]))
    was_used = place in used.values() or (path and backup_folder.backups_of(path))
    if was_used and await stored_revision(url) is None:
        raise SetupError(
            f"The bot has kept its games in {place}, but that database is gone or empty. Put it back, or set "
            f"DATABASE_URL to where it is now, or {backup_folder.restore_advice(path)}. "
            "To start afresh, set DATABASE_URL to a new database, such as sqlite:///new.db."
        )
    if left := _left_behind(settings, expected, used.values()):
        raise SetupError(
            f"There is no {path}, but the bot has kept its games in {left}. Stop that bot, and copy here every file "
            f"whose name begins with {left.name}, and any backups folder. "
            "To start afresh, set DATABASE_URL to a new name, such as sqlite:///new.db."
        )


async def require_owner(settings: Settings, application_id: int) -> None:
    """Raises `SetupError` if the database, which must exist, is another application's and not being handed over."""
    owners = await examine(settings.database_url, _owners)
    _refuse_stranger(settings, application_id, owners)


async def claim(settings: Settings, application_id: int) -> None:
    """Makes the database this application's, unless `require_owner` would refuse."""

    def take(connection: Connection) -> None:
        owners = _owners(connection)
        _refuse_stranger(settings, application_id, owners)
        connection.execute(meta.delete().where(meta.c.key == _OWNER))
        connection.execute(meta.insert().values(key=_OWNER, value=str(application_id)))
        if owners and str(application_id) not in owners:
            log.info("Took the database over from application %s. You can remove DATABASE_OWNER now.", owners[0])

    await alter(settings.database_url, take)


def _owners(connection: Connection) -> list[str]:
    if owner := connection.scalar(select(meta.c.value).where(meta.c.key == _OWNER)):
        return [owner]
    keys = connection.scalars(select(meta.c.key).where(meta.c.key.startswith(_COMMANDS)))
    return [key.removeprefix(_COMMANDS) for key in keys]


def _refuse_stranger(settings: Settings, application_id: int, owners: list[str]) -> None:
    if owners and str(application_id) not in owners and settings.database_owner != application_id:
        raise SetupError(
            f"{place_of(settings.database_url)} belongs to another bot (application {owners[0]}). "
            "Use that bot's token, or give this one a database of its own, such as DATABASE_URL=sqlite:///test.db. "
            f"To hand it over for good, set DATABASE_OWNER={application_id}: "
            "a server that this bot is not in then loses its data after 30 days."
        )


def _left_behind(settings: Settings, own_places: list[str], all_places: Collection[str]) -> Path | None:
    """Finds the database that a relative path meant before the bot was unpacked into a new folder."""
    relative = settings.relative_database
    if not relative or os.path.exists(place_of(settings.database_url)):
        return None
    noted = [path for path in map(Path, own_places) if path.parts[-len(relative.parts) :] == relative.parts]
    # Releases before 1.2 left no note, so look in the copies of the project beside this one.
    above = settings.env_file.parent.parent
    beside = [(above / launcher).parent / relative for launcher in glob.glob("*/run.py", root_dir=above)]
    unnoted = [path for path in beside if os.path.isfile(path) and str(path) not in all_places]
    return next(iter(noted or sorted(unnoted, key=os.path.getmtime, reverse=True)), None)


def _default_is_another(settings: Settings, earlier: str) -> str:
    cause = "DATABASE_URL is not set" if settings.env_file.is_file() else f"there is no {settings.env_file}"
    backups = backup_folder.backups_of(Path(earlier)) if Path(earlier).is_absolute() else []
    newest = f" Its newest backup is {backups[0].path}." if backups else ""
    return (
        f"The bot last kept its games in {earlier}, but {cause}.{newest} "
        "Run this in the folder that holds the bot's .env, or set DATABASE_URL to that database. "
        f"To use the default one instead, set DATABASE_URL={SQLITE}{place_of(settings.database_url)}"
    )


def _notes_folder() -> Path:
    return data_folder() / "last-used"


def _note_of(settings: Settings) -> Path | None:
    if not settings.token:
        return None
    bot = settings.token.partition(".")[0]  # the bot's id, which a new token keeps
    return _notes_folder() / f"{hashlib.sha256(bot.encode(errors='replace')).hexdigest()[:16]}.txt"


def _places_used() -> dict[Path, str]:
    """Returns the place in each bot's note, the latest first."""
    with suppress(OSError):
        notes = sorted(_notes_folder().glob("*.txt"), key=lambda note: -note.stat().st_mtime)
        return {note: note.read_text("utf-8", "surrogateescape").strip() for note in notes}
    return {}
