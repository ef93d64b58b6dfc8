"""Who may do what to a game, or to a server."""

from collections.abc import Awaitable, Callable

from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.rules import Setup
from bot.records import Actor, GameRecord, Kind
from bot.storage import games
from bot.storage.database import Connection
from translation import Text, later, later_plural

IDLE_MINUTES = 30
MAX_OPEN_GAMES = 50
OPEN_GAME_DAYS = 7  # older ones stop counting, since their channels may be gone

Guard = Callable[[Actor, Setup], Awaitable[None]]  # refuses a copy of a sheet that is still being contested

_NO_GAME = later("You have no game here.")


class NoGame(Refusal):
    def __init__(self, message: Text = _NO_GAME, *, cause: Cause = Cause.NO_GAME) -> None:
        super().__init__(message, cause=cause)


class GameOver(Refusal):
    def __init__(self, record: GameRecord) -> None:
        super().__init__(later("That game is over."), cause=Cause.GAME_OVER)
        self.record = record


def may_play(actor: Actor, record: GameRecord) -> bool:
    return record.kind is Kind.SHARED or record.owner_id == actor.user_id


def require_player(actor: Actor, record: GameRecord) -> None:
    """Refuses unless the actor may move in this game now."""
    if not may_play(actor, record):
        raise Refusal(later("That is someone else's game."), cause=Cause.NOT_YOUR_GAME)
    if record.ended:
        raise GameOver(record)


def require_viewer(actor: Actor, record: GameRecord) -> None:
    """Refuses unless the actor may move in this game now, or it was their own."""
    if record.owner_id != actor.user_id:
        require_player(actor, record)


def require_control(actor: Actor, record: GameRecord, now: float) -> None:
    """Refuses unless the actor may restart or end this game."""
    require_player(actor, record)
    is_idle = now - record.updated_at >= IDLE_MINUTES * 60
    if record.owner_id == actor.user_id or actor.moderator or is_idle:
        return
    message = later_plural(
        "Only its starter or a moderator can restart or end the channel's game, "
        "or anyone once it has sat idle for {count} minute.",
        "Only its starter or a moderator can restart or end the channel's game, "
        "or anyone once it has sat idle for {count} minutes.",
        IDLE_MINUTES,
    )
    raise Refusal(message, cause=Cause.NOT_IN_CONTROL)


async def require_room(connection: Connection, user_id: int, now: float) -> None:
    """Refuses if the player has as many games open as they may."""
    if await games.count_open(connection, user_id, now - OPEN_GAME_DAYS * 86400) >= MAX_OPEN_GAMES:
        message = later_plural(
            "You have {count} game open, which is the limit.",
            "You have {count} games open, which is the limit.",
            MAX_OPEN_GAMES,
        )
        raise Refusal(message, cause=Cause.TOO_MANY_GAMES)


def require_admin(actor: Actor) -> int:
    """Returns the id of the server that the actor manages here, or refuses."""
    if actor.guild_id is None:
        message = later("I'm not a member of this server, so it has no settings. Invite me first.")
        raise Refusal(message, cause=Cause.NO_SERVER)
    if not actor.admin:
        raise Refusal(later("That needs the Manage Server permission."), cause=Cause.NOT_AN_ADMIN)
    return actor.guild_id
