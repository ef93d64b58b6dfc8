"""A part of a table. No table is ever read whole, since a server may have many thousands of players."""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Placed(NamedTuple, Generic[T]):
    place: int | None  # equals share one, and the next skips as many; None for someone still playing
    user_id: int
    value: T


class RankWindow(NamedTuple):
    """Which rows of a table to read."""

    offset: int = 0
    size: int = 20
    asker: int | None = None  # whose row to read as well, wherever it is


TOP = RankWindow()


class Excerpt(NamedTuple, Generic[T]):
    rows: list[Placed[T]]  # best first
    total: int  # of rows in the whole table
    own: Placed[T] | None = None  # the asker's
