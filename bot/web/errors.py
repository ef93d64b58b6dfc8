"""Tells a page's player what went wrong, and logs whatever was not their doing."""

import logging
import math

from bot.app.application import Application
from bot.errors import StorageUnavailable
from bot.game.errors import NotYet, Refusal
from bot.logs import new_incident_id
from translation import _, ngettext

log = logging.getLogger(__name__)

_MOST_MINUTES = 90  # a longer wait is told in hours


def explain(app: Application, error: Exception) -> str:
    """Returns what to tell the player. A failure is logged under an id that they see too."""
    if isinstance(error, NotYet):
        return f"{error} {_try_again_in(error.until - app.clock())}"
    if isinstance(error, Refusal) and not isinstance(error, StorageUnavailable):
        return str(error)
    incident = new_incident_id()
    if isinstance(error, StorageUnavailable):
        kind, said = "database", str(error)
        log.error("[%s] The database is unavailable: %s", incident, error.detail)
    else:
        kind, said = "bug", _("Something went wrong on my side.")
        log.error("[%s] Unexpected error", incident, exc_info=error)
    app.metrics.count_error(kind)
    footnote = _("Error id for the bot's host: {incident}", incident=incident)
    return f"{said} {footnote}"


def _try_again_in(seconds: float) -> str:
    minutes = max(1, math.ceil(seconds / 60))
    if minutes < _MOST_MINUTES:
        return ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
    return ngettext("Try again in {count} hour.", "Try again in {count} hours.", math.ceil(minutes / 60))
