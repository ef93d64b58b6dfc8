"""Keeps the live boards in step with games that are played in another front end."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from bot.app.events import GameChanged
from bot.app.games.showings import Showings
from bot.app.languages import Languages
from bot.app.panel import Audience
from bot.app.play.panels import Panels
from bot.app.schedule import run_logged
from bot.cogs.board.board_card import Scene
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.placement import ShowReason
from bot.cogs.messaging.cards import control_ids
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import attempt
from bot.records import Actor, FrontEnd, GameRecord
from translation import speak

# Discord allows a channel about one edit a second, and typed moves need their share of that.
PAUSE_SECONDS = 2.0


class BoardFollower:
    """Notes changes from the start, since the page can be played while Discord is out of reach.

    A change made in Discord is left alone: its board is the answer to that interaction or message.
    """

    def __init__(self, panels: Panels, showings: Showings, languages: Languages) -> None:
        self._panels = panels
        self._showings = showings
        self._languages = languages
        self._waiting: dict[int, dict[int, GameChanged]] = {}  # by channel, the latest change to each game
        self._new_channels: asyncio.Queue[int] = asyncio.Queue()  # those that `run` has yet to start on
        self._started: set[int] = set()  # the waiting games that are new, and so have no board yet

    def note(self, change: GameChanged) -> None:
        """Queues an edit of the game's live board."""
        if change.by is None or change.by.front_end is FrontEnd.DISCORD:
            return
        record = change.record
        if not record.version and (record.guild_id or change.by.in_dm):  # anywhere else, the bot may not post
            self._started.add(record.id)
        if record.channel_id not in self._waiting:
            self._waiting[record.channel_id] = {}
            self._new_channels.put_nowait(record.channel_id)
        self._waiting[record.channel_id][record.id] = change

    async def run(self, client: discord.Client, live: LiveMessages) -> None:
        """Makes the queued edits once the client is ready, until it is cancelled."""
        await client.wait_until_ready()
        async with asyncio.TaskGroup() as channels:
            channels.create_task(run_logged(partial(self._catch_up, client, live)))
            while True:
                channels.create_task(self._edit_in_turn(await self._new_channels.get(), client, live))

    async def _edit_in_turn(self, channel_id: int, client: discord.Client, live: LiveMessages) -> None:
        """Edits one channel's boards with a pause after each, so that the moves made meanwhile become one edit."""
        waiting = self._waiting[channel_id]
        try:
            while waiting:
                change = waiting.pop(next(iter(waiting)))
                if change.record.id in self._started or live.location_of(change.record):
                    await run_logged(partial(self._show, change, client, live))
                    await asyncio.sleep(PAUSE_SECONDS)
        finally:
            del self._waiting[channel_id]

    async def _show(self, change: GameChanged, client: discord.Client, live: LiveMessages) -> None:
        assert change.by is not None
        is_new = change.record.id in self._started
        self._started.discard(change.record.id)
        guild = client.get_guild(change.record.guild_id or 0)
        speak(*await self._languages.audience(change.by, guild.preferred_locale.value if guild else None))
        panel = await self._panels.for_live_board(change, change.by)
        if not change.by.name:
            panel = replace(panel, status=panel.status._replace(by=None))
        scene = Scene.of(change.by, panel)
        needs_board = is_new and scene.board.audience is not Audience.PLAYER
        reason = ShowReason.STARTED_ELSEWHERE if needs_board else ShowReason.PLAYED_ELSEWHERE
        await live.show(scene, reason, live.channel_of(scene, client))

    async def _catch_up(self, client: discord.Client, live: LiveMessages) -> None:
        """Queues the edits that were still waiting when the bot last stopped."""
        for record in await self._showings.last_played():
            if await _is_behind(record, client) and record.id not in self._waiting.get(record.channel_id, ()):
                owner = Actor(record.owner_id, "", "", record.channel_id, record.guild_id, front_end=FrontEnd.WEB)
                self.note(GameChanged(record, owner))


async def _is_behind(record: GameRecord, client: discord.Client) -> bool:
    """Reads a live board in one of this process's servers. Its buttons tell which turn it shows."""
    guild = client.get_guild(record.guild_id or 0)
    place = guild.get_channel_or_thread(record.channel_id) if guild else None
    channel = Channel.of_known(client, place) if place else None
    if not (channel and channel.reachable and channel.can_read_history and record.message_id and record.game.turn):
        return False
    message = await attempt(channel.messageable.fetch_message(record.message_id), "read a live board")
    return message is not None and not any(f":{record.id}/{record.game.turn}/" in each for each in control_ids(message))
