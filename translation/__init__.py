"""Sentences for players, in the language of whoever is being answered.

Write a whole sentence, with named placeholders:

    _("Row {row} is gone.", row=2)
    ngettext("Added {count} digit", "Added {count} digits", added)

Both give text at once. `later` and `later_plural` give a `Sentence`, which is translated each time it is shown:
use them for constants and refusals. `with speaking("de"):` sets the language for a task and for all that it starts.
"""

from translation.sentences import (
    Sentence,
    Text,
    Typed,
    _,
    later,
    later_plural,
    listed,
    ngettext,
    pgettext,
    quoting,
    speaking,
)

__all__ = [
    "Sentence",
    "Text",
    "Typed",
    "_",
    "later",
    "later_plural",
    "listed",
    "ngettext",
    "pgettext",
    "quoting",
    "speaking",
]
