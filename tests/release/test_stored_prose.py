"""The release stored the title and the note of a daily or a duel as English prose."""

import pytest

from tests.support.languages import GREEK, assert_translated, disguised


@pytest.mark.parametrize(("command", "place", "title"), [("daily", "daily", "Daily #434"), ("board", "duels", "Duel")])
async def test_an_old_game_shows_in_its_players_language(made_up_languages, old, discord, command, place, title):
    discord.locales["cy"] = GREEK
    board = (await discord.slash(command, "cy", place)).last
    assert disguised(title) in board.text and disguised("Moves") in board.text and "One attempt" not in board.text
    assert_translated([board.text.replace("**cy**", "").replace("dan ", "")])
