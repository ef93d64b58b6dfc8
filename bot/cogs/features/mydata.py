"""`/mydata`: a player's copy of their data, or its erasure."""

from discord import ButtonStyle, Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.privacy import Privacy
from bot.cogs.messaging.cards import Card, Document, button, question
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from translation import _


class MyData(Cog):
    def __init__(self, privacy: Privacy) -> None:
        self._privacy = privacy

    @app_commands.command(description="Export or erase all your data in this bot")
    async def mydata(self, interaction: Interaction) -> None:
        heading = _("Your data")
        held = _(
            "I store your Discord id and names, your settings, your games with their moves, and your results. I"
            " store no chat."
        )
        export = button(_("Export"), control_id("export"))
        erase = button(_("Erase…"), control_id("erase"), ButtonStyle.danger)
        await Reply.of(interaction).send(Card(f"**{heading}**\n{held}", [[export, erase]]), private=True)

    @control("export")
    async def export(self, reply: Reply) -> None:
        name, data = await self._privacy.export(reply.actor.user_id, reply.interaction.filesize_limit)
        await reply.send(Card(_("Here is all your data."), document=Document(name, data)), private=True)

    @control("erase")
    async def ask_to_erase(self, reply: Reply) -> None:
        warning = _(
            "Erase all of it, in every server? "
            "Your games, streaks and places are gone for good, and open duels are called off."
        )
        kept = _(
            "A scrambled mark of a daily that you have tried stays until that date has ended everywhere, "
            "two days or so. It keeps anyone from getting a second try."
        )
        excluded = _("If a server has excluded you from its tables, that stays too.")
        await reply.update(question(f"{warning}\n-# {kept} {excluded}", _("Erase everything"), control_id("erasenow")))

    @control("erasenow")
    async def erase(self, reply: Reply) -> None:
        await self._privacy.erase(reply.actor.user_id)
        erased = _("Erased. Messages that are already in Discord stay there until someone deletes them.")
        await reply.update(Card(erased))
