"""Par for a sheet that a test knows can be cleared."""

from bot.solver.interface import find_par


def par_of(setup):
    """Finds the first sheet's par, with more time if a pause of a busy machine uses up a short search."""
    for seconds in (0.2, 1, 5):
        if par := find_par(setup, 1, seconds):
            return par
    raise AssertionError("No clear was found for this sheet.")
