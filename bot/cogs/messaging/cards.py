"""A message as plain data, and its translation to Discord's components.

Every message that may be edited is a Card, and so uses Components V2: that flag can never be taken off a message
again, and with one kind any message can be edited into any other. Controls carry their whole state in their ids, and
`routing.py` routes presses by those ids. No view is kept in memory, so none can lapse or be lost in a restart.
"""

import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui
from discord.utils import format_dt

from translation import Markup, Name, _, marked_up

MAX_TEXT = 4000
ROW_WIDTH = 5
_LONGEST_NAME = 32
_REPLACEABLE = 1 << 20  # the id of the text in a `replaceable` card

Button = ui.Button[Any]
Rows = list[Sequence[ui.Item[Any]]]


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt: str
    in_text: Callable[[], str] | None = None  # shown where the picture cannot be; without it, the alt text is


class Document(NamedTuple):
    filename: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    rows: Sequence[Sequence[ui.Item[Any]]] = ()  # of controls, or of one text that heads the next
    picture: Picture | None = None
    document: Document | None = None
    replaceable: bool = False  # whatever its buttons lead to may take its place

    @property
    def has_files(self) -> bool:
        return self.picture is not None or self.document is not None

    def as_text(self, cause: str) -> "Card":
        """Returns the card with text in place of its picture, no file, and a line that says why."""
        picture, parts = self.picture, [self.text, f"-# {cause}"]
        if picture:
            room = max(0, MAX_TEXT - len("\n".join(parts)) - 1)
            parts.insert(0, (picture.in_text() if picture.in_text else escaped(picture.alt))[:room])
        return Card("\n".join(parts), self.rows, replaceable=self.replaceable)

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        if self.picture:
            shown = discord.MediaGalleryItem(f"attachment://{self.picture.filename}", description=self.picture.alt)
            view.add_item(ui.MediaGallery(shown))
        view.add_item(ui.TextDisplay(self.text[:MAX_TEXT], id=_REPLACEABLE if self.replaceable else None))
        if self.document:
            view.add_item(ui.File(f"attachment://{self.document.filename}"))
        _make_ids_distinct(self.rows)
        for row in filter(None, self.rows):
            view.add_item(row[0] if isinstance(row[0], ui.TextDisplay) else ui.ActionRow(*row))
        view.stop()  # discord.py keeps only views that are still running
        return view

    def files(self) -> list[discord.File]:
        """Returns new files each time, since sending uses one up."""
        files = []
        if picture := self.picture:
            files.append(discord.File(io.BytesIO(picture.data), picture.filename, description=picture.alt))
        if document := self.document:
            files.append(discord.File(io.BytesIO(document.data), document.filename))
        return files


def _make_ids_distinct(rows: Sequence[Sequence[ui.Item[Any]]]) -> None:
    """Discord refuses two controls with one id, so a repeat gets a "~" at its end, which the router drops."""
    taken = set()
    for item in (item for row in rows for item in row):
        if isinstance(item, ui.Button | ui.Select) and item.custom_id:
            while item.custom_id in taken:
                item.custom_id += "~"
            taken.add(item.custom_id)


def control_ids(message: discord.Message) -> list[str]:
    controls = (control for row in message.components for control in getattr(row, "children", ()))
    return [control.custom_id for control in controls if getattr(control, "custom_id", None)]


def is_replaceable(message: discord.Message) -> bool:
    return any(getattr(component, "id", None) == _REPLACEABLE for component in message.components)


def button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False) -> Button:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled)


def in_rows(buttons: Sequence[Button]) -> Rows:
    return [buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH)]


def question(text: str, yes: str, custom_id: str, *, cancel_id: str = "cancel") -> Card:
    return Card(text, [[button(yes, custom_id, ButtonStyle.danger), button(_("Cancel"), cancel_id)]])


def markdown(text: object) -> str:
    """Translates a sentence for a message's text, with its names made safe and its times in Discord's markup."""
    with marked_up(Markup(name=_escaped_name, moment=relative_time)):
        return str(text)


def safe_name(name: str) -> str:
    """Makes a user's text safe to stand in a message: no formatting, link, mention or change of direction."""
    return markdown(Name(name))


def _escaped_name(name: str) -> str:
    visible = "".join(
        character
        for character in " ".join(name.split())[:_LONGEST_NAME]
        if unicodedata.category(character) not in ("Cc", "Cf") or character in "\u200c\u200d"
    )
    return escaped(visible).strip() or _("Player")


def escaped(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]()#:-]", r"\\\g<0>", text).replace("@", "@\u200b")


def relative_time(moment: float) -> str:
    """Returns markup that each reader sees in their own language and time zone, such as "in 2 hours"."""
    return format_dt(datetime.fromtimestamp(moment, UTC), "R")


def date_and_time(moment: float) -> str:
    """Returns markup that reads like "8 March 2027 12:00"."""
    return format_dt(datetime.fromtimestamp(moment, UTC), "f")
