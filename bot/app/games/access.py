"""What a player may start, and who may manage a server."""

from collections.abc import Awaitable, Callable

from bot.errors import Cause
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.registry import game_type, main_daily
from bot.game.rules import Setup
from bot.records import Actor
from bot.storage import games
from bot.storage.database import Connection
from translation import later, later_plural

MAX_OPEN_GAMES = 50
OPEN_GAME_DAYS = 7  # older ones stop counting, since their channels may be gone

Guard = Callable[[Actor, Setup], Awaitable[None]]  # refuses a copy of a sheet that is still being contested


async def require_room(connection: Connection, user_id: int, now: float) -> None:
    """Refuses if the player has as many games open as they may."""
    if await games.count_open(connection, user_id, now - OPEN_GAME_DAYS * 86400) >= MAX_OPEN_GAMES:
        message = later_plural(
            "You have {count} game open, which is the limit.",
            "You have {count} games open, which is the limit.",
            MAX_OPEN_GAMES,
        )
        raise Refusal(message, cause=Cause.TOO_MANY_GAMES)


def daily_game(key: str | None) -> GameType:
    """Returns the game with that key, or the main daily's for None. Refuses a game that has no daily."""
    game = game_type(key) if key else main_daily()
    if game.daily is None:
        raise Refusal(later("That game has no daily."))
    return game


def require_admin(actor: Actor) -> int:
    """Returns the id of the server that the actor manages here, or refuses."""
    if actor.guild_id is None:
        raise Refusal(later("I'm not a member of this server, so it has no settings. Invite me first."))
    if not actor.admin:
        raise Refusal(later("That needs the Manage Server permission."))
    return actor.guild_id
