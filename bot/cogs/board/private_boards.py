"""Shows private boards, and redraws those whose game changes without their player: a shared game's pads, or a race's.

Discord lets a private message be edited only through the interaction that last showed it, and for 15 minutes. After
that, or after a restart, a board waits for its next press.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from discord.ext.commands import Cog

from bot.app.application import Application
from bot.app.events import GameChanged
from bot.app.intents import BoardIntent, Look, Seen, Tap
from bot.app.panel import Audience
from bot.app.play.watching import GameWatcher
from bot.app.schedule import run_logged
from bot.app.tasks import BackgroundTasks
from bot.cogs.board.board_card import Scene, board_card
from bot.cogs.board.button_state import ButtonState
from bot.cogs.board.fitting import for_its_viewer
from bot.cogs.board.live_messages import LiveMessages
from bot.cogs.board.pad_pages import PadPage, PadPages
from bot.cogs.board.panel_card import panel_card
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.delivery import TOKEN_SECONDS, Deliver, attempt
from bot.cogs.messaging.reply import Reply
from bot.game.picking import partners_of
from translation import current_language, privately, speaking

MERGING_SECONDS = 1.5  # the moves made in this time become one edit
SETTLING_SECONDS = 0.7  # a press this soon after an edit was aimed at the board before it
POLL_SECONDS = 0.5  # for changes made by other processes
_MOST_FOLLOWED = 500  # each holds an interaction, with its whole message
_MOST_WAITING = 3  # of a racer's earlier boards


@dataclass(eq=False)
class _Followed:
    """A private message that shows a board."""

    message_id: int
    reply: Reply
    scene: Scene
    language: str
    expires_at: float
    change: GameChanged | None = None  # the newest that it has been told of
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    before: Scene | None = None  # what the last edit replaced
    settled_at: float = 0.0

    @property
    def is_behind(self) -> bool:
        return self.change is not None and self.change.record.version > self.scene.record.version

    def note(self, change: GameChanged) -> None:
        if self.change is None or change.record.version > self.change.record.version:
            self.change = change
            self.changed.set()


class PrivateBoards(Cog):
    def __init__(self, app: Application, live: LiveMessages) -> None:
        self._app = app
        self._live = live
        self._watcher = GameWatcher(app.store, app.panels, app.gate)
        self._followed: dict[int, _Followed] = {}  # by message, the oldest first
        self._of_player: defaultdict[tuple[int, int], list[_Followed]] = defaultdict(list)  # by player and game
        self._presses: Counter[int] = Counter()  # that are being answered, by message
        self._is_following = asyncio.Event()
        self._tasks = BackgroundTasks()
        self._subscription = ExitStack()

    async def cog_load(self) -> None:
        self._subscription.enter_context(self._app.events.subscribed(GameChanged, self._watcher.tell))
        self._tasks.start(self._poll_forever())

    async def cog_unload(self) -> None:
        self._subscription.close()
        await self._tasks.cancel()

    async def show(self, reply: Reply, scene: Scene, deliver: Deliver) -> None:
        """Shows a board that is not its game's live one, and follows it if it is private and can change unasked."""
        with self._app.showings.under_way(scene.record):
            message = await deliver(self._card(scene))
            if message.flags.ephemeral and self._app.store.modes.of(scene.record).changes_unasked:
                self._follow(message.id, reply, scene)
            await self._live.note_shown(scene.record, message)

    @contextmanager
    def pressed(self, reply: Reply) -> Iterator[None]:
        """Starts no edit of a message while a press on it is answered, and lets one that is under way land first."""
        message_id = reply.interaction.message.id if reply.interaction.message else 0
        reply.before_update = partial(self._forget_before_update, message_id)
        self._presses[message_id] += 1
        try:
            yield
        finally:
            self._presses[message_id] -= 1
            if not self._presses[message_id]:
                del self._presses[message_id]
                if board := self._followed.get(message_id):
                    board.changed.set()

    def as_meant(self, reply: Reply, intent: BoardIntent, seen: Seen) -> tuple[BoardIntent, Seen]:
        """Takes a press on a board that has only just been redrawn as one on the board before."""
        board = self._followed.get(reply.interaction.message.id) if reply.interaction.message else None
        if not (board and board.before) or time.monotonic() >= board.settled_at:
            return intent, seen
        turn_before = board.before.board.game.turn
        if seen.turn is None or seen.turn <= turn_before:
            return intent, seen
        if isinstance(intent, Tap) and _keys_moved(board.before, board.scene):
            return Look(intent.held, intent.bonus), Seen(sheet=seen.sheet)
        return intent, replace(seen, turn=turn_before)

    def _card(self, scene: Scene) -> Card:
        return board_card(for_its_viewer(replace(scene, has_page=self._live.has_page)))

    def _follow(self, message_id: int, reply: Reply, scene: Scene) -> None:
        record, key = scene.record, (scene.actor.user_id, scene.record.id)
        self._forget(self._followed.get(message_id))
        self._forget_earlier(self._of_player.get(key, []))
        if record.ended:
            return
        if len(self._followed) >= _MOST_FOLLOWED:
            self._forget(next(iter(self._followed.values())))
        with privately():
            board = _Followed(message_id, reply, scene, current_language(), time.monotonic() + TOKEN_SECONDS)
        self._followed[message_id] = board
        self._of_player[key].append(board)
        self._watcher.watch(board.note, {record.id: record.version})
        self._is_following.set()
        self._tasks.start(self._keep_up_to_date(board))

    def _forget_earlier(self, boards: list[_Followed]) -> None:
        """Stops following a player's earlier boards of a game, since Discord does not tell which were dismissed.

        The last few that wait for a race to start are kept: the racer may be watching any of them.
        """
        waiting = [board for board in boards if not board.scene.board.is_open][-_MOST_WAITING:]
        for board in [each for each in boards if each not in waiting]:
            self._forget(board)

    def _forget(self, board: _Followed | None) -> None:
        if board and self._is_followed(board):
            del self._followed[board.message_id]
            key = board.scene.actor.user_id, board.scene.record.id
            self._of_player[key].remove(board)
            if not self._of_player[key]:
                del self._of_player[key]
            self._watcher.watch(board.note, {})
            board.changed.set()

    def _is_followed(self, board: _Followed) -> bool:
        return self._followed.get(board.message_id) is board

    async def _forget_before_update(self, message_id: int) -> None:
        """Stops following a message that a press is about to replace, perhaps with something that is no board."""
        if board := self._followed.get(message_id):
            async with board.editing:
                self._forget(board)

    async def _keep_up_to_date(self, board: _Followed) -> None:
        while self._is_followed(board):
            await board.changed.wait()
            if board.is_behind and _can_wait(board):
                await asyncio.sleep(MERGING_SECONDS)
            board.changed.clear()
            with speaking(board.language):
                await run_logged(partial(self._redraw, board))

    def _is_due(self, board: _Followed) -> bool:
        return board.is_behind and self._is_followed(board) and board.message_id not in self._presses

    async def _redraw(self, board: _Followed) -> None:
        if not (board.change and self._is_due(board)):
            return
        old = board.scene
        scene = Scene.of(old.actor, await self._watcher.panel_for(old.actor, board.change, old.record))
        scene = _in_place_of(old, replace(scene, preferences=(await self._app.players.profile(old.actor)).preferences))
        async with board.editing:
            async with self._app.gate.unhurried():
                if not self._is_due(board):
                    return
                card = self._card(scene)
            board.before, board.scene, board.settled_at = old, scene, float("inf")
            with self._app.showings.under_way(scene.record):
                message = await attempt(board.reply.edit_again(board.message_id, card), "redraw a private board")
                board.settled_at = time.monotonic() + SETTLING_SECONDS
                if message:
                    await self._live.note_shown(scene.record, message)
        if message is None or scene.record.ended:  # Discord counts every use of a dead token against the bot
            self._forget(board)
        if message and scene.panel.finish:
            await attempt(board.reply.send(await panel_card(scene.panel.finish), private=True), "follow up an end")

    async def _poll_forever(self) -> None:
        while True:
            if not self._followed:
                self._is_following.clear()
                await self._is_following.wait()
            await asyncio.sleep(POLL_SECONDS)
            now = time.monotonic()
            for board in [each for each in self._followed.values() if each.expires_at <= now]:
                self._forget(board)
            await run_logged(self._watcher.poll_games)


def _can_wait(board: _Followed) -> bool:
    """Says whether the change is a move, which more may follow. A race's start or end is shown at once."""
    return board.scene.board.audience is Audience.CHANNEL or bool(board.change and board.change.turn)


def _in_place_of(old: Scene, new: Scene) -> Scene:
    """Keeps the player's page and pick, as far as they still stand."""
    game, state, page = new.board.game, old.state, _page_of_keys(old)
    if game.sheet != old.board.game.sheet:
        return replace(new, state=ButtonState(pad=state.pad))
    pick = state.pick if state.pick and state.pick.is_on(game.position.board) else None
    if pick and new.preferences.quick_tap and not state.bonus:
        board = replace(new.board, partners=partners_of(game, pick))
        new = replace(new, board=board)
    return replace(new, state=replace(state, pick=pick, page=page.number if page else state.page))


def _page_of_keys(scene: Scene) -> PadPage | None:
    return PadPages(scene.board.game).page(scene.state.page) if scene.state.pad and scene.board.is_open else None


def _keys_moved(old: Scene, new: Scene) -> bool:
    """Says whether any key stands where another stood, or where none did."""
    before, after = _page_of_keys(old), _page_of_keys(new)
    if not (before and after) or len(before.keys) != len(after.keys):
        return True
    return any(key.digit and key != was for was, key in zip(before.keys, after.keys, strict=True))
