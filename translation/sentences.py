"""Looks a sentence up in the current language's catalogue, and fills in its placeholders."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import Formatter

from translation import formats
from translation.catalogues import ENGLISH, catalogue
from translation.speech import current, current_language

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its values. `str()` translates it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None  # with it, `values` has a `count`
    context: str | None = None

    def __str__(self) -> str:
        language = current_language()
        messages, count = catalogue(language), self.values.get("count")
        if self.plural and isinstance(count, int):
            template = messages.ngettext(self.template, self.plural, count)
        elif self.context:
            template = messages.pgettext(self.context, self.template)
        else:
            template = messages.gettext(self.template)
        if language == ENGLISH:
            return template.format_map(self.values)
        return _LocalFormatter().vformat(template, (), self.values)


class _LocalFormatter(Formatter):
    """Writes a placeholder such as {rows:,} or {mean:.1f} with the language's own marks."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec and isinstance(value, int | float):
            return formats.number(value, format_spec)
        return format(value, format_spec)


@dataclass(frozen=True, slots=True)
class Typed:
    """A placeholder's value that a player could type, such as a move. Each front end quotes it in its own way."""

    text: str

    def __str__(self) -> str:
        return current().markup.quotes.format(self.text)


@dataclass(frozen=True, slots=True)
class Name:
    """A placeholder's value that a player chose. Each front end keeps it from being read as markup."""

    text: str

    def __str__(self) -> str:
        return isolated(current().markup.name(self.text))


@dataclass(frozen=True, slots=True)
class Moment:
    """A placeholder's value that is a time to come, such as "in 3 hours"."""

    at: float
    now: float

    def __str__(self) -> str:
        write = current().markup.moment
        return write(self.at) if write else formats.from_now(self.at - self.now)


@lru_cache(1000)  # a race writes fifty names for each page that shows it
def isolated(name: str) -> str:
    """Keeps a name in a right-to-left script from reordering the words and numbers around it."""
    name = _DIRECTION_CONTROLS.sub("", name)  # with which it could break out, or turn the rest of the line round
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


@dataclass(frozen=True, slots=True)
class _List:
    items: tuple[object, ...]
    separator: str | None = None

    def __str__(self) -> str:
        texts = [str(item) for item in self.items]
        return formats.in_a_list(texts) if self.separator is None else self.separator.join(texts)


Text = str | Sentence


def later(template: str, /, **values: object) -> Sentence:
    """Marks a sentence that is translated each time it is shown."""
    return Sentence(template, values)


def later_plural(singular: str, plural: str, count: int, /, **values: object) -> Sentence:
    """Marks a sentence with a form for each `count`, which also fills `{count}`."""
    return Sentence(singular, {**values, "count": count}, plural)


def later_in(context: str, template: str, /, **values: object) -> Sentence:
    """Marks a short text whose meaning depends on where it stands, such as a button's label."""
    return Sentence(template, values, context=context)


def _(template: str, /, **values: object) -> str:
    """Translates a sentence now."""
    return str(Sentence(template, values))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Picks the form for `count`, which also fills `{count}`."""
    return str(Sentence(singular, {**values, "count": count}, plural))


def pgettext(context: str, template: str, /, **values: object) -> str:
    """Translates a short text whose meaning depends on where it stands, such as a button's label."""
    return str(Sentence(template, values, context=context))


def listed(items: Sequence[object]) -> Sentence:
    """Joins one item or more, as in "A1, B1 and C1"."""
    return Sentence("{items}", {"items": _List(tuple(items))})


def joined(separator: str, parts: Iterable[object]) -> Text:
    """Joins the parts that are not empty, without translating them yet."""
    items = tuple(filter(None, parts))
    return Sentence("{items}", {"items": _List(items, separator)}) if items else ""
