"""`numbermatch doctor`: checks the set-up. It is safe while the bot runs."""

import argparse
import asyncio
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot import __version__
from bot.cli.monitoring import PortInUse, try_port
from bot.cli.web_check import check_web
from bot.cogs.startup.channel_check import ChannelCheck
from bot.cogs.startup.preflight import INTENT_ADVICE, USER_INSTALL_ADVICE, look_up
from bot.config import Settings, SetupError, load_settings, require_durable_database, require_token
from bot.config.checks import setup_warnings
from bot.storage import backup_folder, sqlite_file
from bot.storage.engines import place_of, sqlite_path
from bot.storage.ownership import require_owner, require_usual_database
from bot.storage.upgrade import check_usable, revisions

_LATE_BACKUP_HOURS = 48
# An id, a mention such as <#123>, or the link to a channel or to a message in it.
_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/[@\w]+/)?([0-9]{1,20})(?:>|/[0-9]*)?")


class _Report:
    """Prints each finding as it is made, and counts the problems."""

    def __init__(self) -> None:
        self.problems = 0

    def ok(self, text: str) -> None:
        print(f"ok       {text}", flush=True)

    def note(self, text: str) -> None:
        print(f"note     {text}", flush=True)

    def problem(self, text: str) -> None:
        self.problems += 1
        print(f"PROBLEM  {text}", flush=True)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Reports a `SetupError` as a problem, so that the next check still runs."""
        try:
            yield
        except SetupError as error:
            self.problem(str(error))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post, edit, read and delete a board in this channel (its id or its link)",
    )


def run(options: argparse.Namespace) -> int:
    report = _Report()
    asyncio.run(_check_all(report, load_settings(os.environ, Path.cwd()), options.channel))
    if report.problems:
        count = "1 problem" if report.problems == 1 else f"{report.problems} problems"
        raise SetupError(f"{count} to put right. Then run this again.")
    print("The bot is ready to run.")
    return 0


def _channel_id(text: str) -> int:
    found = _CHANNEL.fullmatch(text.strip())
    if not found:
        raise argparse.ArgumentTypeError("in Discord, right-click the channel, choose Copy Link, and paste that here")
    return int(found[1])


async def _check_all(report: _Report, settings: Settings, channel_id: int | None) -> None:
    with report.catching():
        _check_settings(report, settings)
    application_id = None
    with report.catching():
        token = require_token(settings)
        application_id = await _check_discord(report, settings, token)
        if channel_id is not None:
            await ChannelCheck(settings, passed=report.ok, failed=report.problem).run(token, channel_id)
    with report.catching():
        await _check_database(report, settings, application_id)
    with report.catching():
        await _check_metrics(report, settings)
    if settings.web:
        with report.catching():
            report.ok(await check_web(settings.web))


def _check_settings(report: _Report, settings: Settings) -> None:
    file = settings.env_file
    source = f"Read the settings in {file}." if file.is_file() else f"There is no {file}: using the environment."
    report.ok(f"Number Match {__version__}. {source}")
    for warning in setup_warnings(settings, os.environ):
        report.note(warning)


async def _check_discord(report: _Report, settings: Settings, token: str) -> int:
    """Reports on the application, and returns its id."""
    account = await look_up(settings, token)
    report.ok(f"Discord knows the token as {account.name}. Invite it to a server: {account.invite_link}")
    if account.reads_chat:
        report.ok("The Message Content intent is on.")
    else:
        report.note(INTENT_ADVICE)
    if not account.user_installs:
        report.note(USER_INSTALL_ADVICE)
    for mistake in account.mistakes:
        report.problem(mistake)
    if account.allowance.pause_before(account.shard_count):
        left = account.allowance.remaining
        report.note(f"Discord allows only {left} more connections today, so the bot will pause as it starts.")
    return account.application_id


async def _check_database(report: _Report, settings: Settings, application_id: int | None) -> None:
    require_durable_database(settings, os.environ)
    revision = await check_usable(settings.database_url)
    await require_usual_database(settings)
    place, path = place_of(settings.database_url), sqlite_path(settings.database_url)
    if path and (problem := sqlite_file.lack_of_room(path)):
        raise SetupError(problem)
    if revision and application_id:
        await require_owner(settings, application_id)
    if revision and path:
        sqlite_file.require_sound(path)
        _check_backups(report, path, settings.backup_days)
    if revision is None:
        report.ok(f"Games will be kept in {place}. The bot sets that up when it starts.")
    elif revision == revisions()[-1]:
        report.ok(f"Games are kept in {place}.")
    else:
        report.ok(f"Games are kept in {place}. The bot upgrades that when it next starts.")


def _check_backups(report: _Report, database: Path, days: int) -> None:
    folder, age = backup_folder.folder_of(database), backup_folder.newest_age(database)
    if not days:
        report.note("BACKUP_DAYS is 0, so the bot makes no backups.")
    elif os.path.lexists(folder) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        report.problem(f"No backup can be written to {folder}. Make it a folder that this user may write to.")
    elif age == math.inf:
        report.ok(f"There is no backup yet. Once there are games, the bot makes one a day in {folder}.")
    else:
        hours = int(age // 3600)
        newest = backup_folder.backups_of(database)[0].path
        if hours < _LATE_BACKUP_HOURS:
            report.ok(f"The newest backup is {hours} {'hour' if hours == 1 else 'hours'} old: {newest}")
        else:
            report.note(
                f"The newest backup is {hours // 24} days old: {newest}. If the bot has been running, its log says why."
            )


async def _check_metrics(report: _Report, settings: Settings) -> None:
    if settings.metrics_port is None:
        return
    try:
        await try_port(settings.metrics_host, settings.metrics_port)
    except PortInUse:
        report.note(f"METRICS_PORT {settings.metrics_port} is in use, which is right only if the bot is running.")
    else:
        report.ok(f"METRICS_PORT {settings.metrics_port} is free.")
