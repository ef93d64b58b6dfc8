"""Discord refusing, losing or delaying requests."""

import asyncio

import pytest

from bot.cogs.messaging import delivery, reply
from tests.support.faults import CALLBACK, EDIT, MOVES, PAIRS, SEND, boards_in, stored
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.loopback import CUT, GROUP_CHAT
from tests.support.loopback.protocol import Answer
from tests.support.tapping import tap

HICCUPS = {
    "429": {"status": 429, "retry_after": 0.01},
    "500": {"status": 500, "times": 3},
    "503": {"status": 503},
    "cut": {"status": CUT},
    "502 after it was done": {"status": 502, "applied": True},
    "cut after it was done": {"status": CUT, "applied": True},
}


@pytest.mark.parametrize("hiccup", HICCUPS.values(), ids=HICCUPS)
async def test_a_hiccup_goes_unnoticed(discord, hosted, board, pad, hiccup):
    async def despite(route, action, score):
        discord.fail(route=route, **hiccup)
        done = await action
        assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [score]
        assert not discord.faults.pop().times and "Error id" not in done.text
        return done

    await despite(EDIT, discord.say("a1 b1"), 2)
    await despite(CALLBACK, discord.slash("move", cells="c1 d1"), 4)
    await despite(CALLBACK, discord.click(board_in(discord), "Undo"), 2)
    await tap(discord, pad, "e1")
    assert score_of(await despite(CALLBACK, discord.click(pad, "F1·7"), 4)) == 4
    await discord.click(board_in(discord), "More")
    assert (await despite(CALLBACK, discord.click(board_in(discord), "Type moves"), 4)).modal
    assert await stored(hosted) == ["a1 b1", "c1 d1", "undo", "e1 f1"]


async def test_a_press_whose_answer_is_refused_is_shown_through_the_channel(discord, board):
    discord.fail(500, route=CALLBACK, times=5)
    pressed = await discord.click(board, "Add (4)")
    assert "Add (3)" in labels_of(board_in(discord)) and pressed.ack_type == Answer.DEFERRED_UPDATE


async def test_a_first_send_that_fails_is_posted_in_the_channel_instead(discord):
    discord.fail(500, route=CALLBACK, times=5)
    started = await discord.slash("newgame", board=PAIRS)
    assert started.last.ephemeral and score_of(board_in(discord)) == 0
    assert score_of(await discord.say("a1 b1")) == 2


async def test_a_game_whose_board_could_not_be_sent_at_all_is_there_to_be_shown(discord, hosted, clock):
    discord.fail(500, route=CALLBACK, times=5)
    discord.fail(503, route=SEND)
    assert "`/board` shows it" in (await discord.slash("newgame", board=PAIRS)).text
    clock.advance(minutes=1)
    assert "wasn't sure that this sheet had reached you" in (await discord.say("a1 b1")).text
    assert score_of(await discord.say("a1 b1")) == 2 and await stored(hosted) == ["a1 b1"]


async def test_an_error_never_replaces_a_board_that_did_arrive(discord):
    discord.fail(CUT, route=CALLBACK, applied=True)
    discord.fail(CUT, route=CALLBACK)
    started = await discord.slash("newgame", board=PAIRS, guild=GROUP_CHAT)
    board, error = started.messages
    assert "Tap to play" in labels_of(board) and error.ephemeral and "Error id" in error.text


async def test_a_move_that_an_outage_hid_appears_when_it_is_tried_again(discord, hosted, board):
    discord.fail(503, times=-1)
    await discord.say("a1 b1")
    discord.faults.clear()
    assert score_of(board_in(discord)) == 0
    assert "A1" in (await discord.slash("move", cells="a1 b1")).messages[0].text
    assert score_of(board_in(discord)) == 2 and await stored(hosted) == ["a1 b1"]


async def test_a_tap_whose_answer_fails_still_reaches_the_board_and_ends_the_game(discord, hosted, monkeypatch):
    endings = []

    async def note(_reply, panel, _finish):
        if panel.record.ended:
            endings.append(panel.record.id)

    monkeypatch.setattr(hosted.client.parts.presenter, "_follow_up", note)
    board = (await discord.slash("newgame", game="classic", board="37")).last
    pad = await tap(discord, (await discord.click(board, "Tap to play")).last, "a1")
    discord.fail(500, route=CALLBACK, times=5)
    assert "Your game is safe" in (await discord.click(pad, "B1·7")).text
    assert "You win" in board_in(discord).text and len(endings) == 1


@pytest.mark.parametrize(
    "stall", [{"status": 0, "delay": 60}, {"status": 429, "code": 30046, "retry_after": 60.0}], ids=["hung", "rationed"]
)
async def test_a_stalled_edit_gives_way_to_a_new_board(discord, board, monkeypatch, stall):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 0.5)
    discord.fail(route=EDIT, **stall)
    await discord.say("a1 b1")
    assert await discord.until(lambda: [score_of(shown) for shown in boards_in(discord, board.channel)] == [2])
    assert board_in(discord).id != board.id


async def test_a_slow_api_defers_the_press_that_has_to_wait(discord, hosted, board, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_SECONDS", 0.05)
    discord.fail(0, route=EDIT, held_by=(slowness := asyncio.Event()))
    typing = asyncio.create_task(discord.say("a1 b1"))
    await discord.until(lambda: discord.in_flight)
    pressing = asyncio.create_task(discord.click(board, "More"))
    assert await discord.until(
        lambda: any(action.ack_type == Answer.DEFERRED_UPDATE for action in discord.tokens.values())
    )
    slowness.set()
    await asyncio.gather(typing, pressing)
    assert score_of(board_in(discord)) == 2 and "Less" in labels_of(board_in(discord))


async def test_a_deferred_command_keeps_boards_public_and_refusals_private(discord, board, monkeypatch):
    monkeypatch.setattr(reply, "DEFER_SECONDS", 0)
    played, refused = [await discord.slash("move", cells="a1 b1") for _ in range(2)]
    assert played.ack_type == refused.ack_type == Answer.THINKING
    assert [(m.ephemeral, "Score 2" in m.text) for m in discord.history(board.channel)] == [
        (False, True),
        (True, False),
    ]


def excuse_lateness(discord):
    """The test itself made an answer late. Any other violation still fails it."""
    late = [said for said in discord.violations if "not acknowledged within" in said or "10062" in said]
    assert late
    discord.violations = [said for said in discord.violations if said not in late]


async def test_a_command_answered_too_late_is_played_and_shown(discord, hosted, board):
    discord.ack_seconds = 0
    await discord.slash("move", cells="a1 b1")
    excuse_lateness(discord)
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [2]


async def test_an_expired_token_is_used_once_and_play_goes_on(discord, hosted):
    board = (await discord.slash("newgame", board=PAIRS, guild=GROUP_CHAT)).last
    pad = (await discord.click(board, "Tap to play")).last
    discord.expire_tokens()
    assert score_of(await tap(discord, pad, "a1", "b1", "c1", "d1")) == 4
    assert [status for _, status in discord.requests].count(401) == 1
    assert score_of(await discord.click(board, "More")) == 4


async def test_moves_made_while_the_gateway_is_down_are_played_when_it_resumes(discord, hosted, board):
    discord.drop_gateway()
    await asyncio.gather(*map(discord.say, MOVES[:3]))
    assert await stored(hosted) == MOVES[:3] and score_of(board_in(discord)) == 6
    assert discord.gateway.identifies == 1


async def test_play_goes_on_in_a_new_gateway_session(discord, board):
    await discord.say("a1 b1")
    discord.drop_gateway(resumable=False)
    await discord.wait_ready()
    assert score_of(await discord.say("c1 d1")) == 4 and score_of(await discord.click(board_in(discord), "Undo")) == 2
