"""The words that the page's scripts use, and the language in which a browser is answered."""

from collections.abc import Iterator
from contextlib import contextmanager

from translation import Markup, _, current_language, language_for, marked_up, pgettext, speaking


@contextmanager
def speaking_first_of(*tags: str | None) -> Iterator[None]:
    """Speaks the first of these languages that is on offer inside the block, and quotes as that language does."""
    with (
        speaking(language_for(*tags)),
        marked_up(Markup(pgettext("quotation marks round something to type", "“{text}”", text="{}"))),
    ):
        yield


def accepted_languages(header: str) -> list[str]:
    """Returns the tags of an Accept-Language header, which browsers list from the most wanted down."""
    return [item.partition(";")[0] for item in header.split(",")]


def language_tag() -> str:
    """Returns the tag of the language that is really being spoken, which is English where there is no catalogue."""
    return current_language().replace("_", "-")


def page_words() -> dict[str, str]:
    """Returns each text by the key that the scripts know it by. They fill in the placeholders that are left."""
    return {
        "adds": pgettext("how many are left", "Adds"),
        "back": _("Step back"),
        # Translators: the player's best earlier race, replayed beside them as a rival.
        "bestRun": _("Your best race"),
        "board": pgettext("the grid of digits", "Board"),
        "bonusArmed": _("Bonus: pick any two neighbours."),
        "close": _("Close"),
        "copied": _("Copied"),
        "copy": _("Share"),
        "crossedCell": _("{cell}, crossed", cell="{cell}"),
        "dropped": _("I could not read one of your actions, so I left it out."),
        "forward": _("Step forward"),
        "menu": _("Menu"),
        "minuteLeft": _("One minute left."),
        "noBonus": _("You have no bonus yet."),
        "notCopied": _("Your browser would not copy it. The text is selected, so you can copy it yourself."),
        "placeOf": _("Place {place} of {racers}", place="{place}", racers="{racers}"),
        "racers": _("Racers"),
        "reconnecting": _("Reconnecting… Your moves are kept."),
        "row": _("Row"),
        "secondsLeft": _("Ten seconds left."),
        "send": pgettext("a typed move", "Play"),
        "step": pgettext("of a replay", "Step"),
        "stepOf": _("Step {step} of {steps}", step="{step}", steps="{steps}"),
        "tapInstead": _("Dragging scrolls this board, so tap both ends."),
        "timeLeft": _("Time left"),
        "tooFarAhead": _("Too many moves are waiting for the connection, so that one was not played."),
        "typeExample": _("Two cells: letter, then number"),
        "typeMoves": _("Type moves"),
        "waiting": _("Waiting for the connection: {actions}", actions="{actions}"),
        "you": pgettext("beside the reader's own name", "(you)"),
    }
