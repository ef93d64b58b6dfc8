import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from bot.app.announcements import sender as sending
from bot.app.announcements.outbox import LEASE_SECONDS, LONGEST_RETRY_SECONDS, Outbox, refusal_delay, retry_delay
from bot.app.announcements.outcomes import ChannelClosed, Done, Failed, Refused, RefusedForNow
from bot.app.announcements.sender import Sender
from bot.contest.announcements import Announcement, AnnouncementTopic, Posted, Shards, key_of
from bot.storage import announcements
from bot.storage.database import Database
from tests.support.waiting import eventually

EVERY_SHARD = Shards()


@pytest.fixture
async def database(database_url):
    async with Database.open(database_url) as opened:
        yield opened


def news(number, topic=AnnouncementTopic.DUEL_ENDED, **more):
    return Announcement(key_of(topic, number), **{"lane": number, **more})


async def queue(database, clock, *queued):
    async with database.write() as connection:
        for announcement in queued:
            await announcements.queue(connection, announcement, clock())


class Timer:
    """Stands still until it is moved."""

    def __init__(self):
        self.now, self.calls = 0, []

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        handle = asyncio.Handle(callback, (), asyncio.get_running_loop())
        self.calls.append((self.now + delay, callback, handle))
        return handle

    def advance(self, seconds):
        self.now += seconds
        due = [call for call in self.calls if call[0] <= self.now]
        self.calls = [call for call in self.calls if call[0] > self.now]
        for _at, callback, handle in due:
            if not handle.cancelled():
                callback()

    def skip(self, seconds):
        """Moves on by that much, if anything is waiting for no longer."""
        if any(at <= self.now + seconds and not handle.cancelled() for at, _, handle in self.calls):
            self.advance(seconds)


class Process:
    """A sender, and what it tried. `answers` holds outcomes for the next tries, or events that they wait for."""

    def __init__(self, database, clock):
        self.outbox = Outbox(database, clock)
        self.timer = Timer()
        self.sender = Sender(self.outbox, self.timer)
        self.tried, self.answers = [], {}

    async def deliver(self, announcement):
        self.tried.append(announcement)
        answer = self.answers.pop(announcement.key, Done())
        if isinstance(answer, asyncio.Event):
            with self.sender.awaiting_answer():
                await answer.wait()
            return Done()
        if isinstance(answer, Exception):
            raise answer
        return answer

    @asynccontextmanager
    async def running(self, shards=EVERY_SHARD):
        task = asyncio.create_task(self.sender.run(shards, self.deliver))
        await asyncio.sleep(0)
        try:
            yield self
        finally:
            self.sender.stop()
            await self.until(task.done)
            task.result()

    async def until(self, condition):
        """Waits for the database's work, and skips the sender's pauses between batches."""
        await eventually(lambda: self.timer.skip(sending.BATCH_SECONDS) or condition())
        return len(self.tried)

    async def catch_up(self):
        self.outbox.wake()
        return await self.until(lambda: self.sender.is_idle)

    async def start_all_it_can(self):
        self.outbox.wake()
        await self.until(lambda: self.sender.is_waiting)
        await asyncio.sleep(0)  # a try that it has just started has yet to take its first step
        return len(self.tried)


@pytest.fixture
async def process(database, clock):
    async with Process(database, clock).running() as running:
        yield running


async def test_two_processes_send_everything_once_between_them(database, clock, process):
    await queue(database, clock, *(news(number, lane=number % 40) for number in range(120)))
    async with Process(database, clock).running() as other:
        await asyncio.gather(process.catch_up(), other.catch_up())
    assert Counter(each.key for each in process.tried + other.tried) == {news(n).key: 1 for n in range(120)}


async def test_each_process_sends_for_its_own_shards(database, clock):
    guilds = [None, (10**11 + 1) << 22, (10**11 + 2) << 22 | 5, (10**11 + 3) << 22]
    await queue(database, clock, *(news(number, guild_id=guild) for number, guild in enumerate(guilds)))
    for shards in (Shards(4, (0, 2)), Shards(4, (1,)), Shards(4, (3,))):
        async with Process(database, clock).running(shards) as process:
            await process.catch_up()
        assert {each.guild_id for each in process.tried} == set(filter(shards.hold, guilds)) != set()


async def test_a_transaction_that_fails_queues_nothing(database, clock, process):
    with pytest.raises(ZeroDivisionError):
        async with database.write() as connection:
            await announcements.queue(connection, news(1), clock())
            raise ZeroDivisionError
    assert await process.catch_up() == 0


async def test_a_failure_is_tried_again_later_and_is_known_to_be_in_doubt(database, clock, process):
    began = clock()
    await queue(database, clock, news(1))
    for tries in (1, 2, 3):
        process.answers[news(1).key] = Failed()
        assert await process.catch_up() == tries
        clock.now += retry_delay(tries) - 0.5
        assert await process.catch_up() == tries
        clock.now += 1
    assert await process.catch_up() == 4
    assert [each.tried_at for each in process.tried] == [None, began, began, began]
    clock.advance(days=1)
    assert await process.catch_up() == 4


def test_retries_slow_down_to_a_limit():
    assert [retry_delay(tries) for tries in (1, 2, 3, 10**9)] == [2, 4, 8, LONGEST_RETRY_SECONDS]


async def test_a_refusal_that_may_pass_is_retried_slowly_and_known_until_it_passes(database, clock, process):
    await queue(database, clock, news(1, guild_id=7))
    for tries in (1, 2, 3):
        process.answers[news(1).key] = RefusedForNow("not now", 60003)
        assert await process.catch_up() == tries
        clock.now += refusal_delay(tries) - 1
        assert await process.catch_up() == tries
        clock.now += 2
    assert await process.outbox.refusals_in(7) == [(AnnouncementTopic.DUEL_ENDED, 60003)]
    assert await process.outbox.refusals_in(8) == []
    assert await process.catch_up() == 4 and await process.outbox.refusals_in(7) == []
    assert [refusal_delay(tries) for tries in (1, 2, 3, 10**9)] == [60, 240, 960, 6 * 3600]


async def test_what_falls_due_by_the_clock_is_found_without_a_wake(database, clock, process):
    await process.catch_up()
    await queue(database, clock, news(1))
    assert process.sender.is_idle
    process.timer.advance(sending.POLL_SECONDS)
    assert await process.until(lambda: process.sender.is_idle) == 1


@pytest.mark.parametrize("days", [1, 30])
async def test_a_retry_or_a_lease_set_by_a_clock_that_was_ahead_is_not_waited_for(database, clock, process, days):
    await process.catch_up()
    clock.advance(days=days)
    await queue(database, lambda: 0, news(1), news(2))
    await Outbox(database, clock).exchange([], [news(2).key])  # and that process is killed
    process.answers[news(1).key] = Failed()
    assert await process.catch_up() == 1
    clock.advance(days=-days)
    await queue(database, lambda: clock() + 86400, news(3))
    await process.outbox.recover_from_wrong_clock()
    await process.catch_up()
    assert Counter(each.key for each in process.tried) == {news(1).key: 2, news(2).key: 1}


async def test_a_final_refusal_is_given_up_and_stale_news_is_dropped(database, clock, process):
    process.answers = {news(1).key: Refused("no"), news(2).key: Failed()}
    await queue(database, clock, news(1), news(2, expires_at=clock() + 60))
    assert await process.catch_up() == 2
    clock.advance(days=1)
    assert await process.catch_up() == 2


async def test_what_could_not_reach_a_server_goes_when_its_permissions_change(database, clock, process):
    process.answers[news(1).key] = ChannelClosed()
    await queue(database, clock, news(1, guild_id=7))
    await process.catch_up()
    await process.outbox.retry_in(8)
    assert await process.catch_up() == 1
    await process.outbox.retry_in(7)
    assert await process.catch_up() == 2 and process.tried[-1].tried_at is None


async def test_a_fallback_is_used_only_for_what_the_bot_cannot_deliver(database, clock, process):
    other_way = Process(database, clock)
    process.answers[news(1).key] = Refused("no")
    for number in (1, 2):
        process.sender.add_fallback(news(number).key, other_way.deliver)
    await queue(database, clock, news(1), news(2))
    assert await process.catch_up() == 2
    assert [each.key for each in other_way.tried] == [news(1).key]


async def test_blocked_channels_delay_only_themselves(database, clock, process):
    blocked, unblock = range(2 * sending.MOST_ACTIVE), asyncio.Event()
    process.answers = {news(number).key: unblock for number in blocked}
    await queue(database, clock, *map(news, blocked), *(news(number, lane=0) for number in range(100, 150)))
    clock.now += 1
    await queue(database, clock, news(999))
    for _ in range(3):
        assert news(999).key not in {each.key for each in process.tried}
        await process.start_all_it_can()
        process.timer.advance(sending.PATIENCE_SECONDS)
    assert news(999).key in {each.key for each in process.tried}
    unblock.set()
    assert await process.catch_up() == len(blocked) + 51


async def test_no_more_than_the_limit_are_unfinished(database, clock, process, monkeypatch):
    monkeypatch.setattr(sending, "MOST_UNFINISHED", 5)
    unblock = asyncio.Event()
    process.answers = {news(number).key: unblock for number in range(9)}
    await queue(database, clock, *map(news, range(9)))
    assert await process.start_all_it_can() == 5
    process.timer.advance(10 * sending.PATIENCE_SECONDS)
    assert await process.start_all_it_can() == 5
    unblock.set()
    assert await process.catch_up() == 9


async def test_a_backlog_of_the_bots_own_making_admits_no_more(database, clock):
    process, composed, begun = Process(database, clock), asyncio.Event(), []

    async def deliver(announcement):
        begun.append(announcement)
        await composed.wait()
        return Done()

    process.deliver = deliver
    await queue(database, clock, *map(news, range(2 * sending.MOST_ACTIVE)))
    async with process.running():
        await process.start_all_it_can()
        process.timer.advance(10 * sending.PATIENCE_SECONDS)
        await process.start_all_it_can()
        assert len(begun) == sending.MOST_ACTIVE
        composed.set()


async def test_results_go_ahead_of_a_backlog_of_morning_posts(database, clock):
    await queue(database, clock, *(news(number, AnnouncementTopic.MORNING_POST) for number in range(50)))
    clock.now += 1
    await queue(database, clock, news(999))
    assert (await Outbox(database, clock).due(EVERY_SHARD, (), 3))[0] == news(999).key


async def test_changes_during_a_try_are_merged_into_one_more(database, clock, process):
    card, unblock = news(1, AnnouncementTopic.DAY_CARD), asyncio.Event()
    process.answers[card.key] = unblock
    await queue(database, clock, card)
    process.outbox.wake()
    await eventually(lambda: process.tried)
    await queue(database, clock, card, card, card)
    process.answers[card.key] = Done(posted=Posted(3, 4))
    unblock.set()
    assert await process.catch_up() == 2
    await queue(database, clock, card)
    assert await process.catch_up() == 3 and process.tried[-1].posted == (3, 4)


async def test_a_killed_senders_lease_runs_out_and_its_late_outcome_counts_for_nothing(database, clock, process):
    await process.catch_up()
    began, killed = clock(), Outbox(database, clock)
    async with database.write() as connection:
        await announcements.queue(connection, news(1), began + 1)
    clock.now += 1
    [held] = await killed.exchange([], [news(1).key])
    assert await process.catch_up() == 0
    process.answers[held.key] = Done(next_at=began + 3600)
    clock.now += LEASE_SECONDS
    assert await process.catch_up() == 1 and process.tried[0].tried_at == began + 1
    await killed.exchange([(held, Done())], [])
    clock.advance(hours=1)
    assert await process.catch_up() == 2


async def test_a_long_try_keeps_its_lease_and_a_clean_stop_hands_it_on(database, clock, monkeypatch):
    monkeypatch.setattr(sending, "STOPPING_SECONDS", 0)
    other = Outbox(database, clock)
    await queue(database, clock, news(1))
    stuck = Process(database, clock)
    stuck.answers[news(1).key] = asyncio.Event()
    async with stuck.running():
        await eventually(lambda: stuck.tried)
        clock.now += LEASE_SECONDS + 1
        stuck.timer.advance(LEASE_SECONDS + 1)
        await stuck.start_all_it_can()
        assert await other.due(EVERY_SHARD, (), 9) == []
    [handed_on] = await other.exchange([], await other.due(EVERY_SHARD, (), 9))
    assert handed_on.tried_at is not None
