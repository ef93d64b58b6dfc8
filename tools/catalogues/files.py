"""Reads and writes the `.po` files. They hold no dates or line numbers, so they change only when a message does."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.files import write_atomically

_HEADER = """\
msgid ""
msgstr ""
"Language: {catalog.locale_identifier}\\n"
"Plural-Forms: {catalog.plural_forms}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def read(path: Path) -> Catalog:
    """Reads a catalogue, whose language is its file's name. Raises `PoFileError` if it is malformed."""
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes "100% sure" for a printf format
    body = io.BytesIO()
    write_po(body, catalog, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    write_atomically(path, (_HEADER.format(catalog=catalog).encode() + body.getvalue()).rstrip() + b"\n")


def update(path: Path, template: Catalog) -> None:
    """Gives a catalogue the template's messages and no others. It is started if there is none."""
    catalog = read(path) if path.exists() else Catalog(locale=path.stem, fuzzy=False)
    catalog.update(template, no_fuzzy_matching=True)
    write(path, catalog)


def messages_of(catalog: Catalog) -> list[Message]:
    """Returns the messages, without the header."""
    return [message for message in catalog if message.id]


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Returns a message's English or its translation as a list, with one item for each plural form."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def is_missing(message: Message) -> bool:
    return message.fuzzy or not all(as_forms(message.string))
