import asyncio
import os
import re
import socket
import sys
from contextlib import asynccontextmanager

import pytest

from bot.cli import main
from tests.support.pages import read_address, rows_of, visiting


@asynccontextmanager
async def running(folder, *options):
    """Yields the command's process and a page on it."""
    environment = {**os.environ, "XDG_DATA_HOME": str(folder), "HOME": str(folder), "DATABASE_URL": "not ours"}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "web", "--no-open", *options, env=environment, stdout=asyncio.subprocess.PIPE
    )
    try:
        address = await read_address(process)
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
        async with visiting(address.rstrip("/")) as visits:
            yield process, await visits.enter(session=None)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_it_starts_the_game_asked_for_and_keeps_it_in_a_database_of_its_own(tmp_path):
    async with running(tmp_path, "--board", "371946", "--adds", "1") as (_, page):
        assert page.board["controls"][0]["label"] == "Add (1)"
        await page.play("a1 b1")
    async with running(tmp_path) as (process, page):
        assert rows_of(page.board) == "..1946" and "Score 2" in page.board["status"]
        process.terminate()
        assert await process.wait() == 0
    assert [path.name for path in tmp_path.rglob("*.db")] == ["web.db"]


@pytest.mark.parametrize(("options", "said"), [(["--port", "70000"], "--port"), (["--board", "12x"], "x")])
def test_a_mistake_is_named(options, said, capsys):
    assert main(["web", "--no-open", *options]) == 2
    assert said in capsys.readouterr().err


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "web", "--no-open", "--port", str(taken.getsockname()[1])),
            env={**os.environ, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)},
            stderr=asyncio.subprocess.PIPE,
        )
        _, said = await process.communicate()
    assert process.returncode == 2 and b"already in use" in said and b"Traceback" not in said
