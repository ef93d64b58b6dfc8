"""Sending a card with a picture or a file where Discord may refuse those, and take only text."""

import logging
from http import HTTPStatus
from typing import ClassVar
from weakref import WeakKeyDictionary

import discord
from cachetools import TTLCache

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import Code, Deliver, PictureEditRefused
from translation import _, later

log = logging.getLogger(__name__)

PICTURE_REFUSED = later("Discord refused the picture, so this is text.")
_REMEMBERED_SECONDS = 600  # Discord bans an address that it keeps refusing
_OTHER_CAUSES = (Code.ALREADY_ACKNOWLEDGED, Code.THREAD_ARCHIVED, Code.BLOCKED_BY_AUTOMOD, Code.UPLOADS_LIMITED)


class Uploads:
    """What one client has learnt about its uploads. A `place` is a server's id, or a DM's."""

    _of_client: ClassVar[WeakKeyDictionary[discord.Client, "Uploads"]] = WeakKeyDictionary()

    def __init__(self) -> None:
        self._limited: TTLCache[int, None] = TTLCache(2000, _REMEMBERED_SECONDS)
        self._has_logged_edits = False

    @classmethod
    def of(cls, client: discord.Client) -> "Uploads":
        if client not in cls._of_client:
            cls._of_client[client] = cls()
        return cls._of_client[client]

    async def send(self, place: int, card: Card, deliver: Deliver) -> discord.Message:
        """Delivers the card, or its text alone with the cause if Discord has limited uploads in this place."""
        if not card.has_files:
            return await deliver(card)
        if place not in self._limited:
            try:
                return await deliver(card)
            except discord.HTTPException as error:
                if error.code != Code.UPLOADS_LIMITED:
                    raise
            self._limited[place] = None
        if card.document:
            return await deliver(card.as_text(_("Discord has limited uploads here, so I can't send the file.")))
        return await deliver(card.as_text(_("Discord has limited uploads here, so this is text.")))

    async def edit_in(self, card: Card, edit: Deliver) -> discord.Message:
        """Edits the card into a message. Raises `PictureEditRefused` if Discord objects to its picture."""
        try:
            return await edit(card)
        except discord.HTTPException as error:
            if not card.picture or error.status != HTTPStatus.BAD_REQUEST or error.code in _OTHER_CAUSES:
                raise
            if not self._has_logged_edits:
                self._has_logged_edits = True
                log.warning(
                    "Discord refuses to put a new picture into a message (%s). Games go on: each picture is sent as "
                    "a new message, or else as text. Please report this.",
                    " ".join(str(error).split()),
                )
            raise PictureEditRefused from error


def without_the_refused_picture(card: Card) -> Card:
    return card.as_text(str(PICTURE_REFUSED))
