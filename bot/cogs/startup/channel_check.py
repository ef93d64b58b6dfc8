"""Does in a real channel what a game does: posts a board, edits in a new picture, reads it back and deletes it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import discord

from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.delivery import Code
from bot.cogs.messaging.routing import control_id
from bot.cogs.startup.failures import cause_of, explained
from bot.cogs.startup.preflight import ANSWER_SECONDS, signed_in
from bot.cogs.startup.sample_board import sample_board
from bot.config import Settings, SetupError

_FIND = "find the channel"
_POST = "post a board"
_EDIT = "edit a new picture into the board"
_READ = "read the board back"
_DELETE = "delete the board"

_PLEASE_REPORT = "Please report this line to the project."
_REOPEN = "Reopen the thread, or try another channel."
_REMEDY_BY_CODE: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: (
        "Check the id: turn on Developer Mode in Discord's settings, right-click the channel, and copy its id."
    ),
    Code.UNKNOWN_MESSAGE: "Something deleted the board. Tell any moderation bot to leave this bot's messages alone.",
    Code.MISSING_ACCESS: (
        "Invite the bot to that server, and give it View Channel there. In a private thread, mention it first."
    ),
    Code.DMS_CLOSED: "That person does not accept direct messages. Try a server's channel.",
    Code.THREAD_ARCHIVED: _REOPEN,
    Code.THREAD_LOCKED: _REOPEN,
    Code.BLOCKED_BY_AUTOMOD: "AutoMod blocked it. Exempt the bot's role in Server Settings > AutoMod.",
    Code.UPLOADS_LIMITED: (
        "Discord has limited uploads in that server, so boards there will be text. Try another server."
    ),
}
_PERMISSIONS_BY_STEP = {
    _FIND: "View Channel",
    _POST: "Send Messages (in a thread, Send Messages in Threads), Attach Files and Embed Links",
    _EDIT: "Attach Files",
    _READ: "Read Message History",
    _DELETE: "View Channel",
}


class ChannelCheck:
    """Calls `passed` or `failed` with one line for each step that it takes."""

    def __init__(self, settings: Settings, *, passed: Callable[[str], None], failed: Callable[[str], None]) -> None:
        self._settings = settings
        self._passed = passed
        self._failed = failed

    async def run(self, token: str, channel_id: int) -> None:
        """Stops at the first failure, but always tries to delete what it posted."""
        async with signed_in(self._settings, token) as client:
            message = None
            try:
                channel = await self._find(client, channel_id)
                message = await self._post(channel)
                await self._edit(message)
                await self._read_back(message)
            except SetupError as error:
                self._failed(str(error))
            finally:
                if message:
                    await self._delete(message)

    async def _find(self, client: discord.Client, channel_id: int) -> discord.abc.Messageable:
        async with self._step(_FIND):
            channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.abc.Messageable):
            raise SetupError("That is a forum or a category, which takes no messages. Give a channel or a post in it.")
        self._passed(f"Found the channel {getattr(channel, 'name', None) or channel_id!r}.")
        return channel

    async def _post(self, channel: discord.abc.Messageable) -> discord.Message:
        card = _card(1)
        async with self._step(_POST):
            message = await channel.send(view=card.view(), files=card.files())
        self._passed("Posted a board.")
        return message

    async def _edit(self, message: discord.Message) -> None:
        card = _card(2)
        async with self._step(_EDIT):
            await message.channel.get_partial_message(message.id).edit(  # type: ignore[union-attr]  # no group chat
                view=card.view(), attachments=card.files(), allowed_mentions=discord.AllowedMentions.none()
            )
        self._passed("Edited a new picture into it.")

    async def _read_back(self, posted: discord.Message) -> None:
        async with self._step(_READ):
            current = await posted.channel.fetch_message(posted.id)
        if _picture_in(current) in (None, _picture_in(posted)):
            raise SetupError(f"Discord took the edit, but the board does not show the new picture. {_PLEASE_REPORT}")
        self._passed("Read it back, with the new picture.")

    async def _delete(self, message: discord.Message) -> None:
        try:
            async with self._step(_DELETE):
                with suppress(discord.NotFound):
                    await message.delete()
        except SetupError as error:
            self._failed(f"{error} Delete the board by hand.")
        else:
            self._passed("Deleted it.")

    @asynccontextmanager
    async def _step(self, step: str) -> AsyncIterator[None]:
        """Turns a failure into a `SetupError` that names the step and its remedy."""
        try:
            with explained(self._settings):
                async with asyncio.timeout(ANSWER_SECONDS):
                    yield
        except SetupError as error:
            refusal = error.__cause__
            if isinstance(refusal, discord.HTTPException) and refusal.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                cause = cause_of(refusal, self._settings)
                raise SetupError(f"Could not {step} ({cause}). {_remedy(step, refusal)}") from error
            raise SetupError(f"Could not {step}. {error}") from error


def _card(number: int) -> Card:
    text = "Number Match is checking this channel. This message deletes itself."
    return Card(text, [[button("Checking", control_id("check"), disabled=True)]], sample_board(number))


def _picture_in(message: discord.Message) -> int | str | None:
    """Returns what tells the message's picture from another: the id of its upload, or else its address."""
    for component in message.components:
        if isinstance(component, discord.MediaGalleryComponent) and component.items:
            media = component.items[0].media
            # The query is a signature, which changes even if the picture does not.
            return media.attachment_id or media.url.partition("?")[0]
    return None


def _remedy(step: str, refusal: discord.HTTPException) -> str:
    if refusal.code in _REMEDY_BY_CODE:
        return _REMEDY_BY_CODE[refusal.code]
    if isinstance(refusal, discord.Forbidden):
        return f"In the channel's settings, give the bot {_PERMISSIONS_BY_STEP[step]}."
    return f"Discord behaves otherwise than the bot expects. {_PLEASE_REPORT}"
