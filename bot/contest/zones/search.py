"""Matches typed text against the names of time zones."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.contest.zones.names import COMMON_ZONES, Name, NameKind, all_names, offsets, spelling
from bot.game.errors import Refusal
from translation import Typed, later

MOST_SUGGESTIONS = 25

_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[-+])(?P<hours>[0-9]{1,2}?)(?:[:.,h]?(?P<part>00|30|45|(?<=[.,])7?5))?")
_FRACTIONS = {"5": 30, "75": 45}  # of an hour, in minutes
_DASHES = str.maketrans("−–—", "---")


class ZoneFlaw(StrEnum):
    """The `cause` of a refused time zone."""

    UNKNOWN_ZONE = auto()
    SEVERAL_ZONES = auto()


class Suggestion(NamedTuple):
    zone: str
    known_as: str  # the name that the text matched, or empty if that was the zone's own
    local_time: datetime

    @property
    def label(self) -> str:
        """Such as "Delhi · Asia/Kolkata · 17:30 · UTC+5:30"."""
        parts = (self.known_as, self.zone.replace("_", " "), f"{self.local_time:%H:%M}", self._offset)
        return " · ".join(dict.fromkeys(filter(None, parts)))

    @property
    def _offset(self) -> str:
        ahead = self.local_time.utcoffset()
        if not ahead:
            return "UTC"
        sign = "+" if ahead > timedelta() else "−"
        hours, minutes = divmod(abs(ahead) // timedelta(minutes=1), 60)
        return f"UTC{sign}{hours}:{minutes:02}" if minutes else f"UTC{sign}{hours}"


def suggest_zones(text: str, now: float) -> list[Suggestion]:
    """Returns the zones that the text may mean, the likeliest first. It may be only the start of a name."""
    known_as: dict[str, str] = {}
    for zone, name in _candidates(text, now):
        known_as.setdefault(zone, name)
    return [Suggestion(zone, name, _time_in(zone, now)) for zone, name in islice(known_as.items(), MOST_SUGGESTIONS)]


def read_zone(text: str, now: float) -> str:
    """Returns the zone that a whole name or an offset means. A country with several is refused."""
    offset = _read_offset(text)
    if offset is not None and (zones := _zones_at(offset, now)):
        return zones[0]
    if offset is None and (names := _spelled(spelling(text))):
        if len(names[0].zones) > 1 and names[0].kind is not NameKind.TIME:
            message = later(
                "{country} has more than one time zone. Type a large city near you.",
                country=names[0].shown,
            )
            raise Refusal(message, cause=ZoneFlaw.SEVERAL_ZONES)
        return names[0].zones[0]
    message = later(
        "I don't know that time zone. Type a large city near you, such as {city}.",
        city=Typed("Berlin"),
    )
    raise Refusal(message, cause=ZoneFlaw.UNKNOWN_ZONE)


def _candidates(text: str, now: float) -> Iterable[tuple[str, str]]:
    """Returns each zone that fits, with the name by which it does."""
    if (offset := _read_offset(text)) is not None:
        return [(zone, "") for zone in _zones_at(offset, now)]
    if not spelling(text):
        return [(zone, "") for zone in COMMON_ZONES]
    names = [*_names_like(spelling(text))] or _names_like(spelling(text.partition(",")[0]))  # "Austin, Texas"
    return [(zone, name.shown) for name in names for zone in name.zones]


def _spelled(wanted: str) -> list[Name]:
    return sorted((name for name in all_names().names if name.spelling == wanted), key=lambda name: name.kind)


def _names_like(wanted: str) -> Iterator[Name]:
    """Yields the names that are the text, then those that start with it, then those with a word that does."""
    yield from _spelled(wanted)
    holding = [name for name in all_names().names if wanted in name.spelling and name.kind is not NameKind.OTHER_NAME]
    yield from (name for name in holding if name.spelling.startswith(wanted))
    yield from (name for name in holding if f" {wanted}" in name.spelling)


def _read_offset(text: str) -> timedelta | None:
    """Reads an offset such as "UTC+2", "GMT -5", "+05:30" or "+5.5". Returns None for any other text."""
    found = _OFFSET.fullmatch("".join(unicodedata.normalize("NFKC", text).lower().translate(_DASHES).split()))
    if not found:
        return None
    minutes = _FRACTIONS.get(found["part"]) or int(found["part"] or 0)
    offset = timedelta(hours=int(found["hours"]), minutes=minutes)
    return -offset if found["sign"] == "-" else offset


def _zones_at(offset: timedelta, now: float) -> list[str]:
    """Returns the zones that have this offset now. The first is one that keeps it all year, if any does."""
    zones = [zone for zone in all_names().zones if _time_in(zone, now).utcoffset() == offset]
    steady = [zone for zone in zones if set(offsets(zone)) == {offset}]
    return list(dict.fromkeys([*steady[:1], *zones]))


def _time_in(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))
