"""A review's pictures. A replay is drawn in a solver's process, so this module does not import discord.py."""

from bot.app.analysis.review_views import replay_views
from bot.game.line import Line
from bot.records import Preferences
from renderers.replay import replay_gif, stacked_png
from renderers.view import BoardView
from translation import speaking


def draw_replay(line: Line, preferences: Preferences, label: str, language: str, seconds: float) -> bytes:
    with speaking(language):
        return replay_gif(replay_views(line, preferences, label))


def draw_comparison(boards: tuple[BoardView, ...], language: str) -> bytes:
    with speaking(language):
        return stacked_png(boards)
