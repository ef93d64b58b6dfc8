"""Tells a page's player what went wrong, and logs whatever was not their doing."""

import logging

from bot.app.application import Application
from bot.errors import StorageUnavailable
from bot.game.errors import NotYet, Refusal
from bot.logs import new_incident_id
from translation import Moment, _

log = logging.getLogger(__name__)


def explain(app: Application, error: Exception) -> str:
    """Returns what to tell the player. A failure is logged under an id that they see too."""
    if isinstance(error, NotYet):
        return f"{error} " + _("Try again {when}.", when=Moment(error.until, app.clock()))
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
