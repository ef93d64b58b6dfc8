"""Composing a message without what its channel will not take: a picture, or a name that AutoMod blocks."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Self

import discord

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import Code, Deliver
from bot.cogs.messaging.uploads import PICTURE_REFUSED
from translation import Sentence, later

_NO_ATTACH_FILES = later("I lack the Attach Files permission here, so this is text.")


@dataclass(frozen=True, slots=True)
class Restrictions:
    """What a message must leave out to be accepted."""

    no_picture: Sentence | None = None  # says why
    no_names: bool = False  # AutoMod has blocked one; a picture's alt text counts too

    @classmethod
    def of(cls, channel: Channel) -> Self:
        return cls(no_picture=None if channel.can_attach else _NO_ATTACH_FILES)


Compose = Callable[[Restrictions], Awaitable[Card]]


async def send_restricted(compose: Compose, restrictions: Restrictions, deliver: Deliver) -> discord.Message:
    """Composes a card and sends it. If Discord objects to its picture or a name in it, tries again without."""
    card = await compose(restrictions)
    try:
        return await deliver(card)
    except discord.HTTPException as error:
        if error.code == Code.BLOCKED_BY_AUTOMOD and not restrictions.no_names:
            restrictions = replace(restrictions, no_names=True)
        elif card.picture and error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            restrictions = replace(restrictions, no_picture=PICTURE_REFUSED)
        else:
            raise
    return await send_restricted(compose, restrictions, deliver)
