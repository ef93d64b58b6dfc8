"""Gathers what a report says beyond the game itself: preferences, names and par."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.app.analysis.pars import Pars
from bot.app.learning.learners import Learners
from bot.app.play.reports import AgainstPar, Contributor, GameReport, JustTaken
from bot.app.players import Players
from bot.errors import StorageUnavailable
from bot.game.actions import Cell
from bot.game.advice import Par
from bot.game.board import NotLive
from bot.game.rules import Setup
from bot.game.turns import Turn
from bot.records import Actor, GameRecord, Kind, Preferences
from translation import _

_LEADERS = 5
_RECENT_STEPS = 10
_CACHED_PARS = 200
_CACHED_PAR_SECONDS = 10


class Reporter:
    """No method here fails for want of the database: a saved move must be shown."""

    def __init__(self, players: Players, learners: Learners, pars: Pars) -> None:
        self._players = players
        self._learners = learners
        self._pars = pars
        # Or each move of a daily would read its par. One that is beaten shows a little late under games in play.
        self._recent_pars: TTLCache[Setup, Par | None] = TTLCache(_CACHED_PARS, _CACHED_PAR_SECONDS)

    async def standing(self, actor: Actor, record: GameRecord) -> GameReport:
        """Reports a game as it stands."""
        profile = await self._players.profile(actor)
        return GameReport(
            actor,
            record,
            Turn(record.game),
            profile.preferences,
            await self._leaders(record),
            par=await self._par_on_show(record),
            is_newcomer=not profile.has_cleared,
            is_new_to_par=not profile.knows_par,
        )

    async def preferences(self, actor: Actor) -> Preferences:
        return (await self._players.profile(actor)).preferences

    async def opened(self, actor: Actor, record: GameRecord) -> GameReport:
        """Notes that the player has turned to this game, and reports it as it stands."""
        await self.note_playing(actor)
        return await self.standing(actor, record)

    async def note_playing(self, actor: Actor) -> None:
        """Brings the player's name up to date, and closes their lesson so that commands go to the game."""
        profile = await self._players.visit(actor)
        if profile.course:
            await self._learners.leave(actor)

    async def note_firsts(self, report: GameReport) -> None:
        """Stores that a report praises a first clear, or explains par, so that later ones do not."""
        firsts = {}
        if report.is_first_clear:
            firsts["has_cleared"] = True
        if report.is_new_to_par and report.against_par:
            firsts["knows_par"] = True
        if firsts:
            with suppress(StorageUnavailable):  # at worst, the player is told twice
                await self._players.change(report.actor, **firsts)

    async def after_turn(self, actor: Actor, record: GameRecord, turn: Turn) -> GameReport:
        report = await self.standing(actor, record)
        if record.kind is Kind.SHARED and isinstance(turn.refusal, NotLive):
            turn = replace(turn, refusal=await self._who_took(actor, record, turn.refusal.cell) or turn.refusal)
        ended_a_sheet = bool(turn.effects) and (record.ended or turn.effects[-1].cleared is not None)
        against_par = await self._against_par(actor, record) if ended_a_sheet else None
        return replace(report, turn=turn, against_par=against_par)

    async def after_quitting(self, actor: Actor, record: GameRecord) -> GameReport:
        report = await self.standing(actor, record)
        against_par = await self._against_par(actor, record) if record.game.position.moves else None
        return replace(report, quitting=True, against_par=against_par)

    async def _par_on_show(self, record: GameRecord) -> Par | None:
        if record.kind not in (Kind.DAILY, Kind.DUEL) or record.ended:
            return None
        setup = record.game.setup
        if record.game.turn == 0 or setup not in self._recent_pars:
            with suppress(StorageUnavailable):
                self._recent_pars[setup] = await self._pars.known(setup, 1)
        return self._recent_pars.get(setup)

    async def _against_par(self, actor: Actor, record: GameRecord) -> AgainstPar | None:
        game = record.game
        cleared = game.last.cleared if game.last else None
        if cleared and record.contested:
            cleared = cleared._replace(moves=game.matches)
        stage = cleared.stage if cleared else game.position.stage
        par = await self._pars.promptly(actor.user_id, game.setup, stage)
        if par is None:
            return None
        with suppress(StorageUnavailable):
            if cleared and record.kind is Kind.DAILY and record.ranked:
                return AgainstPar(par, cleared, set_by_player=await self._pars.was_beaten_in(record))
            await self._pars.adopt(game, par)
        return AgainstPar(par, cleared)

    async def _who_took(self, actor: Actor, record: GameRecord, cell: Cell) -> JustTaken | None:
        position = record.game.position
        recent = min(position.moves + position.adds, _RECENT_STEPS)
        for step in record.game.steps[::-1][:recent]:
            if step.player != actor.user_id and str(cell) in step.play.split():
                [name] = await self._names(record, [step.player])
                return JustTaken(cell, name)
        return None

    async def _leaders(self, record: GameRecord) -> tuple[Contributor, ...]:
        credits = record.game.credits
        user_ids = sorted(credits, key=lambda user_id: -credits[user_id].points)[:_LEADERS]
        names = await self._names(record, user_ids)
        return tuple(Contributor(name, credits[each].points) for each, name in zip(user_ids, names, strict=True))

    async def _names(self, record: GameRecord, user_ids: Sequence[int]) -> list[str]:
        profiles = {}
        with suppress(StorageUnavailable):
            profiles = await self._players.profiles(record.guild_id, user_ids)
        return [profiles[each].name if each in profiles else _("Someone") for each in user_ids]
