"""Finds, reads and updates `.env`."""

import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.config.errors import SetupError
from bot.files import decode, write_atomically
from bot.game.errors import Unreadable
from bot.game.unreadable import require_decoded

FILE_NAME = ".env"
_MISTAKEN_NAMES = (".env.txt", ".env.rtf", "env.txt", "env")
_QUOTES = "\"'`“”„‘’«»"
_AROUND_A_TOKEN = f"{_QUOTES}<> "
_WITHOUT_INVISIBLES = str.maketrans("", "", "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060")
# Hides backslashes from the parser, which would find a line end in "C:\new".
_BACKSLASH = "\ue000"


def read_env_file(folder: Path) -> dict[str, str]:
    """Returns the settings in the folder's `.env`, by upper-case name. `$` and `\\` mean nothing in a value."""
    path = folder / FILE_NAME
    settings = {}
    for statement in _statements(path):
        _require_readable(statement, path)
        if statement.key and statement.value:
            settings[statement.key.upper()] = statement.value.replace(_BACKSLASH, "\\")
    return settings


def find_misnamed_env_file(folder: Path) -> str | None:
    """Returns the name of a file that was probably meant to be `.env`; editors like to add an ending."""
    return next((name for name in _MISTAKEN_NAMES if os.path.isfile(folder / name)), None)


def save_token(folder: Path, token: str) -> None:
    """Puts the token at the end of `.env`, readable by its owner alone. Other settings and comments are kept."""
    path = folder / FILE_NAME
    kept = "".join(each.original.string for each in _statements(path) if (each.key or "").upper() != "DISCORD_TOKEN")
    text = f"{kept.rstrip()}\nDISCORD_TOKEN={clean_token(token)}\n".lstrip().replace(_BACKSLASH, "\\")
    try:
        write_atomically(path, text.encode(), private=True)
    except OSError as error:
        raise SetupError(f"Cannot save the token in {path}: {error.strerror}.") from None


def hide_from_other_users(path: Path) -> None:
    """Lets only its owner and group read a `.env`. A copy of the example starts out readable by every user."""
    with suppress(OSError):  # there may be none, or it may be mounted read-only
        mode = path.stat().st_mode
        if stat.S_ISREG(mode) and mode & stat.S_IRWXO:
            path.chmod(stat.S_IMODE(mode) & ~stat.S_IRWXO)


def clean_value(value: str) -> str:
    """Removes the spaces, quotation marks and invisible characters that pasting adds."""
    value = value.translate(_WITHOUT_INVISIBLES).strip()
    while len(value) >= 2 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def clean_token(token: str) -> str:
    """Cleans a token, also of the `Bot ` of an HTTP header and the angle brackets of a guide."""
    token = clean_value(token).strip(_AROUND_A_TOKEN)
    return re.sub(r"(?i)^bot\s+", "", token).strip(_AROUND_A_TOKEN)


def _statements(path: Path) -> Iterator[Binding]:
    """Parses the file. The library's `dotenv_values` would skip a line that it cannot read."""
    try:
        # A folder of this name is somebody's virtual environment.
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_stream(io.StringIO(text.translate(_WITHOUT_INVISIBLES).replace("\\", _BACKSLASH), newline=None))


def _require_readable(statement: Binding, path: Path) -> None:
    """Refuses a statement that is neither a setting nor a comment. It is not quoted, since it may hold a secret."""
    name, value, (text, first_line), has_error = statement
    line = first_line + text.removesuffix(text.lstrip()).count("\n")  # it begins with any blank lines before it
    problem = f"Line {line} of {path} cannot be read."
    try:
        require_decoded(text if has_error else f"{name}{value}")
    except Unreadable as error:
        raise SetupError(f"{problem} {error}") from None
    if has_error or (name and (value is None or ":" in name)):
        raise SetupError(
            f"{problem} Write each setting as NAME=value, close any quotation marks with straight ones, "
            "and save the file as plain text."
        )
