"""What counts as overload, and what does not."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from bot.app.load import backlog
from bot.app.load.backlog import ACTIONS_ALWAYS_TAKEN, ACTIONS_TAKEN_WHILE_SHEDDING, DATABASE_LINE, Backlog
from bot.app.load.gate import Busy, Gate, Stopping
from bot.metrics import Metrics
from bot.storage.waiting_line import WaitingLine


class Process:
    """A gate, and actions that stay in hand until the test ends."""

    def __init__(self):
        self.line, self.metrics = WaitingLine(), Metrics()
        self.gate = Gate(Backlog(self.line), self.metrics)
        self.done = asyncio.Event()
        self.tasks = []

    async def arrive(self, count=1):
        """Returns how many of `count` new players are admitted."""
        tasks = [asyncio.create_task(self._act(len(self.tasks) + each)) for each in range(count)]
        self.tasks += tasks
        await asyncio.sleep(0)
        return sum(not task.done() for task in tasks)

    async def _act(self, user_id):
        try:
            await self.gate.enter(user_id, "command")
        except Busy:
            return
        await self.done.wait()

    @property
    def refused(self):
        return self.metrics.registry.get_sample_value("numbermatch_busy_refusals_total")


@pytest.fixture
async def process():
    process = Process()
    yield process
    process.done.set()
    await asyncio.gather(*process.tasks)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS", 20)
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS_WHILE_SHEDDING", 10)


async def test_actions_that_wait_for_somebody_else_are_no_overload(process, monkeypatch):
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS", 200)
    assert await process.arrive(2 * DATABASE_LINE) == 2 * DATABASE_LINE
    await asyncio.sleep(backlog.WAIT_MILLISECONDS / 1000 + 0.1)
    assert await process.arrive() == 1 and process.refused == 0


async def test_a_long_wait_for_the_database_refuses_only_the_excess_and_is_logged_once(process, impatient, caplog):
    with process.line.joined():
        await asyncio.sleep(0.03)
        assert await process.arrive(ACTIONS_ALWAYS_TAKEN + 30) == ACTIONS_ALWAYS_TAKEN
    assert process.refused == 30 and caplog.text.count("Overloaded") == 1
    await asyncio.sleep(0.1)
    assert await process.arrive() == 1


async def test_a_sudden_crowd_at_the_database_is_an_overload(process):
    await process.arrive(ACTIONS_ALWAYS_TAKEN)
    with ExitStack() as crowd:
        for _ in range(DATABASE_LINE):
            crowd.enter_context(process.line.joined())
        assert await process.arrive() == 0


async def test_a_blocked_event_loop_is_an_overload(process, impatient):
    await process.arrive(ACTIONS_ALWAYS_TAKEN)
    asyncio.get_running_loop().call_soon(process.gate.is_overloaded)
    asyncio.get_running_loop().call_soon(time.sleep, 0.03)
    assert await process.arrive() == 0


async def test_a_long_wait_for_a_thread_is_an_overload(process, impatient):
    loop, freed = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    hog = loop.run_in_executor(None, freed.wait)
    await process.arrive(ACTIONS_ALWAYS_TAKEN + 1)
    await asyncio.sleep(0.03)
    admitted = await process.arrive()
    freed.set()
    await hog
    assert admitted == 0


async def test_finished_actions_make_room_however_slow_the_database_is(process, impatient):
    with process.line.joined():
        await process.arrive(ACTIONS_ALWAYS_TAKEN)
        await asyncio.sleep(0.03)
        process.done.set()
        await asyncio.gather(*process.tasks)
        process.done.clear()
        assert await process.arrive(ACTIONS_ALWAYS_TAKEN) == ACTIONS_ALWAYS_TAKEN


@pytest.mark.parametrize(("shedding_seconds", "taken"), [(60, ACTIONS_TAKEN_WHILE_SHEDDING), (0, ACTIONS_ALWAYS_TAKEN)])
async def test_fewer_are_taken_for_a_while_after_a_refusal(process, monkeypatch, shedding_seconds, taken):
    monkeypatch.setattr(backlog, "SHEDDING_SECONDS", shedding_seconds)
    with ExitStack() as crowd:
        for _ in range(DATABASE_LINE):
            crowd.enter_context(process.line.joined())
        await process.arrive(ACTIONS_ALWAYS_TAKEN + 1)
        process.done.set()
        await asyncio.gather(*process.tasks)
        process.done.clear()
        assert await process.arrive(2 * ACTIONS_ALWAYS_TAKEN) == taken


async def test_a_shorter_wait_is_too_long_after_a_refusal(monkeypatch):
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS", 60_000)
    monkeypatch.setattr(backlog, "WAIT_MILLISECONDS_WHILE_SHEDDING", 20)
    line = WaitingLine()
    queues = Backlog(line)
    with line.joined():
        await asyncio.sleep(0.03)
        assert not queues.is_too_long(ACTIONS_ALWAYS_TAKEN)
        queues.note_refusal()
        assert queues.is_too_long(ACTIONS_ALWAYS_TAKEN)


async def test_a_closed_gate_refuses_everyone(process):
    await process.gate.close()
    with pytest.raises(Stopping):
        await process.gate.enter(1, "command")
