"""Gathers every name of every time zone, from the tz database, Unicode's CLDR and GeoNames."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from enum import IntEnum, auto
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from cachetools import cached

DEFAULT_ZONE = "UTC"


class City(NamedTuple):
    name: str
    zone: str
    thousands: int  # of people
    other_names: list[str]


def cities() -> Iterator[City]:
    """Yields the world's large cities, the largest first.

    cities.tsv is an extract of GeoNames (geonames.org, CC BY 4.0), which tools/extract_cities.py writes.
    """
    for line in files("bot.contest.zones").joinpath("cities.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, zone, thousands, *other_names = line.split("\t")
            yield City(name, zone, int(thousands), other_names)


# Offered before anything is typed. They also win a name that zones share: CST is Chicago before it is Shanghai.
COMMON_ZONES = (
    DEFAULT_ZONE,
    "Europe/London",
    "Europe/Berlin",
    "Europe/Athens",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "Asia/Kolkata",
    "Asia/Tokyo",
    "Australia/Sydney",
)

_LANGUAGES = ("en", "de", "es", "fr", "pt", "ru")  # of the names of countries and zones
_REGIONS = ("en_AU", "en_IN", "en_MY", "en_SG", "es_AR", "es_CL", "es_CO", "es_PE")  # for abbreviations such as SGT
_UNACCENTED = str.maketrans("łøđðı", "loddi")  # letters that Unicode does not split into a letter and an accent


class NameKind(IntEnum):
    """Of two names with one spelling, the earlier kind is meant: EST is no country's code."""

    ZONE = auto()  # Europe/Berlin, or Berlin
    TIME = auto()  # CET, or Central European Time
    COUNTRY = auto()
    CITY = auto()
    OTHER_NAME = auto()  # a country's code, or a city's name abroad; only found when typed whole


class Name(NamedTuple):
    spelling: str
    kind: NameKind
    zones: Sequence[str]  # the likeliest first
    shown: str = ""  # beside the zone, unless its own name says as much


class Names(NamedTuple):
    zones: Sequence[str]  # those in use today, the likeliest first
    names: Sequence[Name]  # the likeliest first


def spelling(text: str) -> str:
    """Returns the text without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each)).translate(_UNACCENTED)
    return " ".join(re.findall(r"[^\W_]+", plain))


def seasons(zone: str) -> list[datetime]:
    """Returns a moment there in this year's January, and one in its July."""
    year, clock = datetime.now(UTC).year, ZoneInfo(zone)
    return [datetime(year, month, 15, tzinfo=clock) for month in (1, 7)]


def offsets(zone: str) -> tuple[timedelta | None, ...]:
    """Returns the zone's offset in each of its `seasons`. Zones that share these keep the same time."""
    return tuple(moment.utcoffset() for moment in seasons(zone))


@cached({}, condition=threading.Condition())
def all_names() -> Names:
    """Reads the data sets. It does so once, however many threads ask."""
    # Places only: the zone "EST" ignores summer time, and "Etc/GMT+5" is five hours behind GMT.
    places = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")}
    people: Counter[str] = Counter()
    city_names = []
    for city in cities():
        if city.zone in places:
            people[city.zone] += city.thousands
            zones = (city.zone,)
            city_names.append(Name(spelling(city.name), NameKind.CITY, zones, city.name))
            city_names += [Name(other, NameKind.OTHER_NAME, zones, city.name) for other in city.other_names]
    ranked = [*COMMON_ZONES, *sorted(places - set(COMMON_ZONES), key=lambda zone: (-people[zone], zone))]
    in_use = [zone for zone in ranked if zone == DEFAULT_ZONE or people[zone] or zone in get_global("zone_territories")]
    return Names(in_use, [*_zone_names(ranked), *_time_names(in_use), *_country_names(in_use, people), *city_names])


def _zone_names(zones: Sequence[str]) -> Iterator[Name]:
    for zone in zones:
        yield Name(spelling(zone.rpartition("/")[2]), NameKind.ZONE, (zone,))
    for zone in zones:
        yield Name(spelling(zone), NameKind.ZONE, (zone,))
    for alias, zone in get_global("zone_aliases").items():  # such as Turkey
        if alias.istitle() and alias.isalpha() and zone in zones:
            yield Name(spelling(alias), NameKind.OTHER_NAME, (zone,), alias)


def _time_names(zones: Sequence[str]) -> Iterator[Name]:
    """Yields abbreviations such as "CET", and names such as "Eastern Time"."""
    # GMT is UTC all year. London, which is also offered, leaves it each summer.
    zones_named: dict[str, list[str]] = {"GMT": [DEFAULT_ZONE]}
    for zone in zones:
        abbreviations = {moment.tzname() or "" for moment in seasons(zone)}
        for name in sorted({*filter(str.isalpha, abbreviations), *_cldr_names(zone)}):
            zones_named.setdefault(name, []).append(zone)
    for name, named in zones_named.items():
        yield Name(spelling(name), NameKind.TIME, _one_for_each_clock(named), name)


def _cldr_names(zone: str) -> Iterator[str]:
    group = get_global("meta_zones").get(zone)
    yield from Locale("en").meta_zones.get(group, {}).get("long", {}).values()
    for locale in (*_LANGUAGES, *_REGIONS):
        yield from filter(str.isalpha, Locale.parse(locale).meta_zones.get(group, {}).get("short", {}).values())


def _country_names(zones: Sequence[str], people: Counter[str]) -> Iterator[Name]:
    zones_in: dict[str, list[str]] = {}
    for zone in sorted(zones, key=lambda zone: -people[zone]):
        if country := get_global("zone_territories").get(zone):
            zones_in.setdefault(country, []).append(zone)
    clocks_in = {country: _one_for_each_clock(within) for country, within in zones_in.items()}
    english = Locale("en").territories
    for country, clocks in clocks_in.items():
        for name in dict.fromkeys(Locale(language).territories.get(country, country) for language in _LANGUAGES):
            yield Name(spelling(name), NameKind.COUNTRY, clocks, name)
        yield Name(spelling(country), NameKind.OTHER_NAME, clocks, english.get(country, country))
    for code, (country, *others) in get_global("territory_aliases").items():  # such as USA and UK
        if code.isalpha() and country in clocks_in and not others:
            yield Name(spelling(code), NameKind.OTHER_NAME, clocks_in[country], english.get(country, country))


def _one_for_each_clock(zones: Sequence[str]) -> list[str]:
    """Keeps the first of the zones that keep the same time."""
    first: dict[object, str] = {}
    for zone in zones:
        first.setdefault(offsets(zone), zone)
    return list(first.values())
