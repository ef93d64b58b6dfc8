"""The slash commands that start and play a game."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.app.games.seeds import fresh_seed
from bot.app.play.starting import Proposal
from bot.cogs.board.button_state import Screen
from bot.cogs.features.play.tutorial import played_in_tutorial
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import Feature, control
from bot.game.actions import Action, Add, Hint, Restart, Undo
from bot.game.history import UNDO_DEPTH
from bot.game.notation import parse_line
from bot.game.rules import Level, Variant
from bot.game.typed_board import parse_board
from bot.game.variants import new_setup, variant_meant
from bot.records import Kind, Style

Scope = Literal["me", "channel"]
KINDS = {"me": Kind.SOLO, "channel": Kind.SHARED}
GAME_CHOICES = [
    Choice(name="Number Match", value=Variant.MATCH.value),
    *(Choice(name=f"Doodle Digits: {v.title()}", value=v.value) for v in Variant if v is not Variant.MATCH),
]
LEVEL_CHOICES = [Choice(name=level.title(), value=level.value) for level in Level]


class PlayCommands(Feature):
    @app_commands.command(description="Start a game")
    @app_commands.describe(
        game="Number Match unless you say otherwise",
        level="For Doodle Digits; Beginner unless you say otherwise",
        scope="Your own game, or one that the whole channel plays",
        seed="The same seed deals the same digits (unranked)",
        board="Your own digits, like 3..791827/45 (unranked)",
    )
    @app_commands.choices(game=GAME_CHOICES, level=LEVEL_CHOICES)
    async def newgame(
        self,
        interaction: Interaction,
        game: str | None = None,
        level: str | None = None,
        scope: Scope = "me",
        seed: int | None = None,
        board: str | None = None,
    ) -> None:
        setup = new_setup(
            variant_meant(game, level),
            Level(level) if level else None,
            seed=fresh_seed() if seed is None else seed,
            digits=None if board is None else parse_board(board),
        )
        await self.bot.table.start(Reply.of(interaction), KINDS[scope], setup, ranked=seed is None and board is None)

    @control("again")
    async def again(self, reply: Reply, variant: str, level: str, kind: str) -> None:
        setup = new_setup(Variant(variant), Level(level) if level else None, seed=fresh_seed())
        await self.bot.table.start(reply, Kind(kind), setup, ranked=True)

    @control("replace")
    async def replace_game(self, reply: Reply, old_id: str, checksum: str, ranked: str) -> None:
        started = await self.app.starter.confirm(reply.actor, Proposal(int(old_id), int(checksum), ranked == "1"))
        await reply.update(Card("Your new game is below."))
        await self.bot.table.show_started(reply, started)

    @app_commands.command(description="Play a move, or several")
    @app_commands.describe(cells="Like b3 c4, or several: a1 b1; c2 c3; add")
    async def move(self, interaction: Interaction, cells: str) -> None:
        await self._act(interaction, *parse_line(cells))

    @app_commands.command(description="Add more digits to the end of the board")
    async def add(self, interaction: Interaction) -> None:
        await self._act(interaction, Add())

    @app_commands.command(description="Take back a move or an Add")
    @app_commands.describe(steps="How many to take back")
    async def undo(self, interaction: Interaction, steps: Range[int, 1, UNDO_DEPTH] = 1) -> None:
        await self._act(interaction, Undo(steps))

    @app_commands.command(description="Show a good move, and whether the sheet can still be cleared")
    async def hint(self, interaction: Interaction) -> None:
        await self._act(interaction, Hint())

    @app_commands.command(description="Go back to the first move, with the same digits")
    async def restart(self, interaction: Interaction) -> None:
        await self._act(interaction, Restart())

    @app_commands.command(description="End your game and record its score")
    async def quit(self, interaction: Interaction) -> None:
        reply = Reply.of(interaction)
        await self.bot.table.quit(reply, await self.app.games.current(reply.actor), None, confirmed=False)

    @app_commands.command(description="Show the board again, at the bottom of the channel")
    @app_commands.describe(
        style="A picture or text, for the rest of this game",
        page="Which page of a long board",
        scope="Switch to your own game, or to the channel's",
    )
    async def board(
        self,
        interaction: Interaction,
        style: Literal["image", "text"] | None = None,
        page: Range[int, 1] | None = None,
        scope: Scope | None = None,
    ) -> None:
        reply, games, table = Reply.of(interaction), self.app.games, self.bot.table
        record = await (games.switch_to(reply.actor, KINDS[scope]) if scope else games.current(reply.actor))
        if style:
            record = await games.restyle(record.id, Style(style))
        await table.show(reply, replace(await table.scenes.of(reply.actor, record), screen=Screen(page=page)))

    async def _act(self, interaction: Interaction, *actions: Action) -> None:
        reply = Reply.of(interaction)
        if not await played_in_tutorial(self.app, reply, actions):
            await self.bot.table.act(reply, actions)
