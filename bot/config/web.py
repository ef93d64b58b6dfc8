"""The settings of the browser board."""

import re
from dataclasses import dataclass

from yarl import URL

from bot.config.errors import SetupError

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
DEFAULT_PORT = 8080


@dataclass(frozen=True)
class WebSettings:
    url: URL  # where players reach it
    host: str | None  # where the bot listens; None is every address
    port: int


def read_web_url(text: str) -> URL:
    """Reads WEB_URL. An address with no scheme, as copied from a browser's bar, is taken to be HTTPS."""
    try:
        url = URL(text if "://" in text else f"https://{text}")
        origin = url.origin()
    except ValueError:
        url = origin = URL()
    is_address = url.scheme in ("http", "https") and bool(url.host) and url.port != 0
    if not is_address or any(character.isspace() for character in text):
        raise SetupError("WEB_URL is not a usable address. It must look like https://play.example.org.")
    if url.scheme == "http" and url.host not in LOOPBACK_NAMES:
        raise SetupError("WEB_URL must start with https://, or anyone on the way could read players' links.")
    if url.query_string or url.fragment or url.user:
        raise SetupError("WEB_URL must be an address with no ?, # or @, such as https://play.example.org.")
    path = url.path.rstrip("/")
    if not re.fullmatch(r"(/[\w.~-]+)*", path, re.ASCII):
        raise SetupError("WEB_URL's path may hold only the letters a to z, digits and - _ . ~, as in /games/ten.")
    return origin.with_path(path) if path else origin
