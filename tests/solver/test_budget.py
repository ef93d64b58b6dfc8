import pytest

from bot.solver.budget import Budget, OutOfTimeError


def test_a_share_ends_before_the_whole():
    now = [100.0]
    whole = Budget(10, lambda: now[0])
    now[0] += 2
    part = whole.share(0.5)
    now[0] += 4
    whole.check()
    assert (whole.spent, whole.left, part.spent, part.left) == (False, 4, True, 0)
    with pytest.raises(OutOfTimeError):
        part.check()
