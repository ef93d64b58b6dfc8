"""The search that proves: every phase in order of its final score, so the first clear that it meets is the best.

It deepens on the digits added, but keeps the junctions that it has yet to take instead of finding them again.
"""

from collections import defaultdict

from bot.game.doodle_digits import BONUS_PENALTY
from bot.solver.doodle.tree import ADD, NO_CEILING, Junction, Phase, Trail, Tree, Work

MAX_STATES = 150_000  # of one phase, on a small field
MAX_JUNCTIONS = 20_000
_SMALL_FIELD = 150  # cells; a larger field's states take more memory, so fewer are kept
_MAX_PAIRS = 60  # more than this at once make far more states than can be kept
_PAUSE_EVERY = 256
_PHASE_WORK = 12


class _TooManyStates(Exception):
    pass


class Exact:
    """Searches every phase, and raises the tree's floor as it goes. At the ceiling, nothing better exists."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._scale = 1 + len(tree.root.start.board.digits) // _SMALL_FIELD
        self._junctions: defaultdict[int, list[Junction]] = defaultdict(list)  # by the total that they lead to
        self._kept = 0
        self._horizon = NO_CEILING  # junctions that lead to this total or more were dropped, so the proof ends there
        self._unseen = NO_CEILING  # the least that an Add of unknown digits leads to: it ends there too

    def run(self) -> Work:
        tree = self._tree
        try:
            yield from self._explore(tree.root)
            while self._junctions and (total := min(self._junctions)) < min(tree.ceiling, self._horizon):
                tree.floor = max(tree.floor, min(total, self._unseen))
                yield from self._take(total)
        except _TooManyStates:
            return
        finally:
            self._junctions.clear()
        tree.floor = max(tree.floor, min(tree.ceiling, self._horizon, self._unseen))
        tree.is_exhausted = self._horizon >= tree.ceiling

    def _take(self, total: int) -> Work:
        tree, junctions = self._tree, self._junctions.pop(total)
        seen = set()
        for junction in junctions:
            yield _PHASE_WORK * self._scale
            if (phase := tree.after(junction)) and (key := phase.key) not in seen:
                seen.add(key)
                yield from self._explore(phase)
        self._kept -= len(junctions)

    def _explore(self, phase: Phase) -> Work:  # noqa: C901 (the innermost loop, where calls are dear)
        """Visits every state that pairs can reach, and queues the junctions from each."""
        tree = self._tree
        field = tree.field(phase)
        pairs = field.pairs
        if len(pairs(field.start)) > _MAX_PAIRS:
            raise _TooManyStates
        bonus_from = tree.bonus_from(phase)
        bonuses = tree.bonus_field(phase) if bonus_from else None
        seen = {field.start}
        stack: list[Trail] = [(field.start, None)]
        while stack:
            room = min(tree.ceiling, self._horizon) - phase.total
            visited = 0
            while stack and visited < _PAUSE_EVERY:
                visited += 1
                trail = stack.pop()
                live = trail[0]
                count = live.bit_count()
                if count < room:
                    tree.record(phase, trail)
                    if not live:
                        return
                    self._queue(phase.total + count, Junction(phase, trail, ADD))
                if bonuses and count <= bonus_from and room > BONUS_PENALTY:
                    for cells in set(bonuses.pairs(live)):
                        self._queue(phase.total + BONUS_PENALTY, Junction(phase, trail, cells))
                for pair in pairs(live):
                    if (child := live ^ pair) not in seen:
                        seen.add(child)
                        stack.append((child, trail))
            if len(seen) * self._scale > MAX_STATES:
                raise _TooManyStates
            yield visited * self._scale

    def _queue(self, total: int, junction: Junction) -> None:
        tree = self._tree
        if total >= self._horizon:
            return
        if tree.is_blind and junction.cells == ADD:
            if total < self._unseen and not tree.rules.add_loses(tree.before(junction)):
                self._unseen = total
            return
        self._junctions[total].append(junction)
        self._kept += 1
        if self._kept * self._scale > MAX_JUNCTIONS:
            self._horizon = max(self._junctions)
            self._kept -= len(self._junctions.pop(self._horizon))
