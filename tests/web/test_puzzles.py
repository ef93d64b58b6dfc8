"""Puzzles on the page."""

from tests.support.pages import labels_in, page_of, served, texts_in
from tests.support.puzzles import RIGHT, WRONG, stock_with
from tests.support.searches import ALICE


async def test_a_puzzle_is_missed_tried_again_and_solved(app):
    stock_with(app)
    async with served(app) as visits:
        page = await page_of(app, visits, ALICE)
        await page.send("puzzle")
        assert page.board["controls"] == [] and "Cross out every digit" in page.board["status"]
        assert {move["points"] for move in page.board["moves"]} == {0}
        await page.play(WRONG)
        assert page.board["view"]["stranded"] == ["C1"] and "has no partner left" in page.board["status"]
        await page.press(page.board["notes"], "Try again")
        assert page.board["mode"] == "playing" and page.board["view"]["stranded"] == []
        await page.play(RIGHT)
        await page.until(lambda board: "The key" in board["status"])
        assert "Solved" in texts_in(page.board["notes"]) and labels_in(page.board["notes"]) == ["Next puzzle"]
