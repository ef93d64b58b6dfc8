"""The real bot killed at random moments while people play, and its database checked against what they were shown."""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.figures import Figure
from tests.support.kills import PLAYERS, Outcome, play_through

_BOTS = 4  # side by side, each with its own database, since most of the time goes on starting again


def measure(kills: int) -> list[Figure]:
    outcomes = asyncio.run(_kill_all(kills))
    shown, lost, repeated, torn, unshown = (
        sum(getattr(outcome, name) for outcome in outcomes) for name in ("shown", "lost", "repeated", "torn", "unshown")
    )
    errors = sum(len(outcome.problems) for outcome in outcomes)
    return [
        Figure(
            f"SIGKILL at a random moment, {kills} times, under {PLAYERS} players",
            f"{shown:,} moves shown: {lost} lost, {repeated} stored twice, {torn} games torn, {errors} errors; "
            f"{unshown} more were in flight, and stored",
            "Every move shown is stored, once",
            shown > 0 and not (lost or repeated or torn or errors),
        )
    ]


async def _kill_all(kills: int) -> list[Outcome]:
    shares = [len(range(bot, kills, _BOTS)) for bot in range(min(kills, _BOTS))]
    return await asyncio.gather(*(_kill_one(share, seed) for seed, share in enumerate(shares)))


async def _kill_one(kills: int, seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        return await play_through(kills, f"sqlite:///{Path(folder, 'games.db')}", Path(folder), seed=seed)
