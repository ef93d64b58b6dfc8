"""Starting games, replacing the ones in their way, and opening those that are stored."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.app.answering import answers
from bot.app.games.access import Guard, require_room
from bot.app.games.seeds import fresh_seed
from bot.app.games.store import GameStore, until_settled
from bot.app.intents import NewGame, OpenGame, PlayGame, ReplaceGame, WatchGame
from bot.app.mode import NoGame
from bot.app.panel import Panel, asking
from bot.app.play.reporter import Reporter
from bot.app.players import Players
from bot.app.present.game import game_panel
from bot.errors import Cause, StorageUnavailable
from bot.game.errors import Refusal
from bot.game.registry import default_game, game_of, game_type, new_setup
from bot.game.rules import Setup
from bot.game.typed_board import parse_board
from bot.records import Actor, GameRecord, Kind, Pad
from bot.storage import focus, games
from translation import later


class Starter:
    def __init__(self, store: GameStore, players: Players, reporter: Reporter, guards: Sequence[Guard]) -> None:
        self._store = store
        self._players = players
        self._reporter = reporter
        self._guards = guards

    @answers
    async def new_game(self, actor: Actor, intent: NewGame) -> Panel:
        digits = None if intent.board is None else parse_board(intent.board)
        seed = fresh_seed() if intent.seed is None else intent.seed
        setup = new_setup(intent.variant, intent.level, seed=seed, digits=digits)
        ranked = intent.seed is None and digits is None
        return await self.start(actor, intent.mode, setup, ranked=ranked, pad=intent.pad)

    async def start(self, actor: Actor, mode: str, setup: Setup, *, ranked: bool, pad: bool = False) -> Panel:
        """Starts a game, or returns a question if that would end one with moves in it."""
        if not self._store.modes.by_key(mode).deals_on_request:
            raise NoGame
        if not ranked:
            for guard in self._guards:
                await guard(actor, setup)
        return await self._start(actor, self._store.draft(actor, mode, setup, ranked=ranked), ending=None, pad=pad)

    @answers
    async def replace_game(self, actor: Actor, intent: ReplaceGame) -> Panel:
        old = await self._store.load(intent.old_id)
        async with self._store.database.read() as connection:
            setup = await games.successor(connection, old.id, intent.token, ranked=intent.ranked)
        if setup is None:
            raise Refusal(later("That question is out of date."), cause=Cause.OLD_QUESTION)
        new = self._store.draft(actor, old.kind, setup, ranked=intent.ranked)
        return await self._start(actor, new, ending=old.id, pad=intent.pad)

    @answers
    async def play_game(self, actor: Actor, intent: PlayGame) -> Panel:
        game = game_type(intent.game) if intent.game else None
        own = await self.in_slot(actor, Kind.SOLO)
        if own and game in (None, game_of(own.game.setup.variant)):
            return _with_pad(await self.open_game(actor, OpenGame(own.id)), is_tapping=True)
        return await self.new_game(actor, NewGame((game or default_game()).default_variant, pad=True))

    @answers
    async def open_game(self, actor: Actor, intent: OpenGame) -> Panel:
        record = await until_settled(lambda: self._turn_to(actor, intent.game_id))
        return await self._reporter.opened(actor, record)

    @answers
    async def watch_game(self, actor: Actor, intent: WatchGame) -> Panel:
        record = await self._store.load(intent.game_id)
        self._store.modes.of(record).require_watcher(actor, record)
        return game_panel(await self._reporter.report(actor, record))

    async def in_slot(self, actor: Actor, mode: str) -> GameRecord | None:
        """Returns the open game of that mode where the player is, if the mode has one for each place."""
        slot = self._store.modes.by_key(mode).slot(actor.channel_id, actor.user_id)
        async with self._store.setting_aside_damaged(), self._store.database.read() as connection:
            return await games.in_slot(connection, slot)

    async def _turn_to(self, actor: Actor, game_id: int) -> GameRecord:
        record = await self._store.load(game_id)
        mode = self._store.modes.of(record)
        mode.require_player(actor, record, or_ended=True)
        if record.ended:
            return record
        async with self._store.transaction(actor) as transaction:
            if mode.is_timed_from_opening and not record.version:  # the save makes a second opening change nothing
                record = await transaction.save(record, replace(record, created_at=self._store.clock()))
            await focus.touch(transaction.connection, actor, record.id)
        return record

    async def _start(self, actor: Actor, new: GameRecord, *, ending: int | None, pad: bool) -> Panel:
        old, token = await until_settled(lambda: self._store_in_place_of_old(actor, new, ending))
        if old and token is not None:
            mode = self._store.modes.of(old)
            text = later(
                "A new game ends this one: {game}, with a score of {score}.",
                game=mode.label(old),
                score=old.game.position.score,
            )
            return Panel(question=asking(text, later("Start a new game"), ReplaceGame(old.id, token, new.ranked, pad)))
        if old and not (await self._players.profile(actor)).welcomed:
            with suppress(StorageUnavailable):  # the game has started all the same
                await self._players.change(actor, welcomed=True)
        panel = await self._reporter.opened(actor, new, is_new=True)
        if old:
            panel = replace(panel, replaced=game_panel(await self._reporter.report(actor, old)))
        return _with_pad(panel, is_tapping=pad)

    async def _store_in_place_of_old(
        self, actor: Actor, new: GameRecord, ending: int | None
    ) -> tuple[GameRecord | None, int | None]:
        """Returns the game in the way, if any, and a token if the new one waits for a yes to ending it.

        `ending` is the game that the player has agreed to end.
        """
        now, mode = self._store.clock(), self._store.modes.of(new)
        async with self._store.transaction(actor) as transaction:
            connection = transaction.connection
            old = await transaction.in_slot(actor, new.kind)
            if ending is not None and (old is None or old.id != ending):
                raise Refusal(later("That game has already ended."))
            if old:
                mode.require_control(actor, old, now)
            else:
                await require_room(connection, actor.user_id, now)
            if old and old.game.turn and ending is None:
                token = secrets.randbits(62)
                await games.propose_successor(connection, old.id, token, new.game, ranked=new.ranked)
                return old, token
            ended = await transaction.end(old) if old else None
            await transaction.add_in_focus(actor, new)
            return ended, None


def _with_pad(panel: Panel, *, is_tapping: bool) -> Panel:
    """Opens the tap pad for a player who came by tapping, unless their setting says always or never."""
    board = panel.board
    assert board
    setting = board.preferences.pad
    wants_pad = setting is Pad.ALWAYS or (is_tapping and setting is not Pad.NEVER)
    return replace(panel, view=replace(board, wants_pad=wants_pad))
