"""What a search returns, and how it reports on the way."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game.actions import Add, Play
from bot.game.advice import Verdict

Plays = tuple[Play, ...]
Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Plays  # clears the sheet; empty when no clear was found
    optimal: bool  # proved to be the best line


def verdict_of(line: Plays) -> Verdict:
    """Returns the verdict that goes with a clearing line."""
    return Verdict.ADD_FIRST if line[:1] == (Add(),) else Verdict.CLEAR
