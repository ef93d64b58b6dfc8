"""Reads cities.tsv, an extract of GeoNames (geonames.org, CC BY 4.0). tools/extract_cities.py writes it."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple


class City(NamedTuple):
    name: str
    zone: str
    thousands: int  # of people
    other_names: list[str]


def cities() -> Iterator[City]:
    """Yields the world's large cities, the largest first."""
    for line in files("bot.contest.zones").joinpath("cities.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            name, zone, thousands, *other_names = line.split("\t")
            yield City(name, zone, int(thousands), other_names)
