"""A throw-away PgBouncer in transaction mode, in front of a test's PostgreSQL."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiohttp.test_utils import unused_port

from tests.support.installed import require

_START_SECONDS = 30
# Every session is wiped after each transaction, so whatever relies on one fails every time, and not now and then.
_SETTINGS = """
[databases]
* = host=127.0.0.1 port={server_port}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query = DISCARD ALL
server_reset_query_always = 1
"""


@contextmanager
def running_pgbouncer(server_port: int) -> Iterator[int]:
    """Yields the pooler's port. Skips the test if PgBouncer is not installed, except in CI."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    require(program, "PgBouncer is not installed.")
    port = unused_port()
    # PgBouncer refuses to run as root.
    account = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="numbermatch-pgbouncer-") as name:
        folder = Path(name)
        (folder / "pgbouncer.ini").write_text(_SETTINGS.format(server_port=server_port, port=port))
        (folder / "users.txt").write_text('"numbermatch" ""\n')
        if account:
            shutil.chown(folder, account)
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([program, "pgbouncer.ini"], cwd=folder, user=account, stdout=log, stderr=log)
        try:
            _wait_until_listening(process, folder / "log")
            yield port
        finally:
            process.kill()
            process.wait()


def _wait_until_listening(process: subprocess.Popen, log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while "listening on" not in log.read_text():
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"PgBouncer did not start:\n{log.read_text()}")
        time.sleep(0.02)
