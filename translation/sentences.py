"""Looks a sentence up in the current language's catalogue, and fills in its placeholders."""

import gettext
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_language = ContextVar("language", default="en")
_quotes = ContextVar("quotes", default="`{}`")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its values. `str()` translates it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None  # with it, `values` has a `count`

    def __str__(self) -> str:
        catalogue = _catalogue(_language.get())
        count = self.values.get("count")
        if self.plural and isinstance(count, int):
            return catalogue.ngettext(self.template, self.plural, count).format_map(self.values)
        return catalogue.gettext(self.template).format_map(self.values)


@dataclass(frozen=True, slots=True)
class Typed:
    """A placeholder's value that a player could type, such as a move. Each front end quotes it in its own way."""

    text: str

    def __str__(self) -> str:
        return _quotes.get().format(self.text)


Text = str | Sentence


def later(template: str, /, **values: object) -> Sentence:
    return Sentence(template, values)


def later_plural(singular: str, plural: str, count: int, /, **values: object) -> Sentence:
    return Sentence(singular, {**values, "count": count}, plural)


def _(template: str, /, **values: object) -> str:
    return str(later(template, **values))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Picks the form for `count`, which also fills `{count}`."""
    return str(later_plural(singular, plural, count, **values))


def pgettext(context: str, template: str, /, **values: object) -> str:
    """Translates a short text whose meaning depends on where it stands, such as a button's label."""
    return _catalogue(_language.get()).pgettext(context, template).format_map(values)


def listed(items: Sequence[object]) -> Sentence:
    """Joins one item or more, as in "A1, B1 and C1"."""
    *most, last = items
    if not most:
        return Sentence("{item}", {"item": last})
    return later("{most} and {last}", most=", ".join(map(str, most)), last=last)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Sets the language inside the block. One with no catalogue gives English."""
    with _set(_language, language):
        yield


@contextmanager
def quoting(pattern: str) -> Iterator[None]:
    """Sets how `Typed` values are quoted inside the block, such as "“{}”"."""
    with _set(_quotes, pattern):
        yield


@contextmanager
def _set(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", Path(__file__).with_name("locales"), [language], fallback=True)
