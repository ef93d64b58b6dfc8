"""Finds a time zone from what people call it: a city, a country, an abbreviation or an offset.

The first search reads the data sets, which takes a moment. Search in a thread, never on the event loop.
"""

from bot.contest.zones.names import DEFAULT_ZONE
from bot.contest.zones.search import Offer, ZoneFlaw, offers_for, read_zone

__all__ = ["DEFAULT_ZONE", "Offer", "ZoneFlaw", "offers_for", "read_zone"]
