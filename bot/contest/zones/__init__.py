"""Finds a time zone from what people call it: a city, a country, an abbreviation or an offset.

The first search reads the data sets, which takes a moment. Search in a thread, never on the event loop.
"""

from bot.contest.zones.names import DEFAULT_ZONE
from bot.contest.zones.search import Suggestion, ZoneFlaw, read_zone, suggest_zones

__all__ = ["DEFAULT_ZONE", "Suggestion", "ZoneFlaw", "read_zone", "suggest_zones"]
