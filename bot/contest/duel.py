"""A challenge between two players, and the states that it passes through."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    ASKED = "asked"
    PLAYING = "playing"
    DECIDED = "decided"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


OPEN = (State.ASKED, State.PLAYING)


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    state: State
    guild_id: int | None
    channel_id: int
    challenger_id: int
    opponent_id: int
    expires_at: float
    message_id: int | None = None
    challenger_game: int | None = None
    opponent_game: int | None = None
    winner_id: int | None = None  # None in a draw

    @property
    def players(self) -> tuple[int, int]:
        return self.challenger_id, self.opponent_id

    def rival_of(self, user_id: int) -> int:
        return self.opponent_id if user_id == self.challenger_id else self.challenger_id

    @property
    def games(self) -> dict[int, int]:
        """Each player's game, once the duel is accepted. A player who has erased their data has none."""
        pairs = zip(self.players, (self.challenger_game, self.opponent_game), strict=True)
        return {user_id: game_id for user_id, game_id in pairs if game_id}

    @property
    def slot(self) -> str | None:
        """A unique key while the duel is open, so that two players cannot have two in one place."""
        place = self.guild_id or self.channel_id
        return f"{place}:{min(self.players)}:{max(self.players)}" if self.state in OPEN else None
