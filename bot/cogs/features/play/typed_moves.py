"""Moves typed in chat. Anything else that people say gets no reply, and is neither stored nor logged."""

import re

import discord
from discord.ext.commands import Cog

from bot.app.games.access import GameOver, NoGame
from bot.app.servers import Servers
from bot.cogs.board.turn_handler import TurnHandler
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.askers import ChatLine
from bot.cogs.messaging.error_handler import ErrorHandler
from bot.game.actions import Action, Restart
from bot.game.errors import Unreadable
from bot.game.notation import parse_line


class TypedMoves(Cog):
    def __init__(
        self, client: discord.Client, turns: TurnHandler, servers: Servers, admission: Admission, errors: ErrorHandler
    ) -> None:
        self._client = client
        self._turns = turns
        self._servers = servers
        self._admission = admission
        self._errors = errors

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        if not (actions := self._read(message)):
            return
        line = ChatLine.of(self._client, message)
        try:
            if await self._admission.admit(message.id, message.author.id, "typed") and await self._is_read_here(
                message
            ):
                await self._turns.typed(line, actions, message_id=message.id, sent_at=message.created_at.timestamp())
        except (NoGame, GameOver):
            return
        except Exception as error:
            await self._errors.in_chat(line, error)

    def _read(self, message: discord.Message) -> list[Action]:
        """Returns the message's actions, or none if it is ordinary chat."""
        text = message.content
        if self._client.user and "<@" in text:
            # Picking the bot's name from Discord's list often gives its role instead.
            role = message.guild and message.guild.self_role
            text = re.sub(rf"<@!?{self._client.user.id}>|<@&{role.id if role else 0}>", " ", text).lstrip(" ,:")
        try:
            actions = parse_line(text)
        except Unreadable:
            return []
        return [] if Restart() in actions else actions

    async def _is_read_here(self, message: discord.Message) -> bool:
        server = await self._servers.settings(message.guild.id if message.guild else None)
        parent_id = message.channel.parent_id if isinstance(message.channel, discord.Thread) else None
        return server.reads_moves_in(message.channel.id, parent_id)
