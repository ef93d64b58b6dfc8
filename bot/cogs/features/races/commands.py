"""`/race`, and the buttons on its card."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.intents import Request, WatchGame
from bot.app.play.panels import Panels
from bot.app.present.race import StartRace
from bot.app.races.races import Races
from bot.cogs.board.board_card import Scene
from bot.cogs.board.button_state import ButtonState
from bot.cogs.board.presenter import Presenter
from bot.cogs.features.races.news import RaceNews
from bot.cogs.messaging.cards import control_ids
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.contest.race import USUAL_MINUTES
from bot.records import GameRecord, Pad


class RaceCommands(Cog):
    def __init__(self, races: Races, news: RaceNews, panels: Panels, presenter: Presenter) -> None:
        self._races = races
        self._news = news
        self._panels = panels
        self._presenter = presenter

    @app_commands.command(description="Race everyone here through the same puzzles")
    @app_commands.describe(minutes="3 unless you say otherwise")
    async def race(self, interaction: Interaction, minutes: Literal[1, 3, 5] | None = None) -> None:
        await self.create_or_join(Reply.of(interaction), minutes or USUAL_MINUTES)

    @control("race")
    async def create_or_join(self, reply: Reply, minutes: int = USUAL_MINUTES) -> None:
        """Creates a race, or joins the one that the channel has."""
        async with self._news.posting[reply.actor.channel_id]:
            race, record = await self._races.open(reply.actor, minutes, posts_card=True)
            if race.message_id is None and not race.is_alone:
                reply.public = True
                await self._news.post_card(reply, race)
        await self._open_pad(reply, record)

    @control("joinrace")
    async def join(self, reply: Reply, race_id: int) -> None:
        if not Channel.of_reply(reply).reachable or (await self._races.current(race_id)).phase.is_over:
            await self._edit_card_through(reply, race_id)
        await self._open_pad(reply, await self._races.join(reply.actor, race_id))

    @control("startrace")
    async def start(self, reply: Reply, race_id: int) -> None:
        message = reply.interaction.message
        if message and control_id("joinrace", race_id) in control_ids(message):
            await self._races.start(reply.actor, race_id)
            await self._edit_card_through(reply, race_id)
        elif message and message.flags.ephemeral:
            await self._presenter.answer(reply, StartRace(race_id))
        else:  # a board in a DM, which would not follow the race
            await self._races.start(reply.actor, race_id)
            await self._open_pad(reply, await self._races.join(reply.actor, race_id))

    async def _edit_card_through(self, reply: Reply, race_id: int) -> None:
        """Lets a press on the card edit it, which is the only way where the bot is not a member."""
        await reply.acknowledge()
        if card := reply.interaction.message:
            self._news.edit_through(reply, race_id, card)

    async def _open_pad(self, reply: Reply, record: GameRecord) -> None:
        """Opens the pad privately even in a DM, since a private board is the kind that follows the race."""
        panel = await self._panels.answer(Request(reply.actor, WatchGame(record.id)))
        scene = Scene.of(reply.actor, panel)
        state = ButtonState(pad=scene.preferences.pad is not Pad.NEVER)
        await self._presenter.open_privately(reply, replace(scene, state=state))
