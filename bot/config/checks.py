"""What must hold before the bot connects. The terminal game needs none of it."""

import re
from collections.abc import Mapping

from bot.config.database_url import SQLITE
from bot.config.env_file import clean_token
from bot.config.errors import SetupError
from bot.config.settings import Settings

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
