"""Gathers what a player is told when their daily ends."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.app.analysis.review_jobs import logged_actions
from bot.app.competition.daily_sheets import DailySheets
from bot.app.competition.rankings import Rankings
from bot.app.load.pacer import Pacer
from bot.app.servers import Servers
from bot.app.tasks import BackgroundTasks
from bot.contest import days
from bot.contest.finish import Finish, ParSlip, Rank, ShareMark, marks_of
from bot.contest.ranking import RankWindow
from bot.contest.results import Result
from bot.game.actions import Add, Match, Play
from bot.game.advice import Par
from bot.game.errors import Refusal
from bot.game.history import final_line
from bot.records import Actor, Clock, GameRecord
from bot.solver.pool.solver_pool import SolverPool
from bot.solver.review import Review, review
from bot.storage import dailies, games, streaks
from bot.storage.dailies import Attempt
from bot.storage.database import Database

SLIP_SECONDS = 1.0
_PATIENCE_SECONDS = 2.5  # when the solver is busy, the result is shown without the slip rather than late
_REMEMBERED = 2000
_SHORT_GAME_TURNS = 300


class _Log(NamedTuple):
    marks: tuple[ShareMark, ...]  # one for each action
    line: tuple[Play, ...]  # the plays that stand


class Finishes:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        *,
        pool: SolverPool,
        sheets: DailySheets,
        servers: Servers,
        rankings: Rankings,
    ) -> None:
        self._database = database
        self._clock = clock
        self._pool = pool
        self._sheets = sheets
        self._servers = servers
        self._rankings = rankings
        self._slips: LRUCache[int, ParSlip | None] = LRUCache(_REMEMBERED)  # by game
        self._long_logs = Pacer(rest_per_second_worked=3, longest_rest_seconds=0.3)
        self._searches = BackgroundTasks()

    async def close(self) -> None:
        await self._searches.cancel()

    async def of(self, actor: Actor, record: GameRecord) -> Finish | None:
        """Returns the finish of a ranked daily that has ended, and None for any other game. It may search briefly."""
        async with self._database.read() as connection:
            attempt = await dailies.attempt_in(connection, record.id)
            if attempt is None or not record.ended:
                return None
            streak = await streaks.count(connection, record.owner_id, None)
        sheet = await self._sheets.get(attempt.game_type, attempt.day, actor.user_id)
        marks, line = await self._read_log(record, attempt)
        game, result, par, position = attempt.game_type, Result.of(record), sheet.par, record.game.position
        line_made_par = result.cleared and game.cost(position) <= game.cost(par)
        now, zone = self._clock(), (await self._servers.settings(actor.guild_id)).zone
        today, (rank, is_too_late) = days.day_at(now, zone), await self._rank(actor, attempt)
        return Finish(
            game=game,
            day=attempt.day,
            result=result,
            par=par,
            beat_par=attempt.beat_par,
            marks=marks,
            streak=streak.on(attempt.day),
            next_at=days.end_of(today, zone),
            review_at=record.sealed_until if now < (record.sealed_until or 0) else None,
            slip=None if line_made_par or not line else await self._slip(record, line, par),
            lost_to_undo=line_made_par and game.cost(result) > game.cost(par),
            rank=rank,
            is_too_late=is_too_late,
            is_next_open=today > attempt.day,
        )

    async def _read_log(self, record: GameRecord, attempt: Attempt) -> _Log:
        # Undo lets a log grow without limit, and each look at the result reads it again. So long ones take turns.
        async with self._long_logs.paced() if record.game.turn > _SHORT_GAME_TURNS else nullcontext():
            async with self._database.read() as connection:
                logged = await games.numbered_lines(connection, record.id)
            return await asyncio.to_thread(_parse_log, logged, attempt.hinted_at)

    async def _rank(self, actor: Actor, attempt: Attempt) -> tuple[Rank | None, bool]:
        """Returns the attempt's place in this server, and whether it ended too late for one."""
        if actor.guild_id is None:
            return None, False
        only_theirs = RankWindow(size=0, asker=attempt.user_id)
        finishers = (await self._rankings.field(actor.guild_id, attempt.game_type, attempt.day, only_theirs)).finishers
        own = finishers.own
        if own and own.value.finished_at is None:
            return None, True
        return Rank(own.place, finishers.total) if own and own.place else None, False

    async def _slip(self, record: GameRecord, line: tuple[Play, ...], par: Par) -> ParSlip | None:
        if record.id in self._slips:
            return self._slips[record.id]
        # A search that is too late runs on, since stopping it would cost a worker.
        search = self._searches.start(self._search(record, line, par))
        await asyncio.wait([search], timeout=_PATIENCE_SECONDS)
        return search.result() if search.done() else None

    async def _search(self, record: GameRecord, line: tuple[Play, ...], par: Par) -> ParSlip | None:
        with suppress(Refusal):
            found = await self._pool.run(record.owner_id, review, record.game.setup, 1, line, par, seconds=SLIP_SECONDS)
            self._slips[record.id] = _slip_in(found, line)
        return self._slips.get(record.id)


def _parse_log(logged: Sequence[tuple[int, str]], hinted_at: Sequence[int]) -> _Log:
    lines = [(version, list(logged_actions([text]))) for version, text in logged]
    standing = final_line(action for _version, actions in lines for action in actions)
    return _Log(marks_of(lines, hinted_at), tuple(standing))


def _slip_in(found: Review, line: tuple[Play, ...]) -> ParSlip | None:
    if found.par_lost is None:
        return None
    moves_before = sum(isinstance(play, Match) for play in line[: found.par_lost.index])
    return ParSlip(moves_before, by_adding=found.par_lost.played == Add(), proved=found.par_lost.proved)
