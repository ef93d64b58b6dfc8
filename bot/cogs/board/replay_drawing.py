"""Draws a replay. That is done in a solver's process, so this module does not import discord.py."""

from bot.app.analysis.review_views import replay_views
from bot.game.line import Line
from bot.records import Preferences
from renderers.replay import replay_gif
from translation import speaking


def draw_replay(line: Line, preferences: Preferences, label: str, language: str, seconds: float) -> bytes:
    with speaking(language):
        return replay_gif(replay_views(line, preferences, label))
