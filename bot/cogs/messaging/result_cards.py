"""Tables and records as messages: a picture with its words as alt text, or the words alone."""

import asyncio
import re
from dataclasses import replace

from bot.cogs.messaging.cards import Card, Picture, Rows, escaped
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.restrictions import Restrictions
from bot.records import Preferences, Style
from renderers.results import stats_png, table_png
from renderers.tables import StatsView, TableView
from renderers.text import stats_text, table_text

_LONGEST_TABLE = 1800  # escaping can double a table, and a message holds 4000 characters


async def result_card(view: TableView | StatsView, text: str, rows: Rows, preferences: Preferences) -> Card:
    if preferences.style is not Style.IMAGE:
        words = table_text(view, _LONGEST_TABLE) if isinstance(view, TableView) else stats_text(view)
        # Discord would renumber a list, and lose both ties and the jump to the asker's row.
        table = re.sub(r"(?m)^(\d+)\.", r"\1\\.", escaped(words))
        return Card("\n".join(filter(None, (text, table))), rows)
    picture = await asyncio.to_thread(_picture_of, replace(view, theme=preferences.theme))
    return Card(text or f"-# {view.subtitle}", rows, picture)


async def restricted_result_card(view: TableView, text: str, rows: Rows, restrictions: Restrictions) -> Card:
    """Returns a table for a channel: a picture or, with the reason why there is none, the words."""
    if restrictions.no_picture:
        return await result_card(view, f"{text}\n-# {restrictions.no_picture}", rows, Preferences(Style.TEXT))
    return await result_card(view, text, rows, Preferences(Style.IMAGE))


def _picture_of(view: TableView | StatsView) -> Picture:
    if isinstance(view, TableView):
        return Picture("results.png", table_png(view), table_text(view))
    return Picture("results.png", stats_png(view), stats_text(view))


def preferences_in(channel: Channel | None, preferences: Preferences) -> Preferences:
    """Changes the style to text if the channel takes no files."""
    return replace(preferences, style=Style.TEXT) if channel and not channel.can_attach else preferences
