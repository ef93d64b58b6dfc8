"""A Number Match sheet's two best lines: par, with the fewest adds, and the one with the lowest number."""

from bot.game.advice import Par
from bot.game.registry import game_of, rules_for
from bot.game.rules import Setup
from bot.game.stars import Best
from bot.solver.budget import Budget, OutOfTimeError
from bot.solver.match.lines import BestLine, any_line, best_line
from bot.solver.match.search import Search
from bot.solver.match.sheet import ADD, Sheet, to_plays


def find_par(setup: Setup, stage: int, budget: Budget) -> Par | None:
    start = rules_for(setup).sheet(stage)
    cells = start.board.digits
    found = any_line(cells, start.adds_left or 0, budget)
    return par_of(setup, stage, best_line(cells, found.steps, budget)) if found.clears else None


def par_of(setup: Setup, stage: int, best: BestLine) -> Par:
    rules = rules_for(setup)
    start = rules.sheet(stage)
    line, adds = to_plays(start.board, best.steps), best.steps.count(ADD)
    score = sum(effect.points for _, effect in rules.follow(start, line))
    return Par(line, adds, len(line) - adds, score, best.proved)


def find_best(setup: Setup, par: Par, budget: Budget) -> Best:
    """Tries each count of adds in turn, with only as many moves as would lower the number."""
    start, costs = rules_for(setup).sheet(), game_of(setup.variant).costs
    best = Best.of(setup, par.line)
    # A proved par has already ruled out anything better with its own adds or fewer.
    fewest_adds = par.adds + 1 if par.proved else 0
    try:
        for adds in range(fewest_adds, (start.adds_left or 0) + 1):
            search = Search(Sheet(start.board.digits), adds, count_moves=True)
            while steps := search.run(budget, best.number - 1 - costs.add * adds):
                best = Best.of(setup, to_plays(start.board, steps))
    except OutOfTimeError:
        return best
    return best._replace(proved=True)
