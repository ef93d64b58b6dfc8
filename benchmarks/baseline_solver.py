"""A plain Number Match solver: the baseline to beat.

A sheet is a tuple of digits (0 = crossed). Dead positions are stored whole, so
"dead" does not depend on a hash.
"""

import random
import sys
import time
from functools import cache, lru_cache
from itertools import pairwise

sys.setrecursionlimit(5000)
W = 9
WEIGHT = (0, -6, -2, 0, 2, 4, 6, 8, 10, 12)


class Stopped(Exception):
    pass


@cache
def lines(n):
    """The cell numbers of every row, column and diagonal of an n-cell sheet."""
    found = [range(r, min(r + W, n)) for r in range(0, n, W)]
    found += [range(c, n, W) for c in range(W)]
    for i in range(n):
        if i < W or i % W == 0:
            found.append(range(i, n, W + 1)[: W - i % W])
        if i < W or i % W == W - 1:
            found.append(range(i, n, W - 1)[: i % W + 1])
    return [tuple(line) for line in found]


def moves(b):
    """Each move as a tuple of cells, and the live cells of each row."""
    found = []
    runs = [[i for i in line if b[i]] for line in lines(len(b))]
    for run in runs:
        for s in range(len(run) - 1):
            total = b[run[s]]
            if total == b[run[s + 1]] != 5:
                found.append((run[s], run[s + 1]))
            for e in range(s + 1, len(run)):
                total += b[run[e]]
                if total >= 10:
                    if total == 10:
                        found.append(tuple(run[s : e + 1]))
                    break
    rows = runs[: -(-len(b) // W)]
    for upper, lower in pairwise(rows):
        for x, y in ((upper, lower), (upper[::-1], lower[::-1])):
            total = b[x[0]] + b[y[0]]
            if total == 10 or b[x[0]] == b[y[0]]:
                found.append((x[0], y[0]))
            if total < 10:
                for arm, other in ((x, y[0]), (y, x[0])):
                    bent = total
                    for e in range(1, len(arm)):
                        bent += b[arm[e]]
                        if bent >= 10:
                            if bent == 10:
                                found.append((other, *arm[: e + 1]))
                            break
    return found, rows


def cross(b, move):
    b = list(b)
    for i in move:
        b[i] = 0
    for r in sorted({i - i % W for i in move}, reverse=True):
        if not any(b[r : r + W]):
            del b[r : r + W]
    return tuple(b)


@lru_cache(1 << 18)
def splits(count, need=0, most=9):
    """Do these digit counts split into equal pairs and tens, ignoring geometry?"""
    if need:
        choices = [(d, need - d, d) for d in range(1, min(need, most) + 1) if count[d]]
    else:
        odd = max((d for d in range(1, 10) if count[d] & 1), default=0)
        if not odd:
            return True
        choices = [(odd, 10 - odd, 9)]
    return any(splits((*count[:d], count[d] - 1, *count[d + 1 :]), n, m) for d, n, m in choices)


def luby(i):
    k = i.bit_length()
    return 1 << k - 1 if i == (1 << k) - 1 else luby(i - (1 << k - 1) + 1)


def solve(board, adds, seconds=1.0):
    """Return (verdict, nodes, witness); an add is the empty move."""
    dead, noise = set(), random.Random(1).random
    deadline, nodes = time.thread_time() + seconds, 0

    def search(b, adds):
        nonlocal nodes
        if not b:
            return []
        if (b, adds) in dead:
            return None
        count = (0, *map(b.count, range(1, 10)))
        if not adds and (sum(b) & 1 or not splits(count)):
            return None
        nodes += 1
        if nodes > limit or (nodes % 16 == 0 and time.thread_time() > deadline):
            raise Stopped
        found, rows = moves(b)
        odd = sum(1 << d for d in range(5, 10) if count[d] & 1)

        def rate(move):
            key, after = 32 * noise() + 60 * move[0] / len(b), odd
            for i in move:
                key += WEIGHT[b[i]] + 8 * (len(rows[i // W]) == 1)
                after ^= 1 << b[i]
            return 20 * (after >> 5).bit_count() - key

        for move in sorted(found, key=rate):
            if (rest := search(cross(b, move), adds)) is not None:
                return [move, *rest]
        if adds and (rest := search(b + tuple(filter(None, b)), adds - 1)) is not None:
            return [(), *rest]
        dead.add((b, adds))
        return None

    run = 0
    while time.thread_time() < deadline:
        run += 1
        limit = nodes + (100 + len(board) - board.count(0)) * luby(run)
        try:
            line = search(board, adds)
        except Stopped:
            continue
        if line is None:
            return "dead", nodes, []
        return "add_first" if line[:1] == [()] else "clear", nodes, line
    return "unknown", nodes, []
