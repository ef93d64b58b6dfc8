"""A catalogue as numbered lines, and translations taken back by number, so that nobody retypes the English.

A message's number is its place in the `.po` file, so it holds until that file is next updated.
"""

import gettext
import re
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

from tools.catalogues.checks import problems_with
from tools.catalogues.extraction import is_limit, limit_of
from tools.catalogues.files import as_forms, is_missing, messages_of

_BETWEEN_FORMS = " || "


def numbered_lines(catalog: Catalog, *, only_missing: bool) -> Iterator[str]:
    """Yields a line for each message, under the name of the file that it comes from."""
    heading = None
    for number, message in enumerate(messages_of(catalog), 1):
        if only_missing and not is_missing(message):
            continue
        if message.locations and message.locations[0][0] != heading:
            heading = message.locations[0][0]
            yield f"# {heading}"
        yield _line(number, message)


def take_back(catalog: Catalog, text: str) -> tuple[int, list[str]]:
    """Puts lines such as "12 Punkte" into the catalogue. Returns how many were taken, and why the others were not."""
    messages = dict(enumerate(messages_of(catalog), 1))
    taken, refused = 0, []
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        found = re.fullmatch(r"([0-9]+)[ \t]+(.+)", line)
        if not found or int(found[1]) not in messages:
            refused.append(f"{line[:40]!r}: needs a message's number, a space and the translation")
            continue
        message = messages[int(found[1])]
        forms = [_unescaped(form.strip()) for form in found[2].split(_BETWEEN_FORMS.strip())]
        if message.pluralizable and len(forms) == len(everyday := _everyday_forms(catalog)):
            given = dict(zip(everyday, forms, strict=True))
            forms = [given.get(index, forms[-1]) for index in range(catalog.num_plurals)]
        if problems := problems_with(forms, message, catalog):
            refused.append(f"{found[1]} {_on_one_line(message.id)}: {'; '.join(problems)}")
            continue
        message.string = tuple(forms) if message.pluralizable else forms[0]
        message.flags.discard("fuzzy")
        taken += 1
    return taken, refused


def _everyday_forms(catalog: Catalog) -> list[int]:
    """Returns the plural forms that need a translation. Spanish, for one, has another that is only for millions."""
    return sorted(set(map(gettext.c2py(catalog.plural_expr), range(1000))))


def _line(number: int, message: Message) -> str:
    line = f"{number} {_on_one_line(message.id)}"
    elsewhere = [name.rpartition("/")[2] for name, _line in message.locations[1:]]
    comments = [comment for comment in message.auto_comments if not is_limit(comment)]
    limit = limit_of(message)
    is_near = limit is not None and 2 * len(as_forms(message.id)[-1]) > limit
    notes = [
        message.context,
        " ".join(comments),
        f"At most {limit} characters" if is_near else None,
        f"Also in {', '.join(elsewhere)}" if elsewhere else None,
    ]
    if any(notes):
        line += f"  ⟨{' | '.join(filter(None, notes))}⟩"
    if any(as_forms(message.string)):
        line += f"  → {_on_one_line(message.string)}"
    return line


def _on_one_line(text: str | tuple[str, ...] | list[str] | None) -> str:
    return _BETWEEN_FORMS.join(as_forms(text)).replace("\n", r"\n").replace("\xa0", r"\_")


def _unescaped(form: str) -> str:
    return form.replace(r"\n", "\n").replace(r"\_", "\xa0")
