"""Reviews of stored games: who may see one, and its searches and drawings, each done once and off the event loop."""

import asyncio
import pickle
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from cachetools import Cache, TTLCache

from bot.app.analysis.pars import Pars
from bot.app.analysis.review_jobs import read_line
from bot.app.analysis.review_panels import ReviewPanels, ShowLesson, ShowReplay, ShowStep, shows_best_play
from bot.app.analysis.review_views import BestSolution, Coaching, Track, best_solution
from bot.app.answering import answers
from bot.app.games.access import Guard
from bot.app.games.store import GameStore
from bot.app.intents import NamedIntent, ShowReview
from bot.app.locks import Locks
from bot.app.panel import Audience, Panel, Picture, Replay, asking
from bot.app.players import Players
from bot.app.present.result_words import best_text
from bot.game.errors import NotYet, Refusal
from bot.game.line import Line
from bot.game.registry import fixed_start_in, game_of
from bot.game.rules import Status
from bot.game.turns import NeedsConfirmation
from bot.records import Actor, Clock, FrontEnd, GameRecord
from bot.solver.finish.lead import LEAD_SECONDS, Lead, find_lead
from bot.solver.pool.solver_pool import JOBS_PER_PLAYER, PLAYERS_JOBS, QueueFull, SolverPool, StillThinking
from bot.storage import games, goals, scores, web_sessions
from translation import later

DRAWING_BYTES = 8 << 20
_LINE_BYTES = 1 << 20
_LEAD_BYTES = 1 << 20
_BYTES_PER_PICKLED_BYTE = 8  # measured at 3 for a long game, and up to 7 for a lesson
_KEPT_SECONDS = 3600  # a better solution may have been found by then
_PLAIN_WORK_SECONDS = 20.0  # replaying and drawing have no deadline of their own

T = TypeVar("T")


@dataclass(frozen=True)
class RevealReview(NamedIntent):
    """Opens a review once the player has accepted what seeing a solution costs."""

    name = "reveal"
    game_id: int
    stage: int
    track: Track | None = None  # the best solution, unless it names another


@dataclass(frozen=True, slots=True)
class Reviewed:
    record: GameRecord
    stage: int
    coaching: Coaching
    is_contested: bool  # others can still play this sheet for a place

    def require_uncontested(self) -> None:
        if self.is_contested:
            assert self.record.sealed_until is not None
            raise NotYet(later("Others can still play this board, so that opens later."), self.record.sealed_until)


class GivesSolutionAway(NeedsConfirmation):
    """The review would show a solution to a start that never changes, which the player could then copy."""

    def __init__(self, variant: str) -> None:
        question = later(
            "{variant} always starts with the same digits. Once you have seen this solution, all your later "
            "{variant} games count as played with help, in every server.",
            variant=game_of(variant).variants[variant],
        )
        super().__init__(question)


def bytes_held(result: Line | Lead) -> int:
    """Estimates the memory that a result from the solver takes, erring on the high side."""
    return _BYTES_PER_PICKLED_BYTE * len(pickle.dumps(result))


class _ResultCache(Generic[T]):
    """Caches results up to a number of bytes. Whoever asks for one that is being made waits for it."""

    def __init__(self, most_bytes: int, size: Callable[[T], int], clock: Clock) -> None:
        # A result that is larger than the cache takes all of it, and is still made only once.
        self._kept: Cache[Hashable, T] = TTLCache(
            most_bytes, _KEPT_SECONDS, clock, lambda result: min(size(result), most_bytes)
        )
        self._locks = Locks()

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        async with self._locks[key]:
            if (result := self._kept.get(key)) is None:
                result = self._kept[key] = await make()
            return result


class Reviews:
    """Answers the intents of a review."""

    def __init__(
        self, store: GameStore, pool: SolverPool, pars: Pars, players: Players, guards: Sequence[Guard]
    ) -> None:
        self._store = store
        self._pool = pool
        self._pars = pars
        self._players = players
        self._guards = guards
        self._in_flight: Counter[int] = Counter()
        self._animating = asyncio.Lock()
        # Stepping through a review should neither wait for a search nor change what was said.
        self._lines: _ResultCache[Line] = _ResultCache(_LINE_BYTES, bytes_held, store.clock)
        self._leads: _ResultCache[Lead] = _ResultCache(_LEAD_BYTES, bytes_held, store.clock)
        self._drawings: _ResultCache[bytes] = _ResultCache(DRAWING_BYTES, len, store.clock)

    @answers
    async def review(self, actor: Actor, intent: ShowReview) -> Panel:
        if intent.track is None:
            return await self._panel(actor, intent, Track.MINE, ReviewPanels.lesson)
        track = Track.MINE if intent.track == Track.MINE else Track.BEST
        return await self._panel(actor, intent, track, lambda panels: panels.replay(track))

    @answers
    async def reveal(self, actor: Actor, intent: RevealReview) -> Panel:
        track = intent.track or Track.BEST
        return await self._panel(actor, intent, track, lambda panels: panels.replay(track))

    @answers
    async def lesson(self, actor: Actor, intent: ShowLesson) -> Panel:
        return await self._panel(actor, intent, Track.MINE, ReviewPanels.lesson)

    @answers
    async def step(self, actor: Actor, intent: ShowStep) -> Panel:
        return await self._panel(actor, intent, intent.track, lambda panels: panels.step(intent.track, intent.index))

    @answers
    async def replay(self, actor: Actor, intent: ShowReplay) -> Panel:
        return await self._panel(actor, intent, intent.track, lambda panels: panels.replay(intent.track, intent.step))

    async def for_player(self, actor: Actor, view: Replay | Picture) -> Replay | Picture:
        """Gives a view the player's preferences, and a replay the means to draw it."""
        preferences = (await self._players.profile(actor)).preferences
        if isinstance(view, Picture):
            return view._replace(preferences=preferences)
        return replace(view, preferences=preferences, drawer=partial(self.replayed, actor))

    async def _panel(
        self,
        actor: Actor,
        intent: ShowReview | RevealReview | ShowLesson | ShowStep | ShowReplay,
        track: Track,
        build: Callable[[ReviewPanels], Panel],
    ) -> Panel:
        sheet = (intent.game_id, intent.stage)
        try:
            reviewed = await self.of(actor, *sheet, track, confirmed=isinstance(intent, RevealReview))
        except GivesSolutionAway as warning:
            return Panel(question=asking(warning.message, later("Show the solution"), RevealReview(*sheet, track)))
        setup = reviewed.record.game.setup
        has_stages = game_of(setup.variant).has_stages and not setup.one_sheet
        panels = ReviewPanels(reviewed.coaching, *sheet, has_stages=has_stages, is_contested=reviewed.is_contested)
        panel = build(panels)
        assert isinstance(panel.view, Replay | Picture)
        return replace(panel, view=await self.for_player(actor, panel.view))

    async def of(
        self, actor: Actor, game_id: int, stage: int, track: Track = Track.MINE, *, confirmed: bool = False
    ) -> Reviewed:
        """Reviews one sheet of a game, for showing its lesson and that line. Refuses while the sheet is being played.

        Raises `GivesSolutionAway` if seeing the line would cost the player, unless they have `confirmed`.
        """
        with self._counted(actor):
            record = await self._store.load(game_id)
            self._require_open(actor, record, stage)
            is_contested = self._is_contested(actor, record)
            if not (is_contested or actor.is_local):
                for guard in self._guards:  # this may be a copy of a sheet that others still play
                    await guard(actor, record.game.setup)
            key = (game_id, stage, record.game.turn)
            line = await self._lines.get(key, partial(self._read_line, actor, record, stage))
            search = partial(self._pool.run, actor.user_id, find_lead, line, seconds=LEAD_SECONDS)
            coaching = Coaching(line, await self._leads.get(line, search))
            if shows_best_play(coaching, track):
                Reviewed(record, stage, coaching, is_contested).require_uncontested()
            if track is Track.BEST:
                coaching = replace(coaching, best=await self._best(actor, line))
            # Last, so that a review that was refused or called off costs nothing.
            if coaching.best or (line.cleared and record.owner_id != actor.user_id):
                await self._note_solution_seen(actor, record, confirmed=confirmed)
            if coaching.best or coaching.mistake:
                record = await self._store.change(game_id, partial(self._mark_reviewed, actor, stage))
            return Reviewed(record, stage, coaching, is_contested)

    async def replayed(
        self, actor: Actor, replay: Callable[..., bytes], *arguments: Hashable, is_animation: bool = False
    ) -> bytes:
        """Returns `replay(*arguments, seconds)`, called once. It runs in a solver's process, and may take long."""

        async def run() -> bytes:
            # Drawing more than doubles a process's memory, so one draws at a time, and is then replaced.
            async with self._animating if is_animation else nullcontext():
                return await self._pool.run(
                    actor.user_id, replay, *arguments, seconds=_PLAIN_WORK_SECONDS, ends_worker=is_animation
                )

        with self._counted(actor):
            return await self._drawings.get((replay, arguments), run)

    @contextmanager
    def _counted(self, actor: Actor) -> Iterator[None]:
        """Counts a request as in flight, even while it only waits for another's result."""
        if self._in_flight[actor.user_id] >= JOBS_PER_PLAYER:
            raise StillThinking
        if self._in_flight.total() >= PLAYERS_JOBS:
            raise QueueFull
        self._in_flight[actor.user_id] += 1
        try:
            yield
        finally:
            self._in_flight -= Counter([actor.user_id])

    async def _note_solution_seen(self, actor: Actor, record: GameRecord, *, confirmed: bool) -> None:
        """Stores that the player saw a solution to a fixed start. Raises `GivesSolutionAway` to ask first."""
        variant = fixed_start_in(record.game.setup)
        if variant is None:
            return
        async with self._store.database.read() as connection:
            if await scores.has_seen_line(connection, actor.user_id, variant):
                return
        if not confirmed:
            raise GivesSolutionAway(variant)
        async with self._store.database.write() as connection:
            await web_sessions.require_session(connection, actor)
            await scores.note_line_seen(connection, actor.user_id, variant, self._store.clock())

    async def _read_line(self, actor: Actor, record: GameRecord, stage: int) -> Line:
        async with self._store.database.read() as connection:
            logged = await games.logged_lines(connection, record.id, record.version)
        game = record.game
        return await self._pool.run(
            actor.user_id, read_line, game.setup, game.origin, logged, stage, seconds=_PLAIN_WORK_SECONDS
        )

    async def _best(self, actor: Actor, played: Line) -> BestSolution | None:
        """Returns the best solution. A daily's or a duel's is the stored one, whose number its board shows."""
        setup, stage = played.setup, played.stage
        async with self._store.database.read() as connection:
            known = await goals.get(connection, setup) if stage == 1 else None
        if known:
            return BestSolution(Line.of(setup, 1, known.best.line), best_text(game_of(setup.variant), known.best))
        return best_solution(played, await self._pars.thoroughly(actor.user_id, setup, stage))

    def _is_contested(self, actor: Actor, record: GameRecord) -> bool:
        return not actor.is_local and self._store.clock() < (record.sealed_until or 0)

    def _require_open(self, actor: Actor, record: GameRecord, stage: int) -> None:
        """Refuses unless this player may review that sheet now."""
        game, mode = record.game, self._store.modes.of(record)
        # A public game may have left the channel where its Review button is. A page can name any game, so it is
        # limited to those that its player may watch.
        is_from_here = actor.guild_id is not None and record.guild_id == actor.guild_id
        has_button = is_from_here and mode.audience is not Audience.PLAYER and actor.front_end is FrontEnd.DISCORD
        if not has_button and record.owner_id != actor.user_id:
            mode.require_watcher(actor, record)
        if not 1 <= stage <= game.position.stage:
            raise Refusal(later("That game has no stage {stage}.", stage=stage))
        if record.ended:
            return
        is_stuck = game.status is Status.STUCK and not self._is_contested(actor, record)  # else Undo would profit
        if stage == game.position.stage and not is_stuck:
            raise Refusal(later("That sheet is still being played. Its review opens when it ends."))
        if not mode.may_play(actor, record):
            raise Refusal(later("Only its player can review a game that is still going."))

    async def _mark_reviewed(self, actor: Actor, stage: int, record: GameRecord) -> GameRecord:
        """Stores that a way to clear the sheet was shown, so that going back into it counts as a hint."""
        self._require_open(actor, record, stage)  # the player may have gone back during the search
        if record.ended or stage <= record.game.reviewed:
            return record
        game = replace(record.game, reviewed=stage)
        async with self._store.transaction(actor) as transaction:
            return await transaction.save(record, replace(record, game=game))
