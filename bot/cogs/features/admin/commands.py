"""`/server`. Whoever can see a control can press it long after losing the right, so every press is checked."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.application import Application
from bot.app.competition.moderation import EXPORT_ROWS
from bot.cogs.features.admin.panel import player_card, settings_card
from bot.cogs.features.daily.post import post_daily
from bot.cogs.messaging.cards import Card, Document, question
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.contest.zones import offers_for, read_zone
from bot.game.errors import Refusal


class ServerCommands(Cog):
    def __init__(self, client: discord.Client, app: Application) -> None:
        self._client = client
        self._app = app

    @app_commands.command(description="Set up the daily post, the time zone and more, for this server")
    @app_commands.describe(timezone="Where midnight starts a new daily: type a city")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def server(self, interaction: Interaction, timezone: Range[str, 1, 100] | None = None) -> None:
        reply = Reply.of(interaction)
        guild = self._managed(reply)
        if timezone:
            zone = await asyncio.to_thread(read_zone, timezone, self._app.clock())
            await self._app.servers.change(guild.id, zone_name=zone)
        await reply.send(await self._settings(guild, "Saved." * bool(timezone)), private=True)

    @server.autocomplete("timezone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        offers = await asyncio.to_thread(offers_for, typed, self._app.clock())
        return [Choice(name=offer.label, value=offer.zone) for offer in offers]

    @control("server")
    async def choose(self, reply: Reply, what: str) -> None:
        guild, chosen = self._managed(reply), tuple(map(int, reply.values))
        if what == "export":
            await self._export(reply, guild)
        elif what == "player":
            await reply.update(await self._player(guild, chosen[0]))
        elif what == "show":
            await reply.update(await self._settings(guild))
        elif what == "role" and guild.id in chosen:
            await reply.update(
                await self._settings(guild, "⚠️ I never ping everyone. Pick a role that members opt into.")
            )
        else:
            first = chosen[0] if chosen else None
            changes: dict[str, dict[str, object]] = {
                "channel": {"channel_id": first},
                "role": {"role_id": first},
                "typed": {"typed_in": chosen or None},
                "everywhere": {"typed_in": None},
                "nowhere": {"typed_in": ()},
            }
            await self._app.servers.change(guild.id, **changes[what])
            await reply.update(await self._settings(guild, "Saved."))
            if what == "channel":  # a post that fails is tried again by itself, and the choice is saved
                await attempt(post_daily(self._client, self._app, guild.id), "send a server's first daily post")

    @control("moderate")
    async def moderate(self, reply: Reply, player: str, what: str, key: str) -> None:
        guild, user_id, moderation, said = self._managed(reply), int(player), self._app.moderation, ""
        if what == "ask":
            listed = {each.key: each for each in await moderation.results_of(guild.id, user_id)}
            if result := listed.get(reply.values[0]):
                text = f"Remove <@{user_id}>'s result for good? **{result.title}**, {result.detail}."
                yes, back = (
                    control_id("moderate", user_id, "remove", result.key),
                    control_id("moderate", user_id, "", ""),
                )
                await reply.update(question(text, "Remove it", yes, cancel_id=back))
                return
            said = "That result has already gone."
        elif what == "remove":
            await moderation.remove(guild.id, user_id, key)
            said = "Removed."
        elif what in ("exclude", "include"):
            await moderation.set_excluded(guild.id, user_id, what == "exclude")
        await reply.update(await self._player(guild, user_id, said))

    def _managed(self, reply: Reply) -> discord.Guild:
        held, guild = reply.interaction.permissions, self._client.get_guild(reply.interaction.guild_id or 0)
        if guild is None:
            raise Refusal("I'm not a member of this server, so it has no settings. Invite me first.")
        if not (held.manage_guild or held.administrator):
            raise Refusal("That needs the Manage Server permission.")
        return guild

    async def _settings(self, guild: discord.Guild, said: str = "") -> Card:
        server, excluded = await self._app.servers.settings(guild.id), await self._app.moderation.excluded(guild.id)
        reads_chat = self._client.intents.message_content
        return settings_card(guild, server, excluded, self._app.clock(), reads_chat=reads_chat, said=said)

    async def _player(self, guild: discord.Guild, user_id: int, said: str = "") -> Card:
        results = await self._app.moderation.results_of(guild.id, user_id)
        return player_card(
            user_id, results, excluded=user_id in await self._app.moderation.excluded(guild.id), said=said
        )

    async def _export(self, reply: Reply, guild: discord.Guild) -> None:
        document = Document("results.csv", await self._app.moderation.export(guild.id))
        text = f"This server's best scores, and up to {EXPORT_ROWS:,} of its latest daily results."
        await reply.send(Card(text, document=document), private=True)
