"""A real process is killed in the middle of a race."""

import sys
import time

from bot.app.application import Application
from bot.app.intents import Request, WatchGame
from tests.support.hosting import actor, board_in
from tests.support.puzzles import solution_of
from tests.support.waiting import eventually


async def test_the_race_goes_on_to_its_deadline_and_is_told_once(standin, migrated_sqlite_url, clock, tmp_path):
    clock.now = time.time() - 5
    async with Application.open(migrated_sqlite_url, clock) as app:
        race, record = await app.races.open(actor(), 5, posts_card=True)
        await app.races.open(actor("bob"), 5)
        await app.races.start(actor(), race.id)
        clock.now += 5
        await app.races.poll()
        solution = solution_of((await app.panels.answer(Request(actor(), WatchGame(record.id)))).board.game)
    standin.channel()
    await standin.start([sys.executable, "-m", "bot"], {"DATABASE_URL": migrated_sqlite_url}, cwd=tmp_path)
    card = (await standin.slash("race")).messages[0]
    assert "1 solved" in (await standin.slash("move", cells=solution)).text
    await standin.kill()

    clock.now += 299
    async with Application.open(migrated_sqlite_url, clock) as app:
        assert [lane.solved for lane in (await app.races.field(race.id, 0)).lanes] == [1, 0]
        assert not (await app.races.current(race.id)).phase.is_over
    async with Application.open(migrated_sqlite_url, time.time) as app, app.database.write() as connection:
        await connection.exec_driver_sql("UPDATE races SET starts_at = starts_at - 300, due_at = due_at - 300")
    await standin.restart()
    await eventually(lambda: "Time is up!" in standin.messages[card.id].text and board_in(standin).id != card.id)
    assert sum("alice wins!" in message.text for message in standin.messages.values()) == 1
