"""The review's panel, and Try from here."""

import pytest

from bot.web.replay import STEPS_SENT
from tests.support.chosen_boards import give_ample_time
from tests.support.hosting import actor
from tests.support.pages import page_of, rows_of, start_on, texts_in


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    give_ample_time(monkeypatch)


def replay_in(panel):
    return next(block for block in panel["blocks"] if block["kind"] == "replay")


async def test_it_opens_on_the_lesson_and_the_player_can_try_it_or_any_step(lite, visits):
    page = await page_of(lite, visits, actor(), await start_on(lite, actor(), "1189955", adds=0))
    await page.play("f1 g1; d1 e1; a1 b1")
    blocks = (await page.review())["blocks"]
    view = blocks[0]["view"]
    assert (view["last"]["cells"], view["hint"]["cells"], view["stranded"]) == (
        ["A1", "B1"],
        ["A1", "B1", "C1"],
        [],
    )
    assert "At move 3" in blocks[1]["text"] and "Watch the replay" not in str(blocks)
    assert rows_of(await page.press(blocks, "Try it")) == "118...."

    replay = replay_in(await page.press(blocks, "Your moves"))
    board = await page.ask(**replay["lines"][0]["tries"][replay["start"] - 1]["send"])
    assert rows_of(board) == "11899.." and "only practice" in texts_in(board["notes"])


async def test_a_long_line_comes_in_parts(lite, visits):
    page = await page_of(lite, visits, actor(), await start_on(lite, actor(), "55" * 63, "modern"))
    cells = [f"{'abcdefghi'[index % 9]}{index // 9 + 1}" for index in range(126)]
    for part in (cells[:80], cells[80:]):
        await page.play(" ".join(part))
    panel = await page.press((await page.review())["blocks"], "Your moves")
    assert len(replay_in(panel)["lines"][0]["views"]) == STEPS_SENT + 1
    later = replay_in(await page.ask(**replay_in(panel)["parts"][1]))
    assert (later["first"], later["steps"], len(later["lines"][0]["views"])) == (60, 63, 4)
