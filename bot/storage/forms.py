"""Each member's form in a server, kept up to date so that its table need not read their history."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import and_, bindparam, case, select, tuple_, update

from bot.contest.days import Day
from bot.contest.form import FORM_DAILIES, form_figure, form_game, form_of
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, is_not_excluded
from bot.storage.rows import put
from bot.storage.schema import entries, forms

_REWRITTEN_ENTRIES = 2  # today's, and yesterday's for the morning post
_MOST_NAMED = 20
_ROUNDING = 1e-9


class Round(NamedTuple):
    """One daily, as form counts it."""

    day: Day
    figure: int
    finished: bool


def ranking(guild_id: int, today: Day) -> Ranking[float]:
    """Describes the table. An unfinished attempt counts only once its day is over."""
    form = case((forms.c.unfinished_day >= today, forms.c.earlier_form), else_=forms.c.form)
    where = and_(forms.c.guild_id == guild_id, form.is_not(None), is_not_excluded(forms.c.user_id, guild_id))
    return Ranking(forms.c.user_id, [form], float, where, [form])


async def refresh(connection: Connection, guild_id: int, user_id: int) -> None:
    """Works out a member's form afresh."""
    rounds = await rounds_in_server(connection, guild_id, user_id, FORM_DAILIES + _REWRITTEN_ENTRIES)
    figures = [each.figure for each in rounds]
    is_unfinished = bool(rounds) and not rounds[0].finished
    row = {
        "form": form_of(figures),
        "earlier_form": form_of(figures[1:]),
        "unfinished_day": rounds[0].day if is_unfinished else None,
    }
    await put(connection, forms, {"guild_id": guild_id, "user_id": user_id, **row})
    latest = [
        {"on": each.day, "earlier_form": form_of(figures[later:])}
        for later, each in enumerate(rounds[:_REWRITTEN_ENTRIES], 1)
    ]
    if latest:
        theirs = update(entries).filter_by(guild_id=guild_id, series=form_game().key, user_id=user_id)
        await connection.execute(theirs.where(entries.c.day == bindparam("on")), latest)


async def rounds_in_server(connection: Connection, guild_id: int, user_id: int, count: int) -> list[Round]:
    """Returns a member's latest dailies there, the latest first. An old clear is left out until it is measured."""
    is_measured = ~entries.c.cleared | entries.c.above_best.is_not(None)
    theirs = select(*entries.c["day", "above_best", "finished_at"]).where(~entries.c.removed, is_measured)
    theirs = theirs.filter_by(guild_id=guild_id, series=form_game().key, user_id=user_id)
    rows = await connection.execute(theirs.order_by(entries.c.day.desc()).limit(count))
    return [Round(day, form_figure(above_best), finished_at is not None) for day, above_best, finished_at in rows]


async def most_improved(connection: Connection, guild_id: int, day: Day) -> list[int]:
    """Returns the ids of all who beat their earlier form by most on a day."""
    contest = Contest(guild_id, form_game(), day)
    margin = entries.c.earlier_form - entries.c.above_best
    beat = select(entries.c.user_id, margin.label("margin"))
    beat = beat.where(contest.rows(), contest.counts(), margin > 0)
    rows = (await connection.execute(beat.order_by(margin.desc(), entries.c.sort_key).limit(_MOST_NAMED))).all()
    return [row.user_id for row in rows if rows[0].margin - row.margin < _ROUNDING]


async def members_after(connection: Connection, last: tuple[int, int], count: int) -> Sequence[tuple[int, int]]:
    """Returns the next players and servers that have entries, in order, as (user id, server id)."""
    member = entries.c.user_id, entries.c.guild_id
    following = select(*member).distinct().where(tuple_(*member) > last).order_by(*member).limit(count)
    return [(user_id, guild_id) for user_id, guild_id in await connection.execute(following)]
