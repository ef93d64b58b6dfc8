"""`/mydata`: a player's copy of their data, or its erasure."""

import asyncio
import gzip

from discord import ButtonStyle, Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.privacy import Privacy
from bot.cogs.messaging.cards import Card, Document, button, question
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.errors import Refusal

_HELD = (
    "**Your data**\nI hold your Discord id and names, your settings, your games with their moves, and your results. "
    "I keep no chat."
)
_ERASING = (
    "Erase all of it, in every server? Your games, streaks and places are gone for good, and open duels are called off."
    "\n-# A scrambled mark of a daily that you have tried stays until that date has ended everywhere, two days or so. "
    "It keeps anyone from getting a second try."
)


class MyData(Cog):
    def __init__(self, privacy: Privacy) -> None:
        self._privacy = privacy

    @app_commands.command(description="Export or erase all that this bot holds on you")
    async def mydata(self, interaction: Interaction) -> None:
        erase = button("Erase…", control_id("erase"), ButtonStyle.danger)
        await Reply.of(interaction).send(Card(_HELD, [[button("Export", control_id("export")), erase]]), private=True)

    @control("export")
    async def export(self, reply: Reply) -> None:
        document = Document("mydata.json", await self._privacy.export(reply.actor.user_id))
        if len(document.data) > reply.interaction.filesize_limit:
            document = Document("mydata.json.gz", await asyncio.to_thread(gzip.compress, document.data))
        if len(document.data) > reply.interaction.filesize_limit:
            raise Refusal("Your data is more than Discord lets me send. Ask the bot's host for it.")
        await reply.send(Card("All that I hold on you.", document=document), private=True)

    @control("erase")
    async def ask_to_erase(self, reply: Reply) -> None:
        await reply.update(question(_ERASING, "Erase everything", control_id("erasenow")))

    @control("erasenow")
    async def erase(self, reply: Reply) -> None:
        await self._privacy.erase(reply.actor.user_id)
        await reply.update(Card("Erased. Messages that are already in Discord stay there until someone deletes them."))
