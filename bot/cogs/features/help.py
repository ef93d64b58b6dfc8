"""`/help`, and the Rules button."""

from typing import Any

from discord import ButtonStyle, Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.learning.help_topics import TOPICS, illustration
from bot.app.learning.lessons import Course
from bot.app.players import Players
from bot.cogs.board.board_card import styled_card
from bot.cogs.board.choices import COURSE_CHOICES
from bot.cogs.messaging.cards import Card, Rows, button
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.rules import Variant
from bot.game.variants import game_name
from bot.records import Actor, Style

_FIRST, _COMMANDS = "Rules", "Commands"
_HOW_TO_MOVE = (
    "Press **Tap to play** under a board, then tap a move's two ends. Or name them: `b3 c4`, in chat or with `/move`. "
    "Several at once: `a1 b1; c2 c3; add`."
)


class Help(Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], players: Players) -> None:
        self._tree = tree
        self._players = players

    @app_commands.command(description="The rules, scoring, tactics and commands")
    @app_commands.describe(game="Number Match unless you say otherwise")
    @app_commands.choices(game=COURSE_CHOICES)
    async def help(self, interaction: Interaction, game: str = Course.MATCH.value) -> None:
        await self.rules(Reply.of(interaction), Course(game).variant)

    @control("rules")
    async def rules(self, reply: Reply, variant: str) -> None:
        await reply.send(await self._page(reply.actor, Course.of(Variant(variant)), _FIRST), private=True)

    @control("help")
    async def turn_to(self, reply: Reply, course: str, name: str) -> None:
        await reply.update(await self._page(reply.actor, Course(course), name))

    async def _page(self, actor: Actor, course: Course, name: str) -> Card:
        topics, other = {topic.name: topic for topic in TOPICS[course]}, next(c for c in Course if c is not course)
        rows: Rows = [
            [button(tab, control_id("help", course, tab), disabled=tab == name) for tab in (*topics, _COMMANDS)],
            [
                button("Tutorial", control_id("tutorial", course.variant), ButtonStyle.success),
                button(game_name(other.variant), control_id("help", other, _FIRST)),
            ],
        ]
        if not (topic := topics.get(name)):
            listed = (f"`/{each.name}` {each.description}" for each in self._tree.walk_commands())
            return Card("\n".join(("**Commands**", _HOW_TO_MOVE, *listed)), rows)
        preferences = (await self._players.profile(actor)).preferences
        lines = [f"**{game_name(course.variant)}: {name.lower()}**", *(f"- {point}" for point in topic.points)]
        if preferences.style is not Style.IMAGE:
            lines.append(f"Example: {topic.move.upper()}. {topic.caption}.")
        return await styled_card(illustration(course, topic, preferences), preferences.style, "\n".join(lines), rows)
