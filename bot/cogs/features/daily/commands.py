"""`/daily`, and what a player is shown when an attempt ends."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.competition.daily import Dailies, Opened
from bot.app.competition.daily_sheets import DailySheet
from bot.app.competition.endings import DailyEnding
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.cogs.board.choices import GameKey, offer_choices
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.features.daily.day_card import DayCardNews
from bot.cogs.features.daily.finish_card import FinishCards
from bot.cogs.messaging.askers import Asker, tell_privately
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.contest import days
from bot.contest.days import Day
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, game_type, main_daily
from bot.records import GameRecord
from translation import _

_OFFERED_DATES = 14


class DailyCommands(Cog):
    def __init__(
        self,
        *,
        dailies: Dailies,
        players: Players,
        reporter: Reporter,
        boards: BoardPresenter,
        finishes: FinishCards,
        day_cards: DayCardNews,
    ) -> None:
        self._dailies = dailies
        self._players = players
        self._reporter = reporter
        self._boards = boards
        self._finishes = finishes
        self._day_cards = day_cards
        offer_choices(self.daily, game=[Choice(name=game.key, value=game.key) for game in daily_games()])

    @app_commands.command(description="Play today's sheet: the same for everyone, and seen only by you")
    @app_commands.describe(
        game="Number Match unless you say otherwise", date="An earlier day's sheet, like 2026-03-14 (unranked)"
    )
    async def daily(
        self, interaction: Interaction, game: str | None = None, date: Range[str, 1, 30] | None = None
    ) -> None:
        await self._open(Reply.of(interaction), game_type(game) if game else main_daily(), date)

    @daily.autocomplete("date")
    async def _dates(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        choices = map(_date_choice, self._dailies.ended_days(_OFFERED_DATES))
        return [choice for choice in choices if typed.casefold() in choice.name.casefold()]

    @control("daily")
    async def play(self, reply: Reply, game: GameKey, date: str | None = None) -> None:
        await self._open(reply, game_type(game), date)

    async def show_ending(self, asker: Asker, record: GameRecord, ending: DailyEnding) -> None:
        await self._show_finish(asker, record, ending.sheet)

    async def _open(self, reply: Reply, game: GameType, date: str | None) -> None:
        reply.public = reply.actor.in_dm
        await self._players.visit(reply.actor)
        opened = await self._dailies.open(reply.actor, game, date)
        if opened.record.ended:
            await self._show_finish(reply, opened.record, opened.sheet, _notices(opened))
        else:
            report = await self._reporter.opened(reply.actor, opened.record)
            await self._boards.show(reply, scene_of(report).noting(*_notices(opened)))

    async def _show_finish(
        self, asker: Asker, record: GameRecord, sheet: DailySheet, notices: tuple[str, ...] = ()
    ) -> None:
        await tell_privately(asker, await self._finishes.of(asker, record, notices))
        if isinstance(asker, Reply):
            self._day_cards.offer(asker, sheet.game, sheet.day)


def _date_choice(day: Day) -> Choice[str]:
    return Choice(name=f"{days.iso(day)} · {days.spelt(day)} · #{days.number_of(day)}", value=days.iso(day))


def _notices(opened: Opened) -> tuple[str, ...]:
    game, notices = opened.sheet.game, list(opened.notices)
    if opened.is_left_over:
        # Translators: the command that opens today's daily.
        notices[-1] += " " + _("Today's: `{command}`", command=_command(game, "today"))
    if opened.unfinished is not None:
        date, command = days.spelt(opened.unfinished), _command(game, days.iso(opened.unfinished))
        said = _(
            "Your daily of {date} is unfinished, and counts for your streak: `{command}`", date=date, command=command
        )
        notices.append(f"-# {said}")
    return tuple(notices)


def _command(game: GameType, date: str) -> str:
    return f"/daily date:{date}" if game is main_daily() else f"/daily game:{game.key} date:{date}"
