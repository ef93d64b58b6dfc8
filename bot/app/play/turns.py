"""The one call for a turn: a front end hands over a request, and gets back a report."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from bot.app.analysis.hints import Hints, Overtaken
from bot.app.analysis.pars import Pars
from bot.app.competition.endings import Endings
from bot.app.games.access import NoGame, require_control, require_viewer
from bot.app.games.showings import Showings
from bot.app.games.store import GameStore
from bot.app.learning.tutorial import LessonStep
from bot.app.play.focus import Focus
from bot.app.play.lesson_turns import LessonTurns
from bot.app.play.lines import Lines, Played
from bot.app.play.reporter import Reporter
from bot.app.play.reports import GameReport, OutOfDate, Report
from bot.app.play.requests import Choose, Lessons, Look, Quit, Request, Seen, Source, Tap
from bot.errors import Cause, StorageUnavailable
from bot.game.actions import Action, Hint, Match, Query
from bot.game.errors import Illegal, Refusal
from bot.game.picking import End, match_for, partners_of, pick, quick_pick
from bot.game.turns import NeedsConfirmation, Turn, moves_picked
from bot.records import GameRecord
from bot.storage.focus import Found
from translation import later


class Turns:
    def __init__(
        self,
        *,
        store: GameStore,
        showings: Showings,
        focus: Focus,
        lines: Lines,
        lessons: LessonTurns,
        hints: Hints,
        pars: Pars,
        reporter: Reporter,
        endings: Endings,
    ) -> None:
        self._store = store
        self._showings = showings
        self._focus = focus
        self._lines = lines
        self._lessons = lessons
        self._hints = hints
        self._pars = pars
        self._reporter = reporter
        self._endings = endings

    async def take(self, request: Request, on_finding: Callable[[GameRecord], None] | None = None) -> Report:
        """Does what the player asked, to their lesson or their game. What it did is committed on return.

        It raises a `Refusal` when there is no game that this player may act on, or the database is away. Any other
        refusal is in the report. If the game has to be looked for, `on_finding` hears of it before any wait to play.
        """
        target = request.target
        if target is None and not request.is_overheard:
            target = await self._lessons.current(request.actor)
        if isinstance(target, LessonStep):
            return await self._lessons.take(request.actor, target, request.intent)
        if isinstance(target, GameRecord):
            return await self._in_game(request, Found(target, in_focus=True))
        if target is not None:
            return await self._in_game(request, target)
        found = await self._find(request)
        if on_finding:
            on_finding(found.record)
        return await self._in_game(request, found)

    async def _find(self, request: Request) -> Found:
        try:
            found = await self._focus.find(request.actor, skip_private=request.is_overheard)
        except NoGame:
            if request.is_overheard and await self._lessons.current(request.actor):
                raise NoGame(cause=Cause.PRIVATE_LESSON) from None
            raise
        if not found.has_joined and _may_be_small_talk(request):
            raise NoGame
        return found

    async def _in_game(self, request: Request, game: Found | int) -> GameReport:
        game_id = game.record.id if isinstance(game, Found) else game
        match request.intent:
            case Look(held, bonus):
                return await self._browse(request, await self._view(request, game_id), held, bonus=bonus)
            case Tap() as tap:
                return await self._tap(request, await self._view(request, game_id), tap)
            case Choose() as choice:
                return await self._choose(request, await self._view(request, game_id), choice)
            case Quit():
                return await self._quit(request, game_id)
            case Lessons():
                raise Refusal(later("That works only in a tutorial."))
            case actions:
                return await self._play(request, actions, game)

    async def _view(self, request: Request, game_id: int) -> GameRecord:
        record = await self._store.load(game_id)
        require_viewer(request.actor, record)
        return record

    async def _browse(self, request: Request, record: GameRecord, held: End | None, *, bonus: bool) -> GameReport:
        report, game = await self._reporter.opened(request.actor, record), record.game
        if held is None:
            return replace(report, browsing=True)
        if request.seen.sheet not in (None, game.sheet) or not held.is_on(game.position.board):
            changed = later("{cell} has changed since. Here is the board as it is now.", cell=held.cell.label)
            return replace(report, turn=Turn(game, refusal=OutOfDate(changed)))
        partners = partners_of(game, held) if report.preferences.quick_tap and not bonus else ()
        return replace(report, browsing=True, held=held, partners=partners)

    async def _tap(self, request: Request, record: GameRecord, tap: Tap) -> GameReport:
        actor, game, seen = request.actor, record.game, request.seen
        try:
            if await self._is_quick(request, record, tap):
                picked = quick_pick(game, tap.end)
            else:
                picked = pick(game, tap.held, tap.end, bonus=tap.bonus)
        except Illegal as refusal:
            return replace(await self._reporter.opened(actor, record), turn=Turn(game, refusal=refusal))
        if picked.match is None or record.ended:
            return await self._browse(request, record, picked.held, bonus=tap.bonus)
        is_same_sheet = seen.sheet in (None, game.sheet)
        if picked.is_ambiguous and is_same_sheet:
            return replace(await self._reporter.standing(actor, record), choices=picked.moves)
        # On a changed board a pair is still that pair, but a run's ends may now have other cells between them.
        turn = seen.turn if picked.is_run and is_same_sheet else None
        seen = Seen(turn, seen.sheet, digits=dict(filter(None, (tap.held, tap.end))))
        return await self._play(replace(request, seen=seen), [picked.match], Found(record, in_focus=False))

    async def _is_quick(self, request: Request, record: GameRecord, tap: Tap) -> bool:
        """Whether Quick tap takes this tap. On a board that has moved on, it could play a move that nobody saw."""
        game = record.game
        if tap.held or tap.bonus or record.ended:
            return False
        if request.seen.turn not in (None, game.turn) or not tap.end.is_on(game.position.board):
            return False
        return bool((await self._reporter.preferences(request.actor)).quick_tap)

    async def _choose(self, request: Request, record: GameRecord, choice: Choose) -> GameReport:
        moves = moves_picked(record.game, choice.ends)
        # Without that option the board has moved on, which playing the ends will report.
        is_offered = 0 <= choice.option < len(moves)
        match = match_for(record.game.position.board, moves[choice.option]) if is_offered else Match(choice.ends)
        return await self._play(request, [match], Found(record, in_focus=False))

    async def _play(self, request: Request, actions: Sequence[Action], game: Found | int) -> GameReport:
        played = await self._lines.play(request, actions, game)
        self._pars.prepare(played.turn)
        # Keeping a hint takes the game's lock, which a move holds while it waits for a showing. So the hint is first.
        played = await self._with_hint(request, played)
        with self._showings.under_way(played.record) if played.turn.applied else nullcontext():
            return await self._report(request, played)

    async def _report(self, request: Request, played: Played) -> GameReport:
        record, turn = played
        if isinstance(turn.refusal, StorageUnavailable) and not turn.applied:
            raise turn.refusal
        await self._reporter.note_playing(request.actor)
        report = await self._reporter.after_turn(request.actor, record, turn)
        await self._reporter.note_firsts(report)
        return await self._with_ending(report)

    async def _with_hint(self, request: Request, played: Played) -> Played:
        """Adds the hint that a turn asked for. The game is not locked meanwhile, so nobody's move waits."""
        record, turn = played
        if not turn.wants_hint or turn.refusal or record.ended:
            return played
        try:
            record = await self._hints.give(request.actor, record, confirmed=request.confirmed)
        except Refusal as refusal:
            if isinstance(refusal, Overtaken) and not turn.applied:  # so that a pad is not drawn as it used to be
                record = refusal.record
            return Played(record, replace(turn, game=record.game, refusal=refusal, unplayed=(Hint(),)))
        return Played(record, replace(turn, game=record.game))

    async def _quit(self, request: Request, game_id: int) -> GameReport:
        actor = request.actor

        async def end_unless_unsure(record: GameRecord) -> GameRecord:
            require_control(actor, record, self._store.clock())
            has_stakes = record.game.turn > 0 or record.contested
            if has_stakes and not request.confirmed:
                return record
            async with self._store.transaction(actor) as transaction:
                return await transaction.end(record)

        record = await self._store.change(game_id, end_unless_unsure)
        await self._reporter.note_playing(actor)
        if record.ended:
            report = await self._reporter.after_quitting(actor, record)
            await self._reporter.note_firsts(report)
            return await self._with_ending(report)
        asking = later("End this game for good, with a score of {score}?", score=record.game.position.score)
        turn = Turn(record.game, refusal=NeedsConfirmation(asking))
        return replace(await self._reporter.standing(actor, record), turn=turn, quitting=True)

    async def _with_ending(self, report: GameReport) -> GameReport:
        if not report.record.ended:
            return report
        return replace(report, ending=await self._endings.after(report.record))


def _may_be_small_talk(request: Request) -> bool:
    """Whether a line in chat is only words such as "+" or "undo", which a bystander does not mean for the game."""
    if request.source is not Source.CHAT or not isinstance(request.intent, Sequence):
        return False
    only_asks = all(isinstance(action, Query) for action in request.intent)
    return not only_asks and not any(isinstance(action, Match) for action in request.intent)
