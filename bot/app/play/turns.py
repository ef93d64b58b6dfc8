"""A turn on a board: finds the lesson or the game that is meant, and does to it what the player asked."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from bot.app.analysis.hints import Hints, Overtaken
from bot.app.analysis.pars import Pars
from bot.app.games.showings import Showings
from bot.app.games.store import GameStore
from bot.app.intents import BoardIntent, Choose, Lessons, Look, Quit, Request, Seen, Source, Tap
from bot.app.locks import Locks
from bot.app.mode import GameOver, NoGame
from bot.app.panel import Audience, Panel
from bot.app.play.committer import MoveCommitter, Played
from bot.app.play.lessons import Learners
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.app.present.game import game_panel
from bot.errors import Cause, OutOfDate, StorageUnavailable
from bot.game.actions import Action, Hint, Match, Query
from bot.game.errors import Illegal, Refusal
from bot.game.picking import End, match_for, partners_of, pick, quick_pick
from bot.game.turns import NeedsConfirmation, Turn, moves_picked
from bot.game.tutorial import LessonStep
from bot.records import Actor, GameRecord
from bot.storage import focus, games
from bot.storage.focus import Found
from translation import later

OnFinding = Callable[[Audience], None]


class Turns:
    def __init__(
        self,
        *,
        store: GameStore,
        showings: Showings,
        players: Players,
        learners: Learners,
        hints: Hints,
        pars: Pars,
        reporter: Reporter,
    ) -> None:
        self._store = store
        self._showings = showings
        self._players = players
        self._learners = learners
        self._hints = hints
        self._pars = pars
        self._reporter = reporter
        self._committer = MoveCommitter(store, showings)
        self._channels = Locks()

    async def take(self, request: Request, intent: BoardIntent, on_finding: OnFinding | None) -> Panel:
        """Answers an intent that acts on a board."""
        target = request.target
        if target is None and not request.is_overheard:
            target = await self._learners.current(request.actor)
        if isinstance(target, LessonStep):
            return await self._learners.take(request.actor, target, intent)
        if target is None:
            found = await self._game_meant(request)
            if on_finding:
                on_finding(self._store.modes.of(found.record).audience)
            return await self._in_game(request, intent, found)
        game = Found(target, in_focus=True) if isinstance(target, GameRecord) else target
        try:
            return await self._in_game(request, intent, game)
        except GameOver as over:  # the player's board still offers moves
            report = await self._reporter.report(request.actor, over.record, Turn(over.record.game, refusal=over))
            return game_panel(report)

    async def find(self, actor: Actor, *, skip_private: bool = False) -> Found:
        """Returns the open game that the player used last here, or else one that anyone here may play."""
        modes = self._store.modes
        # One at a time in a channel, so that moves reach their game in the order in which they arrived.
        async with (
            self._channels[actor.channel_id],
            self._store.setting_aside_damaged(),
            self._store.database.read() as connection,
        ):
            if found := await focus.find(connection, actor, modes.private_keys, skip_private=skip_private):
                return found
            for mode in modes:
                slot = mode.slot(actor.channel_id, actor.user_id) if mode.audience is Audience.CHANNEL else None
                if record := await games.in_slot(connection, slot):
                    return Found(record, in_focus=False, has_joined=False)
            if skip_private and await focus.find(connection, actor, modes.private_keys, skip_private=False):
                raise NoGame(cause=Cause.PRIVATE_GAME)
        raise NoGame

    async def _game_meant(self, request: Request) -> Found:
        """Finds the game of a request that names none."""
        try:
            found = await self.find(request.actor, skip_private=request.is_overheard)
        except NoGame:
            if request.is_overheard and await self._learners.current(request.actor):
                raise NoGame(cause=Cause.PRIVATE_LESSON) from None
            raise
        if not found.has_joined and _may_be_small_talk(request):
            raise NoGame
        return found

    async def _in_game(self, request: Request, intent: BoardIntent, game: Found | int) -> Panel:
        game_id = game.record.id if isinstance(game, Found) else game
        match intent:
            case Look(held, bonus):
                return await self._browse(request, await self._load(request, game_id), held, bonus=bonus)
            case Tap() as tap:
                return await self._tap(request, await self._load(request, game_id), tap)
            case Choose() as choice:
                return await self._choose(request, await self._load(request, game_id), choice)
            case Quit():
                return await self._quit(request, game_id)
            case Lessons():
                raise Refusal(later("That works only in a tutorial."))
            case actions:
                return await self._play(request, actions, game)

    async def _load(self, request: Request, game_id: int) -> GameRecord:
        record = await self._store.load(game_id)
        self._store.modes.of(record).require_player(request.actor, record, or_ended=True)
        return record

    async def _browse(self, request: Request, record: GameRecord, held: End | None, *, bonus: bool) -> Panel:
        actor, game = request.actor, record.game
        if held and (request.seen.sheet not in (None, game.sheet) or not held.is_on(game.position.board)):
            changed = later("{cell} has changed since. Here is the board as it is now.", cell=held.cell.label)
            return await self._reporter.opened(actor, record, Turn(game, refusal=OutOfDate(changed)))
        is_quick = held and not bonus and await self._has_quick_tap(actor, record)
        partners = partners_of(game, held) if held and is_quick else ()
        return await self._reporter.opened(actor, record, browsing=True, held=held, bonus=bonus, partners=partners)

    async def _tap(self, request: Request, record: GameRecord, tap: Tap) -> Panel:
        actor, game, seen = request.actor, record.game, request.seen
        try:
            if await self._is_quick(request, record, tap):
                picked = quick_pick(game, tap.end)
            else:
                picked = pick(game, tap.held, tap.end, bonus=tap.bonus)
        except Illegal as refusal:
            return await self._reporter.opened(actor, record, Turn(game, refusal=refusal))
        if picked.match is None or record.ended:
            return await self._browse(request, record, picked.held, bonus=tap.bonus)
        is_same_sheet = seen.sheet in (None, game.sheet)
        if picked.is_ambiguous and is_same_sheet:
            return await self._reporter.opened(actor, record, choices=picked.moves)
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
        return await self._has_quick_tap(request.actor, record)

    async def _has_quick_tap(self, actor: Actor, record: GameRecord) -> bool:
        is_allowed = self._store.modes.of(record).allows_quick_tap
        return is_allowed and bool((await self._players.profile(actor)).preferences.quick_tap)

    async def _choose(self, request: Request, record: GameRecord, choice: Choose) -> Panel:
        moves = moves_picked(record.game, choice.ends)
        # Without that option the board has moved on, which playing the ends will report.
        is_offered = 0 <= choice.option < len(moves)
        match = match_for(record.game.position.board, moves[choice.option]) if is_offered else Match(choice.ends)
        return await self._play(request, [match], Found(record, in_focus=False))

    async def _play(self, request: Request, actions: Sequence[Action], game: Found | int) -> Panel:
        record, turn = await self._committer.play(request, actions, game)
        if self._store.modes.of(record).plays_whole_sheets:
            self._pars.prepare(turn)
        # Keeping a hint takes the game's lock, which a move holds while it waits for a showing. So the hint is first.
        if turn.wants_hint and not (turn.refusal or record.ended):
            record, turn = await self._with_hint(request, record, turn)
        if isinstance(turn.refusal, StorageUnavailable) and not turn.applied:
            raise turn.refusal
        with self._showings.under_way(record) if turn.applied else nullcontext():
            return await self._reporter.played(request.actor, record, turn)

    async def _with_hint(self, request: Request, record: GameRecord, turn: Turn) -> Played:
        """Adds the hint that a turn asked for. The game is not locked meanwhile, so nobody's move waits."""
        try:
            record = await self._hints.give(request.actor, record, confirmed=request.confirmed)
        except Refusal as refusal:
            if isinstance(refusal, Overtaken) and not turn.applied:  # so that a pad is not drawn as it used to be
                record = refusal.record
            return Played(record, replace(turn, game=record.game, refusal=refusal, unplayed=(Hint(),)))
        return Played(record, replace(turn, game=record.game))

    async def _quit(self, request: Request, game_id: int) -> Panel:
        actor = request.actor

        async def end_unless_unsure(record: GameRecord) -> Played:
            mode = self._store.modes.of(record)
            mode.require_control(actor, record, self._store.clock())
            if not request.confirmed and (question := mode.quit_question(record)):
                return Played(record, Turn(record.game, refusal=NeedsConfirmation(question)))
            async with self._store.transaction(actor) as transaction:
                ended = await transaction.end(record)
            return Played(ended, Turn(ended.game))

        record, turn = await self._store.change(game_id, end_unless_unsure)
        return await self._reporter.played(actor, record, turn, quitting=True)


def _may_be_small_talk(request: Request) -> bool:
    """Whether a line in chat is only words such as "+" or "undo", which a bystander does not mean for the game."""
    if request.source is not Source.CHAT or not isinstance(request.intent, Sequence):
        return False
    only_asks = all(isinstance(action, Query) for action in request.intent)
    return not only_asks and not any(isinstance(action, Match) for action in request.intent)
