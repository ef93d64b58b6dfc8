"""Short answers for someone who meant the bot to play a line that it cannot."""

from enum import StrEnum

from cachetools import TTLCache

from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.chat_message import ChatMessage
from bot.cogs.messaging.delivery import attempt
from bot.errors import Cause
from bot.records import Clock
from translation import Sentence, Text, later

QUIET_SECONDS = 60  # between two pointers for one player
LIFE_SECONDS = 20.0  # in a server, where others would have to scroll past it

GETTING_STARTED = later("`/newgame` starts a game, and `/help` has the rules.")
NO_GAME = later("You have no game here. Start one with `/newgame`.")
NOT_READ_HERE = later("Typed moves are off in this channel. Use the buttons, or `/move`.")
FOR_PRIVATE_BOARDS: dict[StrEnum | None, Sentence] = {
    Cause.PRIVATE_GAME: later(
        "That game is private, so I don't play moves typed here. Use its buttons or `/move`, or type to me in a DM."
    ),
    Cause.PRIVATE_LESSON: later(
        "Your lesson is private, so I don't play moves typed here. Use its buttons, or `/move`."
    ),
}


class Pointers:
    def __init__(self, clock: Clock) -> None:
        self._told: TTLCache[int, None] = TTLCache(4000, QUIET_SECONDS, clock)

    async def give(self, chat: ChatMessage, pointer: Text) -> None:
        """Posts the pointer, unless this player has just had one."""
        actor = chat.actor
        if actor.user_id in self._told or not chat.channel.can_post:
            return
        self._told[actor.user_id] = None
        text = str(pointer) if actor.in_dm else chat.addressed(pointer)
        message = await attempt(chat.channel.post(Card(text)), "post a pointer")
        if message and not actor.in_dm:
            await message.delete(delay=LIFE_SECONDS)
