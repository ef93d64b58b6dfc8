"""What a board's buttons, its tap pad and the Type moves dialog do."""

from dataclasses import replace

import discord
from discord import ui
from discord.ext.commands import Cog

from bot.app.intents import Choose, Look, Quit, Seen, Tap
from bot.app.play.opening import Opener
from bot.app.players import Players
from bot.cogs.board.board_card import text_view
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.presenter import BoardPresenter
from bot.cogs.board.scenes import scene_of
from bot.cogs.board.turn_handler import TurnHandler
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.game.actions import Hint, Restart
from bot.game.notation import MAX_LINE_LENGTH, parse_line, read_cell
from bot.game.picking import End
from translation import _


class BoardControls(Cog):
    def __init__(self, turns: TurnHandler, opener: Opener, boards: BoardPresenter, players: Players) -> None:
        self._players = players
        self._turns = turns
        self._opener = opener
        self._boards = boards

    @control("do")
    async def do(self, reply: Reply, press: Press, line: str) -> None:
        actions = parse_line(line)
        # A second press must not add or undo twice. A hint, or asking to restart, means the same on any turn.
        seen = Seen() if actions in ([Hint()], [Restart()]) else Seen(turn=press.turn)
        await self._turns.press(reply, press, actions, seen)

    @control("sure")
    async def do_confirmed(self, reply: Reply, press: Press, line: str) -> None:
        actions = parse_line(line)
        seen = Seen() if actions == [Hint()] else Seen(turn=press.turn)
        await self._turns.press(reply, press, actions, seen, confirmed=True)

    @control("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(Card(_("Cancelled. Nothing has changed.")))

    @control("quit")
    async def quit(self, reply: Reply, press: Press) -> None:
        await self._turns.press(reply, press, Quit(), Seen())

    @control("quitnow")
    async def quit_confirmed(self, reply: Reply, press: Press) -> None:
        await self._turns.press(reply, press, Quit(), Seen(), confirmed=True)

    @control("view")
    async def change_screen(self, reply: Reply, press: Press, _tag: str) -> None:
        await self._look(reply, press)

    @control("rows")
    async def go_to_rows(self, reply: Reply, press: Press, _menu: int) -> None:
        screen = replace(press.screen, page=int(reply.values[0]), more=False)
        await self._look(reply, press._replace(screen=screen))

    @control("quick")
    async def switch_quick_tap(self, reply: Reply, press: Press, is_on: bool) -> None:
        await self._players.change(reply.actor, quick_tap=is_on)
        await self._look(reply, press._replace(screen=replace(press.screen, more=False)))

    async def _look(self, reply: Reply, press: Press) -> None:
        await self._turns.press(reply, press, Look(press.screen.pick, press.screen.bonus), Seen(sheet=press.sheet))

    @control("tap")
    async def tap(self, reply: Reply, press: Press, end: End) -> None:
        tap = Tap(end, held=press.screen.pick, bonus=press.screen.bonus)
        if tap.held:
            await self._players.close_quick_tap_offer(reply.actor)
        await self._turns.press(reply, press, tap, Seen(turn=press.turn, sheet=press.sheet))

    @control("which")
    async def choose_move(self, reply: Reply, press: Press, first: str, last: str, option: int) -> None:
        choice = Choose((read_cell(first), read_cell(last)), option)
        await self._turns.press(reply, press, choice, Seen(turn=press.turn))

    @control("pad")
    async def open_pad(self, reply: Reply, press: Press, mode: str) -> None:
        report = await self._opener.resume(reply.actor, press.game_id)
        await self._boards.open_privately(reply, scene_of(report, Screen(pad=True, bonus=mode == "bonus")))
        if report.record.game.turn != press.turn:
            await self._boards.refresh(reply, scene_of(report))

    @control("text")
    async def show_as_text(self, reply: Reply, press: Press) -> None:
        report = await self._opener.watch(reply.actor, press.game_id)
        page = None if press.screen.pad else press.screen.page
        await reply.whisper(text_view(scene_of(report, Screen(page=page))))

    @control("type")
    async def open_dialog(self, reply: Reply, press: Press) -> None:
        dialog = ui.Modal(title=_("Type moves"), custom_id=press.id("typed"))
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="cells",
            style=discord.TextStyle.paragraph,
            placeholder=_("b3 c4, or several: a1 b1; c2 c3; add"),
            max_length=MAX_LINE_LENGTH,
        )
        await reply.open_dialog(dialog.add_item(ui.Label(text=_("Moves"), component=field)))

    @control("typed")
    async def submit_dialog(self, reply: Reply, press: Press) -> None:
        await self._turns.press(reply, press, parse_line(reply.values[0]), Seen(sheet=press.sheet))
