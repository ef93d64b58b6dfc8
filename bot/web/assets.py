"""The page's files, read and compressed once."""

import gzip
import hashlib
import html
import json
import re
from dataclasses import fields
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from string import Template
from typing import NamedTuple

from bot.game.registry import default_game
from bot.web.words import language_tag, page_words
from renderers.themes import THEMES, Colour, Colours
from renderers.view import Theme
from translation import _

FONTS = {"font.ttf": "Lexend.ttf", "fallback.ttf": "NotoSans.ttf"}

_STATIC = files("bot.web") / "static"
_STYLE_SHEETS = ("page.css", "board.css", "panels.css", "race.css")  # served as one, in this order
_NOT_SERVED = ("protocol.js", *_STYLE_SHEETS)  # protocol.js has only types
_NO_MODULE = "start.js"
_COMMENT_LINES = re.compile(r"^ *(//[^\n]*|/\*((?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    etag: str


@cache
def assets() -> dict[str, Asset]:
    """Returns every file that is served, by name."""
    names = [file.name for file in _STATIC.iterdir() if PurePath(file.name).suffix in _CONTENT_TYPES]
    bodies = {name: _read(name) for name in names if name not in _NOT_SERVED}
    bodies["style.css"] = b"\n".join([_themes_css().encode(), *map(_read, _STYLE_SHEETS)])
    bodies |= {name: (files("renderers") / "fonts" / file).read_bytes() for name, file in FONTS.items()}
    return {name: _asset(_CONTENT_TYPES[PurePath(name).suffix], body) for name, body in bodies.items()}


def index_page() -> Asset:
    """Returns the page itself, in the language being spoken."""
    texts = {
        "language": language_tag(),
        "title": str(default_game().name),
        "noscript": _("This page needs JavaScript."),
        "too_old": _("This browser is too old for the board. Update it, or open the link in another one."),
        "words": json.dumps(page_words(), ensure_ascii=False),
    }
    return _index_page(**texts)


@cache
def _index_page(**texts: str) -> Asset:
    # Named up front, the modules are fetched together, and not one import after another.
    modules = sorted(name for name in assets() if name.endswith(".js") and name != _NO_MODULE)
    preloads = "\n".join(f'<link rel="modulepreload" href="{name}">' for name in modules)
    template = Template((_STATIC / "index.html").read_text(encoding="utf-8"))
    page = template.substitute({name: html.escape(text) for name, text in texts.items()}, preloads=preloads)
    return _asset("text/html; charset=utf-8", page.encode())


def _read(name: str) -> bytes:
    """Reads a file, and empties each line of code that is only a comment. Line numbers stay true."""
    file = _STATIC / name
    if not name.endswith((".js", ".css")):
        return file.read_bytes()
    return _COMMENT_LINES.sub(lambda comment: "\n" * comment[0].count("\n"), file.read_text(encoding="utf-8")).encode()


def _asset(content_type: str, body: bytes) -> Asset:
    return Asset(content_type, body, gzip.compress(body), hashlib.sha256(body).hexdigest()[:16])


def _themes_css() -> str:
    """Writes the pictures' colours as CSS variables, so that the page and the pictures cannot drift apart."""
    # Until a new browser has heard the player's theme, the page is as light or dark as the browser's own.
    rules = [f":root{{{_variables(THEMES[Theme.DARK])}}}"]
    rules += [f"@media (prefers-color-scheme:light){{:root{{{_variables(THEMES[Theme.LIGHT])}}}}}"]
    rules += [f":root[data-theme={theme}]{{{_variables(colours)}}}" for theme, colours in THEMES.items()]
    return "\n".join(rules)


def _variables(colours: Colours) -> str:
    values = {field.name.replace("_", "-"): getattr(colours, field.name) for field in fields(colours)}
    variables = [f"--{name}:#{bytes(value).hex()}" for name, value in values.items() if isinstance(value, Colour)]
    outline = "1px" if colours.outlined else "0px"
    # "only" keeps a browser's forced dark mode from repainting half of the colours.
    scheme = "only light" if sum(colours.card) > sum(colours.text) else "dark"
    return ";".join([*variables, f"--outline:{outline}", f"color-scheme:{scheme}"])
