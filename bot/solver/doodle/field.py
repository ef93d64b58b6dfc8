"""The pairs on a field, found for all its cells at once with integer arithmetic.

Between two Adds the digits stay where they are, so a state is one integer with a bit for each live cell. Only a
digit's kind matters: 1 and 9 are one kind, and so on up to 5, and two digits pair exactly when their kinds are equal.
"""

from collections.abc import Iterator

from bot.game.board import WIDTH
from bot.game.rules import Level

_KINDS = bytes((0, 1, 2, 3, 4, 5, 4, 3, 2, 1))
_TO_KIND = bytes.maketrans(bytes(range(10)), _KINDS)
_TO_PLANE = [bytes.maketrans(bytes(range(10)), bytes(b"01"[kind >> bit & 1] for kind in _KINDS)) for bit in range(3)]
_ROW = (1 << WIDTH) - 1


def kinds(digits: bytes) -> bytes:
    return digits.translate(_TO_KIND)


def odd_kinds(digits: bytes) -> int:
    """Counts the kinds with an odd number of live digits. Each needs an added digit or a bonus."""
    folded = kinds(digits)
    return sum(folded.count(kind) % 2 for kind in range(1, 6))


def indexes(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


class Field:
    """Lists the pairs of any set of live cells. A cell's bit is its index on the board, even after rows vanish."""

    __slots__ = ("_cells", "_diagonals", "_ends", "_kinds", "_planes", "_row_starts", "_same", "start")

    def __init__(self, digits: bytes, level: Level | None) -> None:
        self._kinds = kinds(digits)
        self._ends = level is not Level.PRO
        self._diagonals = level is Level.BEGINNER
        self._planes = [int(digits.translate(table)[::-1] or b"0", 2) for table in _TO_PLANE]  # each bit of the kind
        self.start = self._planes[0] | self._planes[1] | self._planes[2]
        self._cells = (1 << len(digits)) - 1
        self._row_starts = ((1 << WIDTH * (len(digits) // WIDTH + 1)) - 1) // _ROW
        self._same = [self._same_as_rows_above(distance) for distance in range(WIDTH, len(digits) + 2 * WIDTH, WIDTH)]

    @classmethod
    def for_bonuses(cls, digits: bytes, level: Level | None) -> "Field":
        """Returns the same cells, all of one kind, so that any two neighbours pair."""
        return cls(bytes(map(bool, digits)), level)

    def pairs(self, live: int) -> list[int]:  # noqa: C901 (runs for every state, where calls are dear)
        """Returns each legal pair as its two bits. One that is legal in two ways is listed twice."""
        crossed = self._cells ^ live
        one, two, four = self._planes
        # Adding `crossed` carries each bit over a run of crossed cells, on to the next live one.
        later = live & ~(
            ((live & one) << 1) + crossed ^ one
            | ((live & two) << 1) + crossed ^ two
            | ((live & four) << 1) + crossed ^ four
        )
        found = []
        while later:
            cell = 1 << later.bit_length() - 1
            later ^= cell
            found.append(cell | 1 << (live & cell - 1).bit_length() - 1)

        falling = live << WIDTH
        for distance, same, _, _ in self._same:
            if later := falling & same & live:
                _list_pairs(found, later, distance)
            if not (falling := (falling & crossed) << WIDTH):
                break

        if self._ends and live:
            first, last = (live & -live).bit_length() - 1, live.bit_length() - 1
            if first != last and self._kinds[first] == self._kinds[last]:
                found.append(1 << first | 1 << last)

        if self._diagonals:
            triples = crossed & crossed >> 1 & crossed >> 2
            vanished = (triples & triples >> 3 & triples >> 6 & self._row_starts) * _ROW
            falling = live << WIDTH
            for distance, _, right, left in self._same:
                if later := falling >> 1 & right & live:
                    _list_pairs(found, later, distance - 1)
                if later := falling << 1 & left & live:
                    _list_pairs(found, later, distance + 1)
                if not (falling := (falling & vanished) << WIDTH):
                    break
        return found

    def gap(self, pair: int, live: int) -> int:
        """Returns the crossed cells that a legal pair relies on."""
        first, last = (pair & -pair).bit_length() - 1, pair.bit_length() - 1
        between = (1 << last) - (2 << first)
        column, across = first % WIDTH, abs(last % WIDTH - first % WIDTH)
        if not across and not live & (above := between & self._row_starts << column):
            return above
        if self._diagonals and across == 1 and last - first > 1:
            rows = (1 << last - last % WIDTH) - (1 << first - column + WIDTH)
            if not live & rows:
                return rows
        return self._cells ^ between ^ pair if live & between else between

    def _same_as_rows_above(self, distance: int) -> tuple[int, int, int, int]:
        """Returns the distance, then the cells whose kind recurs that far above, above right and above left."""
        if not self._diagonals:
            return distance, self._same_as(distance), 0, 0
        right = self._same_as(distance - 1) & ~(self._row_starts << WIDTH - 1)
        return distance, self._same_as(distance), right, self._same_as(distance + 1) & ~self._row_starts

    def _same_as(self, distance: int) -> int:
        one, two, four = self._planes
        return self.start & ~(one ^ one << distance | two ^ two << distance | four ^ four << distance)


def _list_pairs(found: list[int], later: int, distance: int) -> None:
    """Lists a pair for each of the `later` cells, with the cell that many places before it."""
    pair = 1 << distance | 1
    while later:
        index = later.bit_length() - 1
        later ^= 1 << index
        found.append(pair << index - distance)
