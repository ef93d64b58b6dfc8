"""`/server`. Whoever can see a control can press it long after losing the right, so every press is checked."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.competition.moderation import Moderation
from bot.app.competition.results_csv import EXPORT_ROWS, ResultsCsv
from bot.app.games.access import require_admin
from bot.app.locks import Locks
from bot.app.servers import Servers
from bot.cogs.features.admin.moderation import player_card
from bot.cogs.features.admin.panel import remedy_for, settings_card, setup_card, zone_dialog
from bot.cogs.messaging.cards import Card, Document
from bot.cogs.messaging.menus import language_chosen
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.roles import why_not_mine, why_not_theirs, why_unsafe
from bot.cogs.messaging.routing import control
from bot.contest.server import Server
from bot.contest.zones import read_zone, suggest_zones
from bot.game.errors import Refusal
from bot.records import Clock
from translation import Sentence, _, later, ngettext, publicly

_NEW_ROLE_SECONDS = 2  # for the gateway to tell of a role that was just made


class ServerCommands(Cog):
    def __init__(
        self, client: discord.Client, servers: Servers, moderation: Moderation, results_csv: ResultsCsv, clock: Clock
    ) -> None:
        self._client = client
        self._servers = servers
        self._moderation = moderation
        self._results_csv = results_csv
        self._clock = clock
        self._making_role = Locks()

    @app_commands.command(description="Set up the daily post, the time zone and more, for this server")
    @app_commands.describe(timezone="Where midnight starts a new daily: type a city")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def server(self, interaction: Interaction, timezone: Range[str, 1, 100] | None = None) -> None:
        reply = Reply.of(interaction)
        guild = self._managed(reply)
        if timezone:
            await self._set_zone(guild, timezone)
        await reply.send(await self._settings(reply, _("Saved.") if timezone else ""), private=True)

    @server.autocomplete("timezone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggestions = await asyncio.to_thread(suggest_zones, typed, self._clock())
        return [Choice(name=each.label, value=each.zone) for each in suggestions]

    @control("server")
    async def choose(self, reply: Reply, what: str) -> None:
        guild = self._managed(reply)
        if what == "export":
            await self._export(reply)
        elif what == "player":
            await reply.update(await player_card(self._moderation, reply.actor, int(reply.values[0])))
        elif what == "show":
            await reply.update(await self._settings(reply))
        elif what == "zone":
            await self._set_zone(guild, reply.values[0])
            await reply.update(await self._settings(reply, _("Saved.")))
        elif what == "makerole":
            async with self._making_role[guild.id]:
                notice = await self._make_champion_role(reply, guild)
            await reply.update(await self._settings(reply, notice))
        elif objection := _objection(reply, guild, await self._servers.settings(guild.id), what):
            await reply.update(await self._settings(reply, f"⚠️ {objection}"))
        else:
            await self._servers.change(guild.id, **_change(what, reply.values))
            await reply.update(await self._settings(reply, _("Saved.")))

    @control("setup")
    async def set_up(self, reply: Reply, what: str = "") -> None:
        """Answers the button on the bot's hello, and the two controls that it leads to."""
        guild = self._managed(reply)
        if what == "zone":
            await self._set_zone(guild, reply.values[0])
        elif what == "channel":
            await self._servers.change(guild.id, **_change(what, reply.values))
        card = setup_card(guild, await self._servers.settings(guild.id), self._clock(), notice=what and _("Saved."))
        await (reply.update(card) if what else reply.send(card, private=True))

    @control("askzone")
    async def ask_for_zone(self, reply: Reply, screen: str) -> None:
        self._managed(reply)
        await reply.open_dialog(zone_dialog(screen))

    async def _set_zone(self, guild: discord.Guild, typed: str) -> None:
        await self._servers.change(guild.id, zone_name=await asyncio.to_thread(read_zone, typed, self._clock()))

    async def _make_champion_role(self, reply: Reply, guild: discord.Guild) -> str:
        """Makes a role with no permissions and chooses it, or chooses the one made before. Returns what to say."""
        server, admin = await self._servers.settings(guild.id), reply.interaction.user
        assert isinstance(admin, discord.Member)
        role = guild.get_role(server.made_role_id or 0)
        if role and why_unsafe(role, server):
            role = None
        if objection := why_not_theirs(role, admin, reply.interaction.permissions) or why_not_mine(role, guild.me):
            return f"⚠️ {objection}"
        try:
            role = role or await self._new_role(guild)
        except discord.HTTPException as error:
            return f"⚠️ {_('Discord refused to make the role.')} {remedy_for(error.code)}"
        await self._servers.change(guild.id, champion_role_id=role.id, made_role_id=role.id)
        return _("Saved.")

    async def _new_role(self, guild: discord.Guild) -> discord.Role:
        with publicly():
            # Translators: the name of a role.
            name, reason = _("Weekly champion"), _("Champion of last week's dailies")
        role = await guild.create_role(name=name, permissions=discord.Permissions.none(), reason=reason)
        if guild.get_role(role.id) is None:  # the panel would call it deleted
            with suppress(TimeoutError):
                await self._client.wait_for("guild_role_create", check=role.__eq__, timeout=_NEW_ROLE_SECONDS)
        return role

    def _managed(self, reply: Reply) -> discord.Guild:
        """Returns the server that the member manages, or refuses."""
        guild = self._client.get_guild(require_admin(reply.actor))
        if guild is None:
            raise Refusal(later("Discord has not shown me this server yet. Try again in a moment."))
        return guild

    async def _settings(self, reply: Reply, notice: str = "") -> Card:
        guild = self._managed(reply)
        server = await self._servers.settings(guild.id)
        excluded = await self._moderation.excluded(reply.actor)
        refusals = await self._servers.retry_refusals(guild.id)  # the admin may just have mended the cause
        reads_chat = self._client.intents.message_content
        return settings_card(guild, server, excluded, refusals, self._clock(), reads_chat=reads_chat, notice=notice)

    async def _export(self, reply: Reply) -> None:
        name, data = await self._results_csv.export(reply.actor)
        text = ngettext(
            "This server's best scores, and up to {count:,} of its latest daily results.",
            "This server's best scores, and up to {count:,} of its latest daily results.",
            EXPORT_ROWS,
        )
        await reply.send(Card(text, document=Document(name, data)), private=True)


def _change(what: str, values: Sequence[str]) -> dict[str, object]:
    """Returns the field of `Server` that a control sets, with its new value."""
    if what == "language":
        return {"language": language_chosen(values[0])}
    chosen = tuple(map(int, values))
    first = chosen[0] if chosen else None
    changes: dict[str, dict[str, object]] = {
        "channel": {"channel_id": first},
        "role": {"role_id": first},
        "hour": {"post_hour": first},
        "champion": {"champion_role_id": first},
        "typed": {"typed_in": chosen or None},
        "everywhere": {"typed_in": None},
        "nowhere": {"typed_in": ()},
    }
    return changes[what]


def _objection(reply: Reply, guild: discord.Guild, server: Server, what: str) -> Sentence | None:
    """Says why this admin may not choose the role that they have picked, if they may not."""
    if what == "role" and str(guild.id) in reply.values:
        return later("I never ping `@everyone`. Pick a role that members opt into.")
    if what != "champion" or not reply.values:
        return None
    role, admin = guild.get_role(int(reply.values[0])), reply.interaction.user
    if role is None or not isinstance(admin, discord.Member):
        return later("I can't find that role. Pick another.")
    return why_unsafe(role, server) or why_not_theirs(role, admin, reply.interaction.permissions)
