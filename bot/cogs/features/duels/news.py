"""A duel as a message, in each of its states."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.app.application import Application
from bot.cogs.messaging.announcing import announce, pinging
from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.result_cards import fit_for, result_card
from bot.cogs.messaging.routing import control_id
from bot.contest.duel import Duel, State
from bot.game.history import NOBODY
from bot.records import Preferences


def status_card(duel: Duel) -> Card:
    challenger, opponent = map(_mention, duel.players)
    ends = f"<t:{int(duel.expires_at)}:R>"
    match duel.state:
        case State.ASKED:
            accept = button("Accept", control_id("accept", duel.id), ButtonStyle.success)
            text = f"⚔️ {challenger} challenges {opponent} to a duel: one sheet, played privately by both."
            return Card(f"{text}\n-# Expires {ends}.", [[accept, button("Decline", control_id("decline", duel.id))]])
        case State.PLAYING:
            play = button("Play my sheet", control_id("duel", duel.id), ButtonStyle.primary)
            return Card(f"⚔️ {challenger}, {opponent} accepted: the duel is on.\n-# It ends {ends}.", [[play]])
        case State.DECLINED:
            return Card(f"{opponent} declined a duel with {challenger}.")
        case State.WITHDRAWN:
            return Card(f"The duel between {challenger} and {opponent} was called off.")
        case State.EXPIRED:
            return Card(f"The duel between {challenger} and {opponent} expired, with no result.")
    if duel.winner_id is None:
        return Card(f"⚔️ {challenger} and {opponent} drew their duel.")
    return Card(f"🏆 {_mention(duel.winner_id)} won the duel between {challenger} and {opponent}.")


async def full_card(app: Application, duel: Duel, channel: Channel) -> Card:
    """With the table and a rematch, once there is a result."""
    if duel.state is not State.DECIDED:
        return status_card(duel)
    buttons = [
        button("Rematch", control_id("rematch", duel.id), ButtonStyle.primary),
        button("My game", control_id("myduel", duel.id)),
    ]
    view = await app.duels.table(duel)
    return await result_card(view, status_card(duel).text, [buttons], fit_for(channel, Preferences()))


async def close_if_due(bot: discord.Client, app: Application, duel: Duel, reply: Reply | None) -> None:
    if closed := await app.duels.close_if_due(duel):
        await tell_of_closing(bot, app, closed, reply)


async def tell_of_closing(bot: discord.Client, app: Application, duel: Duel, reply: Reply | None) -> None:
    """Posts a result, and takes the buttons off the challenge."""
    if duel.state is State.DECIDED and (duel.guild_id or (reply and reply.interaction.channel_id == duel.channel_id)):
        await announce(bot, duel.channel_id, reply, partial(full_card, app, duel), pinging(*duel.players))
    if duel.guild_id and duel.message_id and (channel := Channel.of_id(bot, duel.channel_id)).reachable:
        await attempt(channel.edit(duel.message_id, status_card(duel)), "update a duel's challenge")


def _mention(user_id: int) -> str:
    return "Someone" if user_id == NOBODY else f"<@{user_id}>"
