"""`/duel`, and its buttons."""

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.application import Application
from bot.app.competition.endings import DuelEnding
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.features.duels.news import close_if_due, full_card, status_card, tell_of_closing
from bot.cogs.messaging.announcing import pinging
from bot.cogs.messaging.askers import Asker, tell_privately
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.contest.duel import Duel, State
from bot.game.errors import Refusal
from bot.records import GameRecord


class DuelCommands(Cog):
    def __init__(self, client: discord.Client, app: Application, boards: BoardPresenter) -> None:
        self._client = client
        self._app = app
        self._boards = boards

    @app_commands.command(description="Challenge someone to a race on one sheet")
    @app_commands.describe(opponent="Whom to challenge")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    async def duel(self, interaction: Interaction, opponent: discord.User) -> None:
        if opponent.bot:
            raise Refusal("Bots don't duel. Pick a person.")
        await self._challenge(Reply.of(interaction), opponent.id)

    @control("rematch")
    async def rematch(self, reply: Reply, duel_id: str) -> None:
        duel = await self._app.duels.load(int(duel_id))
        _require_part(reply, duel)
        await self._challenge(reply, next(each for each in duel.players if each != reply.actor.user_id))

    @control("accept")
    async def accept(self, reply: Reply, duel_id: str) -> None:
        playing = await self._app.duels.accept(reply.actor, await self._current(duel_id))
        await self._show_state(reply, duel_id)
        if playing:
            await self._show_sheet(reply, playing)
            called = Card(f"<@{playing.challenger_id}>, your duel is on.", status_card(playing).rows)
            await reply.send(called, private=False, pings=pinging(playing.challenger_id))

    @control("decline")
    async def decline(self, reply: Reply, duel_id: str) -> None:
        await self._app.duels.decline(reply.actor, await self._current(duel_id))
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
        await self._show_sheet(reply, await self._app.duels.load(int(duel_id)))

    async def _challenge(self, reply: Reply, opponent_id: int) -> None:
        await self._app.players.visit(reply.actor)
        duel, is_new = await self._app.duels.challenge(reply.actor, opponent_id)
        if is_new:
            message = await reply.send(status_card(duel), private=False, pings=pinging(opponent_id))
            await self._app.duels.note_message(duel, message.id)
        else:
            card = status_card(duel)
            await reply.send(Card(f"You two have a duel open already.\n{card.text}", card.rows), private=True)

    async def _current(self, duel_id: str) -> Duel:
        """Closed first, if its time has run out since the last round of chores."""
        await close_if_due(self._client, self._app, await self._app.duels.load(int(duel_id)), None)
        return await self._app.duels.load(int(duel_id))

    async def _show_state(self, reply: Reply, duel_id: str) -> None:
        duel = await self._app.duels.load(int(duel_id))
        await reply.update(await full_card(self._app, duel, Channel.of_reply(reply)))

    async def _show_sheet(self, reply: Reply, duel: Duel) -> None:
        _require_part(reply, duel)
        actor = reply.actor
        record = await self._app.store.load(duel.games[actor.user_id])
        if record.ended:
            report = await self._app.reporter.standing(actor, record)
        else:
            report = await self._app.opener.resume(actor, record.id)
        await self._boards.show(reply, scene_of(report))

    async def show_ending(self, asker: Asker, record: GameRecord, ending: DuelEnding) -> None:
        duel, reply = ending.duel, asker if isinstance(asker, Reply) else None
        if ending.closed_it:
            await tell_of_closing(self._client, self._app, duel, reply)
        if duel.state is State.PLAYING:
            card = Card(f"The result comes when your opponent finishes, or <t:{int(duel.expires_at)}:R>.")
        elif reply and reply.interaction.channel_id == duel.channel_id:
            return  # the result has been posted here
        else:
            card = status_card(duel)
        await tell_privately(asker, card)


def _require_part(reply: Reply, duel: Duel) -> None:
    if reply.actor.user_id not in duel.players:
        raise Refusal("That duel is between two other players. Start your own with `/duel`.")
