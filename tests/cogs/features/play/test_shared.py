"""A channel's shared game, and whose game a command acts on."""

import pytest

from tests.support.faults import PAIRS
from tests.support.hosting import board_in, labels_of, score_of

BOARD = "379128465/5"


@pytest.fixture
async def shared(discord):
    await discord.slash("newgame", scope="channel", board=BOARD)
    await discord.say("a1 b1", user="bob")


async def test_each_mover_is_credited_and_undo_takes_the_credit_back(discord, shared):
    await discord.say("c1 d1; e1 f1", user="carol")
    assert "-# carol 4 · bob 2" in board_in(discord).text
    await discord.say("undo", user="carol")
    assert "-# bob 2 · carol 2" in board_in(discord).text


async def test_a_collision_names_who_was_first(discord, shared):
    assert (await discord.slash("move", cells="a1 b1", user="carol")).text == "bob just took A1."


async def test_undoing_another_players_move_asks_first(discord, shared):
    asked = (await discord.click(board_in(discord), "Undo", user="carol")).last
    assert asked.ephemeral and score_of(board_in(discord)) == 2
    await discord.click(asked, "Undo it")
    assert score_of(board_in(discord)) == 0


@pytest.mark.parametrize("command", ["restart", "quit"])
async def test_only_the_starter_a_moderator_or_idleness_can_end_it(discord, shared, clock, command):
    async def may(user):
        return "Cancel" in (await discord.slash(command, user=user)).text

    discord.grant("mod", "manage_messages")
    assert [await may(user) for user in ("alice", "mod", "bob")] == [True, True, False]
    assert "Only the player who started" in (await discord.slash("newgame", scope="channel", user="bob")).text
    clock.advance(minutes=31)
    assert await may("bob")


async def test_commands_follow_the_game_last_opened_or_played(discord, shared):
    await discord.slash("newgame", board="5528", user="bob")
    assert "5 + 5" in (await discord.say("a1 b1", user="bob")).text
    await discord.slash("board", scope="channel", user="bob")
    assert "9 + 1" in (await discord.say("c1 d1", user="bob")).text
    await discord.slash("board", scope="me", user="bob")
    assert "2 + 8" in (await discord.slash("move", cells="c1 d1", user="bob")).text


async def test_a_personal_game_is_its_owners_alone(discord):
    board = (await discord.slash("newgame", board=BOARD)).last
    for label in ("Tap to play", "Add (4)", "Undo", "Hint", "More"):
        refused = (await discord.click(board, label, user="bob")).last
        assert refused.ephemeral and "someone else's game" in refused.text
    assert discord.messages[board.id].edits == 0


async def test_names_stay_text_and_ping_nobody(discord, shared):
    discord.nickname("eve", "**@everyone** <@1> [a](b)")
    shown = (await discord.say("c1 d1", user="eve")).last
    assert "\\*\\*@\u200beveryone\\*\\* \\<@\u200b1\\> \\[a\\]\\(b\\)" in shown.text
    assert discord.pings(shown) == set()


async def test_a_refusal_keeps_its_player_apart_from_the_one_that_it_names(discord):
    await discord.slash("newgame", scope="channel", board="379182")
    await discord.say("a1 b1", user="bob")
    assert "**carol**: bob just took A1." in (await discord.say("a1 b1", user="carol")).text


async def test_a_bystanders_word_is_ordinary_chat(discord):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    for word in ("+", "add", "undo", "hint", "board"):
        assert not (await discord.say(word, "bob")).messages, word


@pytest.mark.parametrize("lines", [["a1 b1", "+"], ["@bot add"]])
async def test_one_who_has_played_or_names_the_bot_may_add(discord, lines):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    for line in lines:
        await discord.say(line, "bob")
    assert "Add (3)" in labels_of(board_in(discord))


async def test_a_bystander_may_hear_the_shared_board_before_their_first_move(discord):
    await discord.slash("newgame", scope="channel", board=PAIRS)
    for query in ("row 1", "column a", "look a1"):
        assert (await discord.say(query, "bob")).text == (await discord.say(query)).text != ""
