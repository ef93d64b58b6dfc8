"""Plain play: taking any pair that there is, and adding only when stuck, as someone does who has no plan."""

from random import Random

from bot.game.board import WIDTH, Board
from bot.game.rules import Setup
from bot.solver.doodle.field import Field, indexes

MOST_ROWS = 15
_MOST_ADDS = 12  # a field can also stay short for ever, as rows vanish


def clears_plainly(setup: Setup, chance: Random) -> bool:
    """Plays one game at random, and says whether it cleared without ever passing `MOST_ROWS`."""
    digits = setup.digits
    for _ in range(_MOST_ADDS + 1):
        if len(digits) > MOST_ROWS * WIDTH:
            return False
        field = Field(digits, setup.level)
        live = field.start
        while pairs := sorted(set(field.pairs(live))):
            live ^= pairs[int(chance.random() * len(pairs))]
        if not live:
            return True
        board, _gone = Board.of(digits).crossed(indexes(field.start ^ live), keep_short_row=True)
        digits = board.digits + board.live
    return False
