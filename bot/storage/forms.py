"""Each member's form in a server, kept up to date so that its table need not read their history."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import and_, bindparam, case, select, tuple_, update

from bot.contest.days import Day
from bot.contest.form import FORM_DAILIES, MOST_OVER_PAR, FormBeaten, clear_over_par, form_game, form_of, over_par
from bot.contest.results import Result
from bot.game.advice import Par
from bot.storage import dailies, games, pars, schema
from bot.storage.contests import RESULT_COLUMNS, Contest
from bot.storage.database import Connection
from bot.storage.ranking import Ranking, is_not_excluded
from bot.storage.rows import put
from bot.storage.schema import attempts, entries, forms

KnownPars = dict[Day, Par | None]

_REWRITTEN_ENTRIES = 2  # today's, and yesterday's for the morning post
_MOST_NAMED = 20
_ROUNDING = 1e-9


class Round(NamedTuple):
    """One daily, as form counts it."""

    day: Day
    over_par: int
    finished: bool


def ranking(guild_id: int, today: Day) -> Ranking[float]:
    """Describes the table. An unfinished attempt counts only once its day is over."""
    form = case((forms.c.unfinished_day >= today, forms.c.earlier_form), else_=forms.c.form)
    where = and_(forms.c.guild_id == guild_id, form.is_not(None), is_not_excluded(forms.c.user_id, guild_id))
    return Ranking(forms.c.user_id, [form], float, where, [form])


async def refresh(connection: Connection, guild_id: int, user_id: int, known: KnownPars | None = None) -> None:
    """Works out a member's form afresh. Calls that share `known` read each day's par once."""
    rounds = await rounds_in_server(connection, guild_id, user_id, FORM_DAILIES + _REWRITTEN_ENTRIES, known)
    figures = [each.over_par for each in rounds]
    is_unfinished = bool(rounds) and not rounds[0].finished
    row = {
        "form": form_of(figures),
        "earlier_form": form_of(figures[1:]),
        "unfinished_day": rounds[0].day if is_unfinished else None,
    }
    await put(connection, forms, {"guild_id": guild_id, "user_id": user_id, **row})
    latest = [
        {"on": each.day, "over_par": each.over_par if each.finished else None, "earlier_form": form_of(figures[later:])}
        for later, each in enumerate(rounds[:_REWRITTEN_ENTRIES], 1)
    ]
    if latest:
        theirs = update(entries).filter_by(guild_id=guild_id, series=form_game().key, user_id=user_id)
        await connection.execute(theirs.where(entries.c.day == bindparam("on")), latest)


async def rounds_in_server(
    connection: Connection, guild_id: int, user_id: int, count: int, known: KnownPars | None = None
) -> list[Round]:
    """Returns a member's latest dailies there, the latest first."""
    known = {} if known is None else known
    theirs = select(entries.c.day, entries.c.over_par, *RESULT_COLUMNS).where(~entries.c.removed)
    theirs = theirs.filter_by(guild_id=guild_id, series=form_game().key, user_id=user_id)
    rounds = []
    for day, figure, *values in await connection.execute(theirs.order_by(entries.c.day.desc()).limit(count)):
        result = Result(*values)
        if figure is None and result.cleared:
            if day not in known:
                known[day] = await _par_on(connection, day)
            figure = _over_par(result, known[day])
        rounds.append(Round(day, MOST_OVER_PAR if figure is None else figure, result.finished_at is not None))
    return rounds


async def rounds_everywhere(connection: Connection, user_id: int, count: int) -> list[Round]:
    """Returns a player's latest dailies wherever they played them, the latest first."""
    theirs = select(attempts.c.game_id, attempts.c.day).filter_by(user_id=user_id, series=form_game().key)
    day_of = {
        row.game_id: row.day for row in await connection.execute(theirs.order_by(attempts.c.day.desc()).limit(count))
    }
    rounds = []
    for record in await games.load_where(connection, schema.games.c.id.in_(day_of)):
        par = await pars.get(connection, record.game.setup, 1)
        rounds.append(Round(day_of[record.id], _over_par(Result.of(record), par), record.ended))
    return sorted(rounds, reverse=True)


async def beaten_by_most(connection: Connection, guild_id: int, day: Day) -> FormBeaten | None:
    contest = Contest(guild_id, form_game(), day)
    margin = entries.c.earlier_form - entries.c.over_par
    beat = select(entries.c.user_id, margin.label("margin"), entries.c.over_par, entries.c.earlier_form)
    beat = beat.where(contest.rows(), contest.counts(), margin > 0)
    rows = (await connection.execute(beat.order_by(margin.desc(), entries.c.sort_key).limit(_MOST_NAMED))).all()
    if not rows:
        return None
    first = rows[0]
    user_ids = [row.user_id for row in rows if first.margin - row.margin < _ROUNDING]
    return FormBeaten(user_ids, first.margin, first.over_par, first.earlier_form)


async def follow_new_par(connection: Connection, contest: Contest, count: int) -> bool:
    """Measures up to `count` clears again, if par has changed since they finished. Returns False if none needed it."""
    if contest.game is not form_game():
        return False
    measured = and_(contest.rows(), entries.c.cleared, ~entries.c.hinted, entries.c.over_par.is_not(None))
    figures = entries.c.adds, entries.c.moves, entries.c.over_par
    kinds = (await connection.execute(select(*figures).distinct().where(measured))).all()
    par = await _par_on(connection, contest.day) if kinds else None
    outdated = [tuple(kind) for kind in kinds if par and kind.over_par != clear_over_par(kind.adds, kind.moves, par)]
    if not outdated:
        return False
    some = select(entries.c.user_id).where(measured, tuple_(*figures).in_(outdated)).limit(count)
    user_ids = list(await connection.scalars(some))
    await connection.execute(
        update(entries).where(contest.rows(), entries.c.user_id.in_(user_ids)).values(over_par=None)
    )
    for user_id in user_ids:
        await refresh(connection, contest.guild_id, user_id, {contest.day: par})
    return True


async def members_after(connection: Connection, last: tuple[int, int], count: int) -> Sequence[tuple[int, int]]:
    """Returns the next players and servers that have entries, in order, as (user id, server id)."""
    member = entries.c.user_id, entries.c.guild_id
    following = select(*member).distinct().where(tuple_(*member) > last).order_by(*member).limit(count)
    return [(user_id, guild_id) for user_id, guild_id in await connection.execute(following)]


async def _par_on(connection: Connection, day: Day) -> Par | None:
    setup = await dailies.sheet(connection, form_game(), day)
    return await pars.get(connection, setup, 1) if setup else None


def _over_par(result: Result, par: Par | None) -> int:
    return over_par(result, par) if par else MOST_OVER_PAR
