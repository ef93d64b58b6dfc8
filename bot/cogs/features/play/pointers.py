"""Short answers for someone who meant the bot to play a line that it cannot."""

from enum import Enum, auto

from cachetools import TTLCache

from bot.cogs.messaging.askers import ChatMessage
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import attempt
from bot.records import Clock
from translation import Text, later

QUIET_SECONDS = 60  # between two pointers for one player
LIFE_SECONDS = 20.0  # in a server, where others would have to scroll past it


class Pointer(Enum):
    GETTING_STARTED = auto()
    NO_GAME = auto()
    NOT_READ_HERE = auto()
    PRIVATE_GAME = auto()
    PRIVATE_LESSON = auto()


_WORDS = {
    Pointer.GETTING_STARTED: later("`/newgame` starts a game, and `/help` has the rules."),
    Pointer.NO_GAME: later("You have no game here. Start one with `/newgame`."),
    Pointer.NOT_READ_HERE: later("Typed moves are off in this channel. Use the buttons, or `/move`."),
    Pointer.PRIVATE_GAME: later(
        "That game is private, so I don't play moves typed here. Use its buttons or `/move`, or type to me in a DM."
    ),
    Pointer.PRIVATE_LESSON: later(
        "Your lesson is private, so I don't play moves typed here. Use its buttons, or `/move`."
    ),
}


class Pointers:
    def __init__(self, clock: Clock) -> None:
        self._told: TTLCache[int, None] = TTLCache(4000, QUIET_SECONDS, clock)

    async def give(self, chat: ChatMessage, pointer: Pointer | Text) -> None:
        """Posts the pointer, unless this player has just had one."""
        actor = chat.actor
        if actor.user_id in self._told or not chat.channel.can_post:
            return
        self._told[actor.user_id] = None
        words = _WORDS[pointer] if isinstance(pointer, Pointer) else pointer
        text = str(words) if actor.in_dm else chat.addressed(words)
        message = await attempt(chat.channel.post(Card(text)), "post a pointer")
        if message and not actor.in_dm:
            await message.delete(delay=LIFE_SECONDS)
