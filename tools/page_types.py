"""Writes the page's JSDoc types from the protocol's structs. Run `python -m tools.page_types` after changing one."""

import json
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, structs

from bot.web import protocol

TARGET = Path(protocol.__file__).parent / "static" / "protocol.js"

_HEAD = "// The socket's messages, for the type checker. `python -m tools.page_types` writes this from protocol.py."
_ALIASES = ("Row", "Request", "Block", "Message")
_NAMES = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def javascript() -> str:
    comments = [_comment(_struct_lines(each)) for name, each in vars(protocol).items() if _is_struct(name, each)]
    comments += [_comment(iter([f"@typedef {{{_spelt(getattr(protocol, name))}}} {name}"])) for name in _ALIASES]
    return "\n\n".join([_HEAD, *comments, "export {};\n"])


def _is_struct(name: str, value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Struct) and value is not Struct and not name.startswith("_")


def _comment(lines: Iterator[str]) -> str:
    return "\n".join(["/**", *(f" * {line}" for line in lines), " */"])


def _struct_lines(struct: type[Struct]) -> Iterator[str]:
    config = struct.__struct_config__
    yield from (struct.__doc__ or "").splitlines()
    yield f"@typedef {{object}} {struct.__name__}"
    if config.tag:
        yield f'@property {{"{config.tag}"}} {config.tag_field}'
    for field in structs.fields(struct):
        may_be_absent = config.omit_defaults and not field.required
        yield f"@property {{{_type(field.type)}}} " + (f"[{field.encode_name}]" if may_be_absent else field.encode_name)


def _type(kind: Any) -> str:
    return next((name for name in _ALIASES if getattr(protocol, name) == kind), None) or _spelt(kind)


def _spelt(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _type(parts[0])
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(_type, parts))
    if origin is list or (origin is tuple and parts[-1] is ...):
        return f"Array<{_type(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(_type, parts))}]"
    if origin is dict:
        return f"Record<{_type(parts[0])}, {_type(parts[1])}>"
    if issubclass(kind, Enum):
        return " | ".join(json.dumps(member.value) for member in kind)
    return kind.__name__ if issubclass(kind, Struct) else _NAMES[kind]


if __name__ == "__main__":
    TARGET.write_text(javascript(), encoding="utf-8", newline="\n")
