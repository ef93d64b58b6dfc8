"""Answering one interaction: in time, once, and to the right audience."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, cast

import discord

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import CONNECTION_ERRORS, DELIVERY_ERRORS, Code, PictureEditRefused, attempt
from bot.cogs.messaging.uploads import Uploads, without_the_refused_picture
from bot.game.errors import Refusal
from bot.records import Actor
from translation import later, privately, publicly

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.5  # Discord allows 3, and the deferral has yet to get there
_SOONEST_DEFER_SECONDS = 0.25  # however old the interaction looks: the host's clock may be wrong
_TURNING_AWAY_SECONDS = 0.1  # refusals wait for the next multiple: sent together, each takes less CPU time


class Reply:
    """Answers directly when the work is quick, and defers by itself when it is not."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.actor = actor_of(interaction)
        self.public = False  # who would see "thinking…": set it as soon as a public answer is likely
        self.before_update: Callable[[], Awaitable[None]] | None = None  # runs before the pressed message is replaced
        self._follow_ups: set[int] = set()
        self._uploads = Uploads.of(interaction.client)
        self._place = interaction.guild_id or interaction.channel_id or 0
        self._lock = asyncio.Lock()
        self._acknowledged = False
        self._tries = 0  # at a first answer: one that failed may have arrived all the same
        self._placeholder_public: bool | None = None  # set while "thinking…" is shown
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        wait = min(max(DEFER_SECONDS - age, _SOONEST_DEFER_SECONDS), DEFER_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(wait, self._defer_now)
        self._deferral: asyncio.Task[None] | None = None  # asyncio holds a task only weakly
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Reply":
        return cast(Reply, interaction.extras["reply"])

    @property
    def answered(self) -> bool:
        """Whether the player has had an answer other than "thinking…"."""
        return self._acknowledged and self._placeholder_public is None

    @property
    def thinking_in_public(self) -> bool:
        return self._acknowledged and bool(self._placeholder_public)

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu, or typed in a dialog's fields."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return data.get("values") or [label["component"]["value"] for label in data.get("components", ())]

    def in_place(self) -> AbstractContextManager[None]:
        """Translates, inside the block, for whoever sees the message whose control was used."""
        message = self.interaction.message
        return publicly() if message and not message.flags.ephemeral else privately()

    def expect_board(self, private: bool) -> None:
        """Sets who would see "thinking…" while a board is made. A wrong guess costs two more requests."""
        self.public = not private or self.interaction.context.dm_channel

    def close(self) -> None:
        self._timer.cancel()
        self.interaction.extras.clear()  # a cycle would keep the whole message alive until the collector runs

    async def whisper(self, text: str) -> None:
        """Sends a text that only the player sees."""
        await self.send(Card(text), private=True)

    async def turn_away(self, text: str) -> None:
        """Gives a private first answer at the least cost. An overload sends several for each move that it plays."""
        self._timer.cancel()
        await asyncio.sleep(_TURNING_AWAY_SECONDS - time.monotonic() % _TURNING_AWAY_SECONDS)
        try:
            await self._answer_first(lambda: self.interaction.response.send_message(text, ephemeral=True))
        except DELIVERY_ERRORS as error:
            log.info("Could not turn a player away: %s", error)

    async def send(self, card: Card, *, private: bool, pings: discord.AllowedMentions | None = None) -> discord.Message:
        """Sends a new message."""
        return await self._uploads.send(self._place, card, partial(self._send, private=private, pings=pings))

    async def update(self, card: Card) -> discord.Message:
        """Replaces the message whose control was used."""
        if self.before_update:
            await self.before_update()
        try:
            return await self._uploads.send(self._place, card, self._update)
        except PictureEditRefused:
            if message := await attempt(self._send_in_place_of_pressed(card), "send a picture as a new message"):
                return message
        return await self._update(without_the_refused_picture(card))

    async def update_or_send(self, card: Card) -> discord.Message:
        """As `update`, but sends privately if that message has gone, as a board can while its dialog is open."""
        try:
            return await self.update(card)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
        return await self.send(card, private=True)

    async def edit_again(self, message_id: int, card: Card) -> discord.Message:
        """Replaces a message that this reply sent or updated. Discord allows that for 15 minutes."""
        edit = partial(self._edit_follow_up, message_id) if message_id in self._follow_ups else self._edit
        try:
            return await self._uploads.send(self._place, card, partial(self._uploads.edit_in, edit=edit))
        except PictureEditRefused:
            return await edit(without_the_refused_picture(card))

    async def open_dialog(self, dialog: discord.ui.Modal) -> None:
        """Opens a dialog. Discord takes one only as the first answer, so await nothing before this."""
        dialog.stop()  # its submission is routed by id, like any control
        async with self._lock:
            if self._acknowledged:
                raise Refusal(later("I was too slow to open that. Press it again."))
            await self._answer_first(lambda: self.interaction.response.send_modal(dialog))

    async def acknowledge(self) -> None:
        """For a control, ends its wait without a change. For a command, shows "thinking…"."""
        async with self._lock:
            if self._acknowledged:
                return
            if thinking := self.interaction.message is None:
                self._placeholder_public = self.public
            private = thinking and not self.public
            await self._answer_first(lambda: self.interaction.response.defer(thinking=thinking, ephemeral=private))

    async def _send_in_place_of_pressed(self, card: Card) -> discord.Message:
        pressed = self.interaction.message
        await self.acknowledge()
        message = await self.send(card, private=pressed is None or pressed.flags.ephemeral)
        await attempt(self.interaction.delete_original_response(), "remove a message that was replaced")
        return message

    async def _send(self, card: Card, *, private: bool, pings: discord.AllowedMentions | None) -> discord.Message:
        interaction = self.interaction
        options: dict[str, Any] = {"ephemeral": private} | ({"allowed_mentions": pings} if pings else {})
        async with self._lock:
            if not self._acknowledged:
                response = await self._answer_first(
                    lambda: interaction.response.send_message(view=card.view(), files=card.files(), **options)
                )
                if response or self._tries == 1:  # otherwise an earlier answer is what arrived, and it must stay
                    return await self._message_in(response, card)
            placeholder = self._placeholder_public
            if placeholder == (not private) and not pings:  # an edit pings nobody
                with suppress(PictureEditRefused):
                    return await self._uploads.edit_in(card, self._edit)
            if placeholder is not None:
                # Its audience is fixed, and the first follow-up would land in it.
                await self._edit(Card("…"))
            message = await interaction.followup.send(view=card.view(), files=card.files(), wait=True, **options)
            self._follow_ups.add(cast(discord.Message, message).id)
            if placeholder is not None:
                await attempt(interaction.delete_original_response(), "remove a placeholder")
            return cast(discord.Message, message)

    async def _update(self, card: Card) -> discord.Message:
        return await self._uploads.edit_in(card, self._answer_by_editing)

    async def _answer_by_editing(self, card: Card) -> discord.Message:
        async with self._lock:
            if self._acknowledged:
                return await self._edit(card)
            response = await self._answer_first(
                lambda: self.interaction.response.edit_message(view=card.view(), attachments=card.files())
            )
            return await self._message_in(response, card)

    def _defer_now(self) -> None:
        self._deferral = asyncio.create_task(attempt(self.acknowledge(), "defer an interaction"))

    async def _answer_first(self, answer: Callable[[], Awaitable[Any]]) -> Any:
        """Sends the first answer. Returns None if Discord had one already, which makes it safe to repeat."""
        self._tries += 1
        try:
            try:
                response = await answer()
            except CONNECTION_ERRORS:
                response = await answer()
        except discord.HTTPException as error:
            if error.code != Code.ALREADY_ACKNOWLEDGED:
                raise
            response = None
        self._acknowledged = True
        self._timer.cancel()
        return response

    async def _message_in(self, response: Any, card: Card) -> discord.Message:
        self._placeholder_public = None
        if response and isinstance(response.resource, discord.Message):
            return response.resource
        return await self._edit(card)

    async def _edit(self, card: Card) -> discord.Message:
        message = await self.interaction.edit_original_response(view=card.view(), attachments=card.files())
        self._placeholder_public = None
        return message

    async def _edit_follow_up(self, message_id: int, card: Card) -> discord.Message:
        return await self.interaction.followup.edit_message(message_id, view=card.view(), attachments=card.files())


def actor_of(interaction: discord.Interaction) -> Actor:
    user, permissions = interaction.user, interaction.permissions
    is_admin = permissions.administrator or permissions.manage_guild
    return Actor(
        user_id=user.id,
        name=user.display_name,
        username=user.name,
        channel_id=interaction.channel_id or 0,
        guild_id=interaction.guild_id if has_bot(interaction) else None,
        in_dm=interaction.context.dm_channel,
        moderator=is_admin or permissions.manage_messages,
        admin=is_admin,
        locale=interaction.locale.value,
    )


def has_bot(interaction: discord.Interaction) -> bool:
    """Says whether the bot is present there. It is not where only the user has installed the app."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    return interaction.client.get_guild(interaction.guild_id) is not None
