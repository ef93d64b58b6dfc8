"""`/help`, and the Rules button."""

from dataclasses import replace
from typing import Any

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.intents import GameKey, Request, VariantKey
from bot.app.panel import Note, Offer
from bot.app.play.panels import Panels
from bot.app.present.help_topics import ShowTopic
from bot.cogs.board.choices import course_choices, offer_choices
from bot.cogs.board.panel_card import panel_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.game.descriptions.game_type import RULES
from bot.game.registry import default_game, game_of
from bot.game.typed_words import own_words_explained
from bot.records import Actor
from translation import Sentence, later

_COMMANDS = "Commands"  # a key in button ids, like those of the topics
_HOW_TO_MOVE = later(
    "Press **Tap to play** under a board, then tap a match's two ends. Or type them, in chat or with `/move`: if the "
    "first two digits match, that is `a1 b1`. Put `;` between moves. To hear part of the board: `row 3`, `column c` "
    "or `look b3`."
)


class Help(Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], panels: Panels) -> None:
        self._tree = tree
        self._panels = panels
        offer_choices(self.help, game=course_choices())

    @app_commands.command(description="The rules, scoring, tactics and commands")
    @app_commands.describe(game="Number Match unless you say otherwise")
    async def help(self, interaction: Interaction, game: str | None = None) -> None:
        reply = Reply.of(interaction)
        await reply.send(await self._page(reply.actor, game or default_game().key), private=True)

    @control("rules")
    async def rules(self, reply: Reply, variant: VariantKey) -> None:
        await reply.send(await self._page(reply.actor, game_of(variant).key), private=True)

    @control("help")
    async def turn_to(self, reply: Reply, game: GameKey, key: str) -> None:
        await reply.update(await self._page(reply.actor, game, key))

    async def _page(self, actor: Actor, game: str, key: str = RULES) -> Card:
        """Returns the game's topic with that key or, if it has none, the list of commands, which is Discord's own."""
        panel = await self._panels.answer(Request(actor, ShowTopic(game, key)))
        commands = Offer(later("Commands"), ShowTopic(game, _COMMANDS), is_chosen=panel.view is None)
        tabs = [offer for offer in panel.offers if offer.key == "topic"]
        onward = [replace(offer, group="onward") for offer in panel.offers if offer not in tabs]
        panel = replace(panel, offers=(*tabs, commands, *onward))
        if panel.view is None:
            listed = (f"`/{each.name}` {Sentence(each.description)}" for each in self._tree.walk_commands())
            lines = (_HOW_TO_MOVE, *own_words_explained(), *listed)
            panel = replace(panel, title=commands.label, notes=tuple(Note(str(line)) for line in lines))
        return await panel_card(panel)
