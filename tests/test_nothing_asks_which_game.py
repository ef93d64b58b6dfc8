"""Outside the rules and the solvers, code asks a game about itself and never asks which game it is."""

import ast
import re
from pathlib import Path

import pytest

from bot.game.registry import game_types, variant_keys
from bot.game.rules import Level

ROOT = Path(__file__).parents[1]
MAY_ASK = ("bot/game/", "bot/solver/", "bot/storage/migrations/")  # a migration describes the past

_KEYS = {*(game.key for game in game_types()), *variant_keys(), *Level}
_ONE_GAMES_MODULE = re.compile(r"bot\.(game|game\.descriptions|solver)\.(match|doodle|number_match)")
_LOOK_UPS = {"game_type", "game_of", "read_variant", "new_setup"}


def asks_which_game(node):
    match node:
        case ast.ImportFrom(module=str(module), names=names):
            return any(_ONE_GAMES_MODULE.match(f"{module}.{name.name}") for name in names)
        case ast.Import(names=names):
            return any(_ONE_GAMES_MODULE.match(name.name) for name in names)
        case ast.Compare(left=left, comparators=others):
            return any(map(_names_a_game, (left, *others)))
        case ast.MatchValue(value=value):
            return _names_a_game(value)
        case ast.Dict(keys=keys):
            return any(map(_names_a_game, keys))
        case ast.Call(func=ast.Name(id=function), args=arguments):
            return function in _LOOK_UPS and any(map(_is_key, arguments))
    return False


def _is_key(node):
    return isinstance(node, ast.Constant) and node.value in _KEYS


def _names_a_game(node):
    match node:
        case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Set(elts=items):
            return any(map(_names_a_game, items))
        case ast.Attribute(value=ast.Name(id="Level")):
            return True
    return _is_key(node)


def questions_in(source):
    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if asks_which_game(node)})


@pytest.mark.parametrize(
    "source",
    [
        "setup.variant == 'random'",
        "game.key in ('doodle', 'other')",
        "setup.level not in (None, Level.PRO)",
        "game_type('match')",
        "names = {'classic': 1}",
        "match variant:\n case 'modern': pass",
        "from bot.game.doodle_digits import BONUS_PENALTY",
        "from bot.solver import match",
        "import bot.game.number_match",
    ],
)
def test_the_check_notices_each_way_of_asking(source):
    assert questions_in(source)


def test_nothing_outside_the_rules_and_the_solvers_asks_which_game_it_is():
    paths = [path.relative_to(ROOT) for package in ("bot", "renderers") for path in (ROOT / package).rglob("*.py")]
    checked = [path.as_posix() for path in paths if not path.as_posix().startswith(MAY_ASK)]
    found = {path: questions_in((ROOT / path).read_text("utf-8")) for path in checked}
    assert len(found) > 100
    assert {path: lines for path, lines in found.items() if lines} == {}
