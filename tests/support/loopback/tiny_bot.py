"""A small discord.py bot on which the stand-in itself is tested. Run as a script, it reads the bot's settings."""

import asyncio
import io
import os
from collections.abc import Mapping

import discord
import yarl
from discord import app_commands


class TinyBot(discord.Client):
    """Echoes what is typed, and runs `script` for /run."""

    def __init__(self, env: Mapping[str, str]) -> None:
        intents = discord.Intents.default()
        intents.message_content = True
        shard = (
            {"shard_id": int(env["SHARD_IDS"]), "shard_count": int(env["SHARD_COUNT"])} if "SHARD_IDS" in env else {}
        )
        super().__init__(intents=intents, guild_ready_timeout=0.05, **shard)
        discord.http.Route.BASE = env["DISCORD_API_URL"]
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(env["DISCORD_GATEWAY_URL"])
        self.script = self._send_picture
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Run the script")
        @app_commands.allowed_installs(guilds=True, users=True)
        async def run(interaction: discord.Interaction, role: discord.Role | None = None) -> None:
            await self.script(interaction)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot:
            await message.channel.send(f"heard {message.content}")

    async def _send_picture(self, interaction: discord.Interaction) -> None:
        print(f"shard {self.shard_id}")
        picture = discord.File(io.BytesIO(b"\r\n--picture\r\n\r\n"), "board.png", description="A board")
        await interaction.response.send_message(f"shard {self.shard_id}", file=picture)


if __name__ == "__main__":
    asyncio.run(TinyBot(os.environ).start(os.environ["DISCORD_TOKEN"]))
