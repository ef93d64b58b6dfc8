"""What a move asks of the database."""

from bot.app.analysis.review_views import Track
from bot.app.intents import Request, Source, Tap
from bot.app.modes.practice import TryFromHere
from bot.game.actions import Cell
from bot.game.picking import End
from bot.records import Kind
from tests.support.chosen_boards import give_ample_time
from tests.support.contests import noting_statements
from tests.support.searches import ALICE, ask, current, play, start

LONG_SHEET = "37" * 12  # no search for par begins in the background
READ_SAVE_AND_LOG = ["SELECT", "UPDATE", "INSERT"]


async def started(app):
    record = await start(app, LONG_SHEET)
    await app.players.change(ALICE, welcomed=True)  # which a player's very first move stores
    await app.players.profile(ALICE)  # kept from now on
    return record


async def test_a_typed_move_reads_saves_and_logs(app):
    await started(app)
    with noting_statements() as statements:
        assert (await play(app, "a1 b1")).board.changed
    assert statements == READ_SAVE_AND_LOG


async def test_a_tapped_move_also_takes_the_focus(app):
    record = await started(app)
    tap = Tap(End(Cell(1, 1), 7), held=End(Cell(1, 0), 3))
    with noting_statements() as statements:
        assert (await app.panels.answer(Request(ALICE, tap, record.id))).board.changed
    assert statements == [*READ_SAVE_AND_LOG, "INSERT"]


async def test_practice_reads_no_par_and_a_move_in_chat_takes_the_focus_back_from_it(app, monkeypatch):
    give_ample_time(monkeypatch)
    stuck = await start(app, "1189955", adds=0)
    await play(app, "f1 g1; d1 e1; a1 b1")
    await ask(app, TryFromHere(stuck.id, 1, Track.MINE, 0))
    with noting_statements() as statements:
        assert (await play(app, "f1 g1")).record.kind == Kind.PRACTICE
    assert statements == READ_SAVE_AND_LOG
    assert (await play(app, "undo", source=Source.MENTION)).record.id == stuck.id
    assert (await current(app)).id == stuck.id
