"""Puzzles in Discord: one private message, from one puzzle to the next."""

import pytest

from tests.support.hosting import labels_of
from tests.support.puzzles import RIGHT, WRONG, stock_with


async def press(discord, message, *labels):
    """Presses buttons on one message, and checks that none of them sends another."""
    for label in labels:
        before = set(discord.messages)
        [control] = [each for each in discord.messages[message.id].controls if each["label"].startswith(label)]
        await discord.click(discord.messages[message.id], control["custom_id"])
        assert set(discord.messages) == before
    return discord.messages[message.id]


@pytest.mark.parametrize("guild", ["home", None])
async def test_a_miss_a_retry_and_the_next_puzzle_stay_in_one_message(hosted, discord, guild):
    stock_with(hosted.app)
    [card] = (await discord.slash("puzzle", guild=guild)).messages
    assert card.ephemeral or guild is None
    assert not {"Add", "Add (0)", "Undo", "Hint"} & set(labels_of(card))
    assert "the 8 at C1 has no partner left" in (await press(discord, card, "A1", "B1")).text
    assert "Solved" in (await press(discord, card, "Try again", "A1", "C1", "D1", "E1", "F1", "G1")).text
    assert "Cross out every digit" in (await press(discord, card, "Next puzzle")).text
    assert "Solution: A1 B1 C1" in (await press(discord, card, "A1", "B1", "See the solution")).text
    assert "A1·1" in labels_of(await press(discord, card, "Next move", "Next puzzle"))


async def test_a_miss_is_whole_after_a_restart_and_in_text(hosted, discord):
    stock_with(hosted.app)
    await discord.slash("puzzle")
    await discord.slash("move", cells=WRONG)
    await hosted.restart()
    [card] = (await discord.slash("board", style="text")).messages
    assert "1 1 8!9" in card.text and "has no partner left" in card.text and "Try again" in labels_of(card)
    [card] = (await discord.slash("move", cells=RIGHT)).messages
    assert card.ephemeral and "Solved" in card.text
