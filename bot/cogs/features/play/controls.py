"""What a board's buttons, its tap pad and the Move dialog do."""

from dataclasses import replace

import discord
from discord import ButtonStyle, ui

from bot.app.games.access import require_player
from bot.app.play.turns import Seen
from bot.app.views import narrate
from bot.cogs.board.board_card import Scene, scene_view
from bot.cogs.board.button_state import Key, Press, Screen
from bot.cogs.messaging.cards import Card, button
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import Feature, control
from bot.game.actions import Hint, Match, Restart
from bot.game.notation import MAX_LINE_LENGTH, parse_line, read_cell
from bot.game.rules import Move
from bot.game.turns import moves_picked
from bot.records import GameRecord, Style
from renderers.text import grid_text, spoken_text


class BoardControls(Feature):
    @control("do")
    async def do(self, reply: Reply, board: str, line: str, *, confirmed: bool = False) -> None:
        press, actions = Press.read(board), parse_line(line)
        # A second press must not add or undo twice. A hint, or asking to restart, means the same on any turn.
        any_turn = actions == [Hint()] or (actions == [Restart()] and not confirmed)
        seen = Seen(turn=None if any_turn else press.turn)
        await self.bot.table.act(reply, actions, press, seen, confirmed=confirmed)

    @control("sure")
    async def sure(self, reply: Reply, board: str, line: str) -> None:
        await self.do(reply, board, line, confirmed=True)

    @control("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(Card("Cancelled. Nothing has changed."))

    @control("quit")
    async def quit(self, reply: Reply, board: str, *, confirmed: bool = False) -> None:
        press = Press.read(board)
        await self.bot.table.quit(reply, await self.app.store.load(press.game_id), press.screen, confirmed=confirmed)

    @control("quitnow")
    async def quit_now(self, reply: Reply, board: str) -> None:
        await self.quit(reply, board, confirmed=True)

    @control("view")
    async def view(self, reply: Reply, board: str, _tag: str) -> None:
        press = Press.read(board)
        await self._show(reply, await self._record(reply, press), press)

    @control("pad")
    async def open_pad(self, reply: Reply, board: str, mode: str) -> None:
        press, table = Press.read(board), self.bot.table
        record = await self.app.games.resume(reply.actor, press.game_id)
        scene = await table.scenes.of(reply.actor, record)
        await table.open_privately(reply, replace(scene, screen=Screen(pad=True, bonus=mode == "bonus")))
        if record.game.turn != press.turn:
            await table.live.refresh(reply, scene, may_post=False)

    @control("text")
    async def text_view(self, reply: Reply, board: str) -> None:
        press = Press.read(board)
        record = await self.app.store.load(press.game_id)
        scene = await self.bot.table.scenes.of(reply.actor, record)
        view = scene_view(replace(scene, screen=Screen(page=None if press.screen.pad else press.screen.page)))
        grid = spoken_text(view) if scene.preferences.style is Style.SPOKEN else f"```\n{grid_text(view)}\n```"
        page = f" · page {view.page} of {view.pages}" if view.pages > 1 else ""
        await reply.whisper(f"{grid}\n{Scene(record).outline().text}{page}\n-# `/settings` can make every board text.")

    @control("type")
    async def open_dialog(self, reply: Reply, board: str) -> None:
        dialog = ui.Modal(title="Type moves", custom_id=Press.read(board).id("typed"))
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="cells",
            style=discord.TextStyle.paragraph,
            placeholder="b3 c4, or several: a1 b1; c2 c3; add",
            max_length=MAX_LINE_LENGTH,
        )
        await reply.open_dialog(dialog.add_item(ui.Label(text="Moves", component=field)))

    @control("typed")
    async def submit_dialog(self, reply: Reply, board: str) -> None:
        press = Press.read(board)
        await self.bot.table.act(reply, parse_line(reply.values[0]), press, Seen(sheet=press.sheet))

    @control("tap")
    async def tap(self, reply: Reply, board: str, tapped: str) -> None:
        press, key = Press.read(board), Key.read(tapped)
        record, pick = await self._record(reply, press), press.screen.pick
        if pick is None or pick == key or record.ended:
            await self._show(reply, record, press._replace(screen=replace(press.screen, pick=None if pick else key)))
        elif len(moves := _moves_between(record, press, pick, key)) > 1:
            await reply.update(_which_one(record, press, moves))
        else:
            # On a changed board a pair is still that pair, but a run's ends may now have other cells between them.
            is_run = bool(moves) and len(moves[0].indexes) > 2
            seen = Seen(press.turn if is_run else None, press.sheet, dict((pick, key)))
            await self.bot.table.act(reply, [Match((pick.cell, key.cell), press.screen.bonus)], press, seen)

    @control("which")
    async def which(self, reply: Reply, board: str, first: str, last: str, place: str) -> None:
        press, cells = Press.read(board), (read_cell(first), read_cell(last))
        game, chosen = (await self._record(reply, press)).game, Match(cells)
        if game.turn == press.turn:
            move = game.rules.moves_between(game.position, cells)[int(place)]
            chosen = Match(tuple(map(game.position.board.cell, move.indexes)))
        await self.bot.table.act(reply, [chosen], press, Seen(turn=press.turn))

    async def _record(self, reply: Reply, press: Press) -> GameRecord:
        record = await self.app.store.load(press.game_id)
        if not record.ended or record.owner_id != reply.actor.user_id:
            require_player(reply.actor, record)
        return record

    async def _show(self, reply: Reply, record: GameRecord, press: Press) -> None:
        scene, screen = await self.bot.table.scenes.of(reply.actor, record), press.screen
        pick, game = screen.pick, record.game
        if pick and (press.sheet != game.sheet or game.position.board.digit_at(pick.cell) != pick.digit):
            scene = replace(scene, notices=(f"⚠️ {pick.cell.label} has changed since. Here is the board as it is now.",))
            screen = screen.settled()
        await self.bot.table.show(reply, scene, screen, changed=False)


def _moves_between(record: GameRecord, press: Press, pick: Key, key: Key) -> list[Move]:
    game = record.game
    is_as_seen = press.sheet == game.sheet and all(game.position.board.digit_at(k.cell) == k.digit for k in (pick, key))
    return moves_picked(game, (pick.cell, key.cell)) if is_as_seen else []


def _which_one(record: GameRecord, press: Press, moves: list[Move]) -> Card:
    board, now = record.game.position.board, Press.on(record, press.screen.settled())
    rows = []
    for place, move in enumerate(moves):
        cells = [board.cell(index) for index in move.indexes]
        label = narrate.option(board, move)
        rows.append([button(label[:80], now.id("which", cells[0], cells[-1], place), ButtonStyle.primary)])
    rows.append([button("Cancel", now.showing(now.screen, "back"))])
    return Card(f"Those ends fit {len(moves)} moves. Which one?\n{Scene(record).outline().text}", rows)
