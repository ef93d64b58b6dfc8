"""Which key stands where on the tap pad.

Keys are in reading order, and never sorted or hidden by whether they match. A crossed digit leaves a gap, so that
no key moves. The gaps close after an Add, and when that brings every live digit onto one page.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.game.actions import Cell, Match
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.picking import End
from bot.game.registry import game_of

_KEYS = 25
_OVERLAP = 10


class PadPage(NamedTuple):
    number: int
    keys: list[End]  # a gap has the digit 0
    above: int | None  # the nearest page that has a live digit which this one lacks
    below: int | None

    @property
    def live_cells(self) -> list[Cell]:
        return [key.cell for key in self.keys if key.digit]


class PadPages:
    def __init__(self, game: Game) -> None:
        has_bonuses = game_of(game.setup.variant).has_bonuses(game.setup.level)
        self._game = game
        self._size = _KEYS - 1 if has_bonuses else _KEYS  # a message has room for the Bonus button or one more key
        self._step = self._size - _OVERLAP
        self._keys = _keys_with_gaps(game, self._size)
        self._live = [place for place, key in enumerate(self._keys) if key.digit]
        self._count = 1 + max(0, math.ceil((len(self._keys) - self._size) / self._step))

    def page(self, number: int | None = None) -> PadPage:
        """Returns that page, or the next with a live digit. Without a number, it is the page that matters now."""
        number = min(max(number or self.page_of_interest(), 1), self._count)
        if self._live and not self._live_on(number):
            following = min(bisect_left(self._live, self._places(number).start), len(self._live) - 1)
            number = self._pages_with(self._live[following])[-1]
        places = self._places(number)
        first, end = bisect_left(self._live, places.start), bisect_left(self._live, places.stop)
        return PadPage(
            number,
            self._keys[places.start : places.stop],
            above=self._pages_with(self._live[first - 1])[-1] if first else None,
            below=self._pages_with(self._live[end])[0] if end < len(self._live) else None,
        )

    def every_page(self) -> Iterator[PadPage]:
        """Yields the pages that Down leads through, from the top."""
        page = self.page(1)
        yield page
        while page.below:
            page = self.page(page.below)
            yield page

    def page_of_interest(self, current: int | None = None) -> int:
        """Returns the page with the hint, the digits just added or the last move: the `current` one if that will do."""
        game = self._game
        if game.advice and isinstance(game.advice.play, Match):
            return self._page_showing(game.advice.play.cells, current, needs_all=True)
        if not game.position.moves + game.position.adds:
            return 1
        if game.advice and current:
            return current
        if game.last and game.last.added:
            return self._pages_with(len(self._keys) - game.last.added)[-1]
        if current and not game.last:  # after an Undo
            return current
        latest = read_play(game.steps[-1].play) if game.steps else None
        return self._page_showing(latest.cells, current, needs_all=False) if isinstance(latest, Match) else 1

    def _page_showing(self, cells: Sequence[Cell], current: int | None, *, needs_all: bool) -> int:
        first, last = self._place_of(min(cells)), self._place_of(max(cells))
        with_first, with_last = self._pages_with(first), self._pages_with(last)
        with_both = [number for number in with_first if number in with_last]
        if current and current in (with_both if needs_all else with_first + with_last):
            return current
        middle = (first + last) / 2
        return min(with_both or with_first, key=lambda each: abs(self._places(each).start + self._size / 2 - middle))

    def _place_of(self, cell: Cell) -> int:
        return min(bisect_left(self._keys, cell, key=lambda key: key.cell), len(self._keys) - 1)

    def _places(self, number: int) -> range:
        first = max(0, min((number - 1) * self._step, len(self._keys) - self._size))  # the last page is full too
        return range(first, first + self._size)

    def _live_on(self, number: int) -> bool:
        places = self._places(number)
        return any(key.digit for key in self._keys[places.start : places.stop])

    def _pages_with(self, place: int) -> list[int]:
        nearby = range(max(1, place // self._step - 1), min(self._count, place // self._step + 2) + 1)
        return [number for number in nearby if place in self._places(number)] or [1]


def _keys_with_gaps(game: Game, size: int) -> list[End]:
    """Returns the live digits, and a gap for each one crossed since the keys last closed up."""
    board = game.position.board
    keys = [End(board.cell(index), digit) for index, digit in enumerate(board.digits) if digit]
    fits_one_page = len(keys) <= size
    for step in game.steps[::-1][: game.position.moves + game.position.adds]:
        play = read_play(step.play)
        if not isinstance(play, Match) or (fits_one_page and len(keys) + len(play.cells) > size):
            break
        keys += [End(cell, 0) for cell in play.cells]
    return sorted(keys)
