"""Translates a provider's PostgreSQL URL for asyncpg. An option that asks for protection is met or refused."""

import os
import ssl
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from bot.config import SetupError
from bot.config.networks import is_public

# Providers put these in their URLs for libpq, Prisma or Vercel. asyncpg would send them to the server, which refuses.
_OTHER_CLIENTS_OPTIONS = {
    "connection_limit",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "pool_timeout",
    "sslcompression",
    "sslsni",
    "supa",
    "tcp_user_timeout",
}
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # the weakest first
# Other clients' ways to ask for protection, and the `sslmode` that gives as much. asyncpg has no channel binding, but a
# verified certificate stops a man in the middle as well.
_MODE_FOR_VALUE = {
    "channel_binding": {"disable": "disable", "prefer": "disable", "require": "verify-full"},
    "gssencmode": {"disable": "disable", "prefer": "disable"},
    "requiressl": {"0": "disable", "1": "require"},
    "sslaccept": {"accept_invalid_certs": "disable", "strict": "verify-full"},
}
# asyncpg reads these itself, but ignores each below that `sslmode`.
_MODE_FOR_OPTION = {
    "ssl_min_protocol_version": "require",
    "sslcert": "require",
    "sslcrl": "verify-ca",
    "sslrootcert": "verify-ca",
}
_HARMLESS = ("gsslib", "ssl_max_protocol_version", "sslkey", "sslmode", "sslnegotiation", "sslpassword")
_PROTECTION_PREFIXES = ("channel", "gss", "require", "ssl", "tls")


def asyncpg_arguments(url: str, wait_seconds: float) -> dict[str, Any]:
    """Returns the arguments of `asyncpg.connect`. Raises `SetupError` for protection that cannot be given."""
    address, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _OTHER_CLIENTS_OPTIONS}
    seconds = options.pop("connect_timeout", "")
    arguments: dict[str, Any] = {"timeout": int(seconds) if seconds.isdecimal() and int(seconds) else wait_seconds}
    if options.get("schema") == "public":  # Prisma's way to name the default
        del options["schema"]
    if spelt := options.pop("ssl", None):  # as Java and SQLAlchemy write it
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(spelt, spelt))

    hosts = unquote(urlsplit(address).hostname or "") or options.get("host") or os.environ.get("PGHOST", "")
    needed = _mode_asked_for(options)
    if needed == "verify-full":
        options.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT") or "system")
    options = {name: value for name, value in options.items() if name not in _MODE_FOR_VALUE}
    written = options.get("sslmode") or os.environ.get("PGSSLMODE") or "prefer"
    if (mode := _mode(written, needed, hosts)) != written:
        options["sslmode"] = mode
    if options.get("sslrootcert") == "system":  # libpq's word for this computer's trusted authorities
        del options["sslrootcert"]
        arguments["ssl"] = _system_context(options)
    return arguments | {"dsn": f"{address}?{urlencode(options)}" if options else address}


def _mode_asked_for(options: dict[str, str]) -> str:
    """Returns the weakest `sslmode` that meets every other option."""
    modes = ["verify-full" if options.get("sslrootcert") == "system" else "disable"]
    for name, value in options.items():
        if mode := _MODE_FOR_OPTION.get(name) or _MODE_FOR_VALUE.get(name, {}).get(value):
            modes.append(mode)
        elif name.lower().startswith(_PROTECTION_PREFIXES) and name not in _HARMLESS:
            # The server would refuse it too, but only after it had been sent the password.
            raise SetupError(
                f"The bot cannot do what {name} asks for in DATABASE_URL. To encrypt the connection and be sure of "
                "the server, write sslmode=verify-full&sslrootcert=system in its place."
            )
    return max(modes, key=_MODES.index)


def _mode(written: str, needed: str, hosts: str) -> str:
    """Returns the `sslmode` to use: the one that is written, or a stronger one if the options or the host need it."""
    if written not in _MODES:
        raise SetupError(f"sslmode in DATABASE_URL must be one of: {', '.join(_MODES)}.")
    if needed != "disable" and (written == "disable" or hosts.startswith("/")):
        raise SetupError(
            "An option in DATABASE_URL needs TLS, which sslmode=disable or a socket rules out. Remove one of the two."
        )
    if written == "disable":
        return written
    for_host = "require" if any(map(is_public, hosts.split(","))) else "disable"
    return max(written, needed, for_host, key=_MODES.index)


def _system_context(options: dict[str, str]) -> ssl.SSLContext:
    # Given a context, asyncpg reads none of these.
    if unmet := sorted(options.keys() & _MODE_FOR_OPTION.keys()):
        raise SetupError(f"{unmet[0]} in DATABASE_URL needs sslrootcert, with the path of your provider's certificate.")
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])  # for sslnegotiation=direct
    return context
