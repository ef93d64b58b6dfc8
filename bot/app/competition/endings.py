"""What follows the end of a daily or a duel."""

import logging
from typing import NamedTuple

from bot.app.competition.daily import Dailies
from bot.app.competition.daily_sheets import DailySheet
from bot.app.competition.duels import Duels
from bot.contest.duel import Duel
from bot.errors import StorageUnavailable
from bot.records import GameRecord, Kind

log = logging.getLogger(__name__)


class DailyEnding(NamedTuple):
    sheet: DailySheet


class DuelEnding(NamedTuple):
    duel: Duel  # as it stands now


Ending = DailyEnding | DuelEnding


class Endings:
    def __init__(self, dailies: Dailies, duels: Duels) -> None:
        self._dailies = dailies
        self._duels = duels

    async def after(self, record: GameRecord) -> Ending | None:
        """Returns what follows an ended game. The end is stored, so a failure here must not read as a refusal."""
        try:
            if record.kind is Kind.DAILY:
                return await self._after_daily(record)
            if record.kind is Kind.DUEL:
                return await self._after_duel(record)
        except StorageUnavailable as error:
            log.warning("Could not follow up the end of a game: %s", error.detail)
        return None

    async def _after_daily(self, record: GameRecord) -> DailyEnding | None:
        sheet = await self._dailies.sheet_of(record)
        return DailyEnding(sheet) if sheet else None

    async def _after_duel(self, record: GameRecord) -> DuelEnding | None:
        duel = await self._duels.of_game(record)
        if duel is None:
            return None
        return DuelEnding(await self._duels.close_if_due(duel) or await self._duels.load(duel.id))
