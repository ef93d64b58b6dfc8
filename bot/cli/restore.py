"""`numbermatch restore`: copies a backup into an empty database."""

import argparse
import asyncio
import os
from pathlib import Path

from bot.cli import note
from bot.cli.signals import interrupt_on_signals
from bot.config import load_settings, require_durable_database
from bot.config.checks import setup_warnings
from bot.storage.backups import restore
from bot.storage.engines import place_of
from bot.storage.ownership import note_in_use


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `numbermatch backup` wrote")


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    require_durable_database(settings, os.environ)
    interrupt_on_signals()
    contents = asyncio.run(restore(settings.database_url, Path(os.path.expanduser(options.file))))
    if not settings.database_is_chosen:  # so that the bot starts on it, even if it last ran on another
        note_in_use(settings)
    print(f"Restored {contents} into {place_of(settings.database_url)}.")
    for warning in setup_warnings(settings, os.environ):
        note(warning)
    return 0
