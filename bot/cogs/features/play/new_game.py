"""`/newgame`, and the buttons that start a game."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.games.seeds import fresh_seed
from bot.app.play.starting import ConfirmReplacing, Proposal, Started, Starter
from bot.cogs.board.button_state import Screen
from bot.cogs.board.choices import KINDS, LEVEL_CHOICES, Scope, VariantKey, offer_choices, variant_choices
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.messaging.cards import Card, question
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.game.registry import new_setup, variant_meant
from bot.game.rules import Level, Setup
from bot.game.typed_board import parse_board
from bot.records import Kind, Pad
from translation import _


class NewGame(Cog):
    def __init__(self, starter: Starter, boards: BoardPresenter) -> None:
        self._starter = starter
        self._boards = boards
        offer_choices(self.newgame, game=variant_choices(), level=LEVEL_CHOICES)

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
        setup = new_setup(
            variant_meant(game, level),
            Level(level) if level else None,
            seed=fresh_seed() if seed is None else seed,
            digits=None if board is None else parse_board(board),
        )
        await self._start(Reply.of(interaction), KINDS[scope], setup, ranked=seed is None and board is None)

    @control("again")
    async def again(
        self, reply: Reply, variant: VariantKey, level: Level | None, kind: Kind, pad: bool = False
    ) -> None:
        await self._start(reply, kind, new_setup(variant, level, seed=fresh_seed()), ranked=True, pad=pad)

    @control("replace")
    async def replace_game(self, reply: Reply, old_id: int, token: int, ranked: bool, pad: bool = False) -> None:
        started = await self._starter.confirm(reply.actor, Proposal(old_id, token, ranked))
        await reply.update(Card(_("Your new game is below.")))
        await self._show(reply, started, pad=pad)

    async def _start(self, reply: Reply, kind: Kind, setup: Setup, *, ranked: bool, pad: bool = False) -> None:
        reply.public = True
        try:
            started = await self._starter.start(reply.actor, kind, setup, ranked=ranked)
        except ConfirmReplacing as asking:
            yes_id = control_id("replace", *asking.proposal, pad)
            await reply.send(question(str(asking), _("Start a new game"), yes_id), private=True)
        else:
            await self._show(reply, started, pad=pad)

    async def _show(self, reply: Reply, started: Started, *, pad: bool) -> None:
        """Shows the new board and, if `pad` or the player's settings ask for it, a pad."""
        scene, old = scene_of(started.report), started.replaced
        await self._boards.show(reply, replace(scene, offer_tutorial=started.offers_tutorial, is_new=True))
        if pad or scene.preferences.pad is Pad.ALWAYS:
            await self._boards.open_privately(reply, replace(scene, screen=Screen(pad=True)))
        if old and old.record.game.turn:
            await self._boards.refresh(reply, scene_of(old))
        elif old:
            await self._boards.remove(reply, old.record)
