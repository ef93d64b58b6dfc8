"""The pads of a shared game follow its moves."""

import asyncio
from dataclasses import replace

import pytest

from bot.app.events import Events
from bot.cogs.board import panel_card, private_boards
from tests.support.faults import MOVES, PAIRS
from tests.support.hosting import actor, board_in, labels_of, score_of
from tests.support.searches import current, play

REDRAW = "PATCH /webhooks/*"


@pytest.fixture
async def pad(discord, hosted, monkeypatch):
    """Bob's pad for Alice's shared game."""
    monkeypatch.setattr(private_boards, "MERGING_SECONDS", 0.01)
    monkeypatch.setattr(private_boards, "SETTLING_SECONDS", 0)
    board = (await discord.slash("newgame", board=PAIRS, scope="channel")).last
    return (await discord.click(board, "Tap to play", "bob")).last


async def shows(discord, pad, score):
    assert await discord.until(lambda: score_of(discord.messages[pad.id]) == score, 10)
    return discord.messages[pad.id]


async def test_a_burst_of_moves_becomes_one_edit(discord, hosted, pad, monkeypatch):
    monkeypatch.setattr(private_boards, "MERGING_SECONDS", 0.5)
    for move in MOVES[:4]:
        await play(hosted.app, move, actor())
    shown = await shows(discord, pad, 8)
    assert shown.edits < 4 and "alice" in shown.text.lower() and "A1·3" not in labels_of(shown)


async def test_the_pick_and_the_page_are_kept(discord, hosted, pad):
    await discord.click(pad, "Down")
    keys = labels_of((await discord.click(pad, "A4·4")).last)
    await play(hosted.app, MOVES[0], actor())
    shown = await shows(discord, pad, 2)
    assert labels_of(shown)[:25] == keys[:25] and "Picked **A4**" in shown.text
    assert score_of((await discord.click(pad, "B4·6")).last) == 4


async def test_a_pick_that_someone_else_crosses_out_is_let_go(discord, hosted, pad):
    await discord.click(pad, "A1·3")
    await play(hosted.app, MOVES[0], actor())
    assert "Picked" not in (await shows(discord, pad, 2)).text


async def test_a_slow_edit_never_lands_on_the_answer_to_a_press(discord, hosted, pad):
    await discord.click(pad, "A2·4")
    discord.fail(0, route=REDRAW, held_by=(landing := asyncio.Event()))
    await play(hosted.app, MOVES[0], actor())
    assert await discord.until(lambda: discord.in_flight, 10)
    pressing = asyncio.create_task(discord.click(pad, "B2·6"))
    while (await current(hosted.app, actor())).game.turn < 2:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    landing.set()
    await pressing
    assert await discord.until(lambda: not discord.in_flight, 10)
    assert score_of(discord.messages[pad.id]) == 4


async def test_a_press_just_after_an_edit_plays_nothing_unseen(discord, hosted, pad, monkeypatch):
    monkeypatch.setattr(private_boards, "SETTLING_SECONDS", 60)
    await play(hosted.app, MOVES[0], actor())
    await shows(discord, pad, 2)
    await discord.click(pad, "Undo")
    assert "had changed" in discord.messages[pad.id].text

    await discord.click(pad, "A2·4")
    await play(hosted.app, "add", actor())  # which closes the gaps between the keys
    assert await discord.until(lambda: labels_of(discord.messages[pad.id])[0] == "C1·3", 10)
    await discord.click(pad, "B2·6")
    shown = discord.messages[pad.id]
    assert score_of(shown) == 2 and "Picked **A2**" in shown.text

    await play(hosted.app, MOVES[1], actor())  # which moves no key
    await shows(discord, pad, 4)
    assert score_of((await discord.click(pad, "B2·6")).last) == 6


async def test_a_question_in_the_pads_place_is_left_alone(discord, hosted, pad):
    await discord.click(pad, "Add (4)")
    asked = (await discord.click(pad, "Add (3)")).last
    assert asked.id == pad.id and "Cancel" in labels_of(asked)
    other = (await discord.click(board_in(discord), "Tap to play", "carol")).last
    await play(hosted.app, MOVES[0], actor())
    await shows(discord, other, 2)
    assert discord.messages[pad.id].text == asked.text


async def test_a_dead_token_is_tried_once(discord, hosted, pad):
    discord.expire_tokens()
    other = (await discord.click(board_in(discord), "Tap to play", "carol")).last
    for count, move in enumerate(MOVES[:3], 1):
        await play(hosted.app, move, actor())
        await shows(discord, other, 2 * count)
    assert len([line for line, status in discord.requests if status in (401, 404)]) == 1


async def test_a_move_and_an_end_in_another_process_reach_the_pad(discord, hosted, pad, monkeypatch):
    monkeypatch.setattr(hosted.app.store, "_events", Events())
    await play(hosted.app, MOVES[0], actor())
    await shows(discord, pad, 2)
    record = await current(hosted.app, actor())
    async with hosted.app.store.transaction() as transaction:
        await transaction.end(record)
    assert await discord.until(lambda: "Game over" in discord.messages[pad.id].text, 10)


async def test_each_pad_keeps_its_style_and_a_picture_is_drawn_once(discord, hosted, pad, monkeypatch):
    await hosted.app.players.change(actor("erin"), style="text")
    pads = [(await discord.click(board_in(discord), "Tap to play", name)).last for name in ("erin", "carol", "dan")]
    drawn, draw = [], panel_card.board_png
    monkeypatch.setattr(panel_card, "board_png", lambda view: drawn.append(view) or draw(view))
    await play(hosted.app, "e2 f2", replace(actor(), name="Zoe"))
    shown = [await shows(discord, each, 2) for each in (pad, *pads)]
    assert [bool(each.attachments) for each in shown] == [True, False, True, True]
    assert len(drawn) == 1
