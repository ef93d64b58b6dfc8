"""An admin excludes one player from a long history while someone plays in another server."""

import asyncio
import time

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import running_bot
from bot.app.application import Application
from bot.contest import days
from tests.support import history
from tests.support.loopback import StandIn, id_of
from tests.support.postgres import running_postgres

PLAYERS, DAYS = 2_000, 100


def measure() -> list[Figure]:
    figures = asyncio.run(_measure_on("SQLite"))
    with running_postgres(fsync=True) as server:
        return figures + asyncio.run(_measure_on("PostgreSQL", server.new_database()))


async def _measure_on(database: str, url: str | None = None) -> list[Figure]:
    async with running_bot(_fill, url=url) as discord:
        bystander = Bystander(discord)
        await bystander.play_in_quiet()
        discord.admins.add("admin")
        panel = (await discord.slash("server", "admin")).last
        await discord.select(panel, "cheat", target="server:player")
        began = time.perf_counter()
        async with bystander.playing():
            await discord.click(panel, "Exclude from all tables")
            await _until_shown(discord, panel.id, "is excluded")
            taken = time.perf_counter() - began
    work = f"Excluding one of {PLAYERS:,} players with {DAYS} days of history, on {database}"
    return [Figure(work, f"{taken:.1f} s, with its rests"), bystander.figure(work)]


async def _fill(app: Application) -> None:
    today = days.day_at(app.clock())
    crowd = history.Crowd(1, PLAYERS, id_of("guild", "home"), first_member=id_of("user", "cheat"), with_games=False)
    await history.fill_days(app, crowd, range(today - DAYS, today))


async def _until_shown(discord: StandIn, message_id: int, text: str) -> None:
    if not await discord.until(lambda: text in discord.messages[message_id].text, discord.patience):
        raise RuntimeError(f"the panel never said {text!r}")
