"""What must hold before the bot connects. The terminal game needs none of it."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import PurePath

from bot.config.database_url import SQLITE
from bot.config.env_file import clean_value, read_env_file
from bot.config.errors import SetupError
from bot.config.settings import NAMES, Settings
from bot.invocation import command

WHERE_TO_GET_A_TOKEN = "at https://discord.com/developers/applications (your application, then Bot, then Reset Token)"
_NOT_TOKENS = {
    r"(?i)[a-z_ -]*(your|paste|here)[a-z_ -]*|(bot[_ -]?)?token|changeme|x+|\.+": "is still the placeholder",
    r"\d{17,20}": "holds the application id, not the token",
    r"[\da-f]{64}": "holds the public key, not the token",
    r"[A-Za-z\d_-]{32}": "holds the client secret, not the token",
    r"https?://.*": "holds a link, not the token",
    r"(?s).*[^!-~].*": "holds a space or another character that no token has",
}


def require_token(settings: Settings) -> str:
    """Returns the token. Raises `SetupError` if it is missing or plainly something else."""
    token = settings.token
    if not token and settings.misnamed_env_file:
        raise SetupError(
            f"No DISCORD_TOKEN is set, but there is a file named {settings.misnamed_env_file}. "
            "Rename it to .env, with nothing before or after (your computer may hide the ending). "
            f"`{command('play')}` needs no token."
        )
    if not token:
        raise SetupError(
            f"No DISCORD_TOKEN is set. Get a token {WHERE_TO_GET_A_TOKEN}. Then run `{command()}` in a terminal "
            "and paste it, or put DISCORD_TOKEN=... in a file named .env. "
            f"`{command('play')}` needs no token."
        )
    for shape, mistake in _NOT_TOKENS.items():
        if re.fullmatch(shape, token):
            raise SetupError(f"DISCORD_TOKEN {mistake}. Copy the bot's token {WHERE_TO_GET_A_TOKEN}.")
    return token


def setup_warnings(settings: Settings, environ: Mapping[str, str]) -> Iterator[str]:
    """Yields what is probably a mistake, but does not stop the bot."""
    if settings.misnamed_env_file:
        yield f"The file {settings.misnamed_env_file} is not read. Settings belong in a file named just .env."
    in_file = read_env_file(settings.env_file.parent)
    for name, value in in_file.items():
        if name in NAMES:
            if clean_value(environ.get(name, "")) not in ("", clean_value(value)):
                yield f"{name} in .env is not used, because the environment sets it too."
        elif meant := get_close_matches(name, NAMES, n=1, cutoff=0.55):  # so that no stray secret is quoted
            yield f"{name} in .env is not a setting. Did you mean {meant[0]}?"
    written_url = clean_value(environ.get("DATABASE_URL", "")) or clean_value(in_file.get("DATABASE_URL", ""))
    if settings.database_url.startswith(SQLITE) and _lacks_a_slash(written_url):
        yield (
            f"DATABASE_URL has three slashes, so it means {settings.database_url.removeprefix(SQLITE)}. "
            "A full path takes four slashes, as in sqlite:////srv/games.db. To keep this one, write sqlite:///./ first."
        )
    if settings.database_url.startswith(SQLITE) and "?" in written_url:
        yield "DATABASE_URL takes no options for SQLite: the ? and all after it are part of the file's name."


def _lacks_a_slash(sqlite_url: str) -> bool:
    """Returns True for a relative path that starts like a full one, such as srv/bot/games.db."""
    first, slash, _ = sqlite_url.partition(":///")[2].partition("/")
    if not slash or first in ("", ".", "..") or PurePath(first).drive:
        return False
    return os.path.isdir(f"/{first}")
