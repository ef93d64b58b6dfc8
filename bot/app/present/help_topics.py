"""The picture that goes with a help topic."""

from dataclasses import replace

from bot.app.present.board_view import board_view
from bot.game.advice import Advice, Verdict
from bot.game.descriptions.game_type import Topic
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.registry import game_type, new_setup
from bot.game.typed_board import parse_board
from bot.records import Preferences
from renderers.view import BoardView, Caption, Tone


def illustration(course: str, topic: Topic, preferences: Preferences) -> BoardView:
    """Returns the topic's position with its move marked. `course` is a game's key."""
    game = Game.start(new_setup(game_type(course).default_variant, seed=0, digits=parse_board(topic.board)))
    view = board_view(game.advised(Advice(Verdict.UNKNOWN, read_play(topic.move))), preferences)
    caption = Caption(str(topic.caption), tone=Tone.HINT)
    return replace(view, subtitle=topic.name, stats=(), adds=None, caption=caption)
