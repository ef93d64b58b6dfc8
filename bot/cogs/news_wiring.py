"""Builds the parts that deliver announcements, and says which of them delivers each topic."""

import discord

from bot.app.announcements.outcomes import DeliverAnnouncement
from bot.app.application import Application
from bot.cogs.features.announcing import Announcing
from bot.cogs.features.daily.champion_role import ChampionRole
from bot.cogs.features.daily.day_card import DayCardNews
from bot.cogs.features.daily.post import MorningPostNews
from bot.cogs.features.daily.reminders import ReminderNews
from bot.cogs.features.duels.news import DuelNews
from bot.cogs.messaging.courier import Courier
from bot.contest.announcements import AnnouncementTopic


class News:
    def __init__(self, client: discord.AutoShardedClient, app: Application) -> None:
        courier = Courier(client, app.sender, app.clock)
        champion_role = ChampionRole(courier, app.champions, app.servers)
        self.day_cards = DayCardNews(courier, app.sender, app.day_cards, app.servers)
        self.duels = DuelNews(courier, app.sender, app.duels)
        deliverers: dict[AnnouncementTopic, DeliverAnnouncement] = {
            AnnouncementTopic.DAY_CARD: self.day_cards.deliver,
            AnnouncementTopic.MORNING_POST: MorningPostNews(courier, app.morning_posts).deliver,
            AnnouncementTopic.DUEL_BEGUN: self.duels.tell_of_start,
            AnnouncementTopic.DUEL_ENDED: self.duels.tell_of_end,
            AnnouncementTopic.DUEL_CHALLENGE: self.duels.update_challenge,
            AnnouncementTopic.REMINDER: ReminderNews(courier, app.reminders, app.clock).deliver,
            AnnouncementTopic.CROWNING: champion_role.crown,
            AnnouncementTopic.CHAMPION_ROLE: champion_role.deliver,
        }
        self.announcing = Announcing(courier, app.outbox, app.sender, app.languages, deliverers)
