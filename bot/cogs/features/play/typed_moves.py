"""Moves typed in chat. Anything else that people say to each other gets no reply, and is neither stored nor logged."""

import re
from collections.abc import Sequence
from datetime import timedelta

import discord
from cachetools import TTLCache
from discord.ext.commands import Cog

from bot.app.intents import Request, Seen, Source
from bot.app.load.gate import Busy
from bot.app.mode import GameOver, NoGame
from bot.app.play.panels import Panels
from bot.app.servers import Servers
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.presenter import Presenter
from bot.cogs.features.play.pointers import FOR_PRIVATE_BOARDS, GETTING_STARTED, NO_GAME, NOT_READ_HERE, Pointers
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.chat_message import ChatMessage
from bot.cogs.messaging.error_handler import ErrorHandler
from bot.game.actions import Action, Match, Restart
from bot.game.errors import Unreadable
from bot.game.notation import is_shaped_like_a_move, parse_line
from translation import Sentence, languages

CORRECTED_WITHIN = timedelta(minutes=1)

_STARTS_LIKE_A_MOVE = re.compile(r"\W*[^\W\d_] ?\d")


class TypedMoves(Cog):
    def __init__(
        self,
        *,
        client: discord.Client,
        presenter: Presenter,
        panels: Panels,
        servers: Servers,
        pointers: Pointers,
        admission: Admission,
        errors: ErrorHandler,
        locations: LiveLocations,
    ) -> None:
        self._client = client
        self._presenter = presenter
        self._panels = panels
        self._servers = servers
        self._pointers = pointers
        self._admission = admission
        self._errors = errors
        self._locations = locations
        self._correctable: TTLCache[int, None] = TTLCache(4000, 2 * CORRECTED_WITHIN.total_seconds())  # message ids

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._handle(message, event_id=message.id)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """Plays a line that its author has corrected, unless some of it was played the first time."""
        message = event.message
        is_correction = message.edited_at is not None and message.edited_at - message.created_at <= CORRECTED_WITHIN
        if is_correction and message.id in self._correctable:
            await self._handle(message, event_id=hash((message.id, message.edited_at, message.content)))

    async def _handle(self, message: discord.Message, *, event_id: int) -> None:
        if message.author.bot or message.webhook_id or message.is_system():
            return
        text, mentions_bot = self._without_mention(message)
        # Ordinary chat costs no query.
        may_be_moves = bool(_actions_in(text, languages())) or is_shaped_like_a_move(text)
        is_addressed = mentions_bot or isinstance(message.channel, discord.DMChannel)
        if may_be_moves or _STARTS_LIKE_A_MOVE.match(text):
            self._correctable[message.id] = None
        if not may_be_moves and not is_addressed:
            return
        chat = ChatMessage.of(self._client, message)
        try:
            server_locale = message.guild.preferred_locale if message.guild else None
            if not await self._admission.admit(event_id, chat.actor, server_locale, "typed"):
                return
            actions = _actions_in(text)
            if not actions and await self._explain_typo(message, chat, text):
                return
            source = Source.MENTION if is_addressed else Source.CHAT
            pointer = await self._play(message, chat, actions, source)
            # A move for a private board gets its pointer even if it does not address the bot.
            if pointer and (is_addressed or pointer in FOR_PRIVATE_BOARDS.values()):
                await self._pointers.give(chat, pointer)
        except Busy as busy:
            if is_addressed or self._locations.has_shown_in(chat.channel.id):  # elsewhere it is probably just chat
                await self._errors.busy_in_chat(chat, busy)
        except Exception as error:
            await self._errors.in_chat(chat, error)

    async def _play(
        self, message: discord.Message, chat: ChatMessage, actions: list[Action], source: Source
    ) -> Sentence | None:
        """Plays the line, or returns a pointer that says why not."""
        if not actions:
            return GETTING_STARTED
        if not await self._reads_moves(message, chat):
            return NOT_READ_HERE
        seen = Seen(sent_at=message.created_at.timestamp())
        request = Request(chat.actor, actions, source=source, seen=seen, event_id=message.id)
        try:
            if await self._presenter.typed(chat, request):
                self._correctable.pop(message.id, None)
        except (NoGame, GameOver) as refusal:
            names_cells = any(isinstance(action, Match) for action in actions)
            if names_cells or source is Source.MENTION:
                return FOR_PRIVATE_BOARDS.get(refusal.cause, NO_GAME)
        return None

    async def _explain_typo(self, message: discord.Message, chat: ChatMessage, text: str) -> bool:
        """Says why a line that is shaped like a move is none, if its author is playing here. Returns whether so."""
        if not (is_shaped_like_a_move(text) and await self._reads_moves(message, chat)):
            return False
        try:
            parse_line(text)
        except Unreadable as typo:
            if await self._panels.plays_in_chat(chat.actor):
                await self._pointers.give(chat, typo.message)
                return True
        return False

    async def _reads_moves(self, message: discord.Message, chat: ChatMessage) -> bool:
        server = await self._servers.settings(chat.actor.guild_id)
        parent_id = message.channel.parent_id if isinstance(message.channel, discord.Thread) else None
        return server.reads_moves_in(message.channel.id, parent_id)

    def _without_mention(self, message: discord.Message) -> tuple[str, bool]:
        """Returns the message's text without any mention of the bot, and whether it had one."""
        if self._client.user is None or "<@" not in message.content:
            return message.content, False
        # Picking the bot's name from Discord's list often gives its role instead.
        role = message.guild and message.guild.self_role
        text, mentions = re.subn(rf"<@!?{self._client.user.id}>|<@&{role.id if role else 0}>", " ", message.content)
        return text.lstrip(" ,:"), mentions > 0


def _actions_in(text: str, spoken: Sequence[str] = ()) -> list[Action]:
    """Returns no actions for ordinary chat. "restart" is too common a word to end a game by."""
    try:
        actions = parse_line(text, spoken)
    except Unreadable:
        return []
    return [] if Restart() in actions else actions
