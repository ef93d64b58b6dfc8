"""What a search returns, and how it reports on the way."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game.actions import Play
from bot.game.advice import Verdict

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[Play, ...]  # clears the sheet; empty when no clear was found
    optimal: bool  # proved to be the best line
