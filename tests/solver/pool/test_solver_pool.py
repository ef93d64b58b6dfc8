"""Real worker processes: bounded, fair, and replaced when they die."""

import asyncio
import sys
from contextlib import suppress

import psutil
import pytest

from bot.solver.pool import solver_pool as pools
from bot.solver.pool.solver_pool import (
    BACKGROUND_JOBS,
    JOBS_PER_PLAYER,
    PLAYERS_JOBS,
    SolverBusy,
    SolverFailed,
    SolverPool,
)
from bot.solver.pool.worker import MEMORY_LIMIT
from tests.solver.pool import jobs
from tests.support.waiting import eventually

LONG = 120


@pytest.fixture
async def pool():
    async with SolverPool(2) as pool:
        yield pool


@pytest.fixture
def hold(tmp_path):
    """Starts a job that keeps its worker until it is released."""

    async def hold(pool, player, name):
        task = asyncio.create_task(pool.run(player, jobs.held, tmp_path, name, seconds=LONG))
        await eventually((tmp_path / name).exists)
        return task, int((tmp_path / name).read_text())

    hold.release = lambda name=None: (tmp_path / (f"{name}.go" if name else "go")).touch()
    return hold


async def queued(pool, players):
    tasks = [asyncio.create_task(pool.run(player, jobs.moment, seconds=LONG)) for player in players]
    await asyncio.sleep(0)
    return tasks


async def order_of(players, tasks):
    moments = await asyncio.gather(*tasks)
    return [players[index] for index in sorted(range(len(players)), key=moments.__getitem__)]


def is_gone(process_id):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    return True


async def test_a_job_runs_in_another_process_that_is_used_again(pool):
    first = await pool.run(1, jobs.process_id, seconds=1)
    assert await pool.run(1, jobs.echo, "x" * 10**6, seconds=2) == ("x" * 10**6, 2)
    assert await pool.run(2, jobs.process_id, seconds=1) == first != psutil.Process().pid


async def test_a_jobs_error_arrives_with_its_traceback(pool):
    with pytest.raises(ValueError, match="no good") as raised:
        await pool.run(1, jobs.fail, seconds=1)
    assert "in fail" in raised.value.__notes__[0]


async def test_a_job_that_overruns_loses_its_worker():
    async with SolverPool(1, grace=0) as pool:
        first = await pool.run(1, jobs.process_id, seconds=LONG)
        with pytest.raises(SolverFailed, match="Your game is safe"):
            await pool.run(1, jobs.spin, seconds=0.05)
        await eventually(lambda: is_gone(first))
        assert await pool.run(1, jobs.process_id, seconds=LONG) != first


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_cannot_pass_the_memory_limit(pool):
    with pytest.raises(SolverFailed):
        await pool.run(1, jobs.hoard, MEMORY_LIMIT, seconds=LONG)
    assert await pool.run(1, jobs.hoard, MEMORY_LIMIT // 2, seconds=LONG) == MEMORY_LIMIT // 2


async def test_a_worker_loads_no_library(pool):
    assert await pool.run(1, jobs.packages_loaded, seconds=LONG) == {"__main__", "bot", "tests", "translation"}


async def test_a_worker_killed_during_a_job_is_replaced_and_the_job_is_done(pool, hold):
    task, worker = await hold(pool, 1, "job")
    psutil.Process(worker).kill()
    await eventually(lambda: is_gone(worker))
    hold.release()
    assert await task == "job"


async def test_a_worker_killed_while_idle_is_replaced(pool):
    worker = await pool.run(1, jobs.process_id, seconds=LONG)
    psutil.Process(worker).kill()
    assert await pool.run(1, jobs.process_id, seconds=LONG) != worker


async def test_a_job_that_kills_every_worker_is_given_up(pool):
    with pytest.raises(SolverFailed):
        await pool.run(1, jobs.crash, seconds=LONG)
    assert await pool.run(1, jobs.echo, 5, seconds=LONG) == (5, LONG)


async def test_a_host_that_cannot_start_a_worker_gets_a_refusal(pool, monkeypatch, tmp_path):
    with monkeypatch.context() as patch, pytest.raises(SolverFailed):
        patch.setattr(sys, "executable", str(tmp_path / "missing"))
        await pool.run(1, jobs.process_id, seconds=LONG)
    assert await pool.run(1, jobs.echo, 5, seconds=LONG) == (5, LONG)


async def test_players_take_turns_and_background_work_comes_last(pool, hold):
    (first, _), (second, _) = await hold(pool, 1, "first"), await hold(pool, 9, "second")
    players = [None, 1, 2, 2, 3, 3, 4]
    tasks = await queued(pool, players)
    hold.release("first")
    assert await order_of(players, tasks) == [2, 3, 4, 1, 2, 3, None]
    hold.release()
    await asyncio.gather(first, second)


@pytest.mark.parametrize("workers", [1, 2])
async def test_background_work_never_keeps_a_player_waiting(hold, workers):
    async with SolverPool(workers) as pool:
        running, _ = await hold(pool, None, "background")
        waiting = await queued(pool, [None] * 3)
        assert await pool.run(1, jobs.echo, "hint", seconds=LONG) == ("hint", LONG)
        assert not any(task.done() for task in (running, *waiting))
        hold.release()
        await asyncio.gather(running, *waiting)


async def test_the_queue_is_bounded_for_each_player_for_all_and_for_background_work(pool, hold):
    tasks = [(await hold(pool, 1, f"job{number}"))[0] for number in range(JOBS_PER_PLAYER)]
    with pytest.raises(SolverBusy, match="your last request"):
        await pool.run(1, jobs.moment, seconds=LONG)
    tasks += await queued(pool, [None] * BACKGROUND_JOBS + list(range(2, 2 + PLAYERS_JOBS - JOBS_PER_PLAYER)))
    for player in (None, 1000):
        with pytest.raises(SolverBusy, match="busy just now"):
            await pool.run(player, jobs.moment, seconds=LONG)
    hold.release()
    await asyncio.gather(*tasks)
    assert await pool.run(1, jobs.echo, 5, seconds=LONG) == (5, LONG)


async def test_cancelled_jobs_give_up_their_places(hold, monkeypatch):
    monkeypatch.setattr(pools, "PLAYERS_JOBS", 2)
    async with SolverPool(1) as pool:
        running, worker = await hold(pool, 1, "job")
        tasks = [*await queued(pool, [1]), running]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await eventually(lambda: is_gone(worker))
        assert len(await asyncio.gather(*await queued(pool, [1, 1]))) == 2


async def test_closing_ends_the_workers_and_refuses_the_unfinished_jobs(hold):
    async with SolverPool(1) as pool:
        running, worker = await hold(pool, 1, "job")
        waiting = await queued(pool, [2])
    errors = await asyncio.gather(running, *waiting, return_exceptions=True)
    assert is_gone(worker) and all("stopping" in str(error) for error in errors)


PARENT = """
import asyncio, sys
from bot.solver.pool.solver_pool import SolverPool
from tests.solver.pool import jobs

async def main():
    async with SolverPool(2) as pool:
        await pool.warm_up()
        await pool.run(1, jobs.held, sys.argv[1], "job", seconds=120)

asyncio.run(main())
"""


async def test_busy_and_idle_workers_end_with_a_parent_that_is_killed(tmp_path, pytestconfig):
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, tmp_path, cwd=pytestconfig.rootpath)
    try:
        await eventually((tmp_path / "job").exists)
        workers = psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
        await parent.wait()
    assert len(workers) >= 2
    await eventually(lambda: all(is_gone(worker.pid) for worker in workers))
