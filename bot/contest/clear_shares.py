"""Shares the points for clearing a sheet among those who crossed its digits, in a shared game."""

from collections import Counter
from collections.abc import Mapping

from bot.game.history import NOBODY, Game


def share_out(points: int, digits: Mapping[int, int]) -> dict[int, int]:
    """Divides points by the digits that each player crossed. Odd points go to the largest remainders."""
    total = sum(digits.values())
    shares = {player: points * crossed // total for player, crossed in digits.items()}
    by_remainder = sorted(digits, key=lambda player: -(points * digits[player] % total))
    for player in by_remainder[: points - sum(shares.values())]:
        shares[player] += 1
    return shares


def transfers(game: Game) -> dict[int, dict[int, int]]:
    """Returns, for each cleared stage that Undo can reach, the points that each player gains or gives up.

    The game's own credits give all of a clear's points to whoever moved last, so each stage's transfers add up to 0.
    """
    rules = game.rules
    by_stage = {}
    digits: Counter[int] = Counter()
    for step, (_, effect) in zip(game.steps, rules.follow(game.anchor, game.plays), strict=True):
        digits[step.player] += len(effect.cells)
        if effect.cleared:
            gains = Counter(share_out(rules.clear_points, digits))
            gains[step.player] -= rules.clear_points
            by_stage[effect.cleared.stage] = {
                player: points for player, points in gains.items() if points and player != NOBODY
            }
            digits.clear()
    return by_stage
