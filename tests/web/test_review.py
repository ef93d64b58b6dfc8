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


async def test_it_opens_on_the_mistake_and_the_player_can_try_from_there(lite, visits):
    page = await page_of(lite, visits, actor(), await start_on(lite, actor(), "1189955", adds=0))
    await page.play("f1 g1; d1 e1; a1 b1")
    panel = await page.review()
    assert "A1 B1 took the last partner of the 8 at C1." in texts_in(panel["blocks"][:2])
    replay = replay_in(panel)
    mine, better = (line["views"][replay["start"]] for line in replay["lines"])
    assert (mine["last"]["cells"], better["hint"]["cells"]) == (["A1", "B1"], ["A1", "B1", "C1"])

    board = await page.ask(**replay["lines"][0]["tries"][replay["start"]]["send"])
    assert rows_of(board) == "118...." and "unranked" in texts_in(board["notes"])
    await page.play("a1 c1")
    won = await page.until(lambda board: "Best possible!" in texts_in(board["notes"]))
    assert rows_of(await page.press(won["notes"], "Back to my game")) == "..8...."


async def test_a_long_line_comes_in_parts(lite, visits):
    page = await page_of(lite, visits, actor(), await start_on(lite, actor(), "55" * 63, "modern"))
    cells = [f"{'abcdefghi'[index % 9]}{index // 9 + 1}" for index in range(126)]
    for part in (cells[:80], cells[80:]):
        await page.play(" ".join(part))
    panel = await page.review()
    assert len(replay_in(panel)["lines"][0]["views"]) == STEPS_SENT + 1
    later = replay_in(await page.ask(**replay_in(panel)["parts"][1]))
    assert (later["first"], later["steps"], len(later["lines"][0]["views"])) == (60, 63, 4)
