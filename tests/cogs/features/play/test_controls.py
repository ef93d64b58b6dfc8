"""A board's buttons, the Move dialog, hints and the review."""

import asyncio

from bot.game.rules import Variant
from bot.game.typed_board import parse_board
from bot.game.variants import new_setup
from bot.records import Kind
from tests.support.hosting import actor, board_in, labels_of, score_of


async def test_a_button_edits_the_board_in_one_request(discord):
    board = (await discord.slash("newgame", board="1235")).last
    before = len(discord.requests)
    pressed = await discord.click(board, "Add (4)")
    assert pressed.last.id == board.id and "Add (3)" in labels_of(pressed.last)
    assert len(discord.requests) == before + 1


async def test_a_double_press_adds_once(discord):
    board = (await discord.slash("newgame", board="1235")).last
    presses = await asyncio.gather(*(discord.click(board, "Add (4)", stale=True) for _ in range(2)))
    assert "Add (3)" in labels_of(board_in(discord))
    assert sum("had moved on" in press.text for press in presses) == 1


async def test_the_dialog_plays_after_a_restart(discord, hosted):
    board = (await discord.slash("newgame", board="379155")).last
    await discord.click(board, "More")
    opened = await discord.click(board, "Type moves")
    await hosted.restart()
    submitted = await discord.submit(opened, {"Moves": "a1 b1\nc1 d1"})
    assert submitted.last.id == board.id and score_of(submitted) == 4


async def test_text_view_is_private(discord):
    board = (await discord.slash("newgame", board="3791")).last
    await discord.click(board, "More")
    shown = (await discord.click(board, "Text view", user="bob")).last
    assert shown.ephemeral and " 1 3 7 9 1" in shown.text and score_of(shown) == 0


async def test_a_button_on_a_finished_game_brings_its_board_up_to_date(discord):
    board = (await discord.slash("newgame", game="classic", board="37")).last
    await discord.say("a1 b1")
    pressed = await discord.click(board, "Undo", stale=True)
    assert "That game is over" in pressed.text and "You win" in board_in(discord).text


async def test_a_lost_clear_offers_the_undos_that_bring_it_back(discord, hosted):
    setup = new_setup(Variant.MATCH, seed=1, digits=parse_board("11899"), adds=0)
    await hosted.app.starter.start(actor(), Kind.SOLO, setup, ranked=False)
    await discord.slash("board")
    dead = (await discord.say("a1 b1; d1 e1; hint")).last
    assert "No full clear remains" in dead.text and "2 undos would bring the clear back" in dead.text
    await discord.click(dead, "Undo 2 steps to get back on track")
    assert "On track for a full clear" in (await discord.click(dead, "Hint")).text


async def test_review_names_the_slip_and_replays_either_line(discord):
    await discord.slash("newgame", board="1144")
    cleared = (await discord.say("a1 b1; c1 d1")).last
    assert "Par: no adds, 1 move (proved" in cleared.text and "1 move over par" in cleared.text
    review = (await discord.click(cleared, "Review")).last
    assert review.ephemeral and "Par slipped away at move 1, A1 B1. A1 D1 would have kept it." in review.text
    review = (await discord.click(review, "Watch the replay")).last
    assert review.attachments[0].data.startswith(b"GIF8")
    best = (await discord.click(review, "Best line")).last
    assert "Best line: A1 B1 C1 D1" in best.text and best.attachments[0].data != review.attachments[0].data
