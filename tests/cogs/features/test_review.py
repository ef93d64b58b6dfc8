"""The best result at the end of a sheet, and the Review button."""

from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.game.registry import new_setup
from bot.records import Style
from bot.solver.interface import proved_par
from bot.solver.pool.solver_pool import SolverBusy
from tests.support.chosen_boards import board_of, give_ample_time
from tests.support.contests import table_in
from tests.support.hosting import actor, board_in, labels_of
from tests.support.searches import Searches
from tests.support.tapping import keys_of
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    give_ample_time(monkeypatch)


def frames_of(message):
    with Image.open(BytesIO(message.attachments[0].data)) as replay:
        return [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(replay)]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("a1 d1", "You: no adds, 1 move · Best possible!"),
        ("a1 b1; c1 d1", "You: no adds, 2 moves · Best possible: no adds, 1 move"),
        ("add; a1 d1; e1 h1", "You: 1 add, 2 moves · Best possible: no adds, 1 move"),
    ],
)
async def test_a_cleared_sheet_compares_the_player_with_the_best(discord, hosted, line, verdict):
    await hosted.app.players.change(actor(), has_cleared=True)
    await board_of(hosted, "1144")
    assert verdict in (await discord.say(line)).text


async def test_a_stuck_sheet_is_reviewed_privately_with_a_replay_of_either_line(discord, hosted):
    review = await mistake_reviewed(discord, hosted)
    assert review.ephemeral and "At move 3 you could have finished" in review.text and "for the 8 at C1." in review.text
    assert review.attachments[0].data.startswith(b"\x89PNG")
    assert labels_of(review) == ["Try it", "Show me how", "Your moves", "Watch the replay", "Best solution"]
    review = (await discord.click(review, "Watch the replay")).last
    assert "Your moves: F1 G1, D1 E1, A1 B1" in review.text
    best = (await discord.click(review, "Best solution")).last
    assert best.id == review.id and "Best solution: " in best.text
    assert len(set(frames_of(review))) == len(set(frames_of(best))) == 4
    assert frames_of(review)[-1] != frames_of(best)[-1]
    assert frames_of((await discord.click(best, "Your moves")).last) == frames_of(review)


async def test_a_doodle_digits_review_works_after_a_restart(discord, hosted):
    await board_of(hosted, "3755", variant="modern")
    won = (await discord.say("a1 b1; add; c1 d1; e1 f1")).last
    await hosted.restart()
    review = (await discord.click(won, "Review")).last
    assert "You did not need the Add after move 1" in review.text
    assert len(frames_of((await discord.click(review, "Watch the replay")).last)) == 5


async def test_a_player_who_reads_text_gets_no_animation(discord, hosted):
    await board_of(hosted, "1144")
    await hosted.app.players.change(actor(), style=Style.TEXT)
    review = (await discord.click((await discord.say("a1 d1")).last, "Review")).last
    review = (await discord.click(review, "Watch the replay")).last
    assert "Your moves: A1 B1 C1 D1" in review.text and not review.attachments


@pytest.mark.parametrize("is_deferred", [False, True])
@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_slow_review_says_so_and_then_takes_that_messages_place(
    discord, hosted, monkeypatch, is_deferred, is_refused
):
    await board_of(hosted, "1144")
    cleared = (await discord.say("a1 d1")).last
    reviewed = hosted.app.reviews.of

    async def slowly(*arguments, **options):
        await eventually(lambda: any("Looking at your moves" in message.text for message in discord.messages.values()))
        if is_refused:
            raise SolverBusy("The solver is busy.")
        return await reviewed(*arguments, **options)

    monkeypatch.setattr(hosted.app.reviews, "of", slowly)
    monkeypatch.setattr("bot.cogs.features.review._SILENT_SECONDS", 0.1 if is_deferred else 0)
    monkeypatch.setattr("bot.cogs.messaging.reply.DEFER_SECONDS", 0 if is_deferred else 2)
    await discord.click(cleared, "Review")
    [shown] = [message for message in discord.history(cleared.channel) if message.ephemeral]
    assert ("The solver is busy." in shown.text) if is_refused else "longest run" in shown.text
    assert "Here is stage 2" in discord.messages[cleared.id].text


async def test_a_replay_of_one_step_says_so(discord, hosted):
    await board_of(hosted, "37")
    cleared = (await discord.say("a1 b1")).last
    review = (await discord.click(cleared, "Review")).last
    assert "an animated replay of 1 step." in (await discord.click(review, "Watch the replay")).text


async def mistake_reviewed(discord, hosted):
    await board_of(hosted, "1189955", adds=0)
    return (await discord.click((await discord.say("f1 g1; d1 e1; a1 b1")).last, "Review")).last


async def test_either_line_is_stepped_through_in_the_same_message_and_across_a_restart(discord, hosted):
    review = shown = await mistake_reviewed(discord, hosted)
    for label, said in (
        ("Your moves", "Your moves · Move 3 of 3 · A1 B1 · 1 and 1"),
        ("Back", "Your moves · Move 2 of 3 · D1 E1"),
        ("Better moves", "Better moves · Move 2 of 3 · D1 E1"),
        ("Next", "Better moves · Move 3 of 3 · A1 C1 · 1 + 1 + 8"),
        ("Last", "The sheet is cleared."),
        ("First", "Move 1 of 3 · F1 G1"),
        ("Back to the review", "**Review of stage 1**"),
    ):
        if label == "Next":
            await hosted.restart()
        shown = (await discord.click(shown, label)).last
        assert shown.id == review.id and said in shown.text and shown.attachments


async def test_try_from_here_opens_a_private_pad_on_that_position(discord, hosted):
    review = await mistake_reviewed(discord, hosted)
    pad = (await discord.click((await discord.click(review, "Your moves")).last, "Try from here")).last
    assert pad.ephemeral and pad.id != review.id and "only practice" in pad.text
    assert [label for label in labels_of(pad) if "·" in label and len(label) > 1] == ["A1·1", "B1·1", "C1·8"]
    await hosted.restart()
    won = (await discord.slash("move", cells="a1 c1")).last
    assert won.ephemeral and "You win" in won.text and "Review" in labels_of(won)


async def test_a_player_who_reads_text_gets_the_mistakes_position_as_text(discord, hosted):
    await hosted.app.players.change(actor(), style=Style.TEXT)
    review = await mistake_reviewed(discord, hosted)
    assert "1 1 1 8" in review.text and "for the 8 at C1" in review.text and not review.attachments


async def test_a_replay_is_drawn_once_however_often_it_is_asked_for(discord, hosted):
    shown, searches = await mistake_reviewed(discord, hosted), Searches(hosted.app.pool)
    for label in ("Watch the replay", "Best solution", "Your moves", "Best solution", "Back to the review"):
        shown = (await discord.click(shown, label)).last
    assert [name for _, name in searches.asked].count("draw_replay") == 2


async def test_try_it_opens_a_missed_finish_as_a_puzzle(discord, hosted):
    pad = (await discord.click(await mistake_reviewed(discord, hosted), "Try it")).last
    assert pad.ephemeral and keys_of(pad) == ["A1·1", "B1·1", "C1·8"]
    assert "Solved" in (await discord.slash("move", cells="a1 c1")).text


async def test_try_it_says_at_once_whether_a_missed_run_was_found(discord, hosted):
    await discord.slash("newgame", board="114455")
    review = (await discord.click((await discord.say("a1 b1; c1 d1; e1 f1")).last, "Review")).last
    assert "Find the run of 4 digits" in (await discord.click(review, "Try it")).text
    await hosted.restart()
    assert "That was not it" in (await discord.slash("move", cells="c1 d1")).text
    assert "You found it!" in (await discord.slash("move", cells="undo; a1 d1")).text


async def test_classics_best_solution_asks_first_and_later_games_are_aided(discord, clock):
    async def win():
        await discord.slash("newgame", game="classic")
        await discord.slash("move", cells="; ".join(map(str, line)))
        return board_in(discord)

    line = proved_par(new_setup("classic", seed=1)).line
    await discord.slash("newgame", game="classic")
    await discord.slash("move", cells="a1 a2")
    await discord.click((await discord.slash("quit")).last, "End the game")
    lesson = (await discord.click(board_in(discord), "Review")).last
    warning = (await discord.click(lesson, "Best solution")).last
    assert warning.ephemeral and "count as played with help" in warning.text and not warning.attachments
    assert "28" in (await discord.click(warning, "Show the solution")).text
    clock.advance(minutes=1)
    await win()
    assert table_in(await discord.slash("leaderboard", board="classic")) == [(1, "alice", "With help, Score 28")]
