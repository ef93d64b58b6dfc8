"""Puzzles: dealt ones, whose first try is rated, and finishes that the player missed, which are not."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.app.answering import answers
from bot.app.games.store import GameStore, GameTransaction, until_settled
from bot.app.mode import Details, NoGame
from bot.app.panel import Offer, Panel
from bot.app.play.reporter import Reporter
from bot.app.present.puzzle import PUZZLES, NextPuzzle, PuzzleDetails, PuzzleLook, ShowSolution
from bot.app.puzzles.missed_finishes import MissedFinishes
from bot.app.puzzles.stock import PuzzleStock
from bot.game.actions import Action
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.rules import Setup
from bot.game.turns import Turn
from bot.records import Actor, GameRecord
from bot.solver.budget import OutOfTimeError
from bot.solver.finish.playing import (
    JUDGING_SECONDS,
    Explanation,
    explain,
    is_first_try,
    is_solved,
    needs_explaining,
    puzzle_turn,
    with_solution,
)
from bot.solver.pool.solver_pool import SolverFailed, SolverPool
from bot.storage import focus, games, puzzles
from bot.storage.database import Conflict, Connection
from bot.storage.puzzles import Puzzler
from translation import Text, later

T = TypeVar("T")


class PuzzleMode(PuzzleLook):
    """A dealt puzzle. It is so small that judging a move takes a few milliseconds, as drawing its board does."""

    key = "puzzle"

    def __init__(self, store: GameStore) -> None:
        self._store = store

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"{self.key}:{user_id}"

    def menu(self, actor: Actor) -> Sequence[Offer]:
        return (Offer(PUZZLES, NextPuzzle()),)

    def quit_question(self, record: GameRecord) -> Text | None:
        return later("Leaving this puzzle counts as a miss.") if _is_undecided(record) else None

    async def own_turn(self, actor: Actor, record: GameRecord, actions: Sequence[Action]) -> Turn:
        return puzzle_turn(record.game, actions, JUDGING_SECONDS)

    async def follow(self, connection: Connection, before: GameRecord, after: GameRecord) -> None:
        if _is_undecided(before) and not _is_undecided(after):
            player = await puzzles.puzzler(connection, after.owner_id)
            solved = is_solved(after.game) and is_first_try(after.game)
            rating = player.rating.after_first_try(player.level, solved=solved)
            change = rating.points - player.rating.points
            await puzzles.save(connection, after.owner_id, player._replace(rating=rating, change=change))

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        async with self._store.database.read() as connection:
            player = await puzzles.puzzler(connection, record.owner_id)
        details = PuzzleDetails(explanation=explain(record.game, JUDGING_SECONDS))
        if player.game_id != record.id:
            return details
        return replace(details, rating=player.rating, level=player.level, change=player.change)

    async def refuse_copy(self, actor: Actor, chosen: Setup) -> None:
        """Refuses a game on the digits of the player's rated puzzle, where they could try moves or ask for a hint."""
        async with self._store.setting_aside_damaged(), self._store.database.read() as connection:
            held = await games.in_slot(connection, self.slot(actor.channel_id, actor.user_id))
        if held and _is_undecided(held):
            boards = (position.board.live for position in (held.game.position, *held.game.earlier_positions()))
            if chosen.digits.replace(b"\0", b"") in boards:
                raise Refusal(later("That is your puzzle. Try it with `/puzzle` first."))


class OwnFinishMode(PuzzleLook):
    """A position from the player's own game. It may have a great many clears, so the solver's processes judge it."""

    key = "finish"

    def __init__(self, pool: SolverPool) -> None:
        self._pool = pool

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"{self.key}:{user_id}"

    def quit_question(self, record: GameRecord) -> None:
        return None

    async def own_turn(self, actor: Actor, record: GameRecord, actions: Sequence[Action]) -> Turn:
        return await self._run(actor, puzzle_turn, record.game, actions)

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        explanation = Explanation()
        if needs_explaining(record.game):
            with suppress(Refusal):  # a saved move must be shown, even without its reason
                explanation = await self._run(actor, explain, record.game)
        return PuzzleDetails(explanation=explanation)

    async def _run(self, actor: Actor, search: Callable[..., T], *arguments: object) -> T:
        try:
            return await self._pool.run(actor.user_id, search, *arguments, seconds=JUDGING_SECONDS)
        except OutOfTimeError:
            raise SolverFailed from None


_KINDS = (PuzzleMode.key, OwnFinishMode.key)


def _is_undecided(record: GameRecord) -> bool:
    """Says whether the puzzle's first try is still going."""
    return not record.ended and is_first_try(record.game)


class Puzzles:
    """Opens puzzles. A player has at most one of each kind open, so the limit on open games does not apply."""

    def __init__(self, store: GameStore, stock: PuzzleStock, missed: MissedFinishes, reporter: Reporter) -> None:
        self._store = store
        self._stock = stock
        self._missed = missed
        self._reporter = reporter

    @answers
    async def next(self, actor: Actor, intent: NextPuzzle) -> Panel:
        record = await until_settled(lambda: self._next(actor, intent.after))
        return replace(await self._reporter.opened(actor, record), in_place=intent.after is not None)

    @answers
    async def solution(self, actor: Actor, intent: ShowSolution) -> Panel:
        async def show(record: GameRecord) -> GameRecord:
            if record.kind not in _KINDS:
                raise NoGame
            self._store.modes.of(record).require_player(actor, record, or_ended=True)
            if record.ended:
                return record
            async with self._store.transaction(actor) as transaction:
                return await transaction.save(record, replace(record, game=with_solution(record.game)))

        record = await self._store.change(intent.game_id, show)
        return replace(await self._reporter.opened(actor, record), in_place=True)

    async def open_own(self, actor: Actor, game: Game) -> Panel:
        """Opens a position that clears with no Add, as `Line.practice` gives it. A rated puzzle stays open."""

        async def store() -> GameRecord:
            async with self._store.transaction(actor) as transaction:
                if old := await transaction.in_slot(actor, OwnFinishMode.key):
                    await transaction.end(old)
                return await self._add(transaction, actor, OwnFinishMode.key, game)

        return await self._reporter.opened(actor, await until_settled(store))

    async def _next(self, actor: Actor, after: int | None) -> GameRecord:
        async with self._store.transaction(actor) as transaction:
            player = await puzzles.puzzler(transaction.connection, actor.user_id)
            record = await self._resume(transaction, actor, after)
            record = record or await self._take_missed(transaction, actor, player)
        # Outside the transaction, since an empty stock takes a moment.
        record = record or await self._deal(actor, player.rating.level)
        self._missed.search_soon(actor, player.searched_until)
        return record

    async def _resume(self, transaction: GameTransaction, actor: Actor, after: int | None) -> GameRecord | None:
        """Reopens the puzzle whose first try is still going, if there is one, and ends those that are done with."""
        for kind in (OwnFinishMode.key, PuzzleMode.key):
            if held := await transaction.in_slot(actor, kind):
                if _is_undecided(held) and (held.ranked or held.id != after):
                    await focus.touch(transaction.connection, actor, held.id)
                    return held
                await transaction.end(held)
        return None

    async def _take_missed(self, transaction: GameTransaction, actor: Actor, player: Puzzler) -> GameRecord | None:
        """Opens a missed finish if one is queued, but never two in a row."""
        game = await puzzles.take_finish(transaction.connection, actor.user_id) if player.game_id else None
        if game is None:
            return None
        await puzzles.save(transaction.connection, actor.user_id, player._replace(game_id=None))
        return await self._add(transaction, actor, OwnFinishMode.key, game)

    async def _deal(self, actor: Actor, level: int) -> GameRecord:
        puzzle = await self._stock.take(level)
        async with self._store.transaction(actor) as transaction:
            if await transaction.in_slot(actor, PuzzleMode.key):
                raise Conflict("another request has dealt a puzzle")
            record = await self._add(transaction, actor, PuzzleMode.key, Game.start(puzzle.setup))
            player = await puzzles.puzzler(transaction.connection, actor.user_id)
            await puzzles.save(transaction.connection, actor.user_id, Puzzler(player.rating, record.id, level))
        return record

    async def _add(self, transaction: GameTransaction, actor: Actor, kind: str, game: Game) -> GameRecord:
        draft = self._store.draft(actor, kind, game.setup, ranked=kind == PuzzleMode.key)
        record = replace(draft, game=game, guild_id=None)  # it counts in no server
        await puzzles.forget_ended(transaction.connection, actor.user_id, _KINDS)
        await transaction.add_in_focus(actor, record)
        return record
