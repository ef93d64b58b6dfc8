"""Refuses a SQLite file that would be lost with its disk."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bot.config.database_url import SQLITE
from bot.config.errors import SetupError
from bot.config.settings import Settings

MOUNTS = Path("/proc/self/mountinfo")  # only on Linux

# Hosts are known by a variable that each one sets. These have no disk for SQLite at all: what Cloud Run can mount is
# either memory, or a bucket or share with no file locks.
_HOSTS_WITHOUT_DISKS = {
    "DYNO": ("Heroku", "heroku addons:create heroku-postgresql"),
    "K_SERVICE": ("Cloud Run", "Cloud SQL has it"),
    "CLOUD_RUN_WORKER_POOL": ("Cloud Run", "Cloud SQL has it"),
}
# On these, only a volume lasts.
_HOSTS_WITH_VOLUMES = {
    "RAILWAY_PROJECT_ID": ("Railway", "right-click the service, then Attach Volume"),
    "RENDER": ("Render", "the service's Disks page, then Add Disk"),
    "FLY_APP_NAME": ("Fly.io", "fly volumes create, then [mounts] in fly.toml"),
    "KOYEB_APP_NAME": ("Koyeb", "the service's Settings, then Volumes"),
    "NUMBERMATCH_CONTAINER": ("This container", "docker run -v numbermatch:/data"),  # set by the Dockerfile
}
_MEMORY = ("tmpfs", "ramfs", "devtmpfs")
_BUCKETS = ("fuse.gcsfuse", "fuse.s3fs", "fuse.rclone")
# Docker's and Podman's anonymous volumes, and Kubernetes' emptyDir. The next container gets an empty one.
_UNNAMED_VOLUME = re.compile(r"/[0-9a-f]{64}/_data\b|/kubernetes\.io~empty-dir/")


class _Mount(NamedTuple):
    folder: Path = Path("/")
    source_folder: str = "/"  # what is mounted there, as its own disk names it
    file_system: str = ""


def require_durable_database(settings: Settings, environ: Mapping[str, str]) -> None:
    """Raises `SetupError` if the games would not last, unless the host has allowed that."""
    if not settings.allow_temporary_database and (danger := danger_to_database(settings, environ)):
        raise SetupError(f"{danger} To run here all the same, set ALLOW_TEMPORARY_DATABASE=1.")


def danger_to_database(settings: Settings, environ: Mapping[str, str]) -> str | None:
    """Says why the SQLite file would not last, and what to do. Returns None if there is no sign of that."""
    if not settings.database_url.startswith(SQLITE):
        return None
    path = Path(os.path.realpath(settings.database_url.removeprefix(SQLITE)))
    lost = f"so every game in {path} would be lost"
    if host := _host_among(_HOSTS_WITHOUT_DISKS, environ):
        name, how = host
        return f"{name} wipes its disk at every restart, {lost}. Add PostgreSQL ({how}), and set DATABASE_URL to it."
    mount = _mount_of(path.parent)
    if (host := _host_among(_HOSTS_WITH_VOLUMES, environ)) and not _is_on_a_volume(path, mount, environ):
        name, how = host
        return (
            f"{name} wipes its disk when it is deployed again, {lost}. "
            f"Attach a named volume ({how}) and point DATABASE_URL at a file on it, or use PostgreSQL."
        )
    remedy = "Point DATABASE_URL at a file on an ordinary disk, or use PostgreSQL."
    if mount.file_system in _MEMORY:
        return f"{mount.folder} is a RAM disk, {lost} at the next restart. {remedy}"
    if mount.file_system in _BUCKETS:
        return f"{mount.folder} is a storage bucket, which cannot lock a file, so {path} would be damaged. {remedy}"
    return None


def _host_among(hosts: Mapping[str, tuple[str, str]], environ: Mapping[str, str]) -> tuple[str, str] | None:
    return next((host for variable, host in hosts.items() if environ.get(variable)), None)


def _is_on_a_volume(path: Path, mount: _Mount, environ: Mapping[str, str]) -> bool:
    if environ.get("RAILWAY_PROJECT_ID"):
        volume = environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        return bool(volume and path.is_relative_to(os.path.realpath(volume)))
    is_temporary = mount.file_system in _MEMORY or _UNNAMED_VOLUME.search(mount.source_folder)
    return mount.folder != Path("/") and not is_temporary


def _mount_of(folder: Path) -> _Mount:
    """Returns the mount that holds a folder, which need not exist yet. The table's form is in proc_pid_mountinfo(5)."""
    found = _Mount()
    for line in MOUNTS.read_bytes().splitlines() if MOUNTS.exists() else []:
        fields = [_unescaped(field) for field in line.split(b" ")]
        mount = _Mount(Path(fields[4]), fields[3], fields[fields.index("-", 6) + 1])
        # The deepest one counts, and of two in one place the later.
        if folder.is_relative_to(mount.folder) and mount.folder.is_relative_to(found.folder):
            found = mount
    return found


def _unescaped(field: bytes) -> str:
    return os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda octal: bytes([int(octal[1], 8)]), field))
