"""A player's setting for one DM a day, when they have not played."""

from typing import NamedTuple

from bot.contest.days import Day

MOST_UNANSWERED = 7


class Reminder(NamedTuple):
    user_id: int
    hour: int  # in the time zone of `guild_id`, or else of the server where they last played
    guild_id: int | None = None  # where they asked for it
    channel_id: int | None = None
    sent_day: Day | None = None
    unanswered: int = 0  # in a row
    dm_channel_id: int | None = None  # kept, since Discord limits how fast DMs are opened

    def after_playing(self, day: Day | None) -> "Reminder":
        """Returns the reminder as it stands, given the latest day that the player played."""
        was_answered = day is not None and self.sent_day is not None and day >= self.sent_day
        return self._replace(unanswered=0) if was_answered else self
