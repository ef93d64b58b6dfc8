"""The one post a day in a server's chosen channel: yesterday's podium, and a button to play."""

import logging
from datetime import UTC, datetime

import discord

from bot.app.application import Application
from bot.app.competition.daily_sheets import title_of
from bot.app.servers import Post
from bot.app.views import result_words
from bot.cogs.features.daily.commands import play_button
from bot.cogs.messaging.announcing import pinging
from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.result_cards import crowning, fit_for, jointly, result_card
from bot.cogs.messaging.routing import control_id
from bot.contest import days
from bot.contest.results import Series
from bot.records import Preferences

log = logging.getLogger(__name__)

_CLOCK_SLACK_SECONDS = 60  # between the host and Discord


async def post_daily(client: discord.Client, app: Application, guild_id: int) -> None:
    """Unless it has been sent, or is being. If Discord fails, it falls due again in a couple of minutes."""
    channel_id = (await app.servers.settings(guild_id)).channel_id
    channel = Channel.of_id(client, channel_id or 0)
    if not client.get_channel(channel.partial.id) or not channel.can_post:
        return  # stays due, and costs no request: `/server` names what is missing
    if not (post := await app.servers.claim_post(guild_id)):
        return
    try:
        if not await _has_arrived(client, channel, post):
            await channel.post(
                await _card(app, post, channel),
                pinging(role_id=post.server.role_id),
                nonce=f"{guild_id:x}:{post.day:x}",
            )
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        log.warning("Discord refused today's post in server %d, so there is none: %s", guild_id, error)
    await app.servers.finish_post(post)


async def _has_arrived(client: discord.Client, channel: Channel, post: Post) -> bool:
    """Discord drops a repeated nonce for a few minutes only, so after a crash the channel itself is asked."""
    if post.earlier_try is None or not channel.can_read_history:
        return False
    began = max(post.earlier_try, days.end_of(post.day - 1, post.server.zone)) - _CLOCK_SLACK_SECONDS
    async for message in channel.partial.history(after=datetime.fromtimestamp(began, UTC)):
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        ids = {getattr(child, "custom_id", None) for row in rows for child in row.children}
        if message.author == client.user and _best_line_id(post) in ids:
            return True
    return False


def _best_line_id(post: Post) -> str:
    return control_id("best", Series.MATCH, post.day - 1)


async def _card(app: Application, post: Post, channel: Channel) -> Card:
    (server, day, _), guild_id = post, post.server.guild_id
    ping = f"<@&{server.role_id}> " if server.role_id else ""
    lines = [f"{ping}**{title_of(Series.MATCH, day)}** is open: {days.spelt(day)}."]
    if sheet := await app.sheets.stored(Series.MATCH, day):
        lines[0] += f" {result_words.par_line(sheet.setup, sheet.par)}"
    if winners := await app.leaderboards.winners(guild_id, Series.DOODLE, day - 1):
        names, result = winners
        lines.append(f"Yesterday's Doodle daily: {jointly(names)}, {result_words.effort(Series.DOODLE, result)}.")
    # Not only on a Monday, which the bot may have been down for.
    if server.posted_day is not None and server.posted_day not in days.week_of(day):
        lines += [crowning(await app.leaderboards.champions(guild_id, series), series) for series in Series]
    rows = [
        [play_button(Series.MATCH, "Play"), play_button(Series.DOODLE, "Play the Doodle daily")],
        [
            button("Leaderboard", control_id("today", Series.MATCH)),
            button("Yesterday's best line", _best_line_id(post)),
        ],
    ]
    podium = await app.leaderboards.podium(guild_id, Series.MATCH, day - 1)
    return await result_card(podium, "\n".join(filter(None, lines)), [*rows], fit_for(channel, Preferences()))
