"""Reads what a page sends. Nothing in it is trusted."""

import json
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_LARGEST = 2**63 - 1  # of a stored id


class Malformed(Exception):
    """Our own page would not have sent this."""


class Message:
    """A JSON object, whose fields are checked as they are read."""

    def __init__(self, text: str) -> None:
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise Malformed("not JSON") from None
        if not isinstance(fields, dict):
            raise Malformed("not an object")
        self._fields = fields
        self.type = self.text("type")

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        value = self._fields.get(name, default)
        if not isinstance(value, str):
            raise Malformed(f"{name} is not text")
        return value.encode(errors="replace").decode()  # JSON can spell half of a character, which UTF-8 cannot

    def number(self, name: str, default: int | None = None) -> int:
        return _number(name, self._fields.get(name, default))

    def numbers(self, name: str) -> list[int]:
        values = self._fields.get(name, [])
        if not isinstance(values, list):
            raise Malformed(f"{name} is not a list")
        return [_number(name, value) for value in values]

    def flag(self, name: str) -> bool:
        return self._fields.get(name) is True

    def read(self, name: str, reader: Callable[[str], T]) -> T:
        """Returns what `reader` makes of a text. It raises ValueError for one that it does not know."""
        try:
            return reader(self.text(name))
        except ValueError:
            raise Malformed(f"{name} is not known") from None

    def game_id(self, name: str) -> int:
        """Reads a game's id, which travels as text since JavaScript would round so large a number."""
        return _number(name, self.read(name, int))


def event_of(request_id: int) -> int:
    """Returns the id under which a page's request is logged. It is negative, since Discord's own are positive."""
    return -request_id


def _number(name: str, value: object) -> int:
    if type(value) is not int or not 0 <= value <= _LARGEST:
        raise Malformed(f"{name} is not a whole number in range")
    return value
