"""What must hold before the bot connects. The terminal game needs none of it."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from bot.config.database_url import SQLITE
from bot.config.env_file import clean_token, clean_value, find_misnamed_env_file, read_env_file
from bot.config.errors import SetupError
from bot.config.settings import NAMES, Settings

_WHERE = "at https://discord.com/developers/applications (your application, then Bot, then Reset Token)"
_NOT_TOKENS = {
    r"(?i)[a-z_ -]*(your|paste|here)[a-z_ -]*|(bot[_ -]?)?token|changeme|x+|\.+": "is still the placeholder",
    r"\d{17,20}": "holds the application id, not the token",
    r"[\da-f]{64}": "holds the public key, not the token",
    r"[A-Za-z\d_-]{32}": "holds the client secret, not the token",
    r"https?://.*": "holds a link, not the token",
    r"(?s).*[^!-~].*": "holds a space or another character that no token has",
}


def require_token(settings: Settings) -> str:
    """The token, unless it is missing or plainly something else. Only Discord can say that it is right."""
    token = clean_token(settings.token or "")
    if not token and settings.misnamed_env_file:
        raise SetupError(
            f"No DISCORD_TOKEN is set, but there is a file named {settings.misnamed_env_file}. "
            "Rename it to .env, with nothing before or after (your computer may hide the ending). "
            "`numbermatch play` needs no token."
        )
    if not token:
        raise SetupError(
            f"No DISCORD_TOKEN is set. Get a token {_WHERE} and put DISCORD_TOKEN=... in a file named .env. "
            "`numbermatch play` needs no token."
        )
    for shape, mistake in _NOT_TOKENS.items():
        if re.fullmatch(shape, token):
            raise SetupError(f"DISCORD_TOKEN {mistake}. Copy the bot's token {_WHERE}.")
    return token


def require_durable_database(settings: Settings, environ: Mapping[str, str]) -> None:
    """Refuse SQLite on a host that is known to wipe its disk at every restart."""
    if "DYNO" in environ and settings.database_url.startswith(SQLITE):
        raise SetupError(
            "This host wipes its disk at every restart, so a SQLite file would lose all games. Add PostgreSQL "
            "(on Heroku: heroku addons:create heroku-postgresql) and set DATABASE_URL to its address."
        )


def oddities(environ: Mapping[str, str], folder: Path) -> Iterator[str]:
    """Things that the host wrote down and that have no effect."""
    if misnamed := find_misnamed_env_file(folder):
        yield f"The file {misnamed} is not read. Settings belong in a file named just .env."
    for name, value in read_env_file(folder).items():
        if name in NAMES:
            if clean_value(environ.get(name, "")) not in ("", clean_value(value)):
                yield f"{name} in .env is not used, because the environment sets it too."
        elif meant := get_close_matches(name, NAMES, n=1, cutoff=0.55):  # so that no stray secret is quoted
            yield f"{name} in .env is not a setting. Did you mean {meant[0]}?"
