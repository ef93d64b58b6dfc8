"""Plain logs on standard error, with secrets taken out."""

import logging
import re
import secrets as randomness
import sys
from collections.abc import Iterable
from types import TracebackType

from translation import ENGLISH, speaking

_HIDDEN = "[hidden]"
_SECRETS_IN_URLS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.%-]+|(://[^\s:/@]*:)[^\s/]+(?=@)")
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SHORT_SECRET = 8
_LIBRARY_NOISE = ("voice will NOT be supported", "logging in using static token")
# Without 0, 1, I, L and O, which a player would misread.
_INCIDENT_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def configure_logging(secrets: Iterable[str]) -> None:
    """Sends logs, warnings and uncaught errors to standard error. A second call replaces the first."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_RedactingFormatter(secrets))
    handler.addFilter(_is_of_use)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught


def redact(text: str, secrets: Iterable[str]) -> str:
    """Returns the text without these secrets, and without any password or token in a URL."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = _pattern_for(secret).sub(_HIDDEN, text)
    return _SECRETS_IN_URLS.sub(lambda found: (found[1] or found[2]) + _HIDDEN, text)


def new_incident_id() -> str:
    """Makes a short id for one failure, shown to the player and written in the log."""
    return "".join(randomness.choice(_INCIDENT_ALPHABET) for _ in range(6))


class _RedactingFormatter(logging.Formatter):
    """One line for each record. A traceback follows it indented, so that no text can pose as a record."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        with speaking(ENGLISH):  # a refusal is translated when it is read
            return self._lines(record)

    def _lines(self, record: logging.LogRecord) -> str:
        record.message = redact(_message_of(record).rstrip(), self._secrets)
        record.asctime = self.formatTime(record, self.datefmt)
        lines = [self.formatMessage(record)]
        if record.exc_info:
            lines += redact(self.formatException(record.exc_info), self._secrets).split("\n")
        return "\n    ".join(_CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], line) for line in lines)


def _message_of(record: logging.LogRecord) -> str:
    try:
        return record.getMessage()
    except (TypeError, ValueError, KeyError):
        # Left to itself, logging would print the arguments that do not fit, secrets and all.
        return f"{record.msg} {record.args}"


def _pattern_for(secret: str) -> re.Pattern[str]:
    # Hiding a password such as "a" inside every word would spell it out, and ruin the log.
    pattern = re.escape(secret)
    return re.compile(rf"(?<!\w){pattern}(?!\w)" if len(secret) <= _SHORT_SECRET else pattern)


def _is_of_use(record: logging.LogRecord) -> bool:
    return not (record.name == "discord.client" and any(noise in str(record.msg) for noise in _LIBRARY_NOISE))


def _log_uncaught(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    logging.getLogger("bot").critical("Stopped by an unexpected error", exc_info=(kind, error, traceback))
