"""`/duel`, and its buttons."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.competition.duels import Duels, require_part
from bot.app.intents import OpenGame
from bot.app.modes.duel import Rematch
from bot.app.players import Players
from bot.cogs.board.presenter import Presenter
from bot.cogs.features.duels.cards import full_card, status_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.courier import pinging
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions, send_restricted
from bot.cogs.messaging.routing import control
from bot.contest.announcements import AnnouncementTopic, key_of
from bot.contest.duel import Duel, State
from bot.game.errors import Refusal
from translation import _, later, publicly

_UNSEEN = later(
    "Only you can see this, because this server does not let your own apps post in public (Use External Apps). "
    "So I have called the challenge off. Use `/duel` in a DM with your opponent, or in a server that has me."
)


class DuelCommands(Cog):
    def __init__(self, duels: Duels, players: Players, presenter: Presenter) -> None:
        self._duels = duels
        self._players = players
        self._presenter = presenter

    @app_commands.command(description="Challenge someone to clear the same board in fewer moves")
    @app_commands.describe(opponent="Whom to challenge")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    async def duel(self, interaction: Interaction, opponent: discord.User) -> None:
        if opponent.bot:
            raise Refusal(later("Bots don't duel. Pick a person."))
        await self._challenge(Reply.of(interaction), opponent.id)

    @control("rematch")
    async def rematch(self, reply: Reply, duel_id: int) -> None:
        duel = await self._duels.load(duel_id)
        require_part(reply.actor, duel)
        if reply.actor.in_dm:  # where the other player would never see it
            await self._presenter.answer(reply, Rematch(duel_id))
        else:
            await self._challenge(reply, duel.rival_of(reply.actor.user_id))

    @control("accept")
    async def accept(self, reply: Reply, duel_id: int) -> None:
        playing = await self._duels.accept(reply.actor, await self._duels.up_to_date(duel_id))
        await self._show_state(reply, await self._duels.load(duel_id))
        if playing:
            await self._players.visit(reply.actor)
            await self._show_sheet(reply, playing)

    @control("decline")
    async def decline(self, reply: Reply, duel_id: int) -> None:
        await self._duels.decline(reply.actor, await self._duels.up_to_date(duel_id))
        await self._show_state(reply, await self._duels.load(duel_id))

    @control("duel")
    async def play(self, reply: Reply, duel_id: int) -> None:
        duel = await self._duels.up_to_date(duel_id)
        if duel.state is State.PLAYING:
            await self._show_sheet(reply, duel)
        else:
            await self._show_state(reply, duel)

    @control("myduel")
    async def own_game(self, reply: Reply, duel_id: int) -> None:
        await self._show_sheet(reply, await self._duels.load(duel_id))

    async def _challenge(self, reply: Reply, opponent_id: int) -> None:
        await self._players.visit(reply.actor)
        duel, is_new = await self._duels.challenge(reply.actor, opponent_id)
        was_never_shown = duel.state is State.ASKED and duel.message_id is None
        if not (is_new or was_never_shown):
            card = status_card(duel)
            await reply.send(Card(f"{_('You two have a duel open already.')}\n{card.text}", card.rows), private=True)
            return
        with publicly():
            card = status_card(duel)
        message = await reply.send(card, private=False, pings=pinging(duel.opponent_id))
        if message.flags.ephemeral:  # Discord overrules an app that came with the user
            await self._duels.decline(reply.actor, duel)
            await message.edit(view=Card(str(_UNSEEN)).view())
        else:
            await self._duels.note_message(duel, message.id)

    async def _show_state(self, reply: Reply, duel: Duel) -> None:
        with reply.in_place():
            compose = partial(full_card, self._duels, duel)
            await send_restricted(compose, Restrictions.of(Channel.of_reply(reply)), reply.update)
        if reply.interaction.channel_id == duel.channel_id:
            topic = AnnouncementTopic.DUEL_BEGUN if duel.state is State.PLAYING else AnnouncementTopic.DUEL_ENDED
            self._presenter.post_through(reply, key_of(topic, duel.id))

    async def _show_sheet(self, reply: Reply, duel: Duel) -> None:
        record = await self._duels.own_game(reply.actor, duel)
        await self._presenter.answer(reply, OpenGame(record.id))
