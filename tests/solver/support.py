"""Time for searches that does not depend on the machine."""

from itertools import count

from hypothesis import strategies as st

from bot.solver.budget import Budget

AMPLE = 3600.0  # seconds: these searches end because they are finished, on any machine

seeds = st.integers(0, 2**32)


def ticks(limit):
    """A budget that ends after so many looks at the clock."""
    return Budget(limit, count().__next__)
