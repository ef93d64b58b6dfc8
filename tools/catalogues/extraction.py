"""Finds every message in the source.

Babel's own reader of Python misses calls inside f-strings before Python 3.12, and knows nothing of slash commands.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).parent.parent.parent
_PACKAGES = ("bot", "renderers", "translation")
_COMMENT = "# Translators:"
_LIMIT = "At most {} characters."

# The arguments of each function that hold a message, in Babel's notation.
_KEYWORDS: dict[str, Any] = {
    "_": None,
    "later": None,
    "ngettext": (1, 2),
    "later_plural": (1, 2),
    "pgettext": ((1, "c"), 2),
    "later_in": ((1, "c"), 2),
}
# Discord's limits, by the function that a message is handed to and the argument's name or place.
_LIMITS: dict[tuple[str, str | int | None], int] = {
    ("button", 0): 80,
    ("question", 1): 80,
    ("Button", "label"): 80,
    ("Choice", "name"): 100,
    ("choice", 0): 100,
    ("SelectOption", "label"): 100,
    ("SelectOption", "description"): 100,
    **{(menu, "placeholder"): 150 for menu in ("Select", "ChannelSelect", "RoleSelect", "UserSelect")},
    ("Modal", "title"): 45,
    ("Label", "text"): 45,
    ("Label", "description"): 100,
    ("TextInput", "label"): 45,
    ("TextInput", "placeholder"): 100,
}
_DESCRIPTION_LIMIT = 100

_Found = tuple[int, str, tuple[str, ...], list[str]]  # line, function, its texts, and comments


class NotLiteral(Exception):
    """A sentence is put together in the source, so no catalogue could hold it."""


@cache
def template() -> Catalog:
    """Returns every message of the product, in the order of the source. Callers must not change it."""
    return extract([file for package in _PACKAGES for file in sorted((ROOT / package).rglob("*.py"))], ROOT)


def extract(files: list[Path], root: Path) -> Catalog:
    catalog = Catalog(fuzzy=False)
    for file in files:
        place = [(file.relative_to(root).as_posix(), 0)]
        found = extract_from_file(_read_python, file, _KEYWORDS)  # type: ignore[arg-type]  # Babel's hint is wrong
        for _line, text, comments, context in found:
            catalog.add(text, locations=place, auto_comments=comments, context=context)
    return catalog


def limit_of(message: Message) -> int | None:
    """Returns the most characters that Discord takes where the source puts this message, if that is known."""
    limits = [int(re.sub(r"\D", "", comment)) for comment in message.auto_comments if is_limit(comment)]
    return min(limits, default=None)


def is_limit(comment: str) -> bool:
    return re.fullmatch(_LIMIT.format(r"\d+"), comment) is not None


def _read_python(file: IO[bytes], *_keywords_and_tags: object, **_options: object) -> Iterator[_Found]:
    source = file.read().decode()
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    limits = {argument: limit for call in calls for argument, limit in _limited_arguments(call)}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = _name_of(call)
        if isinstance(call.func, ast.Name) and name in _KEYWORDS:
            texts = tuple(map(_text_of, call.args[: 2 if _KEYWORDS[name] else 1]))
            if not texts or not all(texts):
                raise NotLiteral(f"{file.name}, line {call.lineno}: {name}() needs literal text.")
            limit = [_LIMIT.format(limits[call])] if call in limits else []
            yield call.lineno, name, texts, _notes_on(texts[-1], lines, call.lineno) + limit
        for description in _descriptions(call):
            notes = [*_notes_on(description, lines, call.lineno), _LIMIT.format(_DESCRIPTION_LIMIT)]
            yield call.lineno, "_", (description,), notes


def _descriptions(call: ast.Call) -> list[str]:
    """Returns what a slash command's decorator says of the command, its options or one of its choices."""
    given = {keyword.arg: _text_of(keyword.value) for keyword in call.keywords}
    texts: dict[str, list[str | None]] = {
        "command": [given.get("description")],
        "describe": list(given.values()),
        "Choice": [given.get("name")],
    }
    return [text for text in texts.get(_name_of(call), ()) if text]


def _limited_arguments(call: ast.Call) -> Iterator[tuple[ast.AST, int]]:
    arguments = [*enumerate(call.args), *((keyword.arg, keyword.value) for keyword in call.keywords)]
    for which, argument in arguments:
        if limit := _LIMITS.get((_name_of(call), which)):
            yield from ((node, limit) for node in ast.walk(argument))


def _notes_on(text: str, lines: list[str], line_number: int) -> list[str]:
    """Returns the translators' note above a message's line, unless it opens by quoting another message there."""
    above = lines[line_number - 2].strip() if line_number > 1 else ""
    if not above.startswith(_COMMENT):
        return []
    note = above.removeprefix(_COMMENT).strip()
    quoted = re.match('"(.+?)"', note)
    is_for_another = quoted and quoted[1] != text and quoted[0] in lines[line_number - 1]
    return [] if is_for_another else [note]


def _name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _text_of(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
