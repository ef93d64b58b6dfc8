"""The buttons and names that the daily's messages share."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.app.competition.day_cards import Named
from bot.app.present.result_words import daily_of
from bot.cogs.messaging.cards import Button, button, safe_name
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.routing import control_id
from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games
from bot.records import Actor
from translation import _


def play_button(game: GameType, label: str) -> Button:
    return button(label, control_id("daily", game), ButtonStyle.primary)


def other_daily_buttons(besides: GameType) -> list[Button]:
    return [play_button(game, str(daily_of(game).invitation)) for game in daily_games() if game is not besides]


def leaderboard_button(game: GameType) -> Button:
    return button(_("Leaderboard"), control_id("today", game))


def name_of(player: Named | Actor, restrictions: Restrictions) -> str:
    """Returns a player's name in bold or, where AutoMod has blocked a name, a mention that pings nobody."""
    return f"<@{player.user_id}>" if restrictions.no_names else f"**{safe_name(player.name)}**"


def names_for(players: Sequence[Named], restrictions: Restrictions) -> list[str]:
    return [name_of(player, restrictions) for player in players]
