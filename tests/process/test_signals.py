"""The bot's process killed or stopped while people play."""

import asyncio
import signal
import sys

import pytest

from tests.process.support import NUMBERMATCH
from tests.support.faults import EDIT, PAIRS
from tests.support.hosting import board_in, score_of
from tests.support.kills import play_through

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


async def test_every_move_shown_before_sigkill_is_stored_once(database_url, tmp_path):
    outcome = await play_through(3, database_url, tmp_path)
    assert outcome.shown and outcome.exit_codes == {-signal.SIGKILL: 3}
    assert (outcome.lost, outcome.repeated, outcome.torn, outcome.problems) == (0, 0, 0, [])


async def test_sigterm_under_load_shows_every_move_that_it_stored(sqlite_url, tmp_path):
    outcome = await play_through(1, sqlite_url, tmp_path, signal.SIGTERM)
    assert outcome.shown and outcome.exit_codes == {0: 1}
    assert (outcome.lost, outcome.unshown, outcome.torn, outcome.problems) == (0, 0, 0, [])


async def test_sigterm_finishes_a_slow_move_refuses_new_ones_and_an_open_dialog_outlives_it(
    standin, sqlite_url, tmp_path
):
    await standin.start([NUMBERMATCH], {"DATABASE_URL": sqlite_url}, cwd=tmp_path)
    board = (await standin.slash("newgame", board=PAIRS)).last
    await standin.click(board, "More")
    dialog = await standin.click(board, "Type moves")

    standin.fail(0, route=EDIT, held_by=(slowness := asyncio.Event()))
    typing = asyncio.create_task(standin.say("a1 b1"))
    assert await standin.until(lambda: standin.in_flight)
    standin.process.terminate()
    assert await standin.until(lambda: "Finishing the running actions" in standin.output[-1])
    adding = asyncio.create_task(standin.slash("add"))
    assert await standin.until(lambda: "I'm restarting" in standin.history(board.channel)[-1].text)
    slowness.set()
    await asyncio.gather(typing, adding)
    assert await standin.until(lambda: standin.output[-1].endswith("Stopped"), 30)
    assert await standin.until(lambda: standin.process.returncode == 0, 30) and score_of(board_in(standin)) == 2

    await standin.restart()
    submitted = await standin.submit(dialog, {"Moves": "c1 d1"})
    assert score_of(submitted) == 4 and "Add (4)" in submitted.text
    assert not [line for line in standin.output if " INFO " not in line]
