"""`numbermatch backup`: copies the data out, even while the bot runs."""

import argparse
import asyncio
import os
from pathlib import Path

from bot.cli import note
from bot.cli.signals import interrupt_on_signals
from bot.config import load_settings
from bot.storage.backups import back_up
from bot.storage.engines import place_of
from bot.storage.ownership import require_usual_database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, such as monday.backup")


def run(options: argparse.Namespace) -> int:
    settings = load_settings(os.environ, Path.cwd())
    url = settings.database_url
    interrupt_on_signals()
    asyncio.run(require_usual_database(settings))
    contents = asyncio.run(back_up(url, Path(os.path.expanduser(options.file))))
    print(f"Copied {contents} from {place_of(url)} to {options.file}.")
    if not settings.env_file.is_file() and not os.environ.get("DATABASE_URL"):
        note(f"There is no {settings.env_file}, so that is the default database.")
    return 0
