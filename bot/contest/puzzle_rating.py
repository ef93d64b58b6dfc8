"""A player's puzzle rating, on Elo's scale, and the level that it chooses."""

from dataclasses import dataclass

_LEVEL_RATINGS = {1: 800, 2: 1000, 3: 1200, 4: 1400, 5: 1600}
_AIM = 0.75  # the share of puzzles that a player should solve
_LOWEST = 100

# The most that one puzzle can move a rating. It starts large, so that a strong newcomer soon leaves level 1.
_FIRST_STEP, _STEP_DROP, _LAST_STEP = 160, 4, 40


@dataclass(frozen=True, slots=True)
class PuzzleRating:
    points: int = 1000
    tried: int = 0  # rated puzzles
    run: int = 0  # solved in a row, up to now
    best_run: int = 0

    @property
    def level(self) -> int:
        """The level of the player's next puzzle."""
        return min(_LEVEL_RATINGS, key=lambda level: abs(self._expected(level) - _AIM))

    def after_first_try(self, level: int, *, solved: bool) -> "PuzzleRating":
        """Counts a dealt puzzle. A later try, and a player's own missed finish, must not be counted."""
        step = max(_LAST_STEP, _FIRST_STEP - _STEP_DROP * self.tried)
        points = max(_LOWEST, self.points + round(step * (solved - self._expected(level))))
        run = self.run + 1 if solved else 0
        return PuzzleRating(points, self.tried + 1, run, max(run, self.best_run))

    def _expected(self, level: int) -> float:
        return 1 / (1 + 10 ** ((_LEVEL_RATINGS[level] - self.points) / 400))
