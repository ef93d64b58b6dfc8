"""A player's name cannot reorder the words around it."""

import pytest

from translation import Name, later


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("alice", "alice"),
        ("שרה", "\u2068שרה\u2069"),
        ("٣ سارة", "\u2068٣ سارة\u2069"),
        ("\u202ealice", "alice"),
        ("\u2069שרה\u2067", "\u2068שרה\u2069"),
    ],
)
def test_a_name_keeps_its_direction_to_itself(name, written):
    assert str(later("{name} ended the game", name=Name(name))) == f"{written} ended the game"
