"""What to say about a game after a player has acted on it."""

from contextlib import suppress
from dataclasses import replace

from bot.app.application import Application
from bot.app.play.turns import Played
from bot.app.views import narrate
from bot.cogs.board.board_card import Scene
from bot.cogs.messaging.cards import plain
from bot.errors import StorageUnavailable
from bot.game.board import NotLive
from bot.records import Actor, GameRecord, Kind

_CREDITED = 5
_RECENT_STEPS = 10


class Scenes:
    def __init__(self, app: Application) -> None:
        self._app = app

    async def of(self, actor: Actor, record: GameRecord) -> Scene:
        """The game as it stands, in this player's preferences."""
        profile = await self._app.players.visit(actor)
        if profile.course:
            await self._app.learners.leave(actor)
        scene = Scene(record, profile.preferences, headline=f"**{plain(actor.name)}**")
        return replace(scene, headline="", credits=await self._credits(record)) if record.kind is Kind.SHARED else scene

    async def after(self, actor: Actor, played: Played) -> Scene:
        record, turn = played
        scene = await self.of(actor, record)
        if done := narrate.headline(turn):
            scene = replace(scene, headline=f"**{plain(actor.name)}** {done}", news=tuple(narrate.news(turn)))
        if turn.effects and (record.ended or turn.effects[-1].cleared):
            scene = replace(scene, notices=await self._against_par(actor, record))
        return scene

    async def after_quitting(self, actor: Actor, record: GameRecord) -> Scene:
        scene = replace(await self.of(actor, record), headline=f"**{plain(actor.name)}** ended the game")
        if not record.game.position.moves:
            return scene
        return replace(scene, notices=await self._against_par(actor, record))

    async def refusal(self, actor: Actor, played: Played) -> str:
        record, turn = played
        said = narrate.refusal_text(turn)
        if record.kind is Kind.SHARED and isinstance(turn.refusal, NotLive):
            cell, position = turn.refusal.cell, record.game.position
            recent = min(position.moves + position.adds, _RECENT_STEPS)
            for step in record.game.steps[::-1][:recent]:
                if step.player != actor.user_id and str(cell) in step.play.split():
                    name = (await self._names(record, [step.player]))[step.player]
                    return said.replace(str(turn.refusal), f"{name} just took {cell.label}.")
        return said

    async def _against_par(self, actor: Actor, record: GameRecord) -> tuple[str, ...]:
        game = record.game
        cleared = game.last.cleared if game.last else None
        if cleared and record.contested:
            cleared = cleared._replace(moves=game.matches)
        par = await self._app.pars.promptly(actor.user_id, game.setup, (cleared or game.position).stage)
        return (narrate.against_par(game.setup.variant, par, cleared),) if par else ()

    async def _credits(self, record: GameRecord) -> str:
        credits = record.game.credits
        leaders = sorted(credits, key=lambda user_id: -credits[user_id].points)[:_CREDITED]
        names = await self._names(record, leaders)
        said = [f"{names[user_id]} {credits[user_id].points}" for user_id in leaders]
        return " · ".join(said + [f"{len(credits) - _CREDITED} more"] * (len(credits) > _CREDITED))

    async def _names(self, record: GameRecord, user_ids: list[int]) -> dict[int, str]:
        names = dict.fromkeys(user_ids, "Someone")
        with suppress(StorageUnavailable):  # a saved move is shown all the same
            profiles = await self._app.players.profiles(record.guild_id, user_ids)
            names |= {user_id: plain(profile.name) for user_id, profile in profiles.items()}
        return names
