"""Finds, reads and updates `.env`."""

import io
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values

from bot.config.errors import SetupError
from bot.files import decode, write_atomically

FILE_NAME = ".env"
_MISTAKEN_NAMES = (".env.txt", ".env.rtf", "env.txt", "env")
_QUOTES = "\"'`“”„‘’«»"
_AROUND_A_TOKEN = f"{_QUOTES}<> "
# Word processors curl one quotation mark of a pair and not the other.
_HALF_CURLED = re.compile(r"""(=[ \t]*)["']([^"'\n]*)[”“’‘][ \t]*$""", re.MULTILINE)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_WINDOWS_SHELL_PREFIX = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)(?=\w)", re.IGNORECASE | re.MULTILINE)
# A line that is neither blank nor a comment, with any further lines that its quotation marks enclose.
_STATEMENT = re.compile(r"""^[^\S\n]*(?![\s#])(?:[^=\n]+=[ \t]*(?:"[^"]*"|'[^']*').*|.+)""", re.MULTILINE)
_TOKEN_LINE = re.compile(r"^[ \t]*(?:export[ \t]+)?DISCORD_TOKEN\b.*$", re.IGNORECASE | re.MULTILINE)
# Hides backslashes from the parser, which would find a line end in "C:\new".
_BACKSLASH = "\ue000"
_NOT_UTF8 = "\ufffd"

# The library only logs a line that it cannot read. We raise an error instead.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def read_env_file(folder: Path) -> dict[str, str]:
    """Returns the settings in the folder's `.env`, by upper-case name. `$` and `\\` mean nothing in a value."""
    path = folder / FILE_NAME
    return {name.upper(): value for name, value in _settings_in(_read_text(path), path) if value}


def find_misnamed_env_file(folder: Path) -> str | None:
    """Returns the name of a file that was probably meant to be `.env`; editors like to add an ending."""
    return next((name for name in _MISTAKEN_NAMES if os.path.isfile(folder / name)), None)


def save_token(folder: Path, token: str) -> None:
    """Puts the token in `.env`, readable by its owner alone. Other lines are kept."""
    path = folder / FILE_NAME
    setting = f"DISCORD_TOKEN={clean_token(token)}"
    text, replaced = _TOKEN_LINE.subn(lambda _: setting, _read_text(path))
    if not replaced:
        text = "\n".join([*text.splitlines(), setting, ""])
    try:
        write_atomically(path, text.encode(), private=True)
    except OSError as error:
        raise SetupError(f"Cannot save the token in {path}: {error.strerror}.") from None


def clean_value(value: str) -> str:
    """Removes the spaces, quotation marks and invisible characters that pasting adds."""
    value = _INVISIBLE.sub("", value).strip()
    while len(value) >= 2 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def clean_token(token: str) -> str:
    """Cleans a token, also of the `Bot ` of an HTTP header and the angle brackets of a guide."""
    token = clean_value(token).strip(_AROUND_A_TOKEN)
    return re.sub(r"(?i)^bot\s+", "", token).strip(_AROUND_A_TOKEN)


def _read_text(path: Path) -> str:
    try:
        # A folder of this name is somebody's virtual environment.
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if text.startswith("{\\rtf"):
        raise SetupError(f"{path} was saved as rich text. Save it again as plain text.")
    if "\0" in text:
        raise SetupError(
            f"{path} is not all in one readable encoding, as happens after PowerShell's >>. "
            "Write it again in an editor, and save it as UTF-8."
        )
    text = re.sub(r"\r+\n?", "\n", _INVISIBLE.sub("", text))
    return _WINDOWS_SHELL_PREFIX.sub("", text)


def _settings_in(text: str, path: Path) -> Iterator[tuple[str, str]]:
    """Yields each name and value. Statements are parsed one by one, so that a bad one can be pointed to."""
    text = _HALF_CURLED.sub(r'\1"\2"', text).replace("\\", _BACKSLASH)
    for statement in _STATEMENT.finditer(text):
        parsed = dotenv_values(stream=io.StringIO(statement[0]), interpolate=False)
        name, value = parsed.popitem() if len(parsed) == 1 else ("", None)
        # What is left of a statement that failed over several lines can look like a setting of its own.
        if value is None or name not in statement[0].partition("\n")[0]:
            line = text.count("\n", 0, statement.start()) + 1
            raise SetupError(
                f"Line {line} of {path} cannot be read. "
                "Write each setting as NAME=value, and close any quotation marks."
            )
        if _NOT_UTF8 in value:
            raise SetupError(f"{name} in {path} holds a letter that is not UTF-8. Save the file again as UTF-8.")
        yield name, value.replace(_BACKSLASH, "\\")
