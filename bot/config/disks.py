"""Finds out whether a SQLite file would be lost with its host's disk."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.config.database_url import SQLITE
from bot.config.errors import SetupError
from bot.config.settings import Settings

# By a variable that each one sets. On these, only a disk that is mounted on top of the system's own lasts.
_WIPING_HOSTS = {
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
    "NUMBERMATCH_CONTAINER": "This container",  # set by the Dockerfile
}


def require_durable_database(settings: Settings, environ: Mapping[str, str]) -> None:
    """Refuses SQLite on Heroku, which has no lasting disk at all."""
    if "DYNO" in environ and settings.database_url.startswith(SQLITE):
        raise SetupError(
            "This host wipes its disk at every restart, so a SQLite file would lose all games. Add PostgreSQL "
            "(on Heroku: heroku addons:create heroku-postgresql) and set DATABASE_URL to its address."
        )


def wiped_disk_warning(settings: Settings, environ: Mapping[str, str]) -> str | None:
    """Returns a warning if the SQLite file lies outside any volume, on a host that wipes the rest."""
    host = next((name for variable, name in _WIPING_HOSTS.items() if environ.get(variable)), None)
    if host is None or not settings.database_url.startswith(SQLITE):
        return None
    path = Path(os.path.realpath(settings.database_url.removeprefix(SQLITE)))
    if _is_on_a_volume(path, environ):
        return None
    return (
        f"{host} wipes its disk when it is deployed again, and every game in {path} will be lost. "
        "Attach a volume and point DATABASE_URL at a file on it, or use PostgreSQL."
    )


def _is_on_a_volume(path: Path, environ: Mapping[str, str]) -> bool:
    if environ.get("RAILWAY_PROJECT_ID"):
        volume = environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        return bool(volume and path.is_relative_to(os.path.realpath(volume)))
    return any(os.path.ismount(folder) for folder in path.parents[:-1])
