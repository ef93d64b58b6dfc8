"""The trivial discord.py bot. Its /picture draws and sends a board as a move does, with no game behind it."""

import os

import discord
import yarl
from discord import app_commands

from bot.app.present.board_view import board_view
from bot.cogs.messaging.cards import Card, Picture, button
from bot.game.history import Game
from bot.game.registry import new_setup
from renderers.image import board_png


class TrivialBot(discord.Client):
    async def setup_hook(self) -> None:
        tree, boards = app_commands.CommandTree(self), {}
        view = board_view(Game.start(new_setup("match", seed=1)))

        @tree.command(description="Draw a board, send it, and remove the one before")
        async def picture(interaction: discord.Interaction) -> None:
            drawn = Picture("board.png", board_png(view), "A board")
            card = Card("Score 0", [[button(name, name) for name in "abcde"]], drawn)
            sent = await interaction.response.send_message(view=card.view(), files=card.files())
            old, boards[interaction.user.id] = boards.get(interaction.user.id), sent.message_id
            if old:
                await self.get_partial_messageable(interaction.channel_id).get_partial_message(old).delete()

        await tree.sync()


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    TrivialBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"], log_handler=None)
