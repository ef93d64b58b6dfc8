"""A month of dailies as a message. A row holds only five buttons, so the days are a picture and a menu."""

import asyncio
from dataclasses import replace

from bot.app.panel import Calendar, Choice, Panel
from bot.cogs.board.panel_card import panel_card
from bot.cogs.messaging.cards import Card, Picture
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.result_cards import preferences_in
from bot.records import Style
from renderers.month import DayState
from renderers.month_picture import month_png
from renderers.text import ALT_TEXT_LIMIT
from translation import _

_MOST_OPTIONS, _HALF_A_MONTH = 25, 15


async def calendar_card(panel: Panel, calendar: Calendar, channel: Channel) -> Card:
    view = calendar.describe()
    card = await panel_card(replace(panel, view=None, choices=_day_menus(calendar)), channel)
    played = [calendar.days[day.date] for day in view.days if day.state not in (DayState.TO_COME, DayState.NOT_PLAYED)]
    words = "\n".join([f"{view.title} · {view.subtitle}", *(f"{day.label}: {day.detail}" for day in played)])
    if preferences_in(channel, calendar.preferences).style is not Style.IMAGE:
        return replace(card, text=f"{card.text}\n{words}")
    alt = words if len(words) <= ALT_TEXT_LIMIT else words[:ALT_TEXT_LIMIT].rpartition("\n")[0]
    png = await asyncio.to_thread(month_png, view)
    return replace(card, picture=Picture("calendar.png", png, alt, lambda: words))


def _day_menus(calendar: Calendar) -> tuple[Choice, ...]:
    """Lists the days, the latest first. A menu holds 25, so a full month takes two."""
    dates = sorted(calendar.days, reverse=True)
    parts = [dates] if len(dates) <= _MOST_OPTIONS else [dates[:-_HALF_A_MONTH], dates[-_HALF_A_MONTH:]]
    menus = []
    for part in filter(None, parts):
        label = _("Pick a day") if len(parts) == 1 else f"{_('Pick a day')} · {part[-1].day}–{part[0].day}"
        menus.append(Choice(label, tuple(calendar.days[each] for each in part)))
    return tuple(menus)
