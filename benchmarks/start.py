"""How long the real process takes to start and answer, on a SQLite file and on one with ten times the history."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path
from signal import SIGTERM

from benchmarks.figures import Figure
from benchmarks.harness import board_shown, plant_dailies, quiet_discord
from bot.app.application import Application
from tests.support import history

_SMALL, _LARGE, _GROWTH = 100_000, 1_000_000, 1.5
_STARTS = 3


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        return [asyncio.run(_measure(Path(small, "games.db"), Path(large, "games.db")))]


async def _measure(small: Path, large: Path) -> Figure:
    await _fill(small, _SMALL)
    await _fill(large, _LARGE)
    times: dict[Path, list[float]] = {small: [], large: []}
    for number in range(_STARTS):  # in turns, so that both meet the same disturbances
        for path, seconds in times.items():
            seconds.append(await _start(path, f"player{number}"))
    before, after = map(statistics.median, times.values())
    sizes = " against ".join(f"{path.stat().st_size / 2**20:.0f} MB" for path in (large, small))
    return Figure(
        f"A start with {_LARGE:,} stored results against {_SMALL:,}",
        f"{after / before:.2f} times ({after:.1f} s against {before:.1f} s; {sizes})",
        f"Within {_GROWTH} times",
        after <= _GROWTH * before,
    )


async def _fill(path: Path, results: int) -> None:
    async with Application.open(f"sqlite:///{path}", time.time) as app:
        await history.fill(app, results)
        await plant_dailies(app)


async def _start(path: Path, player: str) -> float:
    """Returns the seconds from running the command to a player's having the daily."""
    async with quiet_discord() as discord:
        began, settings = time.perf_counter(), {"DATABASE_URL": f"sqlite:///{path}", "ALLOW_TEMPORARY_DATABASE": "1"}
        await discord.start([sys.executable, "-m", "bot"], settings, cwd=path.parent)
        result = await discord.slash("daily", player)
        seconds = time.perf_counter() - began
        if not board_shown(result):
            raise RuntimeError(f"the daily was not shown: {result.text}")
        await discord.kill(SIGTERM)  # which also stops the daily backup that has begun
    return seconds
