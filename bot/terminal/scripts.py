"""Scripts of moves: writes the one that `solve` prints, and reads any for `play`. They are always in English."""

import re
from collections.abc import Iterator

from bot.game.advice import Verdict
from bot.game.registry import rules_for, variant_name
from bot.game.rules import Effect, Setup
from bot.solver.interface import Solution

_VERDICTS = {
    Verdict.CLEAR: "It can be cleared.",
    Verdict.ADD_FIRST: "It can be cleared. Add first.",
    Verdict.DEAD: "It cannot be cleared. That is proved.",
    Verdict.UNKNOWN: "Could not tell in the time allowed. Give it longer with --time.",
}

# The shapes of what `describe` writes.
_HEADING = re.compile(r"[A-Z][^:]{3,60}: [1-9./]+")
_STEP = re.compile(r"[0-9]+\. (?:(add) +[0-9]+ digits? added|(.{1,100}?) +[1-9](?: (?:\+|=|and) [1-9])+)")
_SUMMARY = re.compile(r"[0-9]+ moves?, [0-9]+ adds?, score [0-9]+\. .+")


def describe(setup: Setup, solution: Solution, *, best: bool) -> Iterator[str]:
    """Yields a heading, the verdict, each step with its working, and a summary."""
    rules = rules_for(setup)
    start = rules.sheet()
    adds_left = "" if start.adds_left is None else f", {_counted(start.adds_left, 'add')} left"
    yield f"{variant_name(setup.variant, setup.level)}{adds_left}: {start.board}"
    yield _VERDICTS[solution.verdict]
    effects = [effect for _, effect in rules.follow(start, solution.line)]
    for number, effect in enumerate(effects, 1):
        yield f"{number:>4}. {effect.play!s:<18} {_working(effect)}"
    if effects and (cleared := effects[-1].cleared):
        if solution.optimal:
            standing = "This is the best line: proved."
        elif best:
            standing = "The best found, not proved."
        else:
            standing = "For the best line, use --best."
        yield f"{_counted(cleared.moves, 'move')}, {_counted(cleared.adds, 'add')}, score {cleared.score}. {standing}"


def without_comment(line: str) -> str:
    return line.partition("#")[0]


def moves_in(line: str) -> str | None:
    """Returns the part of the line that is to be played, or None if all of it is a remark."""
    text = without_comment(line)
    bare = text.strip()
    if ("#" in line and not bare) or bare in _VERDICTS.values() or _HEADING.fullmatch(bare) or _SUMMARY.fullmatch(bare):
        return None
    step = _STEP.fullmatch(bare)
    return (step[1] or step[2]) if step else text


def _working(effect: Effect) -> str:
    if not effect.cells:
        return f"{_counted(effect.added, 'digit')} added"
    if sum(effect.digits) == 10:
        sign = " + "
    elif effect.bonus:
        sign = " and "
    else:
        sign = " = "
    return sign.join(map(str, effect.digits))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
