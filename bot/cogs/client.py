"""The Discord client: its intents, and the route from an interaction to its handler."""

import asyncio
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.app.application import Application
from bot.cogs.internals import forget_thread
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.command_words import CommandTranslator
from bot.cogs.messaging.error_handler import ErrorHandler
from bot.cogs.messaging.reply import Reply, actor_of
from bot.cogs.messaging.routing import Router
from bot.cogs.wiring import Parts
from bot.game.errors import Refusal
from translation import later

_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["NumberMatchBot"]):
    async def interaction_check(self, interaction: discord.Interaction["NumberMatchBot"]) -> bool:
        if interaction.type is not discord.InteractionType.autocomplete:
            return await self.client.admit(interaction, "command")
        try:
            admission, actor = self.client.admission, actor_of(interaction)
            return await admission.admit(interaction.id, actor, interaction.guild_locale, "command")
        except Refusal:  # a list of choices has no place for the reason
            return False

    async def on_error(self, interaction: discord.Interaction["NumberMatchBot"], error: Exception) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            error = Refusal(later("That command has just changed. Reload Discord, and try again."))
        await self.client.errors.in_interaction(interaction, getattr(error, "original", error))


class NumberMatchBot(commands.AutoShardedBot):
    def __init__(
        self,
        app: Application,
        *,
        read_chat: bool,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        proxy: str | None = None,
        web_url: URL | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=read_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            proxy=proxy,
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]  # None is its default
        )
        self.app = app
        self.errors = ErrorHandler(app.metrics, app.clock)
        self.admission = Admission(app.gate, app.languages)
        self.parts = Parts(self, app, self.admission, self.errors, web_url)
        self._router = Router(app.panels.named, self.parts.presenter.answer)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CommandTranslator())
        for feature in self.parts.features:
            await self.add_cog(feature)
            self._router.add(feature)

    async def on_message(self, message: discord.Message, /) -> None:
        """Notes what buries a live board, in place of discord.py's search for prefix commands."""
        self.parts.locations.note_message(message)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        """Forgets a private thread that is now closed to the bot. Discord announces it again if the bot is let in."""
        if thread.is_private() and not (thread.parent and thread.permissions_for(thread.guild.me).manage_threads):
            forget_thread(thread)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROL_TYPES or not await self.admit(interaction, "control"):
            return
        reply = Reply.of(interaction)
        try:
            with self.parts.private_boards.pressed(reply):
                await self._router.route(reply, str(dict(interaction.data or {})["custom_id"]))
        except Exception as error:
            await self.errors.in_interaction(interaction, error)

    async def admit(self, interaction: discord.Interaction, kind: str) -> bool:
        """Gives the interaction a Reply for the length of the calling task. Returns whether to handle it."""
        reply, task = Reply(interaction), asyncio.current_task()
        assert task is not None
        task.add_done_callback(lambda _: reply.close())
        try:
            return await self.admission.admit(interaction.id, reply.actor, interaction.guild_locale, kind)
        except Refusal as refusal:
            await reply.turn_away(str(refusal))
        return False
