"""The lowest-scoring clear, from two searches that take turns.

The scout finds better clears, which lowers the ceiling. The exact search rules out low scores, which raises the floor.
When the two meet, the clear is proved the best.
"""

from bot.game.advice import Verdict
from bot.game.rules import Status
from bot.solver.budget import Budget
from bot.solver.doodle.exact import Exact
from bot.solver.doodle.scout import scout
from bot.solver.doodle.tree import Tree, line_to
from bot.solver.interface import Progress, Solution, verdict_of


def search(tree: Tree, budget: Budget, *, first: bool = False, progress: Progress | None = None) -> Solution:
    """Returns the best clear under the tree's ceiling that the budget finds, or any with `first`."""
    if tree.root.start.ending is Status.LOST:
        return Solution(Verdict.DEAD, (), False)
    # They alternate by work done, not by the clock, so a search that finishes always gives the same line.
    work = {scout(tree): 0, Exact(tree).run(): 0}
    reported = (tree.floor, tree.ceiling)
    while tree.floor < tree.ceiling and not (tree.is_exhausted or (first and tree.best) or budget.spent):
        behind = min(work, key=work.__getitem__)
        try:
            work[behind] += next(behind)
        except StopIteration:
            del work[behind]
        if progress and tree.floor < tree.ceiling and reported != (tree.floor, tree.ceiling):
            reported = (tree.floor, tree.ceiling)
            found = f"Best so far: {tree.ceiling}" if tree.best else "No clear yet"
            progress(f"{found}. No clear scores under {tree.floor}.")
    proved = tree.floor >= tree.ceiling
    if tree.best is None:
        return Solution(Verdict.DEAD if proved else Verdict.UNKNOWN, (), False)
    line = line_to(*tree.best)
    return Solution(verdict_of(line), line, proved)
