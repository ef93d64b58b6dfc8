"""What a duel's channel is told: that it has begun, how it ended, and its state on the challenge."""

from functools import partial

from bot.app.announcements.outcomes import Done, Refused
from bot.app.competition.duels import Duels
from bot.cogs.features.duels.cards import full_card, mention, status_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.courier import Courier, Outgoing, pinging
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions
from bot.contest.announcements import Announcement, Posted
from bot.contest.duel import Duel, State
from bot.game.history import NOBODY
from translation import _


class DuelNews:
    def __init__(self, courier: Courier, duels: Duels) -> None:
        self._courier = courier
        self._duels = duels

    async def announce_start(self, announcement: Announcement, reply: Reply | None = None) -> Done:
        duel = await self._duel_in(announcement)

        async def compose(_restrictions: Restrictions) -> Card:
            return Card(
                _("{challenger}, your duel is on.", challenger=mention(duel.challenger_id)), status_card(duel).rows
            )

        if duel.state is State.PLAYING:
            await self._post(duel, Outgoing(announcement, compose, pings=pinging(duel.challenger_id)), reply)
        return Done()

    async def announce_end(self, announcement: Announcement, reply: Reply | None = None) -> Done:
        duel = await self._duel_in(announcement)
        pings = pinging(*(user_id for user_id in duel.players if user_id != NOBODY))
        await self._post(duel, Outgoing(announcement, partial(full_card, self._duels, duel), pings=pings), reply)
        return Done()

    async def update_challenge(self, announcement: Announcement) -> Done:
        """Shows on the challenge how the duel stands, or posts one that was made where its channel could not see."""
        self._courier.guild(announcement.guild_id)
        duel = await self._duel_in(announcement)

        async def compose(_restrictions: Restrictions) -> Card:
            return status_card(duel)

        if duel.message_id:  # if it cannot be edited, a press on it still brings it up to date
            await self._courier.edit(duel.guild_id, Posted(duel.channel_id, duel.message_id), compose)
        elif duel.state is State.ASKED:
            outgoing = Outgoing(announcement, compose, pings=pinging(duel.opponent_id))
            await self._duels.note_message(duel, (await self._courier.post(outgoing, [duel.channel_id])).message_id)
        return Done()

    async def _duel_in(self, announcement: Announcement) -> Duel:
        return await self._duels.load(int(announcement.subject[0]))

    async def _post(self, duel: Duel, outgoing: Outgoing, reply: Reply | None) -> None:
        if reply is None:
            if duel.guild_id is None:
                raise Refused("the bot is not a member there, so it waits for an interaction")
            self._courier.guild(duel.guild_id)
        await self._courier.post(outgoing, [duel.channel_id], reply)
