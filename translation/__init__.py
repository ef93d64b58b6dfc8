"""Sentences for players, in the language of whoever is being answered.

Write a whole sentence, with named placeholders:

    _("Row {row} is gone.", row=2)
    ngettext("Added {count} digit", "Added {count} digits", added)

Both give text at once. `later` and `later_plural` give a `Sentence`, which is translated each time it is shown:
use them for constants and refusals. `with speaking("de"):` sets the language for a task and for all that it starts.
While a player is being answered, translate whatever their whole channel will see inside `with publicly():`.
"""

from translation.catalogues import ENGLISH, language_for, languages, system_language
from translation.formats import day_and_month, month_and_year, month_name, number, own_name, weekday_names, word_for_and
from translation.sentences import (
    Moment,
    Name,
    Sentence,
    Text,
    Typed,
    _,
    isolated,
    joined,
    later,
    later_in,
    later_plural,
    listed,
    ngettext,
    pgettext,
)
from translation.speech import Markup, current_language, marked_up, privately, publicly, speak, speaking
from translation.typed_dates import dates_meant

__all__ = [
    "ENGLISH",
    "Markup",
    "Moment",
    "Name",
    "Sentence",
    "Text",
    "Typed",
    "_",
    "current_language",
    "dates_meant",
    "day_and_month",
    "isolated",
    "joined",
    "language_for",
    "languages",
    "later",
    "later_in",
    "later_plural",
    "listed",
    "marked_up",
    "month_and_year",
    "month_name",
    "ngettext",
    "number",
    "own_name",
    "pgettext",
    "privately",
    "publicly",
    "speak",
    "speaking",
    "system_language",
    "weekday_names",
    "word_for_and",
]
