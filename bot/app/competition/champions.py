"""The role that a server gives to last week's champion: who is to hold it, and who is to lose it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.app.announcements.outcomes import Done
from bot.app.competition.rankings import Rankings
from bot.contest import days
from bot.contest.announcements import KEPT_SECONDS, Announcement, AnnouncementTopic, key_of
from bot.contest.server import Server
from bot.game.registry import main_daily
from bot.records import Clock
from bot.storage import announcements, champions, servers
from bot.storage.champions import Holding
from bot.storage.database import Connection, Database


class RoleChange(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int
    gains: bool


class Champions:
    def __init__(self, database: Database, clock: Clock, rankings: Rankings) -> None:
        self._database = database
        self._clock = clock
        self._rankings = rankings

    async def crown(self, announcement: Announcement, is_safe: Callable[[Server], bool]) -> Done:
        """Works out who should hold the role now: nobody, unless it is safe. Storing the outcome queues each change."""
        async with self._database.read() as connection:
            server = await servers.get(connection, announcement.guild_id or 0)  # the cached one may be a moment old
        guild_id, role_id = server.guild_id, server.champion_role_id
        if role_id is None:
            return Done(save=partial(self._hand_over, guild_id=guild_id, wanted=set()))
        today = days.day_at(self._clock(), server.zone)
        winners = await self._rankings.champions(guild_id, main_daily(), today - 7) if is_safe(server) else ()
        wanted = {Holding(guild_id, user_id, role_id) for user_id in winners}
        next_week = days.end_of(days.week_of(today)[-1], server.zone)
        return Done(next_at=next_week, save=partial(self._hand_over, guild_id=guild_id, wanted=wanted))

    async def change_for(self, announcement: Announcement) -> RoleChange:
        """Returns whether the member that an announcement names should now gain its role, or lose it."""
        holding = Holding(*map(int, announcement.subject))
        async with self._database.read() as connection:
            return RoleChange(*holding, gains=holding in await champions.of_player(connection, holding.user_id))

    async def _hand_over(self, connection: Connection, guild_id: int, wanted: set[Holding]) -> None:
        """Stores who holds the role, and queues a change for each who gains or loses it."""
        held = await champions.in_server(connection, guild_id)
        for holding in sorted(held - wanted):
            await champions.remove(connection, holding)
            await announcements.queue(connection, _change_of(holding), self._clock())
        for holding in sorted(wanted - held):
            await champions.add(connection, holding)
            await announcements.queue(connection, _change_of(holding), self._clock())


async def give_up_roles(connection: Connection, user_id: int, now: float) -> None:
    """Queues the removal of a player's roles before their data is erased, after which nobody would know to."""
    for holding in sorted(await champions.of_player(connection, user_id)):
        await champions.remove(connection, holding)
        await announcements.queue(connection, _change_of(holding), now)
    # This covers removals that were queued earlier too.
    await announcements.keep_past_erasure(
        connection, AnnouncementTopic.CHAMPION_ROLE, user_id, until=now + KEPT_SECONDS
    )


def _change_of(holding: Holding) -> Announcement:
    key = key_of(AnnouncementTopic.CHAMPION_ROLE, *holding)
    return Announcement(key, lane=holding.role_id, guild_id=holding.guild_id, user_id=holding.user_id)
