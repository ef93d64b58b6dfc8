"""Lays out a month of dailies as a grid of buttons."""

from bot.app.panel import Calendar
from bot.web.protocol import Block, CalendarBlock, CalendarDay, Press
from renderers.month import DayState, MonthDay
from translation import weekday_names

_SIGNS = {DayState.UNFINISHED: "…", DayState.NOT_CLEARED: "×"}


def calendar_block(calendar: Calendar) -> Block:
    def cell(day: MonthDay) -> CalendarDay:
        offer = calendar.days.get(day.date)
        return CalendarDay(
            number=day.date.day,
            sign=_SIGNS.get(day.state, "★" * day.stars),
            best=day.is_best,
            today=day.is_today,
            label=f"{offer.label}: {offer.detail}" if offer else "",
            send=Press(str(offer.intent)) if offer else None,
        )

    view = calendar.describe()
    weeks = [[cell(day) if day else None for day in week] for week in view.weeks]
    return CalendarBlock(view.title, view.subtitle, weekday_names(), weeks)
