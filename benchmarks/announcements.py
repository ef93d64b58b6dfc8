"""Whether each announcement arrives, and only once, through rate limits, faults and restarts."""

import asyncio
import signal
import time
from collections.abc import Callable

from benchmarks.bystander import Bystander
from benchmarks.figures import Figure
from benchmarks.harness import running_bot
from tests.support.contests import CLEAR, cards_in, seen_by_all
from tests.support.loopback import CUT, Message, StandIn

FINISHERS = 100
_SECONDS_APART = 0.1
_WAIT_SECONDS = 45


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    async with running_bot() as discord:
        discord.channel_rate = 5
        return [*await _crowd(discord), await _erasure(discord), await _unavailable(discord), await _killed(discord)]


async def _crowd(discord: StandIn) -> list[Figure]:
    bystander = Bystander(discord)
    work = f"{FINISHERS} members finish the daily one after another, in a channel of 5 posts in 5 s"
    await bystander.play_in_quiet()
    async with bystander.playing():
        for number in range(FINISHERS):
            await asyncio.gather(_finish_daily(discord, f"member{number}", "home"), asyncio.sleep(_SECONDS_APART))
    await discord.kill(signal.SIGTERM)
    await discord.restart()
    told = await discord.until(lambda: any(f"{FINISHERS} cleared" in c.text for c in cards_in(discord)), _WAIT_SECONDS)
    cards = cards_in(discord)
    measured = f"{'All' if told else 'Not all'} told; {len(cards)} message, edited {sum(c.edits for c in cards)} times"
    return [
        Figure(f"{work}, then a restart", measured, "All told, once", told and len(cards) == 1),
        bystander.figure(work),
    ]


async def _erasure(discord: StandIn) -> Figure:
    await _begin_duel(discord, "erasure")
    question = (await discord.click((await discord.slash("mydata", "ann", guild="erasure")).last, "erase")).last
    await discord.click(question, "erasenow")

    def news() -> list[Message]:
        return [
            m for m in seen_by_all(discord, guild="erasure") if "called off" in m.text and discord.pings(m) == {"ben"}
        ]

    return await _told_once(discord, "A player erases their data in mid-duel", news)


async def _unavailable(discord: StandIn) -> Figure:
    await _finish_both(discord, "unavailable", 503)
    return await _told_once(
        discord, "One 503 on a daily's result, and one on a duel's", *_results(discord, "unavailable")
    )


async def _killed(discord: StandIn) -> Figure:
    """Both requests arrive, but the bot never hears so, and Discord has forgotten their nonces by the next try."""
    released = asyncio.Event()
    await _finish_both(discord, "killed", CUT, applied=True, held_by=released)
    await discord.kill()
    released.set()
    await discord.until(lambda: not discord.in_flight)
    discord.nonces.clear()
    await discord.restart()
    asked = len(discord.requests)
    await discord.until(
        lambda: sum(line.startswith("GET /channels") for line, _ in discord.requests[asked:]) >= 2, _WAIT_SECONDS
    )
    return await _told_once(
        discord, "A kill while a daily's and a duel's result are being sent", *_results(discord, "killed")
    )


async def _finish_both(discord: StandIn, guild: str, status: int, **how: object) -> None:
    """Ends a duel and a daily in two channels, where the next post in each meets a fault."""
    await _begin_duel(discord, guild)
    for name in ("general", "daily"):
        discord.fail(status, route=f"POST /channels/{discord.channel(name, guild).id}/messages", **how)
    for player in ("ann", "ben"):
        await discord.click((await discord.slash("quit", player, guild=guild)).last, "End the game")
    await _finish_daily(discord, f"{guild} player", guild, "daily")
    if not await discord.until(lambda: not any(fault.times for fault in discord.faults)):
        raise RuntimeError("The bot did not try to send both results.")


def _results(discord: StandIn, guild: str) -> tuple[Callable[[], list[Message]], ...]:
    return (
        lambda: cards_in(discord, "daily", guild),
        lambda: [message for message in seen_by_all(discord, guild=guild) if "Rematch" in message.text],
    )


async def _told_once(discord: StandIn, work: str, *searches: Callable[[], list[Message]]) -> Figure:
    await discord.until(lambda: all(search() for search in searches), _WAIT_SECONDS)
    settled_at = time.monotonic() + 1  # time for a second copy to show
    await discord.until(lambda: time.monotonic() > settled_at)
    counts = [len(search()) for search in searches]
    return Figure(work, f"Messages: {' and '.join(map(str, counts))}", "Told, once", set(counts) == {1})


async def _finish_daily(discord: StandIn, player: str, guild: str, channel: str = "general") -> None:
    await discord.slash("daily", player, channel, guild)
    await discord.slash("move", player, channel, guild, cells=CLEAR)


async def _begin_duel(discord: StandIn, guild: str) -> None:
    challenge = (await discord.slash("duel", "ann", guild=guild, opponent="ben")).last
    await discord.click(challenge, "Accept", "ben")
    await discord.until(lambda: any("your duel is on" in each.text for each in seen_by_all(discord, guild=guild)))
    for player in ("ann", "ben"):
        await discord.click(challenge, "Play my sheet", player)
