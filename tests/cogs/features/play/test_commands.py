"""The game's slash commands, through the real client and a simulated Discord."""

import pytest
from discord import ButtonStyle

from tests.support.faults import boards_in
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.loopback import GROUP_CHAT


async def test_newgame_shows_a_labelled_picture_at_once(discord):
    result = await discord.slash("newgame")
    board = result.last
    assert not board.ephemeral and result.ack_type == 4
    assert board.attachments[0].data.startswith(b"\x89PNG") and "Number Match" in board.attachments[0].alt
    assert labels_of(board)[:5] == ["Tap to play", "Add (4)", "Undo", "Hint", "More"]
    assert score_of(board) == 0


async def test_the_tutorial_is_offered_until_a_newcomer_has_played(discord):
    first = (await discord.slash("newgame")).last
    await discord.say("add")
    second = (await discord.slash("newgame", channel="other")).last
    assert "Learn" in labels_of(first)[-1]
    assert len(labels_of(second)) == 5


@pytest.mark.parametrize(
    "place",
    [{}, {"channel": "general/thread"}, {"guild": None}, {"guild": GROUP_CHAT}, {"guild": "abroad"}],
    ids=["channel", "thread", "dm", "group chat", "server without the bot"],
)
async def test_move_keeps_one_board_wherever_it_is_played(discord, place):
    discord.foreign.add("abroad")
    where = (await discord.slash("newgame", board="379155", **place)).channel
    await discord.slash("move", cells="a1 b1", **place)
    await discord.slash("move", cells="C1-D1", **place)
    [board] = discord.history(where)
    assert "**alice** C1 D1 · 9 + 1 · +2 · Score 4" in board.text


async def test_a_refused_command_is_answered_privately(discord):
    await discord.slash("newgame", board="727")
    refused = (await discord.slash("move", cells="a1 c1")).last
    assert refused.ephemeral and refused.text == "B1 is in the way: 7 + 2 + 7 makes 16."
    assert "can't read `hello`" in (await discord.slash("move", cells="hello")).text
    assert "/newgame" in (await discord.slash("move", cells="a1 b1", user="bob")).text
    assert "Row 1 has `x`" in (await discord.slash("newgame", board="12x")).text
    assert len(boards_in(discord, discord.channel())) == 1


async def test_a_batch_says_how_far_it_got(discord):
    await discord.slash("newgame", board="379131554")
    result = await discord.slash("move", cells="a1 b1; c1 d1; e1 f1; g1 h1")
    assert "Played 2 of 4. Stopped at E1 F1." in result.text and "Not played: `g1 h1`." in result.text
    assert score_of(board_in(discord)) == 4


async def test_add_undo_and_hint(discord):
    await discord.slash("newgame", board="123.5")
    await discord.slash("add")
    assert "Added 4 digits" in board_in(discord).text and "Add (3)" in labels_of(board_in(discord))
    await discord.slash("undo", steps=5)
    assert "Undid 1 step" in board_in(discord).text and "Add (4)" in labels_of(board_in(discord))
    assert (await discord.slash("undo")).text == "Nothing to undo."
    await discord.slash("hint")
    assert "Hint: " in board_in(discord).text and "On track" in board_in(discord).text


async def test_restart_asks_first(discord):
    await discord.slash("newgame", board="379155")
    await discord.slash("move", cells="a1 b1")
    asked = (await discord.slash("restart")).last
    assert asked.ephemeral and score_of(board_in(discord)) == 2
    await discord.click(asked, "Restart")
    assert "Restarted · Score 0" in board_in(discord).text
    assert len(boards_in(discord, discord.channel())) == 1


async def test_quit_asks_first_and_leaves_a_final_board(discord):
    await discord.slash("newgame", board="379155")
    await discord.slash("move", cells="a1 b1")
    await discord.click((await discord.slash("quit")).last, "Cancel")
    await discord.click((await discord.slash("quit")).last, "End the game")
    board = board_in(discord)
    assert "Game over" in board.text and "Best possible: no adds, 3 moves" in board.text
    assert labels_of(board) == ["Review", "New game"]
    assert "/newgame" in (await discord.slash("move", cells="c1 d1")).text
    await discord.click(board, "New game")
    assert "Add (4)" in labels_of(board_in(discord))


async def test_newgame_replaces_an_untouched_game_and_asks_about_one_with_moves(discord, hosted):
    await discord.slash("newgame")
    await discord.slash("newgame", board="379155")
    assert len(boards_in(discord, discord.channel())) == 1
    await discord.slash("move", cells="a1 b1")
    asked = (await discord.slash("newgame", board="2846")).last
    assert asked.ephemeral and "score of 2" in asked.text
    await hosted.restart()
    await discord.click(asked, "Start a new game")
    old, new = boards_in(discord, discord.channel())
    assert "Game over" in old.text and score_of(new) == 0
    assert "out of date" in (await discord.click(asked, "Start a new game", stale=True)).text
    assert "2 + 8" in (await discord.slash("move", cells="a1 b1")).text


async def test_that_question_tells_nothing_of_the_new_game_and_only_the_latest_works(discord):
    await discord.slash("newgame", board="3719")
    await discord.slash("move", cells="a1 b1")
    first, second = [(await discord.slash("newgame", seed=7)).last for _ in range(2)]
    assert [each["custom_id"] for each in first.controls] != [each["custom_id"] for each in second.controls]
    assert "out of date" in (await discord.click(first, "Start a new game")).text
    assert "Your new game is below" in (await discord.click(second, "Start a new game")).text


async def test_the_text_style_lasts_for_the_game(discord):
    await discord.slash("newgame", board="3..791827/45")
    await discord.slash("board", style="text")
    await discord.say("a1 d1")
    board = board_in(discord)
    assert "```\n   a b c d e f g h i\n 1 · · · · 9 1 8 2 7\n 2 4 5\n```" in board.text
    assert not board.attachments and score_of(board) == 4


async def test_a_long_board_is_paged_and_follows_the_move(discord):
    await discord.slash("newgame", game="classic", board="121212121" * 69 + "55")
    await discord.slash("board", style="text", page=2)
    assert "page 2 of 3" in board_in(discord).text
    await discord.click(board_in(discord), "Previous page")
    assert "page 1 of 3" in board_in(discord).text
    await discord.say("a70 b70")
    assert "page 3 of 3" in board_in(discord).text


async def test_a_losing_add_is_red_and_asks_first(discord):
    board = (await discord.slash("newgame", game="modern", level="pro", board="12" * 751)).last
    add = next(control for control in board.controls if control["label"] == "Add (loses)")
    assert add["style"] == ButtonStyle.danger.value and "lose the game" in board.text
    await discord.say("add")
    assert "To go ahead, press Add or use `/add`." in board_in(discord).text
    await discord.click((await discord.click(board_in(discord), "Add (loses)")).last, "Add, and lose")
    assert "the game is lost" in board_in(discord).text
    assert "/newgame" in (await discord.slash("undo")).text


async def test_winning_doodle_digits_is_final(discord):
    await discord.slash("newgame", game="classic", board="1955")
    await discord.say("a1 b1, c1 d1")
    board = board_in(discord)
    assert "You win" in board.text and "Best possible!" in board.text and score_of(board) == 4
    assert "/newgame" in (await discord.slash("undo")).text
