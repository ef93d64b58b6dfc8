"""The key under which a sheet's par is stored. Part of the save format."""

from hashlib import sha256

from bot.game.registry import game_of
from bot.game.rules import Setup, Variant
from bot.game.variants import rules_for

# The first release's keys name no variant, and its pars must still be found. Among these four, the level and the
# seed of a Random game tell different rules apart, and Classic and Modern play alike.
_UNNAMED = (Variant.MATCH, Variant.CLASSIC, Variant.MODERN, Variant.RANDOM)


def sheet_key(setup: Setup, stage: int) -> str:
    """Returns a key that two sheets share only if every line of play goes the same way on both."""
    start = rules_for(setup).sheet(stage)
    level = setup.level.value if setup.level else None
    later_digits = setup.seed if game_of(setup.variant).has_random_adds(setup.variant) else None
    facts: tuple[object, ...] = (level, start.board.rows(), start.board.next_number, start.adds_left, later_digits)
    if setup.variant not in _UNNAMED:
        facts = (str(setup.variant), *facts)
    return sha256(repr(facts).encode()).hexdigest()[:32]
