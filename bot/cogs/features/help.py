"""`/help`, and the Rules button."""

from typing import Any

from discord import ButtonStyle, Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.players import Players
from bot.app.present.help_topics import illustration
from bot.cogs.board.board_card import styled_card
from bot.cogs.board.choices import GameKey, VariantKey, course_choices, offer_choices
from bot.cogs.messaging.cards import ROW_WIDTH, Card, Rows, button
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.descriptions.game_type import RULES, GameType
from bot.game.registry import default_game, game_of, game_type, taught_games
from bot.game.typed_words import own_words_explained
from bot.records import Actor, Style
from translation import Sentence, _, later

_COMMANDS = "Commands"  # a key in button ids, like those of the topics
_HOW_TO_MOVE = later(
    "Press **Tap to play** under a board, then tap a move's two ends. Or name them: `b3 c4`, in chat or with `/move`. "
    "Several at once: `a1 b1; c2 c3; add`. To hear part of the board: `row 3`, `column c` or `look b3`."
)


class Help(Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], players: Players) -> None:
        self._tree = tree
        self._players = players
        offer_choices(self.help, game=course_choices())

    @app_commands.command(description="The rules, scoring, tactics and commands")
    @app_commands.describe(game="Number Match unless you say otherwise")
    async def help(self, interaction: Interaction, game: str | None = None) -> None:
        reply = Reply.of(interaction)
        await reply.send(await self._page(reply.actor, game_type(game) if game else default_game()), private=True)

    @control("rules")
    async def rules(self, reply: Reply, variant: VariantKey) -> None:
        await reply.send(await self._page(reply.actor, game_of(variant)), private=True)

    @control("help")
    async def turn_to(self, reply: Reply, game: GameKey, key: str) -> None:
        await reply.update(await self._page(reply.actor, game_type(game), key))

    async def _page(self, actor: Actor, game: GameType, key: str = RULES) -> Card:
        """Returns the game's topic with that key, or the list of commands if it has none."""
        rows = _rows(game, key)
        topic = next((topic for topic in game.topics if topic.key == key), None)
        if topic is None:
            commands = (f"`/{each.name}` {Sentence(each.description)}" for each in self._tree.walk_commands())
            heading = _("Commands")
            return Card("\n".join((f"**{heading}**", str(_HOW_TO_MOVE), *own_words_explained(), *commands)), rows)
        preferences = (await self._players.profile(actor)).preferences
        lines = [f"**{topic.heading}**", *(f"- {point}" for point in topic.points)]
        if preferences.style is not Style.IMAGE:
            lines.append(_("Example: {move}. {caption}.", move=topic.move.upper(), caption=topic.caption))
        return styled_card(illustration(game.key, topic, preferences), preferences.style, "\n".join(lines), rows)


def _rows(game: GameType, shown: str) -> Rows:
    names = {topic.key: topic.name for topic in game.topics} | {_COMMANDS: _("Commands")}
    tabs = [button(name, control_id("help", game.key, key), disabled=key == shown) for key, name in names.items()]
    onward = [
        button(str(other.name), control_id("help", other.key, RULES)) for other in taught_games() if other is not game
    ]
    if game.lessons:
        onward.insert(0, button(_("Tutorial"), control_id("tutorial", game.default_variant), ButtonStyle.success))
    return [tabs, onward[:ROW_WIDTH]]
