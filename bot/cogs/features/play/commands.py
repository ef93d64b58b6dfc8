"""The slash commands that play a game or a lesson."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.intents import Quit
from bot.app.play.opening import Opener
from bot.app.play.reports import LessonReport
from bot.cogs.board.button_state import Screen
from bot.cogs.board.choices import KINDS, Scope
from bot.cogs.board.lesson_card import lesson_card
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.board.turn_handler import TurnHandler
from bot.cogs.messaging.reply import Reply
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.history import UNDO_DEPTH
from bot.game.notation import parse_line
from bot.records import Style


class PlayCommands(Cog):
    def __init__(self, turns: TurnHandler, opener: Opener, boards: BoardPresenter) -> None:
        self._turns = turns
        self._opener = opener
        self._boards = boards

    @app_commands.command(description="Play a move, or several")
    @app_commands.describe(cells="Like b3 c4, or several: a1 b1; c2 c3; add")
    async def move(self, interaction: Interaction, cells: str) -> None:
        await self._turns.command(Reply.of(interaction), parse_line(cells))

    @app_commands.command(description="Add more digits to the end of the board")
    async def add(self, interaction: Interaction) -> None:
        await self._turns.command(Reply.of(interaction), [Add()])

    @app_commands.command(description="Take back a move or an Add")
    @app_commands.describe(steps="How many to take back")
    async def undo(self, interaction: Interaction, steps: Range[int, 1, UNDO_DEPTH] = 1) -> None:
        await self._turns.command(Reply.of(interaction), [Undo(steps)])

    @app_commands.command(description="Show a good move, and whether the sheet can still be cleared")
    async def hint(self, interaction: Interaction) -> None:
        await self._turns.command(Reply.of(interaction), [Hint()])

    @app_commands.command(description="Go back to the first move, with the same digits")
    async def restart(self, interaction: Interaction) -> None:
        await self._turns.command(Reply.of(interaction), [Restart()])

    @app_commands.command(description="End your game and record its score")
    async def quit(self, interaction: Interaction) -> None:
        await self._turns.command(Reply.of(interaction), Quit())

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
        reply = Reply.of(interaction)
        report = await self._opener.current(
            reply.actor, kind=KINDS[scope] if scope else None, style=Style(style) if style else None
        )
        if isinstance(report, LessonReport):
            await reply.send(lesson_card(report), private=True)
        else:
            await self._boards.show(reply, scene_of(report, Screen(page=page)))
