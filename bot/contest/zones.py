"""Time zones, by the names that people know them by."""

from functools import cache
from zoneinfo import available_timezones

from bot.game.errors import Refusal

DEFAULT_ZONE = "UTC"
_COMMON = (
    DEFAULT_ZONE,
    "Europe/London",
    "Europe/Berlin",
    "America/New_York",
    "America/Chicago",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "Asia/Kolkata",
    "Asia/Tokyo",
    "Australia/Sydney",
)


@cache
def _by_spelling() -> dict[str, str]:
    """Places only: "EST" ignores summer time, and "Etc/GMT+5" is five hours behind GMT."""
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {_spelling(name): name for name in (*_COMMON, *places)}


def _spelling(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split())


def zones_like(text: str) -> list[str]:
    """Those whose city starts with the text come first."""
    if not (wanted := _spelling(text)):
        return list(_COMMON)
    found = [spelling for spelling in _by_spelling() if wanted in spelling]
    return [_by_spelling()[each] for each in sorted(found, key=lambda each: f"/{wanted}" not in f"/{each}")]


def read_zone(text: str) -> str:
    """A zone's full name, or only its city."""
    for spelling, name in _by_spelling().items():
        if _spelling(text) in (spelling, spelling.rpartition("/")[2]):
            return name
    raise Refusal("I don't know that time zone. Type a large city near you, such as `Berlin`, and pick from the list.")
