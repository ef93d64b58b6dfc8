"""Variants by key: their names, their first sheets and their rules."""

from bot.game.errors import Foul, Illegal
from bot.game.registry import default_game, game_of, game_types, read_variant, variants_and_levels
from bot.game.rules import Level, Rules, Setup
from translation import _, later

VARIANTS = variants_and_levels()  # kept for outside code, since 1.0.0 has it; it misses a game registered later

_LEVEL_NAMES = {Level.BEGINNER: later("Beginner"), Level.ADVANCED: later("Advanced"), Level.PRO: later("Pro")}


def new_setup(
    variant: str,
    level: Level | None = None,
    *,
    seed: int,
    digits: bytes | None = None,
    adds: int | None = None,
    one_sheet: bool = False,
) -> Setup:
    """Fixes a game. `digits` replaces the first sheet that the seed would deal. An option that it lacks is ignored."""
    game, variant = game_of(variant), read_variant(variant)
    if level not in game.levels:
        level = game.levels[0] if game.levels else None
    if adds is None or game.adds is None:
        adds = game.adds
    elif not 0 <= adds <= game.adds:
        raise Illegal(
            later("A sheet has 0 to {most} adds, not {adds}.", most=game.adds, adds=adds), cause=Foul.BAD_SETUP
        )
    return Setup(variant, level, seed, digits or game.first_sheet(variant, seed), adds, one_sheet and game.has_stages)


def variant_meant(game: str | None, level: str | None) -> str:
    """Returns the variant that is named. A level alone asks for the first game that has it."""
    if game:
        return read_variant(game)
    return next((each for each in game_types() if level in each.levels), default_game()).default_variant


def rules_for(setup: Setup) -> Rules:
    return game_of(setup.variant).rules(setup)


def fixed_start_in(setup: Setup) -> str | None:
    """Returns the variant that always starts as this game does, if there is one. A line for either plays in both."""
    game = game_of(setup.variant)
    if game.has_random_adds(setup.variant):
        return None
    fixed = (variant for variant in game.variants if game.has_fixed_start(variant))
    return next((variant for variant in fixed if game.first_sheet(variant, setup.seed) == setup.digits), None)


def game_name(variant: str) -> str:
    return str(game_of(variant).name)


def level_name(level: Level) -> str:
    return str(_LEVEL_NAMES[level])


def variant_name(variant: str, level: Level | None) -> str:
    """Returns a name such as "Number Match" or "Classic · Pro"."""
    return f"{game_of(variant).variants[variant]} · {level_name(level)}" if level else game_name(variant)


def full_name(variant: str) -> str:
    """Returns a name for a list of every variant, such as "Number Match" or "Doodle Digits: Classic"."""
    game = game_of(variant)
    if len(game.variants) == 1:
        return str(game.name)
    return _("{game}: {variant}", game=game.name, variant=game.variants[variant])
