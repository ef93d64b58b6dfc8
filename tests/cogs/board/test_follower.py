"""A game that is played in another front end, as its live board shows it."""

from bot.cogs.board import follower
from bot.records import FrontEnd
from tests.support.faults import MOVES, PAIRS
from tests.support.hosting import actor, board_in, score_of
from tests.support.searches import play


async def test_moves_made_elsewhere_reach_the_live_board_in_merged_edits(discord, hosted, monkeypatch):
    monkeypatch.setattr(follower, "PAUSE_SECONDS", 1.0)
    board = (await discord.slash("newgame", board=PAIRS)).last
    for move in MOVES[:8]:
        await play(hosted.app, move, actor(front_end=FrontEnd.WEB))
    assert await discord.until(lambda: score_of(board_in(discord)) == 16, 30)
    assert board_in(discord).id == board.id and board_in(discord).edits < 8
