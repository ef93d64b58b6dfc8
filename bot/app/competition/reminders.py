"""Reminders: one DM at an hour of the player's choice, on days when they have not played."""

from dataclasses import dataclass
from functools import partial

from bot.app.announcements.outcomes import Done
from bot.app.answering import answers
from bot.app.intents import NamedIntent, ShowReminder
from bot.app.panel import Choice, Note, Offer, Panel
from bot.app.present.reminder_words import reminder_offer, reminder_option, reminder_saved
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.announcements import Announcement, AnnouncementTopic, key_of
from bot.contest.days import Day
from bot.contest.reminders import MOST_UNANSWERED, Reminder
from bot.contest.server import Server
from bot.contest.streaks import Streak
from bot.game.errors import Refusal
from bot.records import Actor, Clock
from bot.storage import announcements, dailies, players, reminders, streaks
from bot.storage.database import Database
from bot.storage.homes import Home
from translation import later


@dataclass(frozen=True)
class SetReminder(NamedIntent):
    name = "hour"
    hour: int | None = None  # None turns reminders off


@dataclass(frozen=True, slots=True)
class ReminderChoice:
    """A player's setting, and the time zone that its hour is in or would be in."""

    hour: int | None
    zone_name: str


@dataclass(frozen=True, slots=True)
class DueReminder:
    reminder: Reminder
    home: Home  # the server whose daily it is about
    day: Day
    ends_at: float
    next_at: float
    streak: Streak

    @property
    def is_last(self) -> bool:
        """Whether no more will follow unless the player plays."""
        return self.reminder.unanswered + 1 >= MOST_UNANSWERED


class Reminders:
    def __init__(self, database: Database, clock: Clock, servers: Servers) -> None:
        self._database = database
        self._clock = clock
        self._servers = servers

    @answers
    async def show(self, actor: Actor, intent: ShowReminder) -> Panel:
        choice = await self.choice_of(actor)
        return _panel(choice, is_saved=choice.hour is not None)

    @answers
    async def set_hour(self, actor: Actor, intent: SetReminder) -> Panel:
        await self.choose(actor, intent.hour)
        return _panel(await self.choice_of(actor), is_saved=True)

    async def choice_of(self, actor: Actor) -> ReminderChoice:
        async with self._database.read() as connection:
            reminder = await reminders.get(connection, actor.user_id)
        _home, server = await self._home_of(reminder or actor)
        return ReminderChoice(reminder.hour if reminder else None, server.zone_name)

    async def choose(self, actor: Actor, hour: int | None) -> None:
        """Sets the hour, or turns reminders off. They follow the day of the place where they were asked for."""
        if hour is None:
            await self.stop(actor.user_id)
            return
        if hour not in range(24):
            raise Refusal(later("Pick an hour from 0 to 23."))
        _home, server = await self._home_of(actor)
        now, zone = self._clock(), server.zone
        channel_id = actor.channel_id if actor.guild_id else None
        today = days.day_at(now, zone)
        first_day = today if days.at_hour(today, hour, zone) > now else today + 1
        queued = Announcement(
            key_of(AnnouncementTopic.REMINDER, actor.user_id), lane=actor.user_id, user_id=actor.user_id
        )
        async with self._database.write() as connection:
            await players.remember(connection, actor)  # the DM needs their language
            before = await reminders.get(connection, actor.user_id)
            chosen = (before or Reminder(actor.user_id, hour))._replace(
                hour=hour, guild_id=actor.guild_id, channel_id=channel_id, unanswered=0
            )
            await reminders.save(connection, chosen)
            await announcements.queue(connection, queued, days.at_hour(first_day, hour, zone))

    async def stop(self, user_id: int) -> None:
        async with self._database.write() as connection:
            await reminders.remove(connection, user_id)
            await announcements.cancel(connection, key_of(AnnouncementTopic.REMINDER, user_id))

    async def due(self, user_id: int) -> DueReminder | Done:
        """Returns the reminder to send now, or else when to ask again."""
        async with self._database.read() as connection:
            reminder = await reminders.get(connection, user_id)
        if reminder is None:
            return Done()
        home, server = await self._home_of(reminder)
        now, zone = self._clock(), server.zone
        today = days.day_at(now, zone)
        if (reminder.sent_day or 0) >= days.live_days(now).stop:  # it has begun nowhere, so the clock was wrong
            reminder = reminder._replace(sent_day=today - 1)
        due_at, next_at = (days.at_hour(day, reminder.hour, zone) for day in (today, today + 1))
        if now < due_at:
            return Done(next_at=due_at)
        async with self._database.read() as connection:
            played_on = await dailies.latest_day_played(connection, user_id, today)
            if played_on == today or (reminder.sent_day or 0) >= today:
                return Done(next_at=next_at)
            streak = await streaks.count(connection, user_id, None)
        reminder = reminder.after_playing(played_on)
        if reminder.unanswered >= MOST_UNANSWERED:
            return self.stopped(user_id)
        return DueReminder(reminder, home, today, days.end_of(today, zone), next_at, streak)

    async def keep_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        async with self._database.write() as connection:
            await reminders.set_dm_channel(connection, user_id, channel_id)

    def sent(self, due: DueReminder) -> Done:
        user_id, unanswered = due.reminder.user_id, due.reminder.unanswered + 1
        return Done(due.next_at, save=partial(reminders.note_sent, user_id=user_id, day=due.day, unanswered=unanswered))

    def stopped(self, user_id: int) -> Done:
        """Returns the outcome that turns a player's reminders off."""
        return Done(save=partial(reminders.remove, user_id=user_id))

    async def _home_of(self, asked: Actor | Reminder) -> tuple[Home, Server]:
        home = await self._servers.home_of(asked.user_id, asked.guild_id, asked.channel_id)
        return home, await self._servers.settings(home.guild_id)


def _panel(choice: ReminderChoice, *, is_saved: bool) -> Panel:
    said = reminder_saved(choice.hour, choice.zone_name) if is_saved else reminder_offer(choice.zone_name)
    hours = (
        Offer(reminder_option(hour), SetReminder(hour), is_chosen=hour == choice.hour) for hour in (None, *range(24))
    )
    return Panel(later("Daily reminder"), notes=(Note(said),), choices=(Choice(later("Remind me"), tuple(hours)),))
