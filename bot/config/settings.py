"""Turns the environment and `.env` into one frozen `Settings`.

No message here quotes a value: a token pasted on the wrong line must not reach a log.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.config.database_url import SQLITE, normalise_database_url, passwords_in, relative_path_in, with_login
from bot.config.env_file import FILE_NAME, clean_token, clean_value, find_misnamed_env_file, read_env_file
from bot.config.errors import SetupError
from bot.config.networks import is_public
from bot.config.user_folder import data_folder
from bot.config.web import DEFAULT_PORT, WebSettings, read_web_url

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "DATABASE_OWNER",
    "BACKUP_DAYS",
    "ALLOW_TEMPORARY_DATABASE",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
    "DISCORD_PROXY",
    "SHARD_COUNT",
    "SHARD_IDS",
    "METRICS_PORT",
    "METRICS_HOST",
    "WEB_URL",
    "WEB_PORT",
    "WEB_HOST",
)
LOOPBACK = "127.0.0.1"
HIGHEST_PORT = 65535
DEFAULT_BACKUP_DAYS = 7
_MOST_BACKUP_DAYS = 3650
_MOST_SHARDS = 10_000


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    database_is_chosen: bool = True  # False if DATABASE_URL is not set
    relative_database: Path | None = None  # the SQLite path as it was written, if that depends on the folder
    database_owner: int | None = None  # the application that may take the database over from another
    backup_days: int = DEFAULT_BACKUP_DAYS
    allow_temporary_database: bool = False
    api_url: str | None = None
    gateway_url: str | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = LOOPBACK
    web: WebSettings | None = None  # None while the browser board is off
    proxy: str | None = field(default=None, repr=False)
    env_file: Path = Path(FILE_NAME)  # it need not exist
    misnamed_env_file: str | None = None
    token_source: str = "the environment"  # for a message that says where to mend it

    @property
    def secrets(self) -> tuple[str, ...]:
        """Strings that must never be logged."""
        secrets = (self.token, *passwords_in(self.database_url), *passwords_in(self.proxy or ""))
        return tuple(secret for secret in dict.fromkeys(secrets) if secret)


def load_settings(environ: Mapping[str, str], folder: Path) -> Settings:
    """Reads the environment, then the `.env` for a command run in `folder`. An empty value counts as not set."""
    env_folder = _folder_with_settings(environ, folder)
    from_environment = _cleaned(environ)
    values = _cleaned(read_env_file(env_folder)) | from_environment
    api_url, gateway_url = _discord_urls(values)
    shard_count = _number(values, "SHARD_COUNT", _MOST_SHARDS)
    backup_days = _number(values, "BACKUP_DAYS", _MOST_BACKUP_DAYS, lowest=0)
    database_url = values.get("DATABASE_URL") or f"{SQLITE}{data_folder() / 'numbermatch.db'}"
    return Settings(
        token=clean_token(values.get("DISCORD_TOKEN", "")) or None,
        database_url=normalise_database_url(database_url, folder if "DATABASE_URL" in from_environment else env_folder),
        database_is_chosen="DATABASE_URL" in values,
        relative_database=relative_path_in(database_url),
        database_owner=_application_id(values.get("DATABASE_OWNER")),
        backup_days=DEFAULT_BACKUP_DAYS if backup_days is None else backup_days,
        allow_temporary_database=_switch(values, "ALLOW_TEMPORARY_DATABASE"),
        api_url=api_url,
        gateway_url=gateway_url,
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        metrics_port=_number(values, "METRICS_PORT", HIGHEST_PORT),
        metrics_host=_address(values, "METRICS") or LOOPBACK,
        web=_web(values),
        proxy=_proxy(values.get("DISCORD_PROXY")),
        env_file=env_folder / FILE_NAME,
        misnamed_env_file=find_misnamed_env_file(env_folder),
        token_source="the environment" if "DISCORD_TOKEN" in from_environment else str(env_folder / FILE_NAME),
    )


def _folder_with_settings(environ: Mapping[str, str], folder: Path) -> Path:
    """Returns `folder`, or run.py's own if `folder` has none of our settings, as under cron."""
    project = environ.get("NUMBERMATCH_PROJECT")  # run.py's folder
    if project and read_env_file(folder).keys().isdisjoint(NAMES):
        return Path(project)
    return folder


def _cleaned(written: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, text in written.items() if (value := clean_value(text))}


def _proxy(text: str | None) -> str | None:
    if text is None:
        return None
    scheme, _, rest = text.partition("://") if "://" in text else ("http", "", text)
    login, _, server = rest.rpartition("@")
    url = f"{scheme.lower()}://{with_login(login, server)}"
    if not _is_url(url, "http"):
        raise SetupError("DISCORD_PROXY must be an HTTP proxy, such as http://user:password@127.0.0.1:3128.")
    return url


def _discord_urls(values: Mapping[str, str]) -> tuple[str | None, str | None]:
    api_url = _url(values, "DISCORD_API_URL", "http", "/api/v10")
    gateway_url = _url(values, "DISCORD_GATEWAY_URL", "ws", "/gateway")
    if (api_url is None) != (gateway_url is None):
        missing = "DISCORD_GATEWAY_URL" if api_url else "DISCORD_API_URL"
        raise SetupError(
            f"{missing} is not set. Set both DISCORD_API_URL and DISCORD_GATEWAY_URL, or neither: "
            "with only one, some traffic would still go to Discord."
        )
    return api_url and api_url.rstrip("/"), gateway_url


def _url(values: Mapping[str, str], name: str, scheme: str, example_path: str) -> str | None:
    url = values.get(name)
    if url is None:
        return None
    if not _is_url(url, scheme):
        raise SetupError(f"{name} is not a usable address. It must look like {scheme}://127.0.0.1:8080{example_path}.")
    parts = urlsplit(url)
    if parts.scheme == scheme and is_public(parts.hostname or ""):
        raise SetupError(
            f"{name} would send the token over the internet unencrypted. Begin it with {scheme}s://, "
            "or use a private address such as 127.0.0.1."
        )
    return url


def _is_url(url: str, scheme: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in (scheme, f"{scheme}s") and not re.search(r"\s", url)


def _number(values: Mapping[str, str], name: str, highest: int, lowest: int = 1) -> int | None:
    text = values.get(name)
    if text is None:
        return None
    if not re.fullmatch(r"\d{1,9}", text) or not lowest <= int(text) <= highest:
        raise SetupError(f"{name} must be a whole number from {lowest} to {highest}.")
    return int(text)


def _switch(values: Mapping[str, str], name: str) -> bool:
    text = values.get(name, "0").lower()
    if text not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise SetupError(f"{name} must be 1 or 0.")
    return text in ("1", "true", "yes", "on")


def _application_id(text: str | None) -> int | None:
    if text is None:
        return None
    if not re.fullmatch(r"\d{1,20}", text):
        raise SetupError("DATABASE_OWNER must be an application id, from the Developer Portal's General Information.")
    return int(text)


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
    parts = re.findall(r"[^\s,;\[\]]+", text)
    if not parts or not all(re.fullmatch(r"\d{1,9}", part) and int(part) < count for part in parts):
        raise SetupError(f"SHARD_IDS must be numbers from 0 to {count - 1} (below SHARD_COUNT), joined by commas.")
    return tuple(sorted({int(part) for part in parts}))


def _web(values: Mapping[str, str]) -> WebSettings | None:
    if "WEB_URL" not in values:
        return None
    port = _number(values, "WEB_PORT", HIGHEST_PORT) or _number(values, "PORT", HIGHEST_PORT) or DEFAULT_PORT
    # A host that sets PORT sends its traffic from another machine.
    host = _address(values, "WEB") or (None if "PORT" in values else LOOPBACK)
    return WebSettings(read_web_url(values["WEB_URL"]), host, port)


def _address(values: Mapping[str, str], prefix: str) -> str | None:
    """Reads the setting that is `prefix` and then _HOST."""
    text = values.get(f"{prefix}_HOST")
    if text is None:
        return None
    host = text.strip("[]")
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}|[\da-fA-F]*(:[\da-fA-F.]*){2,7}", host, re.ASCII):
        raise SetupError(f"{prefix}_HOST must be an address alone, such as 0.0.0.0. The port goes in {prefix}_PORT.")
    return host
