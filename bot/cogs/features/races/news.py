"""Posts a race's card, keeps it up to date in merged edits, and posts the result."""

import asyncio
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.app.announcements.outcomes import Done
from bot.app.events import Events, RaceChanged
from bot.app.languages import Languages
from bot.app.locks import Locks
from bot.app.races.races import Races
from bot.app.schedule import run_logged
from bot.app.tasks import BackgroundTasks
from bot.cogs.features.races.cards import race_card, race_result_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.courier import Courier, Outgoing
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions, send_restricted
from bot.contest.announcements import Announcement
from bot.contest.race import Phase, Race
from bot.records import Clock
from translation import current_language, publicly, speaking

EDIT_SECONDS = 3.0
RETRIES = 4  # of a failed edit; few, since Discord bans addresses that it keeps refusing


@dataclass(frozen=True, slots=True)
class _Editor:
    """An interaction that can edit a card where the bot itself cannot."""

    reply: Reply
    message_id: int
    channel: Channel
    language: str


@dataclass
class _Shown:
    """The state of one race's card."""

    text: str = ""  # with names, even if the message has none
    at: float = -EDIT_SECONDS  # of the last edit
    failures: int = 0  # edits in a row
    editor: _Editor | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self.at + EDIT_SECONDS


class RaceNews(Cog):
    def __init__(self, courier: Courier, races: Races, events: Events, languages: Languages, clock: Clock) -> None:
        self.posting = Locks()  # by channel, so that a race gets one card however many ask at once
        self._courier = courier
        self._client = courier.client
        self._races = races
        self._events = events
        self._languages = languages
        self._clock = clock
        self._shown: dict[int, _Shown] = {}
        self._tasks = BackgroundTasks()
        self._subscription = ExitStack()

    async def cog_load(self) -> None:
        self._subscription.enter_context(self._events.subscribed(RaceChanged, self._on_change))

    async def cog_unload(self) -> None:
        self._subscription.close()
        await self._tasks.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        for race_id in self._races.open_ids:
            self._note(race_id)

    async def post_card(self, reply: Reply, race: Race) -> None:
        with publicly():
            deliver = partial(reply.send, private=False)
            message = await send_restricted(partial(self._card, race), Restrictions(), deliver)
            self._note_posted(race)
        self.edit_through(reply, race.id, message)
        if not message.flags.ephemeral:  # Discord can overrule an app that came with the user
            await self._races.note_card(race.id, message.id)

    def edit_through(self, reply: Reply, race_id: int, card: discord.Message) -> None:
        """Keeps an interaction that has posted the card or acknowledged a press on it, for later edits."""
        with publicly():
            self._note(race_id).editor = _Editor(reply, card.id, Channel.of_reply(reply), current_language())

    async def announce_race(self, announcement: Announcement) -> Done:
        """Posts the card of a race that was created on a page."""
        self._courier.guild(announcement.guild_id)
        async with self.posting[announcement.lane]:
            race = await self._races.current(int(announcement.subject[0]))
            if race.message_id is None and not race.phase.is_over:
                posted = await self._courier.post(Outgoing(announcement, partial(self._card, race)), [race.channel_id])
                self._note_posted(race)
                await self._races.note_card(race.id, posted.message_id)
        return Done()

    async def announce_end(self, announcement: Announcement) -> Done:
        self._courier.guild(announcement.guild_id)
        race = await self._races.current(int(announcement.subject[0]))
        self._note(race.id)  # it may have ended while the bot was away
        if race.phase is Phase.FINISHED and race.ranked and self._can_post(race):
            await self._courier.post(Outgoing(announcement, partial(race_result_card, race)), [race.channel_id])
        return Done()

    async def _card(self, race: Race, restrictions: Restrictions) -> Card:
        return race_card(race, self._clock(), restrictions)

    def _text_of(self, race: Race) -> str:
        return race_card(race, self._clock(), Restrictions()).text

    def _on_change(self, change: RaceChanged) -> None:
        self._note(change.race_id)

    def _can_post(self, race: Race) -> bool:
        return race.guild_id is not None and Channel.of_id(self._client, race.guild_id, race.channel_id).can_post

    def _note_posted(self, race: Race) -> None:
        shown = self._note(race.id)
        shown.text, shown.at = self._text_of(race), time.monotonic()

    def _note(self, race_id: int) -> _Shown:
        """Marks a race's card as due for an edit, and starts the task that makes its edits."""
        if race_id not in self._shown:
            self._shown[race_id] = _Shown()
            self._tasks.start(self._follow(race_id, self._shown[race_id]))
        self._shown[race_id].changed.set()
        return self._shown[race_id]

    async def _follow(self, race_id: int, shown: _Shown) -> None:
        try:
            await self._client.wait_until_ready()
            while shown.changed.is_set() or race_id in self._races.open_ids or shown.is_resting:
                if shown.is_resting:
                    await asyncio.sleep(shown.at + EDIT_SECONDS - time.monotonic())
                elif shown.changed.is_set():
                    shown.changed.clear()
                    await run_logged(partial(self._edit, race_id, shown))
                else:
                    await shown.changed.wait()
        finally:
            del self._shown[race_id]

    async def _edit(self, race_id: int, shown: _Shown) -> None:
        """Edits the card if it is this process's to edit. Where the bot cannot post, the card becomes the result."""
        race, editor = await self._races.load(race_id), shown.editor
        guild = self._client.get_guild(race.guild_id or 0)
        channel = Channel.of_id(self._client, race.guild_id, race.channel_id)
        is_reachable = channel.reachable and (editor is None or editor.channel.reachable)
        if guild and race.message_id and is_reachable:
            edit = partial(channel.edit, race.message_id)
            language = await self._languages.of_server(guild.id, guild.preferred_locale.value)
        elif editor:
            edit = partial(editor.reply.edit_again, editor.message_id)
            channel, language = editor.channel, editor.language
        else:
            return
        is_result = race.phase is Phase.FINISHED and not (self._can_post(race) and channel.reachable)
        compose = partial(race_result_card if is_result else self._card, race)
        with speaking(language):
            if (text := self._text_of(race)) != shown.text:
                if await attempt(send_restricted(compose, Restrictions.of(channel), edit), "edit a race's card"):
                    shown.text, shown.failures = text, 0
                elif shown.failures < RETRIES:  # after the race's end, no later change would bring another edit
                    shown.failures += 1
                    shown.changed.set()
                shown.at = time.monotonic()
