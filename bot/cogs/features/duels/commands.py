"""`/duel`, and its buttons."""

import discord
from discord import Interaction, app_commands

from bot.cogs.features.duels.news import close_if_due, full_card, status_card
from bot.cogs.messaging.announcing import pinging
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Venue
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import Feature, control
from bot.contest.duel import Duel, State
from bot.game.errors import Refusal
from bot.records import GameRecord, Kind


class DuelCommands(Feature):
    async def cog_load(self) -> None:
        self.bot.table.after_ending.append(self._ended)

    @app_commands.command(description="Challenge someone to a race on one sheet")
    @app_commands.describe(opponent="Whom to challenge")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    async def duel(self, interaction: Interaction, opponent: discord.User) -> None:
        if opponent.bot:
            raise Refusal("Bots don't duel. Pick a person.")
        await self._challenge(Reply.of(interaction), opponent.id)

    @control("rematch")
    async def rematch(self, reply: Reply, duel_id: str) -> None:
        duel = await self.app.duels.load(int(duel_id))
        _require_part(reply, duel)
        await self._challenge(reply, next(each for each in duel.players if each != reply.actor.user_id))

    @control("accept")
    async def accept(self, reply: Reply, duel_id: str) -> None:
        playing = await self.app.duels.accept(reply.actor, await self._current(duel_id))
        await self._show_state(reply, duel_id)
        if playing:
            await self._show_sheet(reply, playing)
            called = Card(f"<@{playing.challenger_id}>, your duel is on.", status_card(playing).rows)
            await reply.send(called, private=False, pings=pinging(playing.challenger_id))

    @control("decline")
    async def decline(self, reply: Reply, duel_id: str) -> None:
        await self.app.duels.decline(reply.actor, await self._current(duel_id))
        await self._show_state(reply, duel_id)

    @control("duel")
    async def play(self, reply: Reply, duel_id: str) -> None:
        duel = await self._current(duel_id)
        if duel.state is State.PLAYING:
            await self._show_sheet(reply, duel)
        else:
            await self._show_state(reply, duel_id)

    @control("myduel")
    async def own_game(self, reply: Reply, duel_id: str) -> None:
        await self._show_sheet(reply, await self.app.duels.load(int(duel_id)))

    async def _challenge(self, reply: Reply, opponent_id: int) -> None:
        await self.app.players.visit(reply.actor)
        duel, is_new = await self.app.duels.challenge(reply.actor, opponent_id)
        if is_new:
            message = await reply.send(status_card(duel), private=False, pings=pinging(opponent_id))
            await self.app.duels.note_message(duel, message.id)
        else:
            card = status_card(duel)
            await reply.send(Card(f"You two have a duel open already.\n{card.text}", card.rows), private=True)

    async def _current(self, duel_id: str) -> Duel:
        """Closed first, if its time has run out since the last round of chores."""
        await close_if_due(self.bot, await self.app.duels.load(int(duel_id)), None)
        return await self.app.duels.load(int(duel_id))

    async def _show_state(self, reply: Reply, duel_id: str) -> None:
        duel = await self.app.duels.load(int(duel_id))
        await reply.update(await full_card(self.app, duel, Venue.of_reply(reply)))

    async def _show_sheet(self, reply: Reply, duel: Duel) -> None:
        _require_part(reply, duel)
        actor, table = reply.actor, self.bot.table
        record = await self.app.store.load(duel.games[actor.user_id])
        if not record.ended:
            record = await self.app.games.resume(actor, record.id)
        await table.show(reply, await table.scenes.of(actor, record))

    async def _ended(self, record: GameRecord, reply: Reply | None) -> None:
        if record.kind is not Kind.DUEL or not (duel := await self.app.duels.of_game(record)):
            return
        await close_if_due(self.bot, duel, reply)
        duel = await self.app.duels.load(duel.id)
        if duel.state is State.PLAYING:
            card = Card(f"The result comes when your opponent finishes, or <t:{int(duel.expires_at)}:R>.")
        elif reply and reply.interaction.channel_id == duel.channel_id:
            return  # the result has been posted here
        else:
            card = status_card(duel)
        if reply:
            await reply.send(card, private=True)
        else:  # typed, which can only be in the player's DM
            await Venue.of_channel(self.bot, record.channel_id).post(card)


def _require_part(reply: Reply, duel: Duel) -> None:
    if reply.actor.user_id not in duel.players:
        raise Refusal("That duel is between two other players. Start your own with `/duel`.")
