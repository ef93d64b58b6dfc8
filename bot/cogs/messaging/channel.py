"""The channel that a board is in, and what the bot may do there."""

from dataclasses import dataclass, replace
from typing import Any, Self

import discord

from bot.cogs.board.board_card import Scene
from bot.cogs.board.button_state import Screen
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from bot.records import Kind, Pad, Preferences, Style

# What the invite link asks for, and all that the bot uses.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    send_messages_in_threads=True,
)
_NO_PICTURES = "I lack the Attach Files permission here, so the board is text."
_NO_VIEW = "I lack the View Channel permission here, so I can't read typed moves or tidy old boards."


@dataclass(frozen=True, slots=True)
class Venue:
    channel: discord.PartialMessageable
    reachable: bool = True  # by the channel's own routes, and not only through an interaction
    can_attach: bool = True
    cannot_send: str | None = None  # the missing permission
    shut_out: bool = False  # the bot is in the server, but may not see this channel
    can_read_history: bool = True

    @property
    def can_post(self) -> bool:
        return self.reachable and not self.cannot_send

    @classmethod
    def of_reply(cls, reply: Reply) -> Self:
        interaction = reply.interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        if not reply.has_bot or interaction.guild_id is None:
            return cls(channel, reachable=reply.has_bot)
        return cls._with(channel, interaction.app_permissions, isinstance(interaction.channel, discord.Thread))

    @classmethod
    def of_message(cls, client: discord.Client, message: discord.Message) -> Self:
        channel = client.get_partial_messageable(message.channel.id)
        known = message.channel.parent if isinstance(message.channel, discord.Thread) else message.channel
        if message.guild is None or known is None or isinstance(known, discord.PartialMessageable):
            return cls(channel)
        return cls._with(
            channel, message.channel.permissions_for(message.guild.me), isinstance(message.channel, discord.Thread)
        )

    @classmethod
    def of_channel(cls, client: discord.Client, channel_id: int) -> Self:
        """One in another process's shard is unknown here, and is taken to allow everything."""
        channel, known = client.get_partial_messageable(channel_id), client.get_channel(channel_id)
        if isinstance(known, discord.abc.GuildChannel) or (isinstance(known, discord.Thread) and known.parent):
            return cls._with(channel, known.permissions_for(known.guild.me), isinstance(known, discord.Thread))
        return cls(channel)

    @classmethod
    def _with(cls, channel: discord.PartialMessageable, held: discord.Permissions, in_thread: bool) -> Self:
        may_send = held.send_messages_in_threads if in_thread else held.send_messages
        missing = None if may_send else "Send Messages in Threads" if in_thread else "Send Messages"
        return cls(
            channel, held.view_channel, held.attach_files, missing, not held.view_channel, held.read_message_history
        )

    def fitted(self, scene: Scene) -> Scene:
        """Everyone sees a live board, so it is a pad only in a private game's DM, and a shared one is in no style."""
        record, notices = scene.record, scene.notices + (_NO_VIEW,) * self.shut_out
        preferences = Preferences() if record.kind is Kind.SHARED else scene.preferences
        preferences = replace(preferences, style=record.style or preferences.style)
        if preferences.style is Style.IMAGE and not self.can_attach:
            preferences = replace(preferences, style=Style.TEXT)
            if not (self.cannot_send and notices):  # then Attach Files is lost with it, and is not the one to name
                notices += (_NO_PICTURES,)
        screen = scene.screen
        if screen.pad != (pad := record.private and preferences.pad is not Pad.NEVER):
            screen = Screen(pad=pad)
        return replace(scene, preferences=preferences, screen=screen, notices=notices)

    async def post(
        self, card: Card, pings: discord.AllowedMentions | None = None, nonce: str | None = None
    ) -> discord.Message:
        options: dict[str, Any] = {"allowed_mentions": pings, "nonce": nonce}
        return await self.channel.send(view=card.view(), files=card.files(), **options)

    async def edit(self, message_id: int, card: Card) -> discord.Message:
        # discord.py adds the client's own setting only to an edit that has `content`, and a card has none.
        return await self.channel.get_partial_message(message_id).edit(
            view=card.view(), attachments=card.files(), allowed_mentions=discord.AllowedMentions.none()
        )
