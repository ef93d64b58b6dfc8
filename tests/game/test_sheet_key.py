"""Stored pars are found again, and never by a game with other rules."""

import pytest

from bot.game.registry import new_setup, variants_and_levels
from bot.game.rules import Level
from bot.game.snapshot import sheet_key


@pytest.mark.parametrize(
    ("variant", "level", "stage", "key"),
    [
        ("match", None, 1, "ff9203ab6d9027b83fea49b74e1fd139"),
        ("match", None, 2, "78d0ac445a8762cf3ad402a623ecd491"),
        ("classic", Level.BEGINNER, 1, "430b92153e825555294c96cddd7d699c"),
        ("modern", Level.ADVANCED, 1, "050018c77a8c8cfe927e1a4193646de6"),
        ("random", Level.PRO, 1, "098278cfe497480f97f65201b96d50cf"),
    ],
)
def test_the_keys_are_those_that_the_first_release_stored(variant, level, stage, key):
    assert sheet_key(new_setup(variant, level, seed=7), stage) == key


def test_on_the_same_digits_only_classic_and_modern_share_a_key_since_they_play_alike():
    sharing = {}
    for variant, level in variants_and_levels():
        key = sheet_key(new_setup(variant, level, seed=7, digits=bytes([3, 7, 1])), 1)
        sharing.setdefault(key, []).append((variant, level))
    shared = [variants for variants in sharing.values() if len(variants) > 1]
    assert shared == [[("classic", level), ("modern", level)] for level in Level]
