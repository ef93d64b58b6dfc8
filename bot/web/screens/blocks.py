"""The blocks of which every panel and note is made. static/blocks.js draws them, and static/protocol.js types them."""

from collections.abc import Iterable
from typing import Any, Literal

from translation import Text

Json = dict[str, Any]


def panel(title: Text, blocks: Iterable[Json], *, wide: bool = False) -> Json:
    return {"type": "panel", "title": str(title), "blocks": list(blocks), "wide": wide}


def text(words: Text, style: Literal["", "quiet", "large", "grave"] = "") -> Json:
    return {"kind": "text", "text": str(words), "style": style}


def heading(words: Text) -> Json:
    return {"kind": "heading", "text": str(words)}


def bullets(items: Iterable[Text]) -> Json:
    return {"kind": "list", "items": [str(item) for item in items]}


def button(label: Text, send: Json | None, *, detail: Text = "", primary: bool = False, chosen: bool = False) -> Json:
    """Describes a button that sends a request. One with nothing to send closes its panel."""
    return {"label": str(label), "send": send, "detail": str(detail), "primary": primary, "chosen": chosen}


def buttons(row: Iterable[Json], style: Literal["", "stack", "compact", "tiles"] = "") -> Json:
    return {"kind": "buttons", "buttons": list(row), "style": style}


def select(label: Text, options: Iterable[Json]) -> Json:
    """Describes a drop-down list. Its options are buttons, of which one is `chosen`."""
    return {"kind": "select", "label": str(label), "options": list(options)}


def share(words: str) -> Json:
    return {"kind": "share", "text": words}
