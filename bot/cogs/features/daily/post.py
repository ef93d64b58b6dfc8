"""The morning post in a server's chosen channel: today's daily, yesterday's results, and the week so far."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.app.announcements.outcomes import ChannelClosed, Done, Refused
from bot.app.competition.morning_posts import MorningPost, MorningPosts, WeekRow, Winners
from bot.app.present import result_words
from bot.app.present.result_words import daily_of, title_of
from bot.cogs.features.daily.parts import leaderboard_button, name_of, names_for, other_daily_buttons, play_button
from bot.cogs.messaging.cards import Card, Rows, button
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.courier import Courier, Outgoing, pinging
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.result_cards import restricted_result_card
from bot.cogs.messaging.routing import control_id
from bot.contest import days
from bot.contest.announcements import Announcement
from translation import _, ngettext

log = logging.getLogger(__name__)


class MorningPostNews:
    def __init__(self, courier: Courier, posts: MorningPosts) -> None:
        self._courier = courier
        self._posts = posts

    async def deliver(self, announcement: Announcement) -> Done:
        guild = self._courier.guild(announcement.guild_id)
        due = await self._posts.due(guild.id)
        if isinstance(due, Done):
            return due
        server, day = due
        channel = guild.get_channel(server.channel_id or 0)
        if channel is None or not Channel.of_known(self._courier.client, channel).can_post:
            raise ChannelClosed("its channel is deleted, or closed to the bot")  # which `/server` says
        async with self._courier.composing:
            post = await self._posts.of(server, day)
        role_id = server.role_id if post.was_played else None
        if announcement.tried_at is not None:  # an earlier day's try cannot have posted today's
            began = max(announcement.tried_at, days.at_hour(day, 0, server.zone))
            announcement = replace(announcement, tried_at=began)
        compose = partial(_post_message, post, role_id)
        outgoing = Outgoing(announcement, compose, edition=day, pings=pinging(role_id=role_id))
        try:
            await self._courier.post(outgoing, [channel.id])
        except Refused as refused:
            log.warning("Discord refused today's post in server %d, so there is none: %s", guild.id, refused)
        return self._posts.finished(server, day)


async def _post_message(post: MorningPost, role_id: int | None, restrictions: Restrictions) -> Card:
    lines = [_opening(post, role_id), _welcome(post), _group_streak(post)]
    lines += [*_yesterday(post, restrictions), *_week(post, restrictions)]
    text, rows = "\n".join(filter(None, lines)), _buttons(post)
    if post.field is None or restrictions.no_names:
        return Card(text, rows)
    return await restricted_result_card(post.field, text, rows, restrictions)


def _opening(post: MorningPost, role_id: int | None) -> str:
    parts = [f"<@&{role_id}>"] if role_id else []
    parts.append(_("**{title}** is open: {date}.", title=title_of(post.game, post.day), date=days.spelt(post.day)))
    return " ".join(parts)


def _welcome(post: MorningPost) -> str:
    if not post.is_first:
        return ""
    return "👋 " + _("Each day, everyone gets the same board and one try, in private. New to it? Try `/tutorial`.")


def _group_streak(post: MorningPost) -> str:
    if not post.group_streak:
        return ""
    # Translators: days in a row on which someone in this server cleared the daily.
    return "🔥 " + ngettext("Group streak: {count} day.", "Group streak: {count} days.", post.group_streak)


def _yesterday(post: MorningPost, restrictions: Restrictions) -> list[str]:
    lines = []
    if post.most_improved:
        lines.append(
            # Translators: who beat their own usual result by the most.
            "📈 " + _("Most improved: {names}", names=result_words.jointly(names_for(post.most_improved, restrictions)))
        )
    for game, players, result in post.other_winners:
        assert result is not None
        values = {"daily": daily_of(game).name, "names": result_words.jointly(names_for(players, restrictions))}
        number = result_words.number_text(game, result.number)
        # Translators: {daily} is "Daily" or "Doodle daily".
        lines.append(_("Yesterday's {daily}: won by {names}, {result}.", result=number, **values))
    return lines


def _week(post: MorningPost, restrictions: Restrictions) -> list[str]:
    lines = [_crowning(champions, restrictions) for champions in post.champions]
    if not post.week:
        return lines
    if post.days_left:
        heading = ngettext("This week, {count} day left", "This week, {count} days left", post.days_left)
    else:
        heading = _("Last week")
    rows = (_week_line(row, post.week, restrictions) for row in post.week)
    return [f"**{heading}**", *rows, *lines]


def _week_line(row: WeekRow, week: Sequence[WeekRow], restrictions: Restrictions) -> str:
    """Returns a row of the week's table, with the tie-break only where equal stars got different places."""
    stars, above = row.standing.stars, row.standing.above_best
    line = f"{row.place}\\. {name_of(row.player, restrictions)} · {stars} ⭐"
    if all(other.place == row.place for other in week if other.standing.stars == stars):
        return line
    # Translators: how many more than the best possible, over the week.
    return f"{line} · {ngettext('{count} move behind best', '{count} moves behind best', above)}"


def _crowning(champions: Winners, restrictions: Restrictions) -> str:
    return f"🏆 {result_words.crowning(champions.game, names_for(champions.players, restrictions))}"


def _buttons(post: MorningPost) -> Rows:
    others = other_daily_buttons(post.game)
    further = [leaderboard_button(post.game)]
    if post.solved_day is not None:
        # Translators: {title} is such as "Daily #42".
        label = _("Solution of {title}", title=title_of(post.game, post.solved_day))
        further.append(button(label, control_id("best", post.game, post.solved_day)))
    return [[play_button(post.game, _("Play")), *others], further]
