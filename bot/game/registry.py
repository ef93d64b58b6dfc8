"""The list of games. To add one, describe it in a `GameType` and name it here."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.descriptions.doodle import DoodleDigitsType
from bot.game.descriptions.game_type import GameType
from bot.game.descriptions.match import NumberMatchType
from bot.game.rules import Level

_GAMES: list[GameType] = [NumberMatchType(), DoodleDigitsType()]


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
    """Returns a variant's key as its game spells it. Raises ValueError if there is none."""
    return next(variant for variant in game_of(text).variants if variant == text)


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
