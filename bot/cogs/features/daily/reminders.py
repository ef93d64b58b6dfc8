"""The reminder's DM, and the buttons that start and stop it."""

import logging
import random
from functools import partial

import discord
from discord import ui
from discord.ext.commands import Cog

from bot.app.announcements.outcomes import Done, Refused, RefusedForNow
from bot.app.competition.reminders import DueReminder, Reminders
from bot.app.present.reminder_words import reminder_saved
from bot.app.present.result_words import title_of
from bot.cogs.features.daily.parts import play_button
from bot.cogs.messaging.cards import Card, button, relative_time
from bot.cogs.messaging.courier import Courier, Outgoing
from bot.cogs.messaging.delivery import Code
from bot.cogs.messaging.menus import read_reminder, reminder_menu
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.routing import control, control_id
from bot.contest.announcements import Announcement
from bot.game.registry import main_daily
from bot.records import Clock
from translation import _, ngettext

log = logging.getLogger(__name__)

OPENING_SECONDS = 3  # between new DMs
TOO_FAST_SECONDS = 60  # before the next, once Discord has objected
SPREAD_SECONDS = 300  # those who must wait for a new DM come back at a random time within this


class ReminderControls(Cog):
    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @control("remindat")
    async def choose(self, reply: Reply) -> None:
        """Answers the menu that 1.1.0's Remind me button posted."""
        await self._reminders.choose(reply.actor, read_reminder(reply.values[0]))
        choice = await self._reminders.choice_of(reply.actor)
        saved = reminder_saved(choice.hour, choice.zone_name)
        await reply.update(Card(saved, [[reminder_menu(control_id("remindat"), choice)]]))

    @control("unremind")
    async def stop(self, reply: Reply) -> None:
        await self._reminders.stop(reply.actor.user_id)
        await reply.update(Card(_("Reminders are off. `/settings` turns them on again.")))


class ReminderNews:
    def __init__(self, courier: Courier, reminders: Reminders, clock: Clock) -> None:
        self._courier = courier
        self._reminders = reminders
        self._clock = clock
        self._next_opening_at = 0.0

    async def deliver(self, announcement: Announcement) -> Done:
        user_id = announcement.user_id or 0
        async with self._courier.composing:
            due = await self._reminders.due(user_id)
        if isinstance(due, Done):
            return due

        async def compose(_restrictions: Restrictions) -> Card:
            return _reminder_message(due)

        try:
            if not (channel_id := due.reminder.dm_channel_id or await self._open_dm(user_id)):
                return Done(next_at=self._clock() + random.uniform(OPENING_SECONDS, SPREAD_SECONDS))
            await self._courier.post(Outgoing(announcement, compose, edition=due.day), [channel_id])
        except Refused as refused:
            return await self._after_refusal(due, refused)
        return self._reminders.sent(due)

    async def _open_dm(self, user_id: int) -> int | None:
        """Opens a DM and stores its id. Returns None if it is too soon after the last one."""
        if 0 < self._next_opening_at - self._clock() <= TOO_FAST_SECONDS:  # any longer, and the clock was wrong
            return None
        self._next_opening_at = self._clock() + OPENING_SECONDS
        try:
            dm = await self._courier.request(partial(self._courier.client.create_dm, discord.Object(user_id)))
        except RefusedForNow as refused:
            if refused.code == Code.OPENING_DMS_TOO_FAST:
                self._next_opening_at = self._clock() + TOO_FAST_SECONDS
            raise
        await self._reminders.keep_dm_channel(user_id, dm.id)
        return dm.id

    async def _after_refusal(self, due: DueReminder, refused: Refused) -> Done:
        user_id = due.reminder.user_id
        if refused.code in (Code.DMS_CLOSED, Code.NO_SHARED_SERVER):
            log.info("A player's DMs are closed, so their reminders have stopped")
            return self._reminders.stopped(user_id)
        if refused.code == Code.UNKNOWN_CHANNEL:
            await self._reminders.keep_dm_channel(user_id, None)
            raise RefusedForNow("its DM must be opened again", refused.code)
        log.warning("Discord refused a reminder, so the next is tomorrow's: %s", refused)
        return Done(next_at=due.next_at)


def _reminder_message(due: DueReminder) -> Card:
    game, home = main_daily(), due.home
    title, when = title_of(game, due.day), relative_time(due.ends_at)
    lines = ["⏰ " + _("**{title}** is waiting for you. It closes {when}.", title=title, when=when), _streak_line(due)]
    if due.is_last:
        lines.append("-# " + _("This is my last reminder, unless you play today."))
    if home.guild_id is None:
        play = play_button(game, _("Play"))
    else:  # a daily that is opened in a DM counts in no server
        lines.append("-# " + _("Use `/daily` in your server, so that it counts there."))
        url = f"https://discord.com/channels/{home.guild_id}/{home.channel_id}"
        play = ui.Button(label=_("Go and play"), url=url)
    return Card("\n".join(filter(None, lines)), [[play, button(_("Stop reminders"), control_id("unremind"))]])


def _streak_line(due: DueReminder) -> str:
    length = due.streak.on(due.day)
    if not length:
        return ""
    if due.streak.last_chance == due.day:
        return "🔥 " + ngettext(
            "Your streak of {count} day ends unless you clear it.",
            "Your streak of {count} days ends unless you clear it.",
            length,
        )
    return "🔥 " + ngettext(
        "Clear it to add to your streak of {count} day.", "Clear it to add to your streak of {count} days.", length
    )
