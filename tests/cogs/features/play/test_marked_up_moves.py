"""Moves in Discord's markup."""

from tests.support.hosting import board_in, score_of


async def test_a_move_in_markup_is_played_from_chat_and_from_the_command(discord):
    await discord.slash("newgame", board="373737373/737")
    assert score_of((await discord.say("||a1 b1||")).last) == 2
    await discord.slash("move", cells="> **c1 d1**")
    assert score_of(board_in(discord)) == 4
