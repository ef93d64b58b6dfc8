"""Numbers, dates and lists as the current language writes them. Babel is imported late, since it is slow to load."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache, partial

from translation.catalogues import ENGLISH
from translation.speech import current_language

_OUR_ENGLISH = "en_GB"  # "25 December", and "A, B and C"


def number(value: float, spec: str = ",") -> str:
    """Formats a number as `format` does, with the language's own marks for thousands and decimals."""
    text = format(value, spec)
    if current_language() == ENGLISH:
        return text
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return text.translate({ord(","): get_group_symbol(_locale()), ord("."): get_decimal_symbol(_locale())})


def day_and_month(day: date) -> str:
    """Formats a date, such as "25 December"."""
    from babel.dates import format_skeleton

    return format_skeleton("MMMMd", datetime.combine(day, time()), locale=_locale())


def month_name(day: date) -> str:
    """Formats a date's month as a title, such as "December"."""
    from babel.dates import format_date

    return _as_title(format_date(day, "LLLL", _locale()))


def month_and_year(day: date) -> str:
    """Formats a date's month as a title, such as "December 2026"."""
    from babel.dates import format_skeleton

    return _as_title(format_skeleton("yMMMM", datetime.combine(day, time()), locale=_locale()))


def weekday_names() -> list[str]:
    """Returns the short names of the days, from "Mon" to "Sun"."""
    from babel.dates import get_day_names

    names = get_day_names("abbreviated", "stand-alone", _locale())
    return [names[weekday] for weekday in range(7)]


def from_now(seconds: float) -> str:
    """Formats a wait, such as "in 3 hours". Up to two days is given in hours."""
    from babel.dates import format_timedelta

    wait = timedelta(seconds=max(seconds, 1))
    return format_timedelta(wait, threshold=2, add_direction=True, locale=current_language())


def in_a_list(items: Sequence[str]) -> str:
    """Joins one item or more, as in "A1, B1 and C1"."""
    return _list_writer(_locale())(items)


@cache  # a move lists its cells, and Babel would spend most of that on reading the locale's name
def _list_writer(locale: str) -> Callable[[Sequence[str]], str]:
    from babel import Locale
    from babel.lists import format_list

    return partial(format_list, locale=Locale.parse(locale))


def word_for_and(language: str) -> str:
    """Returns the word that joins two items in a language, such as "und"."""
    from babel.lists import format_list

    return format_list(["", ""], locale=language).strip()


def own_name(language: str) -> str:
    """Returns what a language's speakers call it, such as "Deutsch"."""
    from babel import Locale

    return _as_title(Locale.parse(language).get_display_name() or language)


def _as_title(name: str) -> str:
    return name[0].upper() + name[1:]


def _locale() -> str:
    return _OUR_ENGLISH if current_language() == ENGLISH else current_language()
