"""Heavy work is done in order, with rests, and nobody can fill its queue."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.app.load import pacer as pacing
from bot.app.load.pacer import Pacer


@pytest.fixture
def work(monkeypatch, clock):
    """Does pieces of work, given as (lane, seconds), on the test's clock. Returns (lane, when it began) for each."""

    async def sleep(seconds):
        clock.now += seconds
        await asyncio.sleep(0)

    clock.now = 0
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep, Lock=asyncio.Lock))
    pacer, begun = Pacer(rest_per_second_worked=3, longest_rest_seconds=10), []

    async def piece(lane, seconds):
        async with pacer.paced(lane):
            begun.append((lane, clock.now))
            await sleep(seconds)

    async def work(*pieces):
        await asyncio.gather(*(piece(*each) for each in pieces))
        return begun

    return work


async def test_a_rest_is_in_proportion_to_the_work_before_it(work):
    assert await work(("a", 1), ("b", 2), ("c", 1)) == [("a", 0), ("b", 1 + 3), ("c", 4 + 2 + 6)]


async def test_a_rest_has_a_limit(work):
    assert await work(("a", 100), ("b", 1)) == [("a", 0), ("b", 100 + 10)]


async def test_idle_time_counts_as_rest(work, clock):
    await work(("a", 1))
    clock.now += 2
    assert await work(("b", 1)) == [("a", 0), ("b", 1 + 3)]


async def test_a_lane_that_asks_for_much_delays_another_by_one_piece(work):
    begun = await work(("greedy", 1), ("greedy", 1), ("greedy", 1), ("other", 1))
    assert [lane for lane, _ in begun] == ["greedy", "other", "greedy", "greedy"]
