"""Who may do what to a game."""

from bot.game.errors import Refusal
from bot.records import Actor, GameRecord, Kind

IDLE_MINUTES = 30


class NoGame(Refusal):
    def __init__(self, message: str = "You have no game here. Start one with `/newgame`.") -> None:
        super().__init__(message)


class GameOver(Refusal):
    def __init__(self, record: GameRecord) -> None:
        super().__init__("That game is over. Start another with `/newgame`.")
        self.record = record


def may_play(actor: Actor, record: GameRecord) -> bool:
    return record.kind is Kind.SHARED or record.owner_id == actor.user_id


def require_player(actor: Actor, record: GameRecord) -> None:
    if not may_play(actor, record):
        raise Refusal("That is someone else's game. Start your own with `/newgame`.")
    if record.ended:
        raise GameOver(record)


def require_control(actor: Actor, record: GameRecord, now: float) -> None:
    """For restarting or ending it."""
    require_player(actor, record)
    if record.owner_id != actor.user_id and not actor.moderator and now - record.updated_at < IDLE_MINUTES * 60:
        raise Refusal(
            "Only its starter or a moderator can restart or end the channel's game, "
            f"or anyone once it has sat idle for {IDLE_MINUTES} minutes."
        )
