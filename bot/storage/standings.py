"""Closed days: their final places, and the totals that those add up to."""

from collections import defaultdict

from sqlalchemy import bindparam, select, update

from bot.contest.results import Series, day_table
from bot.contest.standings import Standing, standing_of
from bot.storage.database import Connection
from bot.storage.entries import Contest, results
from bot.storage.rows import add_to
from bot.storage.schema import entries, standings


async def unsettled(connection: Connection, guild_id: int) -> dict[Contest, float]:
    """The contests whose places are not final, each with the time at which it closes."""
    days = select(entries.c.series, entries.c.day, entries.c.closes_at).distinct()
    rows = await connection.execute(days.where(entries.c.guild_id == guild_id, ~entries.c.settled))
    return {Contest(guild_id, Series(series), day): closes_at for series, day, closes_at in rows}


async def places_now(connection: Connection, contest: Contest) -> dict[int, int]:
    """The place of each clear."""
    table = day_table(contest.series, await results(connection, contest))
    return {user_id: place for place, user_id, result in table if result.cleared}


async def settle(connection: Connection, contest: Contest) -> None:
    """Places a closed day, and moves the totals by what changed. Doing it again changes nothing."""
    # First, since it also locks the rows against a last move, or another process that is settling them.
    locking = update(entries).where(contest.rows()).values(settled=True).returning(entries.c.user_id, entries.c.place)
    before = {row.user_id: row.place for row in await connection.execute(locking)}
    after = await places_now(connection, contest)
    if not (changed := sorted(user_id for user_id in before if before[user_id] != after.get(user_id))):
        return
    placing = update(entries).where(contest.rows(), entries.c.user_id == bindparam("user"))
    await connection.execute(placing, [{"user": user_id, "place": after.get(user_id)} for user_id in changed])
    gains = [
        {"guild_id": contest.guild_id, "series": contest.series, "user_id": user_id}
        | _earned(after.get(user_id)).plus(_earned(before[user_id]), -1)._asdict()
        for user_id in changed
    ]
    await add_to(connection, standings, gains)


async def final_places(connection: Connection, guild_id: int, series: Series, days: range) -> dict[int, list[int]]:
    rows = await connection.execute(
        select(entries.c.user_id, entries.c.place).where(
            entries.c.guild_id == guild_id,
            entries.c.series == series,
            entries.c.day.between(days[0], days[-1]),
            entries.c.place.is_not(None),
        )
    )
    places = defaultdict(list)
    for user_id, place in rows:
        places[user_id].append(place)
    return places


async def totals(connection: Connection, guild_id: int, series: Series) -> dict[int, Standing]:
    here = standings.c.guild_id == guild_id, standings.c.series == series, standings.c.clears > 0
    rows = await connection.execute(select(standings.c.user_id, *standings.c[Standing._fields]).where(*here))
    return {user_id: Standing(*standing) for user_id, *standing in rows}


def _earned(place: int | None) -> Standing:
    return standing_of([place] if place else [])
