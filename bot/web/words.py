"""The words that the page's scripts use, and the language in which a browser is answered."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from translation import _, pgettext, quoting, speaking

_LANGUAGE = re.compile(r"([a-z]{2,3})(?:-([A-Z]{2}))?\b")


@contextmanager
def answering(accept_language: str) -> Iterator[None]:
    """Speaks the first language of an Accept-Language header inside the block."""
    asked = _LANGUAGE.match(accept_language)
    language = "_".join(filter(None, asked.groups())) if asked else "en"
    with speaking(language), quoting(pgettext("quotation marks round something to type", "“{text}”", text="{}")):
        yield


def language_tag() -> str:
    """Returns the tag of the language that is really being spoken, which is English where there is no catalogue."""
    return pgettext("this language's tag, such as pt-BR", "en")


def page_words() -> dict[str, str]:
    """Returns each text by the key that the scripts know it by. They fill in the placeholders that are left."""
    return {
        "adds": _("Adds"),
        "back": _("Step back"),
        "board": pgettext("the grid of digits", "Board"),
        "bonusArmed": _("Bonus: pick any two neighbours."),
        "close": _("Close"),
        "copied": _("Copied"),
        "copy": _("Copy"),
        "crossedCell": _("{cell}, crossed", cell="{cell}"),
        "forward": _("Step forward"),
        "menu": _("Menu"),
        "noBonus": _("You have no bonus yet."),
        "reconnecting": _("Reconnecting… Your moves are kept."),
        "row": _("Row"),
        "send": pgettext("a typed move", "Play"),
        "step": pgettext("of a replay", "Step"),
        "stepOf": _("Step {step} of {steps}", step="{step}", steps="{steps}"),
        "tooFarAhead": _("Too many moves are waiting for the connection, so that one was not played."),
        "typeExample": _("Type a move, like {example}", example="b3 c4"),
        "typeMoves": _("Type moves"),
        "you": pgettext("beside the reader's own name", "(you)"),
    }
