"""Par at the end of a sheet, and the Review button."""

from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.cogs.features.review import line_text
from bot.game.actions import Add
from bot.records import Style
from bot.solver.pool.solver_pool import SolverBusy
from tests.support.chosen_boards import board_of, give_ample_time
from tests.support.hosting import actor, labels_of
from tests.support.searches import eventually


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    give_ample_time(monkeypatch)


def frames_of(message):
    with Image.open(BytesIO(message.attachments[0].data)) as replay:
        return [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(replay)]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("a1 d1", "You: no adds, 1 move, right on par!"),
        ("a1 b1; c1 d1", "You: no adds, 2 moves, 1 move over par."),
        ("add; a1 d1; e1 h1", "You: 1 add, 2 moves, 1 add over par."),
    ],
)
async def test_a_cleared_sheet_compares_the_player_with_par(discord, hosted, line, verdict):
    await board_of(hosted, "1144")
    assert f"Par: no adds, 1 move (proved; gentle). {verdict}" in (await discord.say(line)).text


async def test_a_stuck_sheet_is_reviewed_privately_with_a_replay_of_either_line(discord, hosted):
    await board_of(hosted, "1189955", adds=0)
    stuck = (await discord.say("f1 g1; d1 e1; a1 b1")).last
    review = (await discord.click(stuck, "Review")).last
    assert review.ephemeral and "The clear slipped away at move 3, A1 B1. A1 C1 would have kept it." in review.text
    assert "Line played: F1 G1, D1 E1, A1 B1" in review.text
    best = (await discord.click(review, "Best line")).last
    assert best.id == review.id and "slipped away at move 3" in best.text and "Best line: " in best.text
    assert len(set(frames_of(review))) == len(set(frames_of(best))) == 4
    assert frames_of(review)[-1] != frames_of(best)[-1]
    assert frames_of((await discord.click(best, "Line played")).last) == frames_of(review)


async def test_a_doodle_digits_review_works_after_a_restart(discord, hosted):
    await board_of(hosted, "3755", variant="modern")
    won = (await discord.say("a1 b1; add; c1 d1; e1 f1")).last
    assert "Par: 4 (proved; gentle). You: 6, 2 over par." in won.text
    await hosted.restart()
    review = (await discord.click(won, "Review")).last
    assert "Par slipped away at the Add after move 1." in review.text and len(frames_of(review)) == 5


async def test_with_no_clear_there_is_no_best_line_to_press(discord, hosted):
    await board_of(hosted, "112", adds=0)
    review = (await discord.click((await discord.say("a1 b1")).last, "Review")).last
    assert "I found no line that clears this sheet." in review.text
    assert "Best line" in labels_of(review) and all(control["disabled"] for control in review.controls)


async def test_a_player_who_reads_text_gets_no_animation(discord, hosted):
    await board_of(hosted, "1144")
    await hosted.app.players.change(actor(), style=Style.TEXT)
    review = (await discord.click((await discord.say("a1 d1")).last, "Review")).last
    assert "Line played: A1 B1 C1 D1" in review.text and not review.attachments


@pytest.mark.parametrize("is_deferred", [False, True])
@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_slow_review_says_so_and_then_takes_that_messages_place(
    discord, hosted, monkeypatch, is_deferred, is_refused
):
    await board_of(hosted, "1144")
    cleared = (await discord.say("a1 d1")).last
    reviewed = hosted.app.reviews.of

    async def slowly(*arguments):
        await eventually(lambda: any("Going back" in message.text for message in discord.messages.values()))
        if is_refused:
            raise SolverBusy("The solver is busy.")
        return await reviewed(*arguments)

    monkeypatch.setattr(hosted.app.reviews, "of", slowly)
    monkeypatch.setattr("bot.cogs.features.review._SILENT_SECONDS", 0.1 if is_deferred else 0)
    monkeypatch.setattr("bot.cogs.messaging.reply.DEFER_SECONDS", 0 if is_deferred else 2)
    await discord.click(cleared, "Review")
    [shown] = [message for message in discord.history(cleared.channel) if message.ephemeral]
    assert ("The solver is busy." in shown.text) if is_refused else (len(frames_of(shown)) == 2)
    assert "Here is stage 2" in discord.messages[cleared.id].text


def test_a_long_line_is_listed_in_part():
    assert line_text((Add(),) * 100).endswith("Add, and 40 more") and line_text(()) == "no moves"


async def test_a_replay_of_one_step_says_so(discord, hosted):
    await board_of(hosted, "37")
    cleared = (await discord.say("a1 b1")).last
    assert "an animated replay of 1 step." in (await discord.click(cleared, "Review")).text
