"""A server's one card for each daily: who has finished and how, and who is still playing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.app.competition.daily_sheets import DailySheet, DailySheets
from bot.app.competition.rankings import Rankings
from bot.app.players import Players
from bot.app.present.result_tables import names_of
from bot.app.servers import Servers
from bot.contest import days
from bot.contest.announcements import KEPT_SECONDS, Announcement, AnnouncementTopic, key_of
from bot.contest.days import Day
from bot.contest.ranking import RankWindow
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.storage import announcements, entries
from bot.storage.database import Connection

MOST_FINISHERS = 20
MOST_PLAYING = 10


class Named(NamedTuple):
    user_id: int
    name: str


class CardFinisher(NamedTuple):
    place: int
    player: Named
    result: Result


@dataclass(frozen=True, slots=True)
class DayCard:
    game: GameType
    day: Day
    sheet: DailySheet | None  # None only if it is damaged
    finishers: tuple[CardFinisher, ...]  # the best few
    finished: int
    playing: tuple[Named, ...]  # a few, and none once many have finished
    still_playing: int
    cleared: int
    closes_at: float | None  # None once the day is final


def card_key(guild_id: int, game: GameType, day: Day) -> str:
    return key_of(AnnouncementTopic.DAY_CARD, guild_id, game.key, day)


async def queue_cards(connection: Connection, game_id: int, now: float, only_in: int | None = None) -> None:
    """Queues a card update for each server that counts this attempt today, or `only_in` one of them."""
    for guild_id, channel_id, game, day in await entries.open_entries(connection, game_id, now):
        if only_in in (None, guild_id):
            key, expires_at = card_key(guild_id, game, day), days.end_everywhere(day) + KEPT_SECONDS
            card = Announcement(key, lane=guild_id, guild_id=guild_id, channel_id=channel_id, expires_at=expires_at)
            await announcements.queue(connection, card, now)


async def named(players: Players, guild_id: int, user_ids: Sequence[int]) -> tuple[Named, ...]:
    """Returns players with their names in a server, in the same order."""
    profiles = await players.profiles(guild_id, user_ids)
    return tuple(Named(user_id, names_of(user_id, profiles)[0]) for user_id in user_ids)


class DayCards:
    def __init__(self, rankings: Rankings, sheets: DailySheets, servers: Servers, players: Players) -> None:
        self._rankings = rankings
        self._sheets = sheets
        self._servers = servers
        self._players = players

    async def of(self, guild_id: int, game: GameType, day: Day) -> DayCard:
        entrants = await self._rankings.entrants(guild_id, game, day, RankWindow(size=MOST_FINISHERS + MOST_PLAYING))
        finishers, playing = entrants.finishers.rows[:MOST_FINISHERS], entrants.playing.rows[:MOST_PLAYING]
        players = await named(self._players, guild_id, [row.user_id for row in finishers])
        sheet, server = await self._sheets.stored(game, day), await self._servers.settings(guild_id)
        return DayCard(
            game=game,
            day=day,
            sheet=sheet,
            finishers=tuple(
                CardFinisher(row.place or 0, player, row.value) for row, player in zip(finishers, players, strict=True)
            ),
            finished=entrants.finishers.total,
            playing=await named(self._players, guild_id, [row.user_id for row in playing]),
            still_playing=entrants.playing.total,
            cleared=entrants.cleared,
            closes_at=None if entrants.closed else days.end_of(day, server.zone),
        )
