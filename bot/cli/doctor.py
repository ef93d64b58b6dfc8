"""`numbermatch doctor`: checks the set-up, and changes nothing. It is safe while the bot runs."""

import argparse
import asyncio
import os
from collections.abc import AsyncIterator
from enum import StrEnum
from pathlib import Path

from bot.cogs.startup.preflight import INTENT_ADVICE, look_up
from bot.config import Settings, SetupError, load_settings, require_durable_database, require_token
from bot.config.checks import oddities
from bot.metrics import PortInUse, try_port
from bot.storage.engines import place_of
from bot.storage.upgrade import check_usable, revisions


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


Findings = AsyncIterator[tuple[Verdict, str]]


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def run(options: argparse.Namespace) -> int:
    if problems := asyncio.run(_count_problems(load_settings(os.environ, Path.cwd()))):
        raise SetupError(f"{problems} problem{'s' * (problems > 1)} to put right. Then run this again.")
    print("The bot is ready to run.")
    return 0


async def _count_problems(settings: Settings) -> int:
    problems = 0

    def report(verdict: Verdict, said: str) -> None:
        nonlocal problems
        problems += verdict is Verdict.PROBLEM
        print(f"{verdict:<8} {said}", flush=True)

    for check in (_check_settings, _check_discord, _check_database, _check_metrics):
        try:
            async for finding in check(settings):
                report(*finding)
        except SetupError as error:
            report(Verdict.PROBLEM, str(error))
    return problems


async def _check_settings(settings: Settings) -> Findings:
    file = Path.cwd() / ".env"
    yield (
        Verdict.OK,
        f"Read the settings in {file}." if file.is_file() else f"There is no {file}: using the environment.",
    )
    for oddity in oddities(os.environ, Path.cwd()):
        yield Verdict.NOTE, oddity


async def _check_discord(settings: Settings) -> Findings:
    account = await look_up(settings, require_token(settings))
    yield Verdict.OK, f"Discord knows the token as {account.name}. Invite it to a server: {account.invite_link}"
    yield (Verdict.OK, "The Message Content intent is on.") if account.reads_chat else (Verdict.NOTE, INTENT_ADVICE)
    for mistake in account.mistakes:
        yield Verdict.PROBLEM, mistake
    if account.allowance.pause_before(account.shard_count):
        left = account.allowance.remaining
        yield Verdict.NOTE, f"Discord allows only {left} more connections today, so the bot will pause as it starts."


async def _check_database(settings: Settings) -> Findings:
    require_durable_database(settings, os.environ)
    revision, place = await check_usable(settings.database_url), place_of(settings.database_url)
    if revision is None:
        yield Verdict.OK, f"Games will be kept in {place}. The bot sets that up when it starts."
    elif revision == revisions()[-1]:
        yield Verdict.OK, f"Games are kept in {place}."
    else:
        yield Verdict.OK, f"Games are kept in {place}. The bot upgrades that when it next starts."


async def _check_metrics(settings: Settings) -> Findings:
    if settings.metrics_port is None:
        return
    try:
        await try_port(settings.metrics_host, settings.metrics_port)
    except PortInUse:
        yield (
            Verdict.NOTE,
            f"METRICS_PORT {settings.metrics_port} is in use, which is right only if the bot is running.",
        )
    else:
        yield Verdict.OK, f"METRICS_PORT {settings.metrics_port} is free."
