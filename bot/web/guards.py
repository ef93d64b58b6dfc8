"""What the server refuses before it looks at a game: other sites, too many sockets, and too many messages."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TTLCache
from yarl import URL

from bot.config.web import LOOPBACK_NAMES

SERVER_NAME = "numbermatch"

# Nothing inline, nothing from elsewhere, and no way to turn a string into markup.
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "X-Served-By": SERVER_NAME,  # `doctor` looks for this; a proxy may replace the Server header
}


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 8192
    messages_a_second: float = 20  # from one player, over all their pages
    burst: int = 100  # twice what a page may queue while it is offline
    connections: int = 3000  # of any kind, with those that fetch files or say nothing
    pages: int = 2000
    pages_a_player: int = 10
    strangers: int = 200  # sockets that have not yet said who they are
    sign_ins_at_once: int = 2  # anyone can ask for one, so they must not fill the queue for the database
    hello_seconds: float = 10


@dataclass(frozen=True, slots=True)
class Site:
    """Where players reach the page. Without a `public` address, that is this machine only."""

    public: URL | None = None

    @property
    def folders(self) -> set[str]:
        """The paths under which the page is served. A proxy may pass the public address's path on, or take it off."""
        return {"", self.public.path.rstrip("/") if self.public else ""}

    def allows_host(self, host: str) -> bool:
        """Says whether a Host header names this site. A proxy on this machine may put its own there."""
        name = _address(f"http://{host}").raw_host
        return name in LOOPBACK_NAMES or (self.public is not None and name == self.public.raw_host)

    def allows_origin(self, origin: str, host: str) -> bool:
        """Says whether a socket is being opened by this site's own page."""
        page = _address(origin)
        if self.public is not None and _same_origin(page, self.public):
            return True
        is_local = self.public is None or self.public.raw_host in LOOPBACK_NAMES
        return is_local and page.raw_host in LOOPBACK_NAMES and _same_origin(page, _address(f"http://{host}"))


class Crowd:
    """Counts sockets and messages against the limits."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._strangers: dict[Callable[[], object], None] = {}  # how to hang up on each, the oldest first
        self._pages: Counter[int] = Counter()
        # Each player's allowance, and when it was that. One that has been dropped would be full again by now.
        self._allowances: TTLCache[int, tuple[float, float]] = TTLCache(
            2 * limits.pages, limits.burst / limits.messages_a_second
        )

    @contextmanager
    def stranger(self, hang_up: Callable[[], object]) -> Iterator[None]:
        """Counts a socket until it says who it is. The oldest makes room, so idle ones cannot lock players out."""
        if len(self._strangers) >= self._limits.strangers:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest()
        self._strangers[hang_up] = None
        try:
            yield
        finally:
            self._strangers.pop(hang_up, None)

    @property
    def is_full(self) -> bool:
        return self._pages.total() >= self._limits.pages

    def has_too_many(self, user_id: int) -> bool:
        return self._pages[user_id] >= self._limits.pages_a_player

    @contextmanager
    def page(self, user_id: int) -> Iterator[None]:
        self._pages[user_id] += 1
        try:
            yield
        finally:
            self._pages[user_id] -= 1
            if not self._pages[user_id]:
                del self._pages[user_id]

    def admits_message(self, user_id: int) -> bool:
        now = time.monotonic()
        allowance, then = self._allowances.get(user_id, (self._limits.burst, now))
        allowance = min(self._limits.burst, allowance + (now - then) * self._limits.messages_a_second)
        if allowance < 1:
            return False
        self._allowances[user_id] = (allowance - 1, now)
        return True


def _address(text: str) -> URL:
    """Reads an address from a header. One that cannot be read names no host."""
    try:
        return URL(text).origin()
    except ValueError:
        return URL()


def _same_origin(one: URL, other: URL) -> bool:
    return (one.scheme, one.raw_host, one.port) == (other.scheme, other.raw_host, other.port)
