"""`/mydata` for a player with a very long record, while someone plays in another server."""

import asyncio
import gzip
import json
import time

import psutil

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import HOST_MEGABYTES, running_bot, watching_memory
from bot.app.application import Application
from bot.records import Kind
from tests.support import history
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.loopback import Message, StandIn

ACTIONS = 150_000
_PRESSES = 5
_PATIENCE_SECONDS = 300
_PLAYER = "veteran"


def measure() -> list[Figure]:
    return [*asyncio.run(_export()), asyncio.run(_erase())]


async def _export() -> list[Figure]:
    async with running_bot(_fill) as discord:
        bystander = Bystander(discord)
        await bystander.play_in_quiet()
        menu = (await discord.slash("mydata", _PLAYER)).last
        discord.keep_files = True
        began = time.perf_counter()
        async with watching_memory(psutil.Process(discord.process.pid)) as samples, bystander.playing():
            await asyncio.gather(*(discord.click(menu, "Export") for _ in range(_PRESSES)))
            export, *others = await _wait_for(discord, "all your data")
            taken = time.perf_counter() - began
        refused = len(await _wait_for(discord, "still working"))
    rows = len(json.loads(gzip.decompress(export.attachments[0].data))["actions"])
    work = f"Export of {ACTIONS:,} actions, pressed {_PRESSES} times at once"
    return [
        Figure(
            work,
            f"{rows:,} actions in {taken:.0f} s; {refused} presses refused; the whole bot's peak {max(samples):.0f} MB",
            f"One whole export, on a {HOST_MEGABYTES} MB host",
            rows == ACTIONS and not others and max(samples) < HOST_MEGABYTES,
        ),
        bystander.figure(work),
    ]


async def _erase() -> Figure:
    async with running_bot(_fill) as discord:
        bystander = Bystander(discord)
        await bystander.play_in_quiet()
        menu = (await discord.slash("mydata", _PLAYER)).last
        await discord.click(menu, "Erase…")
        async with bystander.playing():
            await discord.click(menu, "Erase everything")
            await _wait_for(discord, "Erased.")
    return bystander.figure("Erasing that player")


async def _fill(app: Application) -> None:
    player = actor(_PLAYER)
    started = await app.starter.start(player, Kind.SOLO, game_on("1928").setup, ranked=False)
    await history.fill_actions(app, started.record.id, player.user_id, ACTIONS)


async def _wait_for(discord: StandIn, text: str) -> list[Message]:
    def found() -> list[Message]:
        return [message for message in discord.history(discord.channel("general"), _PLAYER) if text in message.text]

    if not await discord.until(found, _PATIENCE_SECONDS):
        raise RuntimeError(f"the bot never said {text!r}")
    return found()
