"""A race: the same puzzles for everyone, against the clock. A solve, a miss or Skip brings the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app.answering import answers
from bot.app.games.store import GameStore
from bot.app.mode import Details, Figure, Mode, NoGame
from bot.app.modes.puzzle import Puzzles
from bot.app.panel import Note, Offer, Panel
from bot.app.play.reporter import Reporter
from bot.app.present import race as words
from bot.app.present.race import OpenRace, RejoinRace, ShowMissed, SkipPuzzle, StartRace, TryMissed
from bot.app.races.races import Races
from bot.contest.race import Phase, Race, Racer
from bot.game.actions import Action, Match
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.turns import Turn
from bot.records import Actor, GameRecord, Kind
from bot.solver.finish.playing import JUDGING_SECONDS, is_solved, puzzle_turn
from bot.storage import races
from bot.storage.database import Conflict, Connection
from translation import Text, later

_MOST_MISSED_LISTED = 25  # that fit in a message


@dataclass(frozen=True, slots=True)
class RaceDetails(Details):
    race: Race | None = None


class RaceMode(Mode):
    key = Kind.RACE
    name = words.RACE
    plays_whole_sheets = False
    allows_quick_tap = False  # with it, guessing pays, and one stray tap can play a move on the next puzzle
    changes_unasked = True

    def __init__(self, store: GameStore, all_races: Races, puzzles: Puzzles, reporter: Reporter) -> None:
        self._store = store
        self._races = all_races
        self._puzzles = puzzles
        self._reporter = reporter

    def label(self, record: GameRecord) -> Text:
        return self.name

    def figure(self, record: GameRecord) -> Figure:
        solved = _solved(record.game)
        return Figure(words.SOLVED, solved, words.solved_text(solved))

    def menu(self, actor: Actor) -> Sequence[Offer]:
        return (Offer(self.name, OpenRace(), key="race"),)

    def quit_question(self, record: GameRecord) -> None:
        return None  # they keep what they have solved, and may come back

    async def own_turn(self, actor: Actor, record: GameRecord, actions: Sequence[Action]) -> Turn:
        race, game = await self._race_in_play(record), record.game
        if not game.sheet:
            return Turn(game, refusal=Refusal(later("The race has not started yet.")))
        turn = puzzle_turn(game, actions, JUDGING_SECONDS)
        if not (turn.game.missed or is_solved(turn.game)):
            return turn
        following = await self._next(race, turn.game, solved=is_solved(turn.game))
        return Turn(following, tuple(action for action in turn.applied if isinstance(action, Match)))

    async def follow(self, connection: Connection, before: GameRecord, after: GameRecord) -> None:
        puzzle = before.game.sheet
        if not 0 < puzzle < after.game.sheet:
            return
        starts_at = await races.touch(connection, await self._races.id_of(after, connection))
        assert starts_at is not None
        if _solved(after.game) > _solved(before.game):
            await races.note_solve(connection, after.id, after.updated_at - starts_at)
        else:
            await races.note_miss(connection, after.id, puzzle)

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        return RaceDetails(race=await self._races.of_game(record))

    def present(self, record: GameRecord, details: Details, usual: Panel) -> Panel:
        now = self._store.clock()
        if isinstance(details, RaceDetails) and details.race:
            return words.racer_panel(details.race, record, usual, now)
        return words.panel_without_race(record, usual)

    @answers
    async def open(self, actor: Actor, intent: OpenRace) -> Panel:
        _race, record = await self._races.open(actor, intent.minutes)
        return await self._reporter.opened(actor, record)

    @answers
    async def rejoin(self, actor: Actor, intent: RejoinRace) -> Panel:
        record = await self._races.join(actor, intent.race_id)
        return replace(await self._reporter.opened(actor, record), in_place=True)

    @answers
    async def start(self, actor: Actor, intent: StartRace) -> Panel:
        racer = _racer_in(await self._races.start(actor, intent.race_id), actor)
        return replace(await self._reporter.opened(actor, await self._store.load(racer.game_id)), in_place=True)

    @answers
    async def skip(self, actor: Actor, intent: SkipPuzzle) -> Panel:
        async def skip(record: GameRecord) -> GameRecord:
            if record.kind != self.key:
                raise NoGame
            self.require_player(actor, record, or_ended=True)
            if record.ended or not 0 < record.game.sheet == intent.puzzle:
                return record
            following = await self._next(await self._race_in_play(record), record.game, solved=False)
            async with self._store.transaction(actor) as transaction:
                return await transaction.save(record, replace(record, game=following))

        record = await self._store.change(intent.game_id, skip)
        return replace(await self._reporter.opened(actor, record), in_place=True)

    @answers
    async def list_missed(self, actor: Actor, intent: ShowMissed) -> Panel:
        race, missed = await self._missed(actor, intent.race_id)
        offers = (Offer(words.puzzle_name(each), TryMissed(race.id, each)) for each in missed[:_MOST_MISSED_LISTED])
        note = later("Try one again, with no clock.") if missed else later("You missed no puzzle.")
        return Panel(words.missed_offer(race).label, notes=(Note(note),), offers=tuple(offers))

    @answers
    async def try_missed(self, actor: Actor, intent: TryMissed) -> Panel:
        race, missed = await self._missed(actor, intent.race_id)
        if intent.puzzle not in missed:
            raise NoGame
        game = Game.start(await self._races.puzzles.get(race.seed, intent.puzzle))
        return replace(await self._puzzles.open_own(actor, game), way_back=words.missed_offer(race))

    async def _missed(self, actor: Actor, race_id: int) -> tuple[Race, tuple[int, ...]]:
        race = await self._races.current(race_id)
        racer = _racer_in(race, actor)
        if race.phase is not Phase.FINISHED:
            raise Refusal(later("You can look at the puzzles again after the race."))
        return race, racer.missed

    async def _race_in_play(self, record: GameRecord) -> Race:
        """Returns a game's race. Raises `Conflict` if its clock has changed the game, which is then read again."""
        race = await self._races.current(await self._races.id_of(record))
        if race.phase.is_over or (race.phase is Phase.RUNNING and not record.game.sheet):
            raise Conflict("the race has moved on")
        return race

    async def _next(self, race: Race, game: Game, *, solved: bool) -> Game:
        return await self._races.at_puzzle(race, game.sheet + 1, solved=_solved(game) + solved, turn=game.turn + 1)


def _solved(game: Game) -> int:
    return game.anchor.stage - 1


def _racer_in(race: Race, actor: Actor) -> Racer:
    if racer := race.racer(actor.user_id):
        return racer
    raise Refusal(later("You were not in that race."))
