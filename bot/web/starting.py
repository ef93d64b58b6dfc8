"""Starts a player's own game from the page."""

from bot.app.application import Application
from bot.app.games.seeds import fresh_seed
from bot.app.play.reports import GameReport
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.records import Actor, Kind


async def start_game(app: Application, actor: Actor, variant: str, level: Level | None) -> GameReport:
    """Deals a ranked game. Raises `ConfirmReplacing` if that would end one with moves in it."""
    started = await app.starter.start(actor, Kind.SOLO, new_setup(variant, level, seed=fresh_seed()), ranked=True)
    return started.report
