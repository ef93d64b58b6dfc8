"""The list of games, and their variants by key. To add a game, describe it in a `GameType` and name it here."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.descriptions.doodle import DoodleDigitsType
from bot.game.descriptions.game_type import GameType
from bot.game.descriptions.match import NumberMatchType
from bot.game.errors import Foul, Illegal
from bot.game.rules import Level, Rules, Setup
from translation import Sentence, Text, _, joined, later

_GAMES: list[GameType] = [NumberMatchType(), DoodleDigitsType()]

_LEVEL_NAMES = {Level.BEGINNER: later("Beginner"), Level.ADVANCED: later("Advanced"), Level.PRO: later("Pro")}


def game_types() -> tuple[GameType, ...]:
    """Returns every game, in the order of the menus."""
    return tuple(_GAMES)


def default_game() -> GameType:
    """Returns the game that is meant when none is named."""
    return _GAMES[0]


def daily_games() -> tuple[GameType, ...]:
    return tuple(game for game in _GAMES if game.daily)


def main_daily() -> GameType:
    """Returns the game whose daily is meant when none is named."""
    return daily_games()[0]


def taught_games() -> tuple[GameType, ...]:
    """Returns the games that have a tutorial."""
    return tuple(game for game in _GAMES if game.lessons)


def game_type(key: str) -> GameType:
    """Finds a game by its key. Raises ValueError if there is none."""
    for game in _GAMES:
        if game.key == key:
            return game
    raise ValueError(f"{key!r} is not a game")


def game_of(variant: str) -> GameType:
    """Finds the game that has a variant. Raises ValueError if there is none."""
    for game in _GAMES:
        if variant in game.variants:
            return game
    raise ValueError(f"{variant!r} is not a variant")


def variant_keys() -> tuple[str, ...]:
    return tuple(variant for game in _GAMES for variant in game.variants)


def read_variant(text: str) -> str:
    """Returns the text if it is a variant's key, and raises ValueError if not."""
    game_of(text)
    return text


def variants_and_levels() -> tuple[tuple[str, Level | None], ...]:
    """Returns each variant at each of its levels."""
    return tuple((variant, level) for game in _GAMES for variant in game.variants for level in game.levels or [None])


@contextmanager
def registered(game: GameType) -> Iterator[GameType]:
    """Adds a game to the list inside the block, in this process only."""
    if game.key in (other.key for other in _GAMES) or set(game.variants) & set(variant_keys()):
        raise ValueError(f"{game.key!r} shares its key or a variant with another game")
    _GAMES.append(game)
    try:
        yield game
    finally:
        _GAMES.remove(game)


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
    game = game_of(variant)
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


def level_name(level: Level) -> Sentence:
    return _LEVEL_NAMES[level]


def variant_name(variant: str, level: Level | None) -> Text:
    """Returns a name such as "Number Match" or "Classic · Pro"."""
    game = game_of(variant)
    return joined(" · ", (game.variants[variant], level_name(level))) if level else game.name


def full_name(variant: str) -> str:
    """Returns a name for a list of every variant, such as "Number Match" or "Doodle Digits: Classic"."""
    game = game_of(variant)
    if len(game.variants) == 1:
        return str(game.name)
    return _("{game}: {variant}", game=game.name, variant=game.variants[variant])
