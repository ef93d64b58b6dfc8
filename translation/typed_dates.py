"""Reads a date as people type it in the current language. Babel is imported late, since it is slow to load."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from translation.catalogues import ENGLISH, languages
from translation.speech import current_language

_ENGLISH_LOCALES = ("en_GB", "en_US")  # which disagree on whether the day or the month comes first
_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|o)\b")


def dates_meant(text: str, today: date) -> list[date]:
    """Returns each date that the text could mean, the earliest first. One without a year is in the past year."""
    text = _ORDINAL_ENDING.sub("", unicodedata.normalize("NFKC", text).strip().lower())
    if (offset := _days_from_today(text)) is not None:
        return [today + timedelta(offset)]
    numbers, words = re.findall(r"\d+", text), set(_WORD.findall(text))
    if not words:
        return sorted(_in_figures(numbers, today, has_hyphens="-" in text))
    month = _month_named(words)
    if month is None or len(numbers) not in (1, 2):
        return []
    day, *year = sorted(numbers, key=lambda number: len(number) > 2)
    return sorted(_read([day, str(month), *year], "en_GB", today))


def _days_from_today(word: str) -> int | None:
    """Reads a word such as "yesterday" in any of our languages: many people's Discord is not in their own."""
    from babel.dates import get_relative_name

    for language in (current_language(), *languages()):
        for offset in range(-2, 2):
            if word.replace("'", "’") == get_relative_name("day", offset, locale=language):
                return offset
    return None


def _month_named(words: set[str]) -> int | None:
    """Returns the month that one of the words names, in full or by its first three letters or more."""
    from babel.dates import get_month_names

    months = {
        month
        for language in (current_language(), ENGLISH)
        for context in ("format", "stand-alone")
        for month, name in get_month_names("wide", context, language).items()
        if any(len(word) >= 3 and name.lower().startswith(word) for word in words)
    }
    return months.pop() if len(months) == 1 else None


def _in_figures(numbers: list[str], today: date, *, has_hyphens: bool) -> set[date]:
    if len(numbers) not in (2, 3):
        return set()
    if len(numbers[0]) > 2:
        return _year_first(numbers)
    locales = _ENGLISH_LOCALES if current_language() == ENGLISH else [current_language()]
    found = {each for locale in locales for each in _read(numbers, locale, today)}
    if has_hyphens and len(numbers[-1]) == 2:  # "26-03-14" may be short for 2026-03-14
        found |= _year_first([f"20{numbers[0]}", *numbers[1:]])
    return found


def _year_first(numbers: list[str]) -> set[date]:
    with suppress(ValueError, OverflowError):
        year, month, day = map(int, numbers)
        return {date(year, month, day)} if year >= 1000 else set()
    return set()


def _read(numbers: list[str], locale: str, today: date) -> set[date]:
    """Returns the date that a day, a month and perhaps a year make in the locale's order, if they make one."""
    from babel.dates import parse_date

    has_year = len(numbers) == 3
    for year in numbers[2:] or (today.year, today.year - 1):
        with suppress(ValueError, OverflowError):
            found = parse_date(f"{numbers[0]} {numbers[1]} {year}", locale)
            if found.year >= 1000 and (has_year or found <= today):
                return {found}
    return set()
