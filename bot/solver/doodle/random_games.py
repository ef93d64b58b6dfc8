"""Doodle Digits played at random: any pair, no bonus, and Add only when stuck."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bot.game.actions import Add, Play
from bot.game.board import WIDTH
from bot.game.deal import deal
from bot.game.doodle_digits import RANDOM
from bot.game.registry import rules_for
from bot.game.rules import Setup
from bot.solver.doodle.field import Field, indexes
from bot.solver.doodle.tree import match_of
from bot.solver.interface import Plays, RandomClear

MOST_MOVES = 200  # adds are unlimited, and a field that has not cleared by then seldom does

_Phases = list[list[int]]  # the pairs crossed between one Add and the next
_CROSSED_ROW = bytes(WIDTH)


def random_games(setup: Setup, chance: Random, most_moves: int = MOST_MOVES) -> Iterator[RandomClear | None]:
    """Yields game after game: its clear, or None if that would take over `most_moves` pairs and Adds."""
    digits = rules_for(setup).sheet().board.digits
    field = Field(digits, setup.level)
    while True:
        phases = _play(setup, digits, field, chance, most_moves)
        yield RandomClear(2 * sum(map(len, phases)), partial(_line, setup, phases)) if phases else None


def _play(setup: Setup, digits: bytes, field: Field, chance: Random, moves_left: int) -> _Phases | None:
    phases: _Phases = []
    drawn = 0
    while True:
        live, crossed = field.start, []
        while pairs := sorted(set(field.pairs(live))):
            crossed.append(pairs[int(chance.random() * len(pairs))])  # `choice` may change between Python's versions
            live ^= crossed[-1]
        phases.append(crossed)
        moves_left -= len(crossed)
        if not live:
            return phases if moves_left >= 0 else None
        # After the Add there are twice as many digits, so as many pairs to cross as there are digits now.
        moves_left -= 1
        if live.bit_count() > moves_left:
            return None
        digits = _left(digits, live)
        more = digits.replace(b"\0", b"")
        if setup.variant == RANDOM:
            more = deal(setup.seed, "adds", len(more), skip=drawn)
            drawn += len(more)
        digits += more
        field = Field(digits, setup.level)


def _left(digits: bytes, live: int) -> bytes:
    """Returns the field with only these cells live, and without the full rows that have none."""
    cells = bytearray(len(digits))
    for index in indexes(live):
        cells[index] = digits[index]
    rows = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
    return b"".join([row for row in rows if row != _CROSSED_ROW])


def _line(setup: Setup, phases: _Phases) -> Plays:
    rules = rules_for(setup)
    position = rules.sheet()
    line: list[Play] = []
    for pairs in phases:
        if pairs is not phases[0]:
            line.append(Add())
            position, _ = rules.play(position, Add())
        matches = [match_of(position.board, pair) for pair in pairs]
        line += matches
        for match in matches:
            position, _ = rules.play(position, match)
    return tuple(line)
