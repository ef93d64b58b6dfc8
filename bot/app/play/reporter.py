"""Reads what a game's panel says beyond the game itself: preferences, par, and what its mode adds."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.app.analysis.pars import Pars
from bot.app.games.store import GameStore
from bot.app.mode import Details, NoGame
from bot.app.panel import Audience, Panel
from bot.app.players import Players
from bot.app.present.game import AgainstPar, GameReport, game_panel
from bot.errors import StorageUnavailable
from bot.game.board import NotLive
from bot.game.errors import Refusal
from bot.game.turns import Turn
from bot.records import Actor, GameRecord
from bot.storage import focus
from translation import Name, later

log = logging.getLogger(__name__)

_RECENT_STEPS = 10


class Reporter:
    """Makes reports and their panels. No method fails without the database: a saved move must be shown."""

    def __init__(self, store: GameStore, players: Players, pars: Pars) -> None:
        self._store = store
        self._players = players
        self._pars = pars

    async def report(self, actor: Actor, record: GameRecord, turn: Turn | None = None, **more: Any) -> GameReport:
        """Reports a game to a player, and stores nothing. `more` gives other fields of the report."""
        profile, mode = await self._players.profile(actor), self._store.modes.of(record)
        details, next_game = Details(), None
        try:
            details = await mode.details(actor, record)
            next_game = await self._next_game(actor, record) if record.ended else None
        except (StorageUnavailable, NoGame) as error:
            log.warning("Could not read all that goes with a game: %s", getattr(error, "detail", error))
        return GameReport(
            record,
            mode,
            turn or Turn(record.game),
            Name(actor.name),
            profile.preferences,
            details,
            next_game=next_game,
            is_first_visit=not profile.welcomed,
            is_newcomer=mode.plays_whole_sheets and not profile.has_cleared,
            **more,
        )

    async def opened(self, actor: Actor, record: GameRecord, turn: Turn | None = None, **more: Any) -> Panel:
        """Notes that the player has opened this game, and returns its panel."""
        await self._players.note_playing(actor)
        return game_panel(await self.report(actor, record, turn, **more))

    async def played(self, actor: Actor, record: GameRecord, turn: Turn, *, quitting: bool = False) -> Panel:
        """Returns the panel of the player's own turn, and stores whether it was their first move or first clear."""
        await self._players.note_playing(actor)
        if isinstance(turn.refusal, NotLive):
            turn = replace(turn, refusal=await self._who_took(actor, record, turn.refusal) or turn.refusal)
        report = await self.with_par(actor, await self.report(actor, record, turn, quitting=quitting))
        firsts = {
            "welcomed": report.is_first_visit and bool(turn.applied or quitting),
            "has_cleared": report.is_first_clear,
        }
        if any(firsts.values()):
            await self._players.note_firsts(actor.user_id, **{name: True for name in firsts if firsts[name]})
        return game_panel(report)

    async def with_par(self, actor: Actor, report: GameReport) -> GameReport:
        """Compares a sheet that has just ended with its par. It may search briefly."""
        record, game, cleared = report.record, report.record.game, report.cleared
        has_ended = record.ended and (report.turn.effects or (report.quitting and game.position.moves))
        if report.mode.has_number or not (report.mode.plays_whole_sheets and (cleared or has_ended)):
            return report
        par = await self._pars.promptly(actor.user_id, game.setup, cleared.stage if cleared else game.position.stage)
        if par is None:
            return report
        with suppress(StorageUnavailable):
            await self._pars.adopt(game, par)
        return replace(report, against_par=AgainstPar(par, cleared))

    async def _next_game(self, actor: Actor, ended: GameRecord) -> int | None:
        modes = self._store.modes
        if modes.of(ended).audience is not Audience.PLAYER:
            slot = modes.of(ended).slot(ended.channel_id, ended.owner_id)
            return (await self._store.holders([slot])).get(slot) if slot else None
        async with self._store.setting_aside_damaged(), self._store.database.read() as connection:
            found = await focus.find(connection, actor, modes.private_keys, skip_private=False)
        return found.record.id if found else None

    async def _who_took(self, actor: Actor, record: GameRecord, refusal: NotLive) -> Refusal | None:
        """Names the other player who crossed a cell out a moment ago, if one did."""
        position, cell = record.game.position, refusal.cell
        recent = min(position.moves + position.adds, _RECENT_STEPS)
        for step in record.game.steps[::-1][:recent]:
            if step.player and step.player != actor.user_id and str(cell) in step.play.split():
                [name] = await self._players.names(record.guild_id, [step.player])
                return Refusal(later("{name} just took {cell}.", name=name, cell=cell.label))
        return None
