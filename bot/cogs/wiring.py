"""Builds the Discord front end's parts, and hands each feature the ones that it uses."""

from discord.ext import commands
from yarl import URL

from bot.app.application import Application
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.presenter import Presenter
from bot.cogs.board.private_boards import PrivateBoards
from bot.cogs.features.admin.commands import ServerCommands
from bot.cogs.features.admin.moderation import ModerationControls
from bot.cogs.features.announcing import Announcing
from bot.cogs.features.daily.champion_role import ChampionRole
from bot.cogs.features.daily.commands import DailyCommands
from bot.cogs.features.daily.day_card import DayCardNews
from bot.cogs.features.daily.post import MorningPostNews
from bot.cogs.features.daily.reminders import ReminderControls, ReminderNews
from bot.cogs.features.duels.commands import DuelCommands
from bot.cogs.features.duels.news import DuelNews
from bot.cogs.features.hello import HelloNews
from bot.cogs.features.help import Help
from bot.cogs.features.mydata import MyData
from bot.cogs.features.open_board import OpenBoard
from bot.cogs.features.play.commands import PlayCommands
from bot.cogs.features.play.controls import BoardControls
from bot.cogs.features.play.pointers import Pointers
from bot.cogs.features.play.typed_moves import TypedMoves
from bot.cogs.features.presence import PageMembers, Presence
from bot.cogs.features.races.commands import RaceCommands
from bot.cogs.features.races.news import RaceNews
from bot.cogs.features.review import ReviewControls
from bot.cogs.features.scores import ScoreCommands
from bot.cogs.features.settings import PlayerSettings
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.courier import Courier
from bot.cogs.messaging.error_handler import ErrorHandler
from bot.contest.announcements import AnnouncementTopic


class Parts:
    def __init__(
        self,
        client: commands.AutoShardedBot,
        app: Application,
        admission: Admission,
        errors: ErrorHandler,
        web_url: URL | None,
    ) -> None:
        self.locations = LiveLocations()
        self.live = LiveMessages(app.panels, app.showings, self.locations, has_page=web_url is not None)
        courier = Courier(client, app.sender, app.clock)
        race_news = RaceNews(courier, app.races, app.events, app.languages, app.clock)
        announcing = _announcing(courier, app, race_news)
        self.private_boards = PrivateBoards(app, self.live)
        self.presenter = presenter = Presenter(
            app.panels, self.live, self.locations, self.private_boards, announcing.post_through
        )
        self.presence = Presence(client, app.servers, app.greetings, app.clock)
        self.page_members = PageMembers(client, app.web_sessions, app.clock)

        # `/help` lists the commands in this order.
        self.features: list[commands.Cog] = [
            PlayCommands(presenter),
            BoardControls(presenter, app.panels, app.players),
            TypedMoves(
                client=client,
                presenter=presenter,
                panels=app.panels,
                servers=app.servers,
                pointers=Pointers(app.clock),
                admission=admission,
                errors=errors,
                locations=self.locations,
            ),
            OpenBoard(app.web_sessions, app.panels, web_url),
            ReviewControls(app.panels),
            DailyCommands(app.dailies, app.finishes, presenter),
            DuelCommands(app.duels, app.players, presenter),
            RaceCommands(app.races, race_news, app.panels, presenter),
            race_news,
            ScoreCommands(app.panels, app.stats, presenter),
            ServerCommands(client, app.servers, app.moderation, app.results_csv, app.clock),
            ModerationControls(app.moderation),
            MyData(app.privacy),
            ReminderControls(app.reminders),
            announcing,
            self.private_boards,
            self.presence,
            self.page_members,
            Help(client.tree, app.panels),
            PlayerSettings(app.players, app.reminders),
        ]


def _announcing(courier: Courier, app: Application, race_news: RaceNews) -> Announcing:
    """Builds the parts that deliver announcements, and says which of them delivers each topic."""
    champion_role = ChampionRole(courier, app.champions, app.servers)
    day_cards, duels = DayCardNews(courier, app.day_cards, app.servers), DuelNews(courier, app.duels)
    return Announcing(
        courier,
        app.outbox,
        app.sender,
        app.languages,
        deliverers={
            AnnouncementTopic.DAY_CARD: day_cards.deliver,
            AnnouncementTopic.MORNING_POST: MorningPostNews(courier, app.morning_posts).deliver,
            AnnouncementTopic.DUEL_BEGUN: duels.announce_start,
            AnnouncementTopic.DUEL_ENDED: duels.announce_end,
            AnnouncementTopic.DUEL_CHALLENGE: duels.update_challenge,
            AnnouncementTopic.RACE_CALLED: race_news.announce_race,
            AnnouncementTopic.RACE_ENDED: race_news.announce_end,
            AnnouncementTopic.HELLO: HelloNews(courier).deliver,
            AnnouncementTopic.REMINDER: ReminderNews(courier, app.reminders, app.clock).deliver,
            AnnouncementTopic.CROWNING: champion_role.crown,
            AnnouncementTopic.CHAMPION_ROLE: champion_role.deliver,
        },
        by_interaction={
            AnnouncementTopic.DAY_CARD: day_cards.deliver,
            AnnouncementTopic.DUEL_BEGUN: duels.announce_start,
            AnnouncementTopic.DUEL_ENDED: duels.announce_end,
        },
    )
