"""Turns a failure to get in to Discord into one line for the host, with its remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.cogs.messaging.delivery import CONNECTION_ERRORS
from bot.config import Settings, SetupError
from bot.config.errors import TokenRefused, Unreachable
from bot.logs import redact

_LONGEST_CAUSE = 160
_BAD_TOKEN_CODE = 4004
_CLOSE_CODES = {
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT, or remove it.",
}


@contextmanager
def explained(settings: Settings, place: str = "Discord", setting: str = "DISCORD_API_URL") -> Iterator[None]:
    """Raises `TokenRefused`, `Unreachable` for what may pass by itself, or else a plain `SetupError`."""
    advice = f"Check {_suspects(settings, setting)}, then try again."
    try:
        yield
    except discord.LoginFailure as error:
        raise _token_refused(settings) from error
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN_CODE:
            raise _token_refused(settings) from error
        raise SetupError(_CLOSE_CODES.get(error.code, f"Discord closed the connection (code {error.code}).")) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientResponseError) as error:
        # GatewayNotFound wraps the answer.
        status = getattr(error, "status", None) or getattr(error.__cause__, "status", 0)
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise SetupError("The proxy refused to sign us in. Check the user and password in DISCORD_PROXY.") from None
        kind = Unreachable if status >= HTTPStatus.INTERNAL_SERVER_ERROR else SetupError
        raise kind(f"{place} answered with an error ({cause_of(error, settings)}). {advice}") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(
            f"This computer does not trust the certificate of {error.host}. Check its date and time. "
            "On a Mac, run Install Certificates.command in Python's folder under Applications."
        ) from error
    except CONNECTION_ERRORS as error:
        raise Unreachable(f"Cannot reach {place} ({cause_of(error, settings)}). {advice}") from error


def cause_of(error: Exception, settings: Settings) -> str:
    """Returns the error's words as one short line that holds no secret."""
    return " ".join(redact(str(error), settings.secrets).split())[:_LONGEST_CAUSE] or "no answer"


def _suspects(settings: Settings, setting: str) -> str:
    usual = setting if settings.api_url else "the internet connection and discordstatus.com"
    return f"DISCORD_PROXY, then {usual}" if settings.proxy else usual


def _token_refused(settings: Settings) -> TokenRefused:
    return TokenRefused(
        f"Discord refused the token from {settings.token_source}: it is mistyped, or has been reset. "
        "In the Developer Portal, open Bot > Reset Token, and use the new one."
    )
