"""`/daily`, and its Share button."""

from functools import partial
from http import HTTPStatus

from discord import HTTPException, Interaction, Message, app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.competition.daily import Dailies
from bot.app.competition.finishes import Finishes
from bot.app.intents import OpenDaily
from bot.app.present.finish_words import share_text
from bot.cogs.board.choices import offer_choices
from bot.cogs.board.presenter import Presenter
from bot.cogs.features.daily.parts import name_of, play_button
from bot.cogs.messaging.cards import Card, markdown
from bot.cogs.messaging.delivery import attempt
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions, send_restricted
from bot.cogs.messaging.routing import control
from bot.contest import days
from bot.contest.days import Day
from bot.contest.finish import Finish
from bot.game.registry import daily_games, main_daily
from translation import _, publicly

_OFFERED_DATES = 14


class DailyCommands(Cog):
    def __init__(self, dailies: Dailies, finishes: Finishes, presenter: Presenter) -> None:
        self._dailies = dailies
        self._finishes = finishes
        self._presenter = presenter
        offer_choices(self.daily, game=[Choice(name=game.key, value=game.key) for game in daily_games()])

    @app_commands.command(description="Play today's board: the same for everyone, and seen only by you")
    @app_commands.describe(
        game="Number Match unless you say otherwise", date="An earlier day's board, like 2026-03-14 (unranked)"
    )
    async def daily(
        self, interaction: Interaction, game: str | None = None, date: Range[str, 1, 30] | None = None
    ) -> None:
        reply = Reply.of(interaction)
        reply.expect_board(private=True)
        await self._presenter.answer(reply, OpenDaily(game or main_daily().key, date))

    @daily.autocomplete("date")
    async def _dates(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        choices = map(_date_choice, self._dailies.ended_days(_OFFERED_DATES))
        return [choice for choice in choices if typed.casefold() in choice.name.casefold()]

    @control("share")
    async def share(self, reply: Reply, game_id: int) -> None:
        """Posts a result once. That is stored first, so that a second press cannot overtake it."""
        finish = await self._finishes.own(reply.actor, game_id)
        if reply.actor.in_dm:  # where nobody else would see it
            await reply.whisper(markdown(share_text(finish)))
            return
        if not await self._finishes.mark_shared(game_id):
            await reply.whisper(f"{_('You have shared this already.')}\n{markdown(share_text(finish))}")
            return
        try:
            message = await _post_result(reply, finish)
        except HTTPException as error:
            if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:  # after any other failure it may have arrived
                await self._finishes.mark_shared(game_id, shared=False)
            raise
        if message.flags.ephemeral:  # Discord overrules an app that came with the user
            await self._finishes.mark_shared(game_id, shared=False)
            await attempt(reply.whisper(_("I can't post in public here. Copy it instead.")), "explain a share")


async def _post_result(reply: Reply, finish: Finish) -> Message:
    async def compose(restrictions: Restrictions) -> Card:
        with publicly():
            text = f"{name_of(reply.actor, restrictions)} · {markdown(share_text(finish))}"
            return Card(text, [[play_button(finish.game, _("Play"))]])

    return await send_restricted(compose, Restrictions(), partial(reply.send, private=False))


def _date_choice(day: Day) -> Choice[str]:
    return Choice(name=f"{days.iso(day)} · {days.spelt(day)} · #{days.number_of(day)}", value=days.iso(day))
