"""The one way in for a front end: it hands over a request, and gets back a panel."""

from contextlib import suppress
from dataclasses import replace

from bot.app.answering import Answers, answers
from bot.app.events import GameChanged
from bot.app.games.store import GameStore
from bot.app.intents import Look, NamedIntent, OpenGame, OpenTutorial, PlayGame, Request, ShowCurrent, WatchGame
from bot.app.mode import NoGame
from bot.app.panel import Audience, Panel
from bot.app.play.lessons import Learners
from bot.app.play.reporter import Reporter
from bot.app.play.starting import Starter
from bot.app.play.turns import OnFinding, Turns
from bot.app.players import Players
from bot.app.present import narrate
from bot.app.present.game import GameReport, game_panel
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.registry import game_type
from bot.game.turns import Turn
from bot.records import Actor, GameRecord, Style
from translation import Name, later


class Panels:
    def __init__(
        self, store: GameStore, players: Players, turns: Turns, starter: Starter, learners: Learners, reporter: Reporter
    ) -> None:
        self._store = store
        self._players = players
        self._turns = turns
        self._starter = starter
        self._learners = learners
        self._reporter = reporter
        self.named = Answers()

    async def answer(self, request: Request, on_finding: OnFinding | None = None) -> Panel:
        """Does what the player asked. What it did is committed on return.

        It raises a `Refusal` when there is nothing to show, as when the player has no such game or the database is
        away. Any other is the panel's `problem`. If a game has to be looked for, `on_finding` hears who may see it
        before any wait to play.
        """
        if isinstance(request.intent, NamedIntent):
            return await self.named.to(request.actor, request.intent)
        return await self._turns.take(request, request.intent, on_finding)

    async def opening(self, actor: Actor, game_id: int | None, *, was_in_lesson: bool = False) -> Panel:
        """Returns a page's first panel: that game if the player may see it, else their current one, else a new game.

        A page that `was_in_lesson` still shows it, so it goes back there however long it has been.
        """
        if was_in_lesson and (course := (await self._players.profile(actor)).course):
            return await self._learners.open(actor, OpenTutorial(game_type(course).default_variant))
        panel = await self._game_or_current(actor, game_id)
        if panel.board and panel.board.is_open and (last := panel.board.game.last):
            return replace(panel, status=panel.status._replace(done=narrate.describe(last)))
        return panel

    async def _game_or_current(self, actor: Actor, game_id: int | None) -> Panel:
        if game_id is not None:
            with suppress(Refusal):
                panel = await self._starter.watch_game(actor, WatchGame(game_id))
                return await self._or_players_next_game(actor, panel)
        try:
            return await self.current(actor, ShowCurrent())
        except NoGame:
            return await self._starter.play_game(actor, PlayGame())

    async def plays_in_chat(self, actor: Actor) -> bool:
        """Whether the player is in a game that moves typed in this channel reach."""
        try:
            return (await self._turns.find(actor, skip_private=not actor.in_dm)).has_joined
        except NoGame:
            return False

    async def for_live_board(self, change: GameChanged, actor: Actor) -> Panel:
        """Returns what a channel is shown of a change that a player made in another front end."""
        report = await self._reporter.report(actor, change.record, change.turn)
        return game_panel(await self._reporter.with_par(actor, report))

    async def for_watcher(self, change: GameChanged, actor: Actor) -> Panel:
        """Returns what a player who has the game open is shown of a change. It never changes which game they are in."""
        report = await self._reporter.report(actor, change.record, change.turn)
        report = replace(report, by=await self._mover(report, change, actor), is_newcomer=False)
        return await self._or_players_next_game(actor, game_panel(report))

    async def for_mover(self, change: GameChanged, actor: Actor) -> Panel:
        """Confirms a player's own turn ahead of its answer, without what would have to be searched for."""
        record = change.record
        if not record.ended:
            return await self.for_watcher(change, actor)
        panel = game_panel(GameReport(record, self._store.modes.of(record), change.turn or Turn(record.game)))
        return replace(panel, status=panel.status._replace(news=()))  # who has won is for the mode to say

    @answers
    async def current(self, actor: Actor, intent: ShowCurrent) -> Panel:
        if intent.mode is None and (step := await self._learners.current(actor)):
            panel = await self._learners.take(actor, step, Look())
            assert panel.board
            preferences = replace(panel.board.preferences, style=intent.style or panel.board.preferences.style)
            return replace(panel, view=replace(panel.board, preferences=preferences))
        if intent.mode is None:
            record = (await self._turns.find(actor)).record
        elif held := await self._starter.in_slot(actor, intent.mode):
            record = held
        elif self._store.modes.by_key(intent.mode).audience is Audience.CHANNEL:
            raise NoGame(later("This channel has no shared game."), cause=Cause.NO_SHARED_GAME)
        else:
            raise NoGame
        if intent.style:
            record = await self._restyle(actor, record.id, intent.style)
        if intent.mode:
            return await self._starter.open_game(actor, OpenGame(record.id))
        return await self._reporter.opened(actor, record)

    async def _or_players_next_game(self, actor: Actor, panel: Panel) -> Panel:
        """Follows a player from their own ended game to the one that they started in its place."""
        record, offer = panel.record, panel.offer("next")
        if not (record and offer and isinstance(offer.intent, OpenGame)):
            return panel
        if record.owner_id == actor.user_id and self._store.modes.of(record).audience is Audience.WATCHERS:
            return await self._starter.watch_game(actor, WatchGame(offer.intent.game_id))
        return panel

    async def _mover(self, report: GameReport, change: GameChanged, watcher: Actor) -> Name | None:
        """Names whoever took the turn, unless it was the watcher."""
        record = report.record
        if change.by:
            return Name(change.by.name) if change.by.user_id != watcher.user_id else None
        user_id = record.game.steps[-1].player if report.turn.effects and record.game.steps else None
        if not user_id or user_id == watcher.user_id:
            return None
        [name] = await self._players.names(record.guild_id, [user_id])
        return name

    async def _restyle(self, actor: Actor, game_id: int, style: Style) -> GameRecord:
        async def save(record: GameRecord) -> GameRecord:
            async with self._store.transaction(actor) as transaction:
                return await transaction.save(record, replace(record, style=style))

        return await self._store.change(game_id, save)
