"""Getting something to Discord when a request may be refused, cut off or never answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from enum import IntEnum
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cogs.messaging.cards import Card

log = logging.getLogger(__name__)

T = TypeVar("T")
Deliver = Callable[[Card], Awaitable[discord.Message]]


class PictureEditRefused(Exception):
    """Discord would not edit a new picture into a message. It has been logged."""


CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
DELIVERY_ERRORS = (discord.HTTPException, PictureEditRefused, *CONNECTION_ERRORS)
TOKEN_SECONDS = 14 * 60  # for which an interaction can still edit its messages; Discord allows 15 minutes
PATIENCE_SECONDS = 15.0  # left to itself, discord.py waits five minutes for an answer, and any time for a rate limit

_unfinished: set[asyncio.Future[Any]] = set()


class Code(IntEnum):
    """Discord's error codes, where the bot tells them apart."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_ROLE = 10011
    UNKNOWN_USER = 10013
    TOO_MANY_ROLES = 30005
    OLD_MESSAGE_EDITS = 30046
    OPENING_DMS_TOO_FAST = 40003
    TOO_LARGE = 40005
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    EMPTY_MESSAGE = 50006
    DMS_CLOSED = 50007
    MISSING_PERMISSIONS = 50013
    INVALID_BODY = 50035
    THREAD_ARCHIVED = 50083
    NO_SHARED_SERVER = 50278
    TWO_FACTOR_REQUIRED = 60003
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000
    UPLOADS_LIMITED = 400001


# The only errors after which a request is given up. From "JSON Error Codes" in Discord's documentation.
FINAL_CODES = frozenset(
    {
        # What it is about has gone.
        Code.UNKNOWN_CHANNEL,
        Code.UNKNOWN_MEMBER,
        Code.UNKNOWN_MESSAGE,
        Code.UNKNOWN_ROLE,
        Code.UNKNOWN_USER,
        # The recipient does not want it.
        Code.DMS_CLOSED,
        Code.NO_SHARED_SERVER,
        Code.THREAD_LOCKED,
        # The request itself is wrong.
        Code.TOO_LARGE,
        Code.EMPTY_MESSAGE,
        Code.INVALID_BODY,
    }
)


async def first_that_works(ways: Sequence[Deliver], card: Card) -> discord.Message:
    """Tries each way once. If all fail, raises the last one's error."""
    for way in ways[:-1]:
        if message := await attempt(way(card), "show a board"):
            return message
    return await in_time(ways[-1](card))


async def attempt(request: Awaitable[T], purpose: str) -> T | None:
    """Sends a request, and returns None if it fails. One try, since Discord bans addresses that it keeps refusing."""
    try:
        return await in_time(request)
    except PictureEditRefused:
        return None
    except DELIVERY_ERRORS as error:
        log.info("Could not %s: %s", purpose, error)
        return None


async def in_time(request: Awaitable[T]) -> T:
    """Waits a limited time for a request.

    A late one is left to run: cancelled during a global rate limit, discord.py would never send another.
    """
    task = asyncio.ensure_future(request)
    _unfinished.add(task)
    task.add_done_callback(_forget)
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    if not task.done():
        raise TimeoutError(f"no answer in {PATIENCE_SECONDS:g} seconds")
    return task.result()


def _forget(task: asyncio.Future[Any]) -> None:
    _unfinished.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log the failure of a request that was given up on
