"""Tells whether a process has more work than it can answer in time.

The number of running actions cannot tell: one that waits for a hint or for Discord delays nobody. So this watches the
queues that all actions share, which are those for the event loop, for a thread and for a database connection.

A short burst is let in whole. Once somebody has been refused the limits are tighter, because a queue that never empties
only makes every answer late.
"""

import asyncio
import time

from bot.records import Clock
from bot.storage.database import ConnectionQueue

ACTIONS_ALWAYS_TAKEN = 80  # so that a burst is not refused; an answered action runs on while it tidies up
WAIT_MILLISECONDS = 900  # an action has three seconds in all, and those behind the first wait longer
DATABASE_QUEUE = 70  # stops a sudden crowd, in which nobody has waited long yet

SHEDDING_SECONDS = 2  # after a refusal, in which the next three limits apply
ACTIONS_TAKEN_WHILE_SHEDDING = 12  # enough to keep the process at full speed
WAIT_MILLISECONDS_WHILE_SHEDDING = 200
DATABASE_QUEUE_WHILE_SHEDDING = 40  # refusals slow each move down, so a full queue would take seconds to empty

_PROBE_SECONDS = 0.05  # between probes: one for each refusal would add a fifth to its cost


class Backlog:
    def __init__(self, database_queue: ConnectionQueue, clock: Clock = time.monotonic) -> None:
        self._database_queue = database_queue
        self._clock = clock
        self._probe: asyncio.Future[None] | None = None
        self._probe_sent_at = 0.0
        self._shedding_until = 0.0

    def note_refusal(self) -> None:
        self._shedding_until = self._clock() + SHEDDING_SECONDS

    def is_too_long(self, running: int) -> bool:
        if self._clock() < self._shedding_until:
            actions, queue = ACTIONS_TAKEN_WHILE_SHEDDING, DATABASE_QUEUE_WHILE_SHEDDING
            milliseconds = WAIT_MILLISECONDS_WHILE_SHEDDING
        else:
            actions, queue, milliseconds = ACTIONS_ALWAYS_TAKEN, DATABASE_QUEUE, WAIT_MILLISECONDS
        if running < actions:
            return False
        wait = max(self._database_queue.longest_wait, self._wait_for_loop_and_thread())
        return wait * 1000 > milliseconds or len(self._database_queue) >= queue

    def _wait_for_loop_and_thread(self) -> float:
        """Returns how long an empty job has been on its way to a thread and back. Sends another if one is due."""
        age = self._clock() - self._probe_sent_at
        if self._probe and not self._probe.done():
            return age
        if age >= _PROBE_SECONDS:
            self._probe = asyncio.get_running_loop().run_in_executor(None, lambda: None)
            self._probe_sent_at = self._clock()
        return 0
