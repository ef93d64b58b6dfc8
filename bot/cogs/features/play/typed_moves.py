"""Moves typed in chat. Anything else that people say gets no reply, and is neither stored nor logged."""

import re
from dataclasses import replace

import discord

from bot.app.games.access import GameOver, NoGame
from bot.app.play.turns import Request, Seen
from bot.cogs.features.play.tutorial import tutorial_answer
from bot.cogs.messaging.admission import TooFast
from bot.cogs.messaging.cards import Card, plain
from bot.cogs.messaging.channel import Venue
from bot.cogs.messaging.routing import Feature
from bot.errors import StorageUnavailable
from bot.game.actions import Action, Add, Hint, Restart, Undo
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from bot.game.turns import NeedsConfirmation
from bot.records import Actor

_BUTTONS = {Add: "press Add or use `/add`", Undo: "press Undo or use `/undo`", Hint: "press Hint or use `/hint`"}


class Chat(Feature):
    @Feature.listener()
    async def on_message(self, message: discord.Message) -> None:
        self.bot.table.live.saw(message)
        if message.author.bot or message.webhook_id or message.is_system() or not (actions := self._read(message)):
            return
        gate, venue = self.bot.gate, Venue.of_message(self.bot, message)
        try:
            if gate.admit(message.id, message.author.id, "typed"):
                await gate.pace(message.author.id)
                await self._play(message, actions, venue)
        except (NoGame, GameOver):
            return
        except Exception as error:
            said = gate.explain(error)
            pointless = isinstance(error, discord.Forbidden) or (isinstance(error, TooFast) and error.told_already)
            if said and not (pointless or venue.cannot_send):
                card = Card(f"**{plain(message.author.display_name)}**: {said}")
                await gate.tell_in_channel(message.author.id, lambda: venue.post(card))

    def _read(self, message: discord.Message) -> list[Action]:
        text = message.content
        if self.bot.user and "<@" in text:
            # Picking the bot's name from Discord's list often gives its role instead.
            role = message.guild and message.guild.self_role
            text = re.sub(rf"<@!?{self.bot.user.id}>|<@&{role.id if role else 0}>", " ", text).lstrip(" ,:")
        try:
            actions = parse_line(text)
        except Unreadable:
            return []
        return [] if Restart() in actions else actions

    async def _play(self, message: discord.Message, actions: list[Action], venue: Venue) -> None:
        actor, table = _actor(message), self.bot.table
        parent_id = message.channel.parent_id if isinstance(message.channel, discord.Thread) else None
        if not (await self.app.servers.settings(actor.guild_id)).reads_moves_in(actor.channel_id, parent_id):
            return
        if actor.in_dm and (lesson := await tutorial_answer(self.app, actor, actions)):
            await venue.post(lesson)
            return
        seen = Seen(sent_at=message.created_at.timestamp())
        request = Request(actor, actions, in_chat=True, seen=seen, event_id=message.id)
        played = await self.app.follow_up(await self.app.games.play(request), request)
        scene, refusal = await table.scenes.after(actor, played), played.turn.refusal
        if isinstance(refusal, StorageUnavailable) and not played.turn.applied:
            raise refusal
        if refusal:
            problem = await table.scenes.refusal(actor, played)
            if isinstance(refusal, NeedsConfirmation) and refusal.action:
                problem += f" To go ahead, {_BUTTONS[type(refusal.action)]}."
            scene = replace(scene, notices=(*scene.notices, f"⚠️ **{plain(actor.name)}**: {problem}"))
        try:
            await table.live.typed(venue, scene, repost=played.turn.wants_board)
        finally:
            if played.record.ended:  # here, though a private game may have been opened in a server
                await table.ended(replace(played.record, channel_id=actor.channel_id), None)


def _actor(message: discord.Message) -> Actor:
    """Nobody is a moderator here, since chat can neither restart nor end a game."""
    author, guild_id = message.author, message.guild.id if message.guild else None
    in_dm = isinstance(message.channel, discord.DMChannel)  # a server that is not cached yet has no `guild` either
    return Actor(author.id, author.display_name, author.name, message.channel.id, guild_id, in_dm=in_dm)
