"""The ten variants: their names, their first sheets and their rules."""

from bot.game.doodle_digits import DoodleDigits, deal_field
from bot.game.errors import Illegal
from bot.game.number_match import ADDS, NumberMatch, deal_sheet
from bot.game.rules import Level, Rules, Setup, Variant

VARIANTS: tuple[tuple[Variant, Level | None], ...] = (
    (Variant.MATCH, None),
    *((variant, level) for variant in Variant if variant is not Variant.MATCH for level in Level),
)


def new_setup(
    variant: Variant,
    level: Level | None = None,
    *,
    seed: int,
    digits: bytes | None = None,
    adds: int | None = None,
    one_sheet: bool = False,
) -> Setup:
    """`digits` replaces the first sheet that the seed would deal. Each game ignores the other's option."""
    if variant is not Variant.MATCH:
        return Setup(variant, level or Level.BEGINNER, seed, digits or deal_field(variant, seed), None)
    if adds is not None and not 0 <= adds <= ADDS:
        raise Illegal(f"A sheet has 0 to {ADDS} adds, not {adds}.")
    return Setup(variant, None, seed, digits or deal_sheet(seed, 1), ADDS if adds is None else adds, one_sheet)


def variant_meant(game: str | None, level: str | None) -> Variant:
    """Only Doodle Digits has levels, so a level alone asks for that."""
    return Variant(game) if game else Variant.CLASSIC if level else Variant.MATCH


def rules_for(setup: Setup) -> Rules:
    return NumberMatch(setup) if setup.variant is Variant.MATCH else DoodleDigits(setup)


def game_name(variant: Variant) -> str:
    return "Number Match" if variant is Variant.MATCH else "Doodle Digits"


def variant_name(variant: Variant, level: Level | None) -> str:
    """Such as "Number Match", or "Classic · Pro"."""
    return f"{variant.title()} · {level.title()}" if level else game_name(variant)
