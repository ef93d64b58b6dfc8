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

from bot.app.analysis.findings import findings
from bot.app.analysis.pars import Pars
from bot.app.analysis.review_jobs import read_line
from bot.app.analysis.review_panels import ReviewPanels, ShowMistake, ShowReplay, ShowStep
from bot.app.analysis.review_views import Track
from bot.app.answering import answers
from bot.app.games.access import Guard
from bot.app.games.store import GameStore
from bot.app.intents import NamedIntent, ShowReview
from bot.app.locks import Locks
from bot.app.panel import Audience, Panel, Replay, asking
from bot.app.players import Players
from bot.errors import Cause
from bot.game.errors import NotYet, Refusal
from bot.game.line import Line
from bot.game.registry import fixed_start_in, game_of
from bot.game.rules import Status
from bot.game.turns import NeedsConfirmation
from bot.records import Actor, Clock, FrontEnd, GameRecord
from bot.solver.coach import REVIEW_SECONDS, Coaching, coach
from bot.solver.pool.solver_pool import JOBS_PER_PLAYER, PLAYERS_JOBS, QueueFull, SolverPool, StillThinking
from bot.storage import erasures, games, scores
from translation import later

DRAWING_BYTES = 8 << 20
_LINE_BYTES = 1 << 20
_COACHING_BYTES = 3 << 20
_BYTES_PER_PICKLED_BYTE = 6  # measured at 3 for a long game, and a little over 5 for a short one
_KEPT_SECONDS = 3600  # a better par may have been found by then
_PLAIN_WORK_SECONDS = 20.0  # replaying and drawing have no deadline of their own

T = TypeVar("T")


@dataclass(frozen=True)
class RevealReview(NamedIntent):
    """Opens a review once the player has accepted what seeing its best line costs."""

    name = "reveal"
    game_id: int
    stage: int
    track: str | None = None


@dataclass(frozen=True, slots=True)
class Reviewed:
    record: GameRecord
    stage: int
    coaching: Coaching

    @property
    def findings(self) -> tuple[str, ...]:
        return tuple(map(str, findings(self.coaching)))


class GivesLineAway(NeedsConfirmation):
    """The review shows the best line of a start that never changes, which the player could then copy."""

    def __init__(self, variant: str) -> None:
        question = later(
            "{variant} always starts with the same digits, and its review shows the best line. "
            "Once you have seen it, all your later {variant} games count as aided, in every server.",
            variant=game_of(variant).variants[variant],
        )
        super().__init__(question)


def bytes_held(result: Line | Coaching) -> int:
    """Estimates the memory that a result from the solver takes, erring on the high side."""
    return _BYTES_PER_PICKLED_BYTE * len(pickle.dumps(result))


class _Once(Generic[T]):
    """Keeps results up to a number of bytes. Whoever asks for one that is being made waits for it."""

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
        self._lines: _Once[Line] = _Once(_LINE_BYTES, bytes_held, store.clock)
        self._coachings: _Once[Coaching] = _Once(_COACHING_BYTES, bytes_held, store.clock)
        self._drawings: _Once[bytes] = _Once(DRAWING_BYTES, len, store.clock)

    @answers
    async def review(self, actor: Actor, intent: ShowReview) -> Panel:
        return await self._panel(actor, intent, partial(_opening, intent.track))

    @answers
    async def reveal(self, actor: Actor, intent: RevealReview) -> Panel:
        return await self._panel(actor, intent, partial(_opening, intent.track))

    @answers
    async def mistake(self, actor: Actor, intent: ShowMistake) -> Panel:
        return await self._panel(actor, intent, lambda panels: panels.mistake(intent.goal, intent.step))

    @answers
    async def step(self, actor: Actor, intent: ShowStep) -> Panel:
        return await self._panel(actor, intent, lambda panels: panels.step(intent.track, intent.index))

    @answers
    async def replay(self, actor: Actor, intent: ShowReplay) -> Panel:
        return await self._panel(actor, intent, lambda panels: panels.replay(intent.track))

    async def for_player(self, actor: Actor, replay: Replay) -> Replay:
        """Gives a replay the player's preferences, and the means to draw it."""
        preferences = (await self._players.profile(actor)).preferences
        return replace(replay, preferences=preferences, drawer=_Drawer(self, actor))

    async def _panel(
        self,
        actor: Actor,
        intent: ShowReview | RevealReview | ShowMistake | ShowStep | ShowReplay,
        build: Callable[[ReviewPanels], Panel],
    ) -> Panel:
        sheet = (intent.game_id, intent.stage)
        try:
            reviewed = await self.of(actor, *sheet, confirmed=isinstance(intent, RevealReview))
        except GivesLineAway as warning:
            reveal = RevealReview(*sheet, intent.track if isinstance(intent, ShowReview) else None)
            return Panel(question=asking(warning.message, later("Show the review"), reveal))
        setup = reviewed.record.game.setup
        has_stages = game_of(setup.variant).has_stages and not setup.one_sheet
        panel = build(ReviewPanels(reviewed.coaching, *sheet, has_stages=has_stages))
        assert isinstance(panel.view, Replay)
        return replace(panel, view=await self.for_player(actor, panel.view))

    async def of(self, actor: Actor, game_id: int, stage: int, *, confirmed: bool = False) -> Reviewed:
        """Reviews one sheet of a game. Refuses while it, or the contest that it belongs to, is being played.

        Raises `GivesLineAway` if seeing it would cost the player, unless they have `confirmed`.
        """
        with self._counted(actor):
            record = await self._store.load(game_id)
            self._require_open(actor, record, stage)
            for guard in self._guards:  # someone outside a duel may have played a copy of its sheet in the open
                await guard(actor, record.game.setup)
            await self._note_line_seen(actor, record, confirmed=confirmed)
            key = (game_id, stage, record.game.turn)
            line = await self._lines.get(key, partial(self._read_line, actor, record, stage))
            coaching = await self._coachings.get(line, partial(self._coach, actor, line))
            # Last, so that a review that was refused or called off costs nothing.
            record = await self._store.change(game_id, partial(self._mark_reviewed, actor, stage))
            return Reviewed(record, stage, coaching)

    async def drawn(self, actor: Actor, draw: Callable[..., bytes], *arguments: Hashable) -> bytes:
        """Returns `draw(*arguments)`, called once. It runs in a thread, so it must cost no more than a board or two."""
        with self._counted(actor):
            return await self._drawings.get((draw, arguments), partial(asyncio.to_thread, draw, *arguments))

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

    async def _note_line_seen(self, actor: Actor, record: GameRecord, *, confirmed: bool) -> None:
        variant = fixed_start_in(record.game.setup)
        if variant is None:
            return
        async with self._store.database.read() as connection:
            if await scores.has_seen_line(connection, actor.user_id, variant):
                return
        if not confirmed:
            raise GivesLineAway(variant)
        async with self._store.database.write() as connection:
            await erasures.require_session(connection, actor)
            await scores.note_line_seen(connection, actor.user_id, variant, self._store.clock())

    async def _read_line(self, actor: Actor, record: GameRecord, stage: int) -> Line:
        async with self._store.database.read() as connection:
            logged = await games.logged_lines(connection, record.id, record.version)
        game = record.game
        return await self._pool.run(
            actor.user_id, read_line, game.setup, game.origin, logged, stage, seconds=_PLAIN_WORK_SECONDS
        )

    async def _coach(self, actor: Actor, line: Line) -> Coaching:
        par = await self._pars.thoroughly(actor.user_id, line.setup, line.stage)
        return await self._pool.run(actor.user_id, coach, line, par, seconds=REVIEW_SECONDS)

    def _require_open(self, actor: Actor, record: GameRecord, stage: int) -> None:
        game, mode = record.game, self._store.modes.of(record)
        # A public game may have left the channel where its Review button is. A page can name any game, so is held to
        # those that it may watch.
        is_from_here = actor.guild_id is not None and record.guild_id == actor.guild_id
        has_button = is_from_here and mode.audience is not Audience.PLAYER and actor.front_end is FrontEnd.DISCORD
        if not has_button and record.owner_id != actor.user_id:
            mode.require_watcher(actor, record)
        if record.sealed_until is not None and self._store.clock() < record.sealed_until:
            raise NotYet(later("Others can still play this sheet, so its review opens later."), record.sealed_until)
        if not 1 <= stage <= game.position.stage:
            raise Refusal(later("That game has no stage {stage}.", stage=stage), cause=Cause.REVIEW_CLOSED)
        if record.ended:
            return
        if stage == game.position.stage and game.status is not Status.STUCK:
            message = later("That sheet is still being played. Its review opens when it ends.")
            raise Refusal(message, cause=Cause.REVIEW_CLOSED)
        if not mode.may_play(actor, record):
            raise Refusal(later("Only its player can review a game that is still going."), cause=Cause.REVIEW_CLOSED)

    async def _mark_reviewed(self, actor: Actor, stage: int, record: GameRecord) -> GameRecord:
        """Stores that the sheet's best line was shown, so that going back into the sheet counts as a hint."""
        self._require_open(actor, record, stage)  # the player may have gone back during the search
        if record.ended or stage <= record.game.reviewed:
            return record
        game = replace(record.game, reviewed=stage)
        async with self._store.transaction(actor) as transaction:
            return await transaction.save(record, replace(record, game=game))


@dataclass(frozen=True, slots=True)
class _Drawer:
    reviews: Reviews
    actor: Actor

    async def in_thread(self, draw: Callable[..., bytes], *arguments: Hashable) -> bytes:
        return await self.reviews.drawn(self.actor, draw, *arguments)

    async def in_process(self, draw: Callable[..., bytes], *arguments: Hashable, is_animation: bool = False) -> bytes:
        return await self.reviews.replayed(self.actor, draw, *arguments, is_animation=is_animation)


def _opening(track: str | None, panels: ReviewPanels) -> Panel:
    if track is None:
        return panels.mistake()
    return panels.replay(Track.MINE if track == Track.MINE else Track.BEST)
