"""The slash commands that start or play a game or a lesson."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.intents import NewGame, OpenTutorial, Quit, ShowCurrent
from bot.app.present.puzzle import NextPuzzle
from bot.cogs.board.choices import KINDS, LEVEL_CHOICES, Scope, course_choices, offer_choices, variant_choices
from bot.cogs.board.presenter import Presenter
from bot.cogs.messaging.reply import Reply
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.history import UNDO_DEPTH
from bot.game.notation import parse_line
from bot.game.registry import default_game, game_type, variant_meant
from bot.game.rules import Level
from bot.records import Style


class PlayCommands(Cog):
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        offer_choices(self.newgame, game=variant_choices(), level=LEVEL_CHOICES)
        offer_choices(self.tutorial, game=course_choices())

    @app_commands.command(description="Start a game")
    @app_commands.describe(
        game="Number Match unless you say otherwise",
        level="For Doodle Digits; Beginner unless you say otherwise",
        scope="Your own game, or one that the whole channel plays",
        seed="The same seed deals the same digits (unranked)",
        board="Your own digits, like 3..791827/45 (unranked)",
    )
    async def newgame(
        self,
        interaction: Interaction,
        game: str | None = None,
        level: str | None = None,
        scope: Scope = "me",
        seed: int | None = None,
        board: str | None = None,
    ) -> None:
        variant = variant_meant(game, level)
        intent = NewGame(variant, Level(level) if level else None, KINDS[scope], seed=seed, board=board)
        await self._presenter.answer(Reply.of(interaction), intent, public=True)

    @app_commands.command(description="Solve a small puzzle that has exactly one solution")
    async def puzzle(self, interaction: Interaction) -> None:
        await self._presenter.answer(Reply.of(interaction), NextPuzzle())

    @app_commands.command(description="Play a move, or several")
    @app_commands.describe(cells="A match's two ends, each as its letter and number. Put ; between moves.")
    async def move(self, interaction: Interaction, cells: str) -> None:
        await self._presenter.command(Reply.of(interaction), parse_line(cells))

    @app_commands.command(description="Add more digits to the end of the board")
    async def add(self, interaction: Interaction) -> None:
        await self._presenter.command(Reply.of(interaction), [Add()])

    @app_commands.command(description="Take back a move or an Add")
    @app_commands.describe(steps="How many to take back")
    async def undo(self, interaction: Interaction, steps: Range[int, 1, UNDO_DEPTH] = 1) -> None:
        await self._presenter.command(Reply.of(interaction), [Undo(steps)])

    @app_commands.command(description="Show a good move, and whether the board can still be cleared")
    async def hint(self, interaction: Interaction) -> None:
        await self._presenter.command(Reply.of(interaction), [Hint()])

    @app_commands.command(description="Go back to the first move, with the same digits")
    async def restart(self, interaction: Interaction) -> None:
        await self._presenter.command(Reply.of(interaction), [Restart()])

    @app_commands.command(description="End your game and record its score")
    async def quit(self, interaction: Interaction) -> None:
        await self._presenter.command(Reply.of(interaction), Quit())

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
        intent = ShowCurrent(KINDS[scope] if scope else None, Style(style) if style else None)
        await self._presenter.answer(Reply.of(interaction), intent, page=page)

    @app_commands.command(description="Learn to play, in two minutes")
    @app_commands.describe(game="Number Match unless you say otherwise")
    async def tutorial(self, interaction: Interaction, game: str | None = None) -> None:
        taught = game_type(game) if game else default_game()
        await self._presenter.answer(Reply.of(interaction), OpenTutorial(taught.default_variant))
