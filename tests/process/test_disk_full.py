"""The operating system refusing the bot's writes, as on a full disk."""

import asyncio
import sys

import aiohttp
import pytest

from tests.process.support import NUMBERMATCH
from tests.support.faults import PAIRS
from tests.support.hosting import score_of


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_a_move_that_cannot_be_written_is_refused_and_plays_once_there_is_room(
    standin, sqlite_url, tmp_path, unused_tcp_port
):
    from resource import RLIMIT_FSIZE, prlimit

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{unused_tcp_port}/healthz") as response:
            return response.status, await response.text()

    await standin.start([NUMBERMATCH], {"DATABASE_URL": sqlite_url, "METRICS_PORT": str(unused_tcp_port)}, cwd=tmp_path)
    await standin.slash("newgame", board=PAIRS)
    await standin.slash("move", cells="a1 b1")
    async with asyncio.timeout(30):
        while await health() != (200, "ok"):
            await asyncio.sleep(0.1)
    usual = prlimit(standin.process.pid, RLIMIT_FSIZE)
    prlimit(standin.process.pid, RLIMIT_FSIZE, (1, usual[1]))
    assert "nothing was changed" in (await standin.slash("move", cells="c1 d1; e1 f1")).text
    assert score_of(await standin.slash("board")) == 2
    assert await health() == (503, "the database is unavailable (disk I/O error)")

    prlimit(standin.process.pid, RLIMIT_FSIZE, usual)
    assert await health() == (200, "ok")
    assert score_of(await standin.slash("move", cells="c1 d1")) == 4
    await standin.restart()
    assert score_of(await standin.slash("board")) == 4
