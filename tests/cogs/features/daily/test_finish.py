"""What a player is told when their daily ends."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.present.finish_words import MOST_MARKS, emoji_row
from bot.contest.finish import ShareMark
from bot.game.notation import parse_line
from bot.storage import pars
from tests.support.contests import MONDAY, cards_in, moment, plant, type_daily


@pytest.fixture
def on_board(hosted, clock):
    clock.now = moment("2027-03-08 12:00")
    return lambda board: plant(hosted.app, MONDAY, board=board)


def finish_in(result):
    return next(message for message in result.messages if "To share" in message.text).text


def shared_in(result):
    return re.search(r"(?s)To share: `(.*?)`", finish_in(result))[1]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("c1 d1; a1 b1; f1 g1; e1 h1", "Par slipped away at move 1."),
        ("a1 b1; c1 d1; f1 g1; e1 h1", "Par slipped away at move 2."),
    ],
)
async def test_it_says_where_par_slipped_and_when_the_review_opens(discord, on_board, line, said):
    await on_board("19118118")
    finish = finish_in(await type_daily(discord, line=line))
    assert said in finish and not re.search(r"\b[A-I]\d\b", finish)
    assert f"The full review opens <t:{int(moment('2027-03-09 12:00'))}:R>" in finish


async def test_the_text_to_share_has_a_mark_for_each_action(discord, on_board):
    await on_board("23519")
    await type_daily(discord, line="add; undo; a1 c1")
    await discord.click((await discord.slash("hint")).last, "Show the hint")
    await discord.slash("move", cells="undo; a1 c1")
    assert shared_in(await discord.slash("move", cells="d1 e1")) == (
        "Number Match #432 💡 no adds, 3 moves (par: no adds, 2 moves)\n➕↩️🟩💡↩️🟩🟦"
    )


async def test_undone_moves_are_named_when_they_alone_cost_par(monday):
    assert "final line made par" in finish_in(await type_daily(monday, line="a1 b1; undo; a1 b1; c1 d1"))


@given(st.lists(st.sampled_from(ShareMark), max_size=3 * MOST_MARKS))
def test_a_long_game_keeps_its_start_and_its_end_and_no_digit(marks):
    row = emoji_row(marks)
    assert len(row.replace("\ufe0f", "")) == min(len(marks), MOST_MARKS) and not re.search(r"\w", row)
    assert row.startswith(emoji_row(marks[:5])) and row.endswith(emoji_row(marks[-5:]))


async def weaken_par(hosted, setup):
    par = await hosted.app.pars.known(setup, 1)
    async with hosted.app.database.write() as connection:
        await pars.put(connection, setup, 1, replace(par, moves=par.moves + 1, proved=False))


async def test_beating_the_best_known_par_is_called_that_everywhere_and_becomes_the_par(hosted, discord, on_board):
    setup = await on_board("1928")
    await weaken_par(hosted, setup)
    board, finish, *_ = (cleared := await type_daily(discord, line="c1 d1; a1 b1")).messages
    for text in (board.text, finish.text.partition("To share")[0], shared_in(cleared), cards_in(discord)[0].text):
        assert "beat the best known par" in text
    par = await hosted.app.pars.known(setup, 1)
    assert (par.moves, list(par.line)) == (2, parse_line("c1 d1; a1 b1"))
    assert "That is par!" in finish_in(await type_daily(discord, "bob"))
    assert "You beat the best known par!" in finish_in(await discord.slash("daily"))


async def test_an_ordinary_game_can_set_the_par_too(hosted, discord, on_board):
    setup = await on_board("1928")
    await weaken_par(hosted, setup)
    await discord.slash("newgame", board="1928")
    assert "beat the best known par" in (await discord.slash("move", cells="c1 d1; a1 b1")).text
    assert (await hosted.app.pars.known(setup, 1)).moves == 2
