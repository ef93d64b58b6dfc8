"""Sentences that several screens share."""

import math

from bot.game.errors import NotYet, Refusal
from translation import ngettext


def refusal_text(refusal: Refusal, now: float) -> str:
    """Says why something was refused and, if it only has to wait, for how long."""
    if not isinstance(refusal, NotYet):
        return str(refusal)
    minutes = max(1, math.ceil((refusal.until - now) / 60))
    if minutes < 90:
        wait = ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
    else:
        wait = ngettext("Try again in {count} hour.", "Try again in {count} hours.", math.ceil(minutes / 60))
    return f"{refusal} {wait}"
