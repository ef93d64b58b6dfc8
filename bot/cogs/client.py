"""The Discord client: its intents and features, and the route from an interaction to its handler."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.application import Application
from bot.cogs.board.turn_handler import Table
from bot.cogs.features.admin.commands import ServerCommands
from bot.cogs.features.chores import Chores
from bot.cogs.features.daily.commands import DailyCommands
from bot.cogs.features.duels.commands import DuelCommands
from bot.cogs.features.help import Help
from bot.cogs.features.mydata import MyData
from bot.cogs.features.play.commands import PlayCommands
from bot.cogs.features.play.controls import BoardControls
from bot.cogs.features.play.tutorial import Tutorial
from bot.cogs.features.play.typed_moves import Chat
from bot.cogs.features.review import ReviewControls
from bot.cogs.features.scores import ScoreCommands
from bot.cogs.features.settings import PlayerSettings
from bot.cogs.messaging.admission import Gate
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import Feature, Handler
from bot.game.errors import Refusal

log = logging.getLogger(__name__)

FEATURES: tuple[type[Feature], ...] = (
    PlayCommands,
    BoardControls,
    Chat,
    ReviewControls,
    DailyCommands,
    DuelCommands,
    ScoreCommands,
    ServerCommands,
    MyData,
    Chores,
    Tutorial,
    Help,
    PlayerSettings,
)

_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree["NumberMatchBot"]):
    async def interaction_check(self, interaction: discord.Interaction["NumberMatchBot"]) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await self.client.admit(interaction, "command")

    async def on_error(self, interaction: discord.Interaction["NumberMatchBot"], error: Exception) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            error = Refusal("That command has just changed. Reload Discord, and try again.")
        await self.client.report(interaction, getattr(error, "original", error))


class NumberMatchBot(commands.AutoShardedBot):
    def __init__(
        self,
        app: Application,
        *,
        read_chat: bool,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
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
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]  # None is its default
        )
        self.app, self.table, self.gate = app, Table(app), Gate(app.metrics)
        self._controls: dict[str, Handler] = {}

    async def setup_hook(self) -> None:
        for feature in FEATURES:
            cog = feature(self)
            await self.add_cog(cog)
            self._controls |= cog.controls()
        await self._sync_if_changed()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROL_TYPES or not await self.admit(interaction, "control"):
            return
        name, *arguments = str(dict(interaction.data or {})["custom_id"]).split(":")
        try:
            if name not in self._controls:
                raise Refusal("That button is from another version of this bot. `/board` shows a fresh one.")
            await self._controls[name](Reply.of(interaction), *arguments)
        except Exception as error:
            await self.report(interaction, error)

    async def admit(self, interaction: discord.Interaction, kind: str) -> bool:
        """Gives the interaction its Reply, which lasts as long as the calling task."""
        reply, task = Reply(interaction), asyncio.current_task()
        assert task is not None
        task.add_done_callback(lambda _: reply.close())
        try:
            if admitted := self.gate.admit(interaction.id, interaction.user.id, kind):
                await self.gate.pace(interaction.user.id)
            return admitted
        except Refusal as refusal:
            await self.report(interaction, refusal)
            return False

    async def report(self, interaction: discord.Interaction, error: BaseException) -> None:
        if (said := self.gate.explain(error)) and interaction.type is not discord.InteractionType.autocomplete:
            await self.gate.try_telling(Reply.of(interaction).whisper(said))

    async def _sync_if_changed(self) -> None:
        wanted = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
        key, present = f"commands:{self.application_id}", {command.name for command in await self.tree.fetch_commands()}
        if await self.app.recall(key) != digest or present != {command["name"] for command in wanted}:
            await self.tree.sync()
            await self.app.remember(key, digest)
            log.info("Told Discord about %d commands", len(wanted))
