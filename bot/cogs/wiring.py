"""Builds the Discord front end's parts, and hands each feature the ones that it uses."""

from discord.ext import commands
from yarl import URL

from bot.app.application import Application
from bot.app.competition.endings import DailyEnding, DuelEnding
from bot.cogs.board.live_locations import LiveLocations
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.turn_handler import ShowEnding, TurnHandler
from bot.cogs.features.admin.commands import ServerCommands
from bot.cogs.features.admin.moderation import ModerationControls
from bot.cogs.features.daily.commands import DailyCommands
from bot.cogs.features.daily.finish_card import FinishCards
from bot.cogs.features.daily.reminders import ReminderControls
from bot.cogs.features.duels.commands import DuelCommands
from bot.cogs.features.help import Help
from bot.cogs.features.mydata import MyData
from bot.cogs.features.open_board import OpenBoard
from bot.cogs.features.page_members import PageMembers
from bot.cogs.features.play.commands import PlayCommands
from bot.cogs.features.play.controls import BoardControls
from bot.cogs.features.play.new_game import NewGame
from bot.cogs.features.play.pointers import Pointers
from bot.cogs.features.play.tutorial import Tutorial
from bot.cogs.features.play.typed_moves import TypedMoves
from bot.cogs.features.presence import Presence
from bot.cogs.features.review.controls import ReviewControls
from bot.cogs.features.scores import ScoreCommands
from bot.cogs.features.settings import PlayerSettings
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.error_handler import ErrorHandler
from bot.cogs.news_wiring import News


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
        self.live = LiveMessages(app.store, app.showings, self.locations, has_page=web_url is not None)
        boards = BoardPresenter(self.live, self.locations, app.showings, has_page=web_url is not None)

        news = News(client, app)
        self.presence = Presence(client, app.servers, app.clock)
        self.page_members = PageMembers(client, app.web_sessions, app.clock)
        daily = DailyCommands(
            dailies=app.dailies,
            players=app.players,
            reporter=app.reporter,
            boards=boards,
            finishes=FinishCards(app.finishes, app.leaderboards, app.reminders, app.players),
            day_cards=news.day_cards,
        )
        duels = DuelCommands(
            duels=app.duels,
            players=app.players,
            reporter=app.reporter,
            opener=app.opener,
            boards=boards,
            news=news.duels,
        )
        endings: dict[type, ShowEnding] = {DailyEnding: daily.show_ending, DuelEnding: duels.show_ending}
        turns = TurnHandler(app.turns, app.reporter, boards, endings)

        # `/help` lists the commands in this order.
        self.features: list[commands.Cog] = [
            NewGame(app.starter, boards),
            PlayCommands(turns, app.opener, boards),
            BoardControls(turns, app.opener, boards, app.players),
            TypedMoves(
                client=client,
                turns=turns,
                servers=app.servers,
                pointers=Pointers(app.clock),
                admission=admission,
                errors=errors,
                locations=self.locations,
            ),
            OpenBoard(app.web_sessions, app.turns, web_url),
            ReviewControls(app.reviews, app.practice, app.dailies, app.players, boards),
            daily,
            duels,
            ScoreCommands(app.leaderboards, app.stats, app.servers, app.players),
            ServerCommands(client, app.servers, app.moderation, app.results_csv, app.clock),
            ModerationControls(app.moderation),
            MyData(app.privacy),
            ReminderControls(app.reminders),
            news.announcing,
            self.presence,
            self.page_members,
            Tutorial(app.lessons),
            Help(client.tree, app.players),
            PlayerSettings(app.players, app.reminders),
        ]
