"""What counts as overload, and what does not."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from bot.app.load import backlog
from bot.app.load.backlog import ACTIONS_ALWAYS_TAKEN, ACTIONS_TAKEN_WHILE_SHEDDING, DATABASE_QUEUE, Backlog
from bot.app.load.gate import Busy, Gate, Stopping
from bot.metrics import Metrics
from bot.storage.database import ConnectionQueue

TOO_LONG = backlog.WAIT_MILLISECONDS / 1000 + 0.01


async def catch_up():
    """Waits until the one thread has done every job that it was given, and the event loop has heard so."""
    await asyncio.to_thread(lambda: None)


class Process:
    """A gate, and actions that run until the test ends."""

    def __init__(self, clock):
        self.queue, self.metrics = ConnectionQueue(clock), Metrics()
        self.gate = Gate(Backlog(self.queue, clock), self.metrics)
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
async def process(clock):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
    process = Process(clock)
    yield process
    process.done.set()
    await asyncio.gather(*process.tasks)


async def test_actions_that_wait_for_somebody_else_are_no_overload(process, clock):
    assert await process.arrive(2 * DATABASE_QUEUE) == 2 * DATABASE_QUEUE
    await catch_up()
    clock.now += TOO_LONG
    assert await process.arrive() == 1 and process.refused == 0


async def test_a_long_wait_for_the_database_refuses_only_the_excess_and_is_logged_once(process, clock, caplog):
    with process.queue.joined():
        clock.now += TOO_LONG
        assert await process.arrive(ACTIONS_ALWAYS_TAKEN + 30) == ACTIONS_ALWAYS_TAKEN
    assert process.refused == 30 and caplog.text.count("Overloaded") == 1
    await catch_up()
    assert await process.arrive() == 1


async def test_a_sudden_crowd_at_the_database_is_an_overload(process):
    await process.arrive(ACTIONS_ALWAYS_TAKEN)
    with ExitStack() as crowd:
        for _ in range(DATABASE_QUEUE):
            crowd.enter_context(process.queue.joined())
        assert await process.arrive() == 0


async def test_a_blocked_event_loop_is_an_overload(clock):
    queues = Backlog(ConnectionQueue(clock), clock)
    assert not queues.is_too_long(ACTIONS_ALWAYS_TAKEN)
    clock.now += TOO_LONG  # with no await, so the loop has not run
    assert queues.is_too_long(ACTIONS_ALWAYS_TAKEN)


async def test_a_long_wait_for_a_thread_is_an_overload(process, clock):
    loop, freed = asyncio.get_running_loop(), threading.Event()
    hog = loop.run_in_executor(None, freed.wait)
    await process.arrive(ACTIONS_ALWAYS_TAKEN + 1)
    clock.now += TOO_LONG
    admitted = await process.arrive()
    freed.set()
    await hog
    assert admitted == 0


async def test_finished_actions_make_room_however_slow_the_database_is(process, clock):
    with process.queue.joined():
        await process.arrive(ACTIONS_ALWAYS_TAKEN)
        clock.now += TOO_LONG
        process.done.set()
        await asyncio.gather(*process.tasks)
        process.done.clear()
        assert await process.arrive(ACTIONS_ALWAYS_TAKEN) == ACTIONS_ALWAYS_TAKEN


@pytest.mark.parametrize(
    ("seconds", "taken"), [(0, ACTIONS_TAKEN_WHILE_SHEDDING), (backlog.SHEDDING_SECONDS, ACTIONS_ALWAYS_TAKEN)]
)
async def test_fewer_are_taken_for_a_while_after_a_refusal(process, clock, seconds, taken):
    with ExitStack() as crowd:
        for _ in range(DATABASE_QUEUE):
            crowd.enter_context(process.queue.joined())
        await process.arrive(ACTIONS_ALWAYS_TAKEN + 1)
        process.done.set()
        await asyncio.gather(*process.tasks)
        process.done.clear()
        clock.now += seconds
        assert await process.arrive(2 * ACTIONS_ALWAYS_TAKEN) == taken


async def test_a_shorter_wait_is_too_long_after_a_refusal(clock):
    queue = ConnectionQueue(clock)
    queues = Backlog(queue, clock)
    with queue.joined():
        clock.now += backlog.WAIT_MILLISECONDS_WHILE_SHEDDING / 1000 + 0.01
        assert not queues.is_too_long(ACTIONS_ALWAYS_TAKEN)
        queues.note_refusal()
        assert queues.is_too_long(ACTIONS_ALWAYS_TAKEN)


async def test_a_shorter_queue_is_too_long_after_a_refusal_though_nobody_has_waited_yet(clock):
    queue = ConnectionQueue(clock)
    queues = Backlog(queue, clock)
    with ExitStack() as crowd:
        for _ in range(backlog.DATABASE_QUEUE_WHILE_SHEDDING):
            crowd.enter_context(queue.joined())
        assert not queues.is_too_long(ACTIONS_ALWAYS_TAKEN)
        queues.note_refusal()
        assert queues.is_too_long(ACTIONS_ALWAYS_TAKEN)


async def test_a_closed_gate_refuses_everyone(process):
    await process.gate.close()
    with pytest.raises(Stopping):
        await process.gate.enter(1, "command")
