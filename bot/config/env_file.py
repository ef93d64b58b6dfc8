"""Reads and updates `.env`, whichever editor or shell saved it."""

import codecs
import io
import os
import re
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.config.errors import SetupError

FILE_NAME = ".env"
_MISTAKEN_NAMES = (".env.txt", ".env.rtf", "env.txt", "env")
_QUOTES = "\"'`“”„‘’«»"
# Word processors curl one quotation mark of a pair and not the other.
_HALF_CURLED = re.compile(r"""(=[ \t]*)["']([^"'\n]*)[”“’‘][ \t]*$""", re.MULTILINE)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_WINDOWS_SHELL_PREFIX = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)(?=\w)", re.IGNORECASE | re.MULTILINE)
# Hides backslashes from the parser, which would find a line end in "C:\new".
_BACKSLASH = "\ue000"


def read_env_file(folder: Path) -> dict[str, str]:
    """The settings in the folder's `.env`, by upper-case name. Values are literal: `$` and `\\` mean nothing."""
    values = {}
    for binding in _bindings(_read_text(folder / FILE_NAME)):
        if binding.error or (binding.key and binding.value is None):
            raise SetupError(
                f"Line {_line_number(binding)} of {folder / FILE_NAME} cannot be read. "
                "Write each setting as NAME=value, and close any quotation marks."
            )
        if binding.key and binding.value:
            values[binding.key.upper()] = binding.value.replace(_BACKSLASH, "\\")
    return values


def find_misnamed_env_file(folder: Path) -> str | None:
    """The name of a file that was probably meant to be `.env`; editors like to add an ending."""
    return next((name for name in _MISTAKEN_NAMES if os.path.isfile(folder / name)), None)


def save_token(folder: Path, token: str) -> None:
    """Put the token in `.env`, readable by its owner alone. Other lines are kept."""
    path = (folder / FILE_NAME).resolve()
    setting = f"DISCORD_TOKEN={clean_token(token)}"
    token_line = re.compile(r"^[ \t]*(?:export[ \t]+)?DISCORD_TOKEN\b.*$", re.IGNORECASE | re.MULTILINE)
    text, replaced = token_line.subn(lambda _: setting, _read_text(path))
    if not replaced:
        text = "\n".join([*text.splitlines(), setting, ""])
    try:
        _replace_privately(path, text)
    except OSError as error:
        raise SetupError(f"Cannot save the token in {path}: {error.strerror}.") from None


def clean_value(value: str) -> str:
    """A value without the spaces, quotation marks and invisible characters that pasting adds."""
    value = _INVISIBLE.sub("", value).strip()
    while len(value) >= 2 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def clean_token(token: str) -> str:
    """The token alone, without the `Bot ` of an HTTP header or the angle brackets of a guide."""
    return clean_value(re.sub(r"(?i)^bot\s+", "", clean_value(token))).strip("<>")


def _replace_privately(path: Path, text: str) -> None:
    # A temporary file has mode 600 from the start, and a full disk leaves the old file whole.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=FILE_NAME)
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _read_text(path: Path) -> str:
    try:
        # A folder of this name is somebody's virtual environment.
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(b"{\\rtf"):
        raise SetupError(f"{path} was saved as rich text. Save it again as plain text.")
    text = _INVISIBLE.sub("", _decode(data))
    return _WINDOWS_SHELL_PREFIX.sub("", re.sub(r"\r+\n?", "\n", text))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", errors="replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    # Windows PowerShell's `>>` adds UTF-16 lines to a UTF-8 file.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _bindings(text: str) -> list[Binding]:
    text = _HALF_CURLED.sub(r'\1"\2"', text).replace("\\", _BACKSLASH)
    return list(parse_stream(io.StringIO(text)))


def _line_number(binding: Binding) -> int:
    """The parser counts the blank lines before a setting as its beginning."""
    source = binding.original.string
    return binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
