"""Reads a part of any table, with its places, and leaves the sorting and counting to the database."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Row, ScalarSelect, Select, func, literal_column, select, tuple_

from bot.contest.ranking import Excerpt, Placed, RankWindow
from bot.storage.database import Connection
from bot.storage.schema import exclusions

T = TypeVar("T")
AnyRow = Row[*tuple[Any, ...]]


class Ranking(NamedTuple, Generic[T]):
    """Describes a table. With an index on its `keys`, a page costs the same however long it is."""

    user_id: ColumnElement[int]
    values: Sequence[ColumnElement[Any]]
    build: Callable[..., T]  # takes the `values`
    where: ColumnElement[bool]
    keys: Sequence[ColumnElement[Any]]  # what it is sorted by, the main key first
    higher_wins: bool = False


def is_not_excluded(user_id: ColumnElement[int], guild_id: int | ColumnElement[int]) -> ColumnElement[bool]:
    return user_id.not_in(select(exclusions.c.user_id).where(exclusions.c.guild_id == guild_id))


async def excerpt(connection: Connection, ranking: Ranking[T], window: RankWindow) -> Excerpt[T]:
    """Reads the window's rows and the asker's, with their places and the table's length."""
    page: Sequence[AnyRow] = ()
    if window.size:
        order = [key.desc() if ranking.higher_wins else key for key in ranking.keys]
        in_order = _rows(ranking).order_by(*order, ranking.user_id)
        page = (await connection.execute(in_order.offset(window.offset).limit(window.size))).all()
    own = None
    if window.asker is not None and all(row[0] != window.asker for row in page):
        own = (await connection.execute(_rows(ranking).where(ranking.user_id == window.asker))).first()

    first = page[0] if page and window.offset else None
    total, ahead_of_page, ahead_of_own = len(page), 0, 0
    if window.offset or len(page) == window.size or own:  # or else the page is the whole table
        counts = select(_count(ranking), _count_ahead(ranking, first), _count_ahead(ranking, own))
        total, ahead_of_page, ahead_of_own = (await connection.execute(counts)).one()

    rows = []
    place = ahead_of_page + 1
    for index, row in enumerate(page):
        if index and _key(ranking, row) != _key(ranking, page[index - 1]):
            place = window.offset + index + 1
        rows.append(Placed(place, row[0], _value(ranking, row)))
    if own:
        return Excerpt(rows, total, Placed(ahead_of_own + 1, own[0], _value(ranking, own)))
    return Excerpt(rows, total, next((row for row in rows if row.user_id == window.asker), None))


async def players_after(connection: Connection, ranking: Ranking[T], last_user_id: int, count: int) -> dict[int, T]:
    """Reads a table's next rows in the order of their players' ids, without places."""
    following = _rows(ranking).where(ranking.user_id > last_user_id).order_by(ranking.user_id).limit(count)
    return {row[0]: _value(ranking, row) for row in await connection.execute(following)}


def _rows(ranking: Ranking[T]) -> Select[*tuple[Any, ...]]:
    keys = (key.label(f"key_{number}") for number, key in enumerate(ranking.keys))
    return select(ranking.user_id, *ranking.values, *keys).where(ranking.where)


def _key(ranking: Ranking[T], row: AnyRow) -> tuple[Any, ...]:
    return tuple(row[-len(ranking.keys) :])


def _value(ranking: Ranking[T], row: AnyRow) -> T:
    return ranking.build(*row[1 : -len(ranking.keys)])


def _count(ranking: Ranking[T], *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).where(ranking.where, *conditions).scalar_subquery()


def _count_ahead(ranking: Ranking[T], row: AnyRow | None) -> ColumnElement[int]:
    if row is None:
        return literal_column("0")
    beats = operator.gt if ranking.higher_wins else operator.lt
    return _count(ranking, beats(tuple_(*ranking.keys), _key(ranking, row)))
