"""Review work that runs in the solver's processes, since its size depends on the game."""

from collections.abc import Sequence

from bot.game.history import Origin, final_line
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.rules import Setup


def read_line(setup: Setup, origin: Origin | None, logged: Sequence[str], stage: int, seconds: float) -> Line:
    """Replays a game's log, and returns the plays that stand on one sheet."""
    actions = (action for line in logged for part in line.split(";") for action in parse_line(part))
    return Line.on_stage(setup, origin, final_line(actions), stage)
