"""`/daily`."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.competition.daily import Dailies
from bot.app.intents import OpenDaily
from bot.cogs.board.choices import offer_choices
from bot.cogs.board.presenter import Presenter
from bot.cogs.messaging.reply import Reply
from bot.contest import days
from bot.contest.days import Day
from bot.game.registry import daily_games, main_daily

_OFFERED_DATES = 14


class DailyCommands(Cog):
    def __init__(self, dailies: Dailies, presenter: Presenter) -> None:
        self._dailies = dailies
        self._presenter = presenter
        offer_choices(self.daily, game=[Choice(name=game.key, value=game.key) for game in daily_games()])

    @app_commands.command(description="Play today's sheet: the same for everyone, and seen only by you")
    @app_commands.describe(
        game="Number Match unless you say otherwise", date="An earlier day's sheet, like 2026-03-14 (unranked)"
    )
    async def daily(
        self, interaction: Interaction, game: str | None = None, date: Range[str, 1, 30] | None = None
    ) -> None:
        reply = Reply.of(interaction)
        reply.concerns_game(private=True)
        await self._presenter.answer(reply, OpenDaily(game or main_daily().key, date))

    @daily.autocomplete("date")
    async def _dates(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        choices = map(_date_choice, self._dailies.ended_days(_OFFERED_DATES))
        return [choice for choice in choices if typed.casefold() in choice.name.casefold()]


def _date_choice(day: Day) -> Choice[str]:
    return Choice(name=f"{days.iso(day)} · {days.spelt(day)} · #{days.number_of(day)}", value=days.iso(day))
