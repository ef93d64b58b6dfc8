"""Dealing and judging puzzles, the ratings that simulated players settle at, and the lesson of casual games."""

import time
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from bot.contest.puzzle_rating import PuzzleRating
from bot.game.history import Game
from bot.game.line import Line
from bot.game.registry import new_setup
from bot.solver.finish.judging import judge
from bot.solver.finish.lead import LEAD_SECONDS, MissedFinish, find_lead
from bot.solver.finish.puzzles import LEVELS, Puzzle, deal_puzzles
from tests.support.games import legal_matches
from tests.support.players import casual, expert, good, last_missed_finish, regular

_DEALT, _TRIES, _SETTLING, _GAMES = 150, 600, 100, 200
_AMPLE_SECONDS = 600
_LEAST_SHARE, _MOST_SHARE = 0.65, 0.85

Stock = dict[int, tuple[Puzzle, ...]]


def measure() -> list[Figure]:
    figures, stock = [], {}
    for level in LEVELS:
        began = time.process_time()
        stock[level] = deal_puzzles(level, 1, _DEALT, _AMPLE_SECONDS)
        rate = _DEALT / (time.process_time() - began)
        figures.append(Figure(f"Puzzles dealt a second, level {level}", f"{rate:.0f}", "3 or more", rate >= 3))
    return [*figures, _judging(stock), *_ratings(stock), *_leads()]


def _judging(stock: Stock) -> Figure:
    """Times every first move, since no later one has as much to search."""
    times = []
    for puzzle in (puzzle for puzzles in stock.values() for puzzle in puzzles):
        game = Game.start(puzzle.setup)
        for match in legal_matches(game.rules, game.position):
            began = time.process_time()
            judge(game.setup, game.position, match, _AMPLE_SECONDS)
            times.append(time.process_time() - began)
    return Figure(f"Judging {len(times)} first moves", f"{mean(times) * 1e3:.1f} ms, at worst {max(times) * 1e3:.0f}")


def _ratings(stock: Stock) -> list[Figure]:
    figures, settled = [], []
    for player in (casual, regular, good, expert):
        points, levels, share = _settle(player, stock)
        settled.append(points)
        # Nothing is easier than the first level, or harder than the last.
        is_capped = levels[min(LEVELS) if share < _LEAST_SHARE else max(LEVELS)] > 0.9 * levels.total()
        met = True if _LEAST_SHARE <= share <= _MOST_SHARE else None if is_capped else False
        measured = f"rating {points:.0f}, solves {share:.0%}, mostly at level {levels.most_common(1)[0][0]}"
        figures.append(
            Figure(f"Puzzles of a {player.__name__} player", measured, "65% to 85%, where levels allow", met)
        )
    in_order = all(lower < higher for lower, higher in pairwise(settled))
    return [*figures, Figure("Their ratings", ", ".join(f"{points:.0f}" for points in settled), "Rising", in_order)]


def _settle(player: Callable, stock: Stock) -> tuple[float, Counter[int], float]:
    """Returns the player's mean rating, levels and share solved, once the rating has settled."""
    rating, chance, tries = PuzzleRating(), Random(1), []
    for number in range(_TRIES):
        level = rating.level
        end = player(stock[level][number % _DEALT].setup, chance)
        solved = not end.position.board.digits
        rating = rating.after_first_try(level, solved=solved)
        tries.append((rating.points, level, solved))
    points, levels, results = zip(*tries[_SETTLING:], strict=True)
    return mean(points), Counter(levels), mean(results)


def _leads() -> list[Figure]:
    missed = led = 0
    slowest, kinds = 0.0, Counter()
    for seed in range(_GAMES):
        setup = new_setup("match", seed=seed, one_sheet=True)
        line = Line.of(setup, 1, casual(setup, Random(seed)).plays)
        began = time.monotonic()
        lead = find_lead(line, LEAD_SECONDS)
        slowest = max(slowest, time.monotonic() - began)
        kinds[type(lead).__name__] += 1
        if (index := last_missed_finish(line)) is not None:
            missed += 1
            led += isinstance(lead, MissedFinish) and lead.index == index and lead.miss.reason is not None
    work = f"Of {_GAMES} casual games"
    return [
        Figure(f"{work}, those with a missed finish that lead with it", f"{led} of {missed}", "All", 0 < missed == led),
        Figure(f"{work}, the lessons", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())),
        Figure(f"{work}, the slowest lesson", f"{slowest:.2f} s", "2 s", slowest <= 2),
    ]
