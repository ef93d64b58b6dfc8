"""Says in chat that the bot is busy, without using up the posts that Discord allows a channel or the bot."""

from cachetools import TTLCache

from bot.app.load.gate import Busy
from bot.cogs.messaging.askers import ChatLine
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import attempt
from bot.records import Clock
from translation import _

QUIET_SECONDS = 5  # in which Discord allows a channel about five posts
MOST_CHANNELS = 50  # in that time, which is a fifth of the requests that Discord allows a bot


class BusyNotices:
    def __init__(self, clock: Clock) -> None:
        self._told: TTLCache[int, None] = TTLCache(MOST_CHANNELS, QUIET_SECONDS, clock)

    async def give(self, line: ChatLine, busy: Busy) -> None:
        """Posts the notice, unless this channel, or too many others, have just had one."""
        channel = line.channel
        if channel.id in self._told or len(self._told) >= MOST_CHANNELS or not channel.can_post:
            return
        self._told[channel.id] = None
        footnote = _("I can't say so for every move. If yours isn't on the board, type it again.")
        notice = Card(f"{line.addressed(busy)}\n-# {footnote}")
        await attempt(channel.post(notice), "say that the bot is busy")
