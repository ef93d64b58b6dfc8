"""The installed program as a host meets it: mistakes, monitoring, and a Heroku-style start."""

import asyncio
import re
import shlex
import signal
import sys
from collections import Counter
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from tests.process.support import NUMBERMATCH
from tests.support.hosting import board_in
from tests.support.loopback import TOKEN

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DISCORD_TOKEN", "", "numbermatch play` needs no token"),
        ("DISCORD_TOKEN", "wrong.token.1", "refused the token"),
        ("DISCORD_GATEWAY_URL", "ws://{host}/elsewhere", "Check DISCORD_GATEWAY_URL"),
        ("DATABASE_URL", "sqlite:///notes.txt", "is damaged"),
        ("DYNO", "worker.1", "wipes its disk"),
        ("RAILWAY_PROJECT_ID", "1", "Attach Volume"),
    ],
)
async def test_a_mistake_ends_in_one_line_and_costs_no_session(standin, sqlite_url, tmp_path, name, value, advice):
    standin.expect_wrong_token = True
    (tmp_path / "notes.txt").write_text("a shopping list " * 20)
    settings = {"DATABASE_URL": sqlite_url, name: value.format(host=standin.host)}
    if name in ("DYNO", "RAILWAY_PROJECT_ID"):
        settings["ALLOW_TEMPORARY_DATABASE"] = "0"
    bot = await standin.spawn([NUMBERMATCH], settings, cwd=tmp_path)
    assert await bot.wait(60) == 2
    [line] = [line for line in bot.output if " INFO " not in line]
    assert line.startswith("numbermatch: ") and advice in line and standin.gateway.identifies == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_the_procfile_runs_a_bot_that_can_be_watched(standin, postgres, tmp_path, unused_tcp_port):
    kind, _python, *arguments = shlex.split((ROOT / "Procfile").read_text())
    assert kind == "worker:"
    url = postgres.new_database().replace("postgresql://", "postgres://").replace("@", ":hunter2-hunter2@")
    settings = {"DYNO": "worker.1", "PORT": "5000", "DATABASE_URL": url, "METRICS_PORT": str(unused_tcp_port)}
    (tmp_path / ".env").touch()
    (tmp_path / ".env").chmod(0o644)
    await standin.start([sys.executable, *arguments], settings, cwd=tmp_path)
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o640

    async def page(name):
        async with aiohttp.request("GET", f"http://127.0.0.1:{unused_tcp_port}/{name}") as response:
            return response.status, await response.text()

    async def health_becomes(status):
        async with asyncio.timeout(60):
            while (await page("healthz"))[0] != status:
                await asyncio.sleep(0.1)

    await health_becomes(200)
    await standin.slash("newgame", board="375591234")
    unhinted = board_in(standin).text
    await standin.slash("hint")
    assert await standin.until(lambda: board_in(standin).text != unhinted, 30)
    postgres.stop()
    try:
        await health_becomes(503)
        incident = re.search(r"host: (\w+)", (await standin.slash("add")).text)[1]
    finally:
        postgres.start()
    await health_becomes(200)

    totals = Counter()
    for family in text_string_to_metric_families((await page("metrics"))[1]):
        for sample in family.samples:
            totals[sample.name.removeprefix("numbermatch_")] += sample.value
    assert (totals["action_seconds_count"], totals["errors_total"], totals["solver_verdicts_total"]) == (3, 1, 1)
    assert totals["action_seconds_sum"] > 0 and totals["event_loop_lag_seconds_count"] > 0

    assert await standin.kill(signal.SIGTERM) == 0
    log = "\n".join(standin.output)
    assert f"[{incident}] The database is unavailable" in log and "Invite it to a server: https://" in log
    assert standin.output[0].endswith(f"Number Match {__version__}")
    assert TOKEN not in log and "hunter2" not in log and "Traceback" not in log
