"""A clock that jumps. The tests of the post, reminders and champion's role have what a longer mistake postpones."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.schedule import JUMP_BELIEVED_SECONDS, JUMP_SECONDS, SteadyClock
from bot.app.servers import GRACE_DAYS

START, MONTH = 1_800_000_000, 30 * 86400


class Computer:
    def __init__(self, running_for=3600):
        self.ticks, self.error = 0, 0
        self.clock = SteadyClock(lambda: START + self.ticks + self.error, lambda: self.ticks)
        self.ticks = running_for

    def error_after(self, seconds, error):
        """Returns how wrong the steady clock is, when the system's is wrong by `error`."""
        self.ticks, self.error = self.ticks + seconds, error
        return self.clock() - START - self.ticks


@given(st.lists(st.tuples(st.integers(JUMP_SECONDS + 1, 100 * MONTH), st.sampled_from([1, -1])), max_size=5))
def test_no_brief_jump_is_seen(jumps):
    computer = Computer()
    for size, sign in jumps:
        assert computer.error_after(1, size * sign) == 0
        assert computer.error_after(JUMP_BELIEVED_SECONDS - 1, size * sign) == 0
        assert computer.error_after(1, 0) == 0


@pytest.mark.parametrize("jump", [MONTH, -MONTH])
def test_a_jump_that_lasts_is_believed(jump):
    computer = Computer()
    assert computer.error_after(1, jump) == 0
    assert computer.error_after(JUMP_BELIEVED_SECONDS, jump) == jump


def test_small_corrections_and_any_just_after_the_start_are_followed_at_once():
    computer = Computer()
    assert all(computer.error_after(1, error) == error for error in accumulate([JUMP_SECONDS] * 3))
    assert Computer(running_for=0).error_after(5, -MONTH) == -MONTH


async def test_one_check_by_a_wrong_clock_does_not_purge_a_removed_server(app, clock):
    await app.servers.change(7, post_hour=9)
    for days in (0, GRACE_DAYS + 1, -GRACE_DAYS - 1, GRACE_DAYS + 1, -GRACE_DAYS - 1):
        clock.advance(days=days)
        await app.servers.reconcile((), lambda _: True)
    assert (await app.servers.change(7)).post_hour == 9
