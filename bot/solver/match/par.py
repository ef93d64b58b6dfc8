"""Par for a Number Match sheet."""

from bot.game.advice import Par
from bot.game.registry import rules_for
from bot.game.rules import Setup
from bot.solver.budget import Budget
from bot.solver.ladder import share_of
from bot.solver.match.lines import BestLine, any_line, best_line
from bot.solver.match.rating import difficulty, playouts
from bot.solver.match.sheet import ADD, to_plays


def find_par(setup: Setup, stage: int, budget: Budget) -> Par | None:
    start = rules_for(setup).sheet(stage)
    cells = start.board.digits
    found = any_line(cells, start.adds_left or 0, budget)
    if not found.clears:
        return None
    best = best_line(cells, found.steps, budget.share(0.75))
    return par_of(setup, stage, best, share_of(list(playouts(cells, best.steps.count(ADD), budget))))


def par_of(setup: Setup, stage: int, best: BestLine, share: float) -> Par:
    rules = rules_for(setup)
    start = rules.sheet(stage)
    line, adds = to_plays(start.board, best.steps), best.steps.count(ADD)
    score = sum(effect.points for _, effect in rules.follow(start, line))
    return Par(line, adds, len(line) - adds, score, best.proved, share, difficulty(share))
