"""The one error handler: tells the player what went wrong, and logs whatever was not their doing."""

import logging

import discord
from cachetools import TTLCache

from bot.app.load.gate import Busy, TooFast
from bot.app.play.committer import AlreadyPlayed
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.chat_message import ChatMessage
from bot.cogs.messaging.delivery import DELIVERY_ERRORS, Code, attempt
from bot.cogs.messaging.remedies import with_remedy
from bot.cogs.messaging.reply import Reply
from bot.errors import StorageUnavailable
from bot.game.errors import Refusal
from bot.logs import new_incident_id
from bot.metrics import Metrics
from bot.records import Clock
from translation import Sentence, _, later

log = logging.getLogger(__name__)

QUIET_SECONDS = 5  # between busy notices in a channel; Discord allows it about five posts in that time
MOST_CHANNELS = 50  # that are told in that time, which is a fifth of the requests that Discord allows a bot

_NOT_ALLOWED = later("I'm not allowed to post that here. I need View Channel, Send Messages and Attach Files.")
_OBSTACLES: dict[int, Sentence] = {
    Code.MISSING_ACCESS: _NOT_ALLOWED,
    Code.MISSING_PERMISSIONS: _NOT_ALLOWED,
    Code.THREAD_LOCKED: later("This thread is locked, so I can't post in it."),
    Code.BLOCKED_BY_AUTOMOD: later("This server's AutoMod blocked my answer."),
}
_NOT_TAKEN = later("Discord didn't take my answer.")
_GAME_IS_SAFE = later("Your game is safe: `/board` shows it as it is.")
_TELLING = "tell a player what went wrong"


class ErrorHandler:
    def __init__(self, metrics: Metrics, clock: Clock) -> None:
        self._metrics = metrics
        self._being_told: set[int] = set()
        self._told_busy: TTLCache[int, None] = TTLCache(MOST_CHANNELS, QUIET_SECONDS, clock)

    async def in_interaction(self, interaction: discord.Interaction, error: BaseException) -> None:
        text = self._explain(error)
        if text and interaction.type is not discord.InteractionType.autocomplete:
            await attempt(Reply.of(interaction).whisper(text), _TELLING)

    async def in_chat(self, chat: ChatMessage, error: BaseException) -> None:
        """Answers in the channel, one message at a time for a player, or a flood would use up its rate limit."""
        text, user_id = self._explain(error), chat.actor.user_id
        is_pointless = isinstance(error, discord.Forbidden) or (isinstance(error, TooFast) and error.told_already)
        if not text or is_pointless or chat.channel.cannot_send or user_id in self._being_told:
            return
        self._being_told.add(user_id)
        try:
            await attempt(chat.channel.post(Card(chat.addressed(text))), _TELLING)
        finally:
            self._being_told.remove(user_id)

    async def busy_in_chat(self, chat: ChatMessage, busy: Busy) -> None:
        """Says that the bot is busy, unless this channel, or too many others, have just been told."""
        channel = chat.channel
        if channel.id in self._told_busy or len(self._told_busy) >= MOST_CHANNELS or not channel.can_post:
            return
        self._told_busy[channel.id] = None
        footnote = _("I can't answer every move. If yours isn't on the board, type it again.")
        await attempt(channel.post(Card(f"{chat.addressed(busy)}\n-# {footnote}")), "say that the bot is busy")

    def _explain(self, error: BaseException) -> str | None:
        """Returns what to tell the player. A failure is logged under an id that they see too."""
        if isinstance(error, AlreadyPlayed):
            return None
        if isinstance(error, Refusal) and not isinstance(error, StorageUnavailable):
            return with_remedy(error)
        incident = new_incident_id()
        if isinstance(error, StorageUnavailable):
            kind, text = "database", with_remedy(error)
            log.error("[%s] The database is unavailable: %s", incident, error.detail)
        elif isinstance(error, DELIVERY_ERRORS):
            obstacle = _OBSTACLES.get(getattr(error, "code", 0), _NOT_TAKEN)
            kind, text = "discord", f"{obstacle} {_GAME_IS_SAFE}"
            log.warning("[%s] Could not reach Discord: %s", incident, error)
        else:
            kind, text = "bug", f"{_('Something went wrong on my side.')} {_GAME_IS_SAFE}"
            log.error("[%s] Unexpected error", incident, exc_info=error)
        self._metrics.count_error(kind)
        footnote = _("Error id for the bot's host: {incident}", incident=incident)
        return f"{text}\n-# {footnote}"
