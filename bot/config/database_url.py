"""Brings `DATABASE_URL` to one of two forms: `sqlite:///ABSOLUTE_PATH` or `postgresql://...`."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes, urlsplit

from bot.config.errors import SetupError

SQLITE = "sqlite:///"
_POSTGRESQL = "postgresql://"
_HOST_FIRST = re.compile(r"[^:@/?]*(:\d+)?(/[^@?]*)?(\?.*)?")
_SERVER = re.compile(r"(\[[\da-fA-F:.]+\]|[\w.%-]*)(:\d+)?([/?].*)?")


def normalise_database_url(url: str, folder: Path) -> str:
    """Checks the URL and returns its normal form. A relative SQLite path is taken from `folder`."""
    scheme, separator, rest = url.partition("://")
    kind = scheme.lower().partition("+")[0] if separator else None
    if kind in ("sqlite", "sqlite3"):
        return _sqlite_url(rest, folder)
    if kind in ("postgres", "postgresql"):
        return _postgresql_url(rest)
    raise SetupError("DATABASE_URL must look like sqlite:///games.db or postgresql://user:password@host/database.")


def relative_path_in(url: str) -> Path | None:
    """Returns the path in a SQLite URL as the host wrote it, unless it is a full one."""
    path = Path(os.path.expanduser(url.partition(":///")[2]))
    return path if url.lower().startswith("sqlite") and not path.is_absolute() else None


def passwords_in(url: str) -> tuple[str, ...]:
    """Returns each password in a normalised URL, as written there and as the server receives it."""
    if url.startswith(SQLITE):
        return ()
    written = [urlsplit(url).password, *re.findall(r"[?&](?:ssl)?password=([^&]*)", url)]
    return tuple(form for password in written if password for form in (password, unquote(password)))


def _sqlite_url(rest: str, folder: Path) -> str:
    if not rest.startswith("/") or rest.endswith(("/", "\\")):
        raise SetupError("DATABASE_URL must name a file after three slashes, as in sqlite:///games.db.")
    if rest == "/:memory:":
        raise SetupError("DATABASE_URL names a database in memory, which would lose every game. Name a file.")
    try:
        os.fsencode(rest)
    except UnicodeEncodeError:
        raise SetupError("DATABASE_URL has a letter that this system's locale lacks. Set PYTHONUTF8=1.") from None
    return SQLITE + os.path.abspath(folder / os.path.expanduser(rest[1:]))


def _postgresql_url(rest: str) -> str:
    if _HOST_FIRST.fullmatch(rest):
        login, server = "", rest
    else:
        login, _, server = rest.rpartition("@")
    if not _is_server(server):
        raise SetupError(
            "DATABASE_URL has a bad host or port. It must look like postgresql://user:password@host:5432/database."
        )
    options = urlsplit(f"//{server}").query
    if options and not all("=" in option for option in options.split("&")):
        raise SetupError("DATABASE_URL has a bad option after its ?. Options look like ?sslmode=require&name=value.")
    return _POSTGRESQL + with_login(login, server)


def with_login(login: str, server: str) -> str:
    """Joins `user:password` to a server's address, escaping the @, / or # of a pasted password."""
    if not login:
        return server
    parts = (quote(unquote_to_bytes(os.fsencode(part)), safe="") for part in login.split(":", 1))
    return f"{':'.join(parts)}@{server}"


def _is_server(text: str) -> bool:
    try:
        return bool(text and _SERVER.fullmatch(text)) and urlsplit(f"//{text}").port != 0
    except ValueError:
        return False
