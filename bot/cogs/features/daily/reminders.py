"""The reminder's DM, and the buttons that start and stop it."""

import logging
from contextlib import suppress
from functools import partial

import discord
from discord import ui
from discord.ext.commands import Cog

from bot.app.announcements.outcomes import Done, Refused
from bot.app.competition.reminders import DueReminder, Reminders
from bot.app.views.occasions import title_of
from bot.app.views.reminder_words import reminder_saved
from bot.cogs.features.daily.parts import play_button
from bot.cogs.messaging.cards import Button, Card, button
from bot.cogs.messaging.courier import Courier, Fit, Parcel
from bot.cogs.messaging.hour_menu import read_reminder, reminder_menu
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.cogs.messaging.timestamps import relative_time
from bot.contest.announcements import Announcement
from bot.game.registry import main_daily
from translation import _, ngettext

log = logging.getLogger(__name__)


def remind_button() -> Button:
    return button(_("Remind me"), control_id("remind"), emoji="⏰")


class ReminderControls(Cog):
    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @control("remind")
    async def ask(self, reply: Reply) -> None:
        menu = reminder_menu(control_id("remindat"), await self._reminders.choice_of(reply.actor))
        await reply.send(Card(_("Pick an hour for one DM, on days when you have not played."), [[menu]]), private=True)

    @control("remindat")
    async def choose(self, reply: Reply) -> None:
        await self._reminders.choose(reply.actor, read_reminder(reply.values[0]))
        choice = await self._reminders.choice_of(reply.actor)
        saved = reminder_saved(choice.hour, choice.zone_name)
        await reply.update(Card(saved, [[reminder_menu(control_id("remindat"), choice)]]))

    @control("unremind")
    async def stop(self, reply: Reply) -> None:
        await self._reminders.stop(reply.actor.user_id)
        await reply.update(Card(_("Reminders are off. `/settings` turns them on again.")))


class ReminderNews:
    def __init__(self, courier: Courier, reminders: Reminders) -> None:
        self._courier = courier
        self._reminders = reminders

    async def deliver(self, announcement: Announcement) -> Done:
        user_id = announcement.user_id or 0
        async with self._courier.composing:
            due = await self._reminders.due(user_id)
        if isinstance(due, Done):
            return due

        async def compose(_fit: Fit) -> Card:
            return _reminder_message(due)

        with suppress(Refused):
            dm = await self._courier.request(partial(self._courier.client.create_dm, discord.Object(user_id)))
            await self._courier.post(Parcel(announcement, compose, edition=due.day), [dm.id])
            return self._reminders.sent(due)
        log.info("A player's DMs are closed, so their reminders have stopped")
        return self._reminders.stopped(user_id)


def _reminder_message(due: DueReminder) -> Card:
    game, reminder = main_daily(), due.reminder
    title, when = title_of(game, due.day), relative_time(due.ends_at)
    lines = ["⏰ " + _("**{title}** is waiting for you. It closes {when}.", title=title, when=when), _stake(due)]
    if due.is_last:
        lines.append("-# " + _("This is my last reminder, unless you play today."))
    if reminder.guild_id is None:
        play = play_button(game, _("Play"))
    else:  # a daily that is opened in a DM counts in no server
        lines.append("-# " + _("Use `/daily` in your server, so that it counts there."))
        url = f"https://discord.com/channels/{reminder.guild_id}/{reminder.channel_id}"
        play = ui.Button(label=_("Go and play"), url=url)
    return Card("\n".join(filter(None, lines)), [[play, button(_("Stop reminders"), control_id("unremind"))]])


def _stake(due: DueReminder) -> str:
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
