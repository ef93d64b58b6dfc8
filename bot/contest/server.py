"""What a server's admins have chosen."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.contest.days import Day
from bot.contest.zones import DEFAULT_ZONE


@dataclass(frozen=True, slots=True)
class Server:
    guild_id: int
    zone_name: str = DEFAULT_ZONE
    channel_id: int | None = None  # for the daily post
    role_id: int | None = None  # that the post pings
    typed_in: tuple[int, ...] | None = None  # where typed moves are read; None is everywhere
    posted_day: Day | None = None
    post_hour: int = 0
    champion_role_id: int | None = None  # for the winner of last week
    made_role_id: int | None = None  # the champion's role that the bot made there
    language: str | None = None  # of what everyone sees; None is the server's own in Discord

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone_name)

    def reads_moves_in(self, channel_id: int, parent_id: int | None) -> bool:
        """Says whether typed moves are read in a channel. A thread follows its parent."""
        return self.typed_in is None or channel_id in self.typed_in or parent_id in self.typed_in
