"""A board that belongs to no game, for trying out the drawing and the posting of pictures."""

from bot.app.present.board_view import board_view
from bot.cogs.messaging.cards import Picture
from bot.game.history import Game
from bot.game.registry import default_game, new_setup
from renderers.image import board_png


def sample_board(number: int) -> Picture:
    """Draws a new sheet. Each number gives another."""
    view = board_view(Game.start(new_setup(default_game().default_variant, seed=number)))
    return Picture("board.png", board_png(view), f"Sample board {number}")
