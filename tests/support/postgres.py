"""A throw-away PostgreSQL server on loopback, for tests and benchmarks."""

import itertools
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from pathlib import Path

import pytest
from aiohttp.test_utils import unused_port

from tests.support.installed import require

_INSTALL_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "C:/Program Files/PostgreSQL/*/bin",
)
_PROGRAMS = ("initdb", "pg_ctl", "createdb")
_OWNER = "numbermatch"
_START_ATTEMPTS = 3

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class PostgresMissing(RuntimeError):
    pass


class Postgres:
    def __init__(self, programs: Path, folder: Path, fsync: bool) -> None:
        self.port = 0
        self._programs = programs
        self._folder = folder
        self._data = folder / "data"
        self._log = folder / "server.log"
        self._fsync = fsync
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._account = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def new_database(self, like: str = "template1") -> str:
        """Create a database and return its URL. It is empty, or a copy of the one at the URL `like`."""
        name, template = f"test_{next(self._numbers)}", like.rpartition("/")[2]
        server = ("--host=127.0.0.1", f"--port={self.port}", f"--username={_OWNER}")
        self._run("createdb", *server, f"--template={template}", name)
        return f"postgresql://{_OWNER}@127.0.0.1:{self.port}/{name}"

    def start(self) -> None:
        """Start the server, on the same port as before, unless it is running."""
        if not self._is_running():
            self._run("pg_ctl", "start", "--wait", "-D", str(self._data), "-l", str(self._log), "-o", f"-p {self.port}")

    def stop(self) -> None:
        """Cut every connection and stop the server. Its data stays."""
        if self._is_running():
            self._run("pg_ctl", "stop", "--wait", "-D", str(self._data), "--mode=fast")

    def create(self) -> None:
        """Make the data folder and start the server on a free port."""
        if self._account:
            shutil.chown(self._folder, self._account)
        options = ("--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self._run("initdb", "-D", str(self._data), f"--username={_OWNER}", *options)
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = {self._fsync}\n")
            if not self._fsync:  # Or it would keep visiting the hundreds of databases that earlier tests left.
                settings.write("autovacuum = off\nfull_page_writes = off\n")
        for attempts_left in reversed(range(_START_ATTEMPTS)):
            self.port = unused_port()
            try:
                return self.start()
            except RuntimeError:  # Another process may have taken the port meanwhile.
                if not attempts_left:
                    raise
        return None

    def _is_running(self) -> bool:
        return (self._data / "postmaster.pid").exists()

    def _run(self, program: str, *arguments: str) -> None:
        # Output goes to a file: on Windows the server would inherit a pipe and hold it open.
        with tempfile.TemporaryFile("w+") as output:
            status = subprocess.call(
                [self._programs / program, *arguments],
                cwd=self._folder,
                user=self._account,
                env={name: value for name, value in os.environ.items() if not name.startswith("PG")} | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            if status:
                output.seek(0)
                log = self._log.read_text()[-2000:] if self._log.exists() else ""
                raise RuntimeError(f"{program} failed:\n{output.read()}{log}")


@contextmanager
def running_postgres(*, fsync: bool = False) -> Iterator[Postgres]:
    """A new server that is removed afterwards. Benchmarks turn `fsync` on, to pay for real commits."""
    programs = _find_programs()
    with tempfile.TemporaryDirectory(prefix="numbermatch-postgres-") as folder:
        server = Postgres(programs, Path(folder), fsync)
        try:
            server.create()
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    """One server for each test process. A test that stops it must start it again."""
    try:
        _find_programs()
    except PostgresMissing as missing:
        require(found=False, missing=str(missing))
    with running_postgres() as server:
        yield server


def _find_programs() -> Path:
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    installed = [folder for pattern in _INSTALL_FOLDERS for folder in glob(pattern)]
    newest_first = sorted(installed, key=lambda folder: [int(n) for n in re.findall(r"\d+", folder)], reverse=True)
    for folder in (*on_path, *map(Path, newest_first)):
        if all(shutil.which(program, path=folder) for program in _PROGRAMS):
            return folder
    raise PostgresMissing("PostgreSQL is not installed (initdb and pg_ctl were not found).")
