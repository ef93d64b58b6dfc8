"""A Doodle Digits hint: the next step of the best clear found, else the step with the best prospects."""

from bot.game.actions import Add, Play
from bot.game.advice import Advice, Plan, Verdict
from bot.game.history import Game
from bot.solver.budget import Budget
from bot.solver.doodle.best import search
from bot.solver.doodle.tree import NO_CEILING, Tree, line_to, match_of
from bot.solver.solution import verdict_of

_PAIRS_WEIGHED = 50


def advise(game: Game, budget: Budget) -> Advice:
    if game.position.ending:
        return Advice(Verdict.DEAD if game.position.board.digits else Verdict.CLEAR, None)
    promised, score = _rest_of_plan(game)
    tree = Tree(game.setup, game.position, peek=False, ceiling=score)
    found = search(tree, budget)
    if line := found.line or promised:
        return Advice(verdict_of(line), line[0], line.count(Add()), tree.ceiling, plan=Plan(game.position, line))
    return Advice(found.verdict, _best_prospect(tree))


def _rest_of_plan(game: Game) -> tuple[tuple[Play, ...], int]:
    """Returns what is left of an earlier hint's clear, and its score, if the game is still on that line."""
    if plan := game.plan:
        rest, position = None, plan.start
        for index, play in enumerate(plan.line):
            if position == game.position:
                rest = plan.line[index:]
            position, _ = game.rules.play(position, play)
        if rest:
            return rest, position.score
    return (), NO_CEILING


def _best_prospect(tree: Tree) -> Play | None:
    """Returns a play that leads towards the fewest digits before the next Add, since those are what an Add costs."""
    if tree.deepest and (line := line_to(tree.root, tree.deepest)):
        return line[0]
    position, field = tree.root.start, tree.field(tree.root)
    pairs = field.pairs(field.start)
    bonus = not pairs
    if bonus:
        if not tree.rules.add_loses(position):
            return Add()
        if tree.rules.bonuses(position):
            pairs = tree.bonus_field(tree.root).pairs(field.start)
    opening = max(pairs[:_PAIRS_WEIGHED], key=lambda pair: len(field.pairs(field.start ^ pair)), default=None)
    return match_of(position.board, opening, bonus=bonus) if opening else None
