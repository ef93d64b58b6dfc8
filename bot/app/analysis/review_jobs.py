"""Review work that runs in the solver's processes, since its size depends on the game."""

from collections.abc import Iterable, Iterator, Sequence

from bot.game.actions import Action
from bot.game.history import Origin, final_line
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.rules import Setup


def read_line(setup: Setup, origin: Origin | None, logged: Sequence[str], stage: int, seconds: float) -> Line:
    """Replays a game's log, and returns the plays that stand on one sheet."""
    return Line.on_stage(setup, origin, final_line(logged_actions(logged)), stage)


def logged_actions(lines: Iterable[str]) -> Iterator[Action]:
    """Reads the actions in lines of a game's log."""
    return (action for line in lines for part in line.split(";") for action in parse_line(part))
