"""Opens, joins, starts and ends races, and keeps their clock.

Each racer has one stored game. Its `sheet` is the number of their puzzle, or 0 before the start, so a tap that
was meant for one puzzle is refused on the next. Its stage is one more than the number solved.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache, TTLCache

from bot.app.announcements.outbox import Outbox
from bot.app.events import Events, GameChanged, RaceChanged
from bot.app.games.seeds import fresh_id, fresh_seed
from bot.app.games.store import GameStore, until_settled
from bot.app.locks import Locks
from bot.app.mode import NoGame
from bot.app.panel import Field
from bot.app.players import Players
from bot.app.present.race import field_of
from bot.app.races.puzzles import RacePuzzles
from bot.app.schedule import run_logged
from bot.app.tasks import BackgroundTasks
from bot.contest import race as rules
from bot.contest.announcements import KEPT_SECONDS, Announcement, AnnouncementTopic, key_of
from bot.contest.race import Phase, Race
from bot.errors import Cause
from bot.game.board import Board
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.records import Actor, GameRecord, Kind
from bot.solver.finish.puzzles import puzzle_setup
from bot.storage import announcements, focus, races
from bot.storage.database import Conflict, Connection
from bot.storage.races import Progress
from translation import Moment, later, later_plural

POLL_SECONDS = 0.5  # while any race is open
_CACHE_SECONDS = 3  # an exclusion or an erasure changes the field, and not the race's version
_GONE = later("I no longer have that race.")


class Races:
    def __init__(
        self, store: GameStore, events: Events, players: Players, outbox: Outbox, puzzles: RacePuzzles
    ) -> None:
        self.puzzles = puzzles
        self._store = store
        self._database = store.database
        self._clock = store.clock
        self._events = events
        self._players = players
        self._outbox = outbox
        self._cache: TTLCache[int, list[Race]] = TTLCache(1000, _CACHE_SECONDS)
        self._race_ids: LRUCache[int, int] = LRUCache(10_000)  # by game
        self._open: dict[int, Progress] = {}  # as the last poll found them
        self._any_open = asyncio.Event()
        self._reading = Locks()
        self._changing = Locks()
        self._polling = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Advances every open race on time, for the length of the block."""
        tasks = BackgroundTasks()
        await run_logged(self.poll)
        tasks.start(self._keep_time())
        try:
            with self._events.subscribed(GameChanged, self._note_game):
                yield
        finally:
            await tasks.cancel()
            await self.puzzles.close()

    # Reading

    @property
    def open_ids(self) -> list[int]:
        return list(self._open)

    async def load(self, race_id: int) -> Race:
        """Returns a race, which is read once for each change however many ask."""
        async with self._reading[race_id]:
            # A change drops the list, so a read that it overtakes is not kept.
            kept = self._cache.setdefault(race_id, [])
            if not kept:
                async with self._database.read() as connection:
                    kept.append(await _require(connection, race_id))
            return kept[0]

    async def current(self, race_id: int) -> Race:
        """Returns a race, after advancing it to the phase that the time calls for."""
        race = await self.load(race_id)
        if race.phase_at(self._clock()) is race.phase:
            return race
        await self._advance(race_id)
        return await self.load(race_id)

    async def of_game(self, record: GameRecord) -> Race:
        """Returns a game's race, read afresh if the game shows that another process may have moved it on."""
        race = await self.load(await self.id_of(record))
        racer, puzzle = race.racer(record.owner_id), record.game.sheet
        if race.phase.is_over:
            return race
        is_in_step = race.phase is (Phase.RUNNING if puzzle else Phase.COUNTDOWN) and racer and racer.puzzle >= puzzle
        if record.ended or not is_in_step:
            self._cache.pop(race.id, None)
        return await self.load(race.id)

    async def field(self, race_id: int, user_id: int) -> Field:
        return field_of(await self.load(race_id), user_id, self._clock())

    async def id_of(self, record: GameRecord, connection: Connection | None = None) -> int:
        """Returns the id of a game's race. Inside a transaction, give its `connection`."""
        if record.id not in self._race_ids:
            if connection is None:
                async with self._database.read() as reading:
                    return await self.id_of(record, reading)
            if (race_id := await races.race_of(connection, record.id)) is None:
                raise NoGame(_GONE, cause=Cause.GAME_GONE)
            self._race_ids[record.id] = race_id
        return self._race_ids[record.id]

    # What players do

    async def open(self, actor: Actor, minutes: int, *, posts_card: bool = False) -> tuple[Race, GameRecord]:
        """Joins the channel's race, or creates one. Its card is queued, unless the front end itself `posts_card`."""
        if minutes not in rules.MINUTES:
            raise Refusal(later("A race lasts 1, 3 or 5 minutes."))
        async with self._changing[actor.channel_id]:  # so that its creator is the first in
            race_id = await until_settled(partial(self._find_or_create, actor, minutes, posts_card=posts_card))
            record = await self.join(actor, race_id)
        self._outbox.wake()  # only now, so that a queued card has the creator on it
        return await self.load(race_id), record

    async def join(self, actor: Actor, race_id: int) -> GameRecord:
        """Returns the player's game in a race, which is made if they have none."""
        await self._players.visit(actor)
        await self.current(race_id)
        async with self._changing[race_id]:
            record = await until_settled(partial(self._join, actor, race_id))
        self._race_ids[record.id] = race_id
        self._changed(race_id)
        return record

    async def start(self, actor: Actor, race_id: int) -> Race:
        """Starts the countdown, unless that has been done."""

        async def count_down() -> None:
            race, now = await self._read_uncached(race_id), self._clock()
            racer = race.racer(actor.user_id)
            if racer is None:
                raise Refusal(later("Press Join first."))
            if race.phase is not Phase.WAITING:
                return
            if not race.may_start(racer, now):
                when = Moment(race.created_at + rules.CALLER_ONLY_SECONDS, now)
                raise Refusal(
                    later("The player who created the race starts it. If they don't, you can {when}.", when=when)
                )
            starts_at = now + rules.COUNTDOWN_SECONDS
            await self._change_phase(replace(race, phase=Phase.COUNTDOWN, starts_at=starts_at, due_at=starts_at))

        await self.current(race_id)
        async with self._changing[race_id]:
            await until_settled(count_down)
        return await self.load(race_id)

    async def note_card(self, race_id: int, message_id: int) -> None:
        async with self._database.write() as connection:
            await races.note_card(connection, race_id, message_id)
        self._changed(race_id)

    async def at_puzzle(self, race: Race, number: int, *, solved: int = 0, turn: int = 0) -> Game:
        """Returns a racer's game at the start of a puzzle."""
        self.puzzles.prepare(race.seed, number)
        game = Game.start(await self.puzzles.get(race.seed, number))
        position = replace(game.position, stage=solved + 1)
        return replace(game, position=position, anchor=position, sheet=number, turn=turn)

    async def _find_or_create(self, actor: Actor, minutes: int, *, posts_card: bool) -> int:
        async with self._database.read() as connection:
            held = await races.open_in(connection, actor.channel_id)
        if held and not (await self.current(held)).phase.is_over:
            return held
        race_id, now, is_alone = fresh_id(), self._clock(), actor.in_dm or actor.is_local
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            evening = await races.evening_in(connection, actor.channel_id, now - rules.EVENING_GAP_SECONDS)
            race = Race(
                race_id,
                actor.guild_id,
                actor.channel_id,
                minutes,
                seed=fresh_seed(),
                evening=evening or race_id,
                created_at=now,
                due_at=now + rules.LAPSE_SECONDS,
                is_alone=is_alone,
            )
            await races.add(connection, race)
            if not posts_card:
                await self._announce(connection, AnnouncementTopic.RACE_CALLED, race)
        self._open[race_id] = Progress(race.version, race.due_at)
        self.puzzles.prepare(race.seed, 0)
        return race_id

    async def _join(self, actor: Actor, race_id: int) -> GameRecord:
        race = await self._read_uncached(race_id)
        racer = race.racer(actor.user_id)
        if racer is None and (race.channel_id != actor.channel_id or (race.is_alone and race.racers)):
            raise NoGame(_GONE, cause=Cause.GAME_GONE)
        if racer:
            with suppress(NoGame):
                record = await self._store.load(racer.game_id)
                if not record.ended:
                    async with self._store.transaction(actor) as transaction:
                        await focus.touch(transaction.connection, actor, record.id)
                if race.phase.is_over or not record.ended:
                    return record
        if race.phase.is_over:
            raise Refusal(later("That race is over."))
        if racer is None and len(race.racers) >= rules.MOST_RACERS:
            full = later_plural(
                "This race is full: it has {count} racer.",
                "This race is full: it has {count} racers.",
                len(race.racers),
            )
            raise Refusal(full)
        game = _before_the_start()
        if race.phase is Phase.RUNNING:
            game = await self.at_puzzle(race, racer.puzzle if racer else 1, solved=racer.solved if racer else 0)
        record = replace(self._store.draft(actor, Kind.RACE, game.setup, ranked=False), game=game)
        async with self._store.transaction(actor) as transaction:
            await transaction.add(record)
            await races.touch(transaction.connection, race_id)
            locked = await _require(transaction.connection, race_id)
            if (locked.phase, len(locked.racers)) != (race.phase, len(race.racers)):
                raise Conflict("another process has changed the race")
            await races.enter(transaction.connection, race, actor.user_id, record.id)
            await focus.touch(transaction.connection, actor, record.id)
        return record

    # The clock

    async def poll(self) -> None:
        """Publishes what other processes have changed, and advances each race whose time has come."""
        async with self._polling:
            before = dict(self._open)
            async with self._database.read() as connection:
                found = await races.all_open(connection)
            self._open |= found
            for race_id in {*before, *found}:
                progress = found.get(race_id)
                if progress is None:
                    del self._open[race_id]
                if progress != before.get(race_id):
                    self._changed(race_id)
                if progress and progress.due_at <= self._clock():
                    await run_logged(partial(self._advance, race_id))

    async def _keep_time(self) -> None:
        while True:
            await self._any_open.wait()
            waits = (progress.due_at - self._clock() for progress in self._open.values())
            await asyncio.sleep(min((POLL_SECONDS, *(wait for wait in waits if wait > 0))))
            await run_logged(self.poll)
            if not self._open:
                self._any_open.clear()

    async def _advance(self, race_id: int) -> None:
        async def advance() -> None:
            race = await self._read_uncached(race_id)
            if (phase := race.phase_at(self._clock())) is not race.phase:
                await self._change_phase(replace(race, phase=phase, due_at=race.ends_at or race.due_at))
            self._cache.pop(race_id, None)

        async with self._changing[race_id]:
            await until_settled(advance)

    async def _change_phase(self, race: Race) -> None:
        """Stores a race's new phase together with every racer's game, whose boards then follow."""
        first = await self.at_puzzle(race, 1) if race.phase is Phase.RUNNING else None
        async with self._store.transaction() as transaction:
            for record in await races.games_in(transaction.connection, race):
                if record.ended:
                    continue
                if race.phase.is_over:
                    await transaction.end(record)
                else:
                    await transaction.save(record, replace(record, game=first or record.game))
            await races.save(transaction.connection, race)
            if race.phase.is_over:
                await self._announce(transaction.connection, AnnouncementTopic.RACE_ENDED, race)
        self._changed(race.id)
        self._outbox.wake()

    async def _announce(self, connection: Connection, topic: AnnouncementTopic, race: Race) -> None:
        if race.guild_id and not race.is_alone:
            key, now = key_of(topic, race.id), self._clock()
            news = Announcement(key, race.channel_id, race.guild_id, None, race.channel_id, now + KEPT_SECONDS)
            await announcements.queue(connection, news, now)

    async def _read_uncached(self, race_id: int) -> Race:
        async with self._database.read() as connection:
            return await _require(connection, race_id)

    def _note_game(self, change: GameChanged) -> None:
        """Publishes `RaceChanged` when a racer has reached another puzzle, or left."""
        record = change.record
        if change.by and record.id in self._race_ids and (record.ended or not record.game.steps):
            self._changed(self._race_ids[record.id])

    def _changed(self, race_id: int) -> None:
        self._cache.pop(race_id, None)
        self._any_open.set()
        self._events.publish(RaceChanged(race_id))


async def _require(connection: Connection, race_id: int) -> Race:
    if race := await races.load(connection, race_id):
        return race
    raise NoGame(_GONE, cause=Cause.GAME_GONE)


def _before_the_start() -> Game:
    """Returns a game with an empty board, so that nothing stored or sent can give a puzzle away."""
    game = Game.start(puzzle_setup(Board.of(bytes((5, 5)))))
    empty = replace(game.position, board=Board.of(b""))
    return replace(game, position=empty, anchor=empty)
