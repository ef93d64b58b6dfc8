"""What a board's buttons, its tap pad, the Type moves dialog and a lesson's buttons do."""

from dataclasses import replace

import discord
from discord import ui
from discord.ext.commands import Cog

from bot.app.intents import BoardIntent, Choose, GameKey, Lessons, Look, OpenGame, Quit, Request, Seen, Tap, WatchGame
from bot.app.play.panels import Panels
from bot.app.players import Players
from bot.cogs.board.board_card import Scene, text_view
from bot.cogs.board.button_state import ButtonState, Press
from bot.cogs.board.presenter import Presenter, card_of
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.game.actions import Add, Hint
from bot.game.notation import MAX_LINE_LENGTH, parse_line, read_cell
from bot.game.picking import End
from bot.game.tutorial import LessonStep
from translation import _

_LESSON_KEYS: dict[str, BoardIntent] = {
    "next": Lessons.NEXT,
    "again": Lessons.START_OVER,
    "add": (Add(),),
    "show": (Hint(),),
}


class BoardControls(Cog):
    def __init__(self, presenter: Presenter, panels: Panels, players: Players) -> None:
        self._presenter = presenter
        self._panels = panels
        self._players = players

    @control("do")
    async def do(self, reply: Reply, press: Press, line: str) -> None:
        await self._presenter.press(reply, press, parse_line(line), Seen(turn=press.turn))

    @control("sure")
    async def do_confirmed(self, reply: Reply, press: Press, line: str) -> None:
        await self._presenter.press(reply, press, parse_line(line), Seen(turn=press.turn), confirmed=True)

    @control("cancel")
    async def cancel(self, reply: Reply) -> None:
        await reply.update(Card(_("Cancelled. Nothing has changed.")))

    @control("quit")
    async def quit(self, reply: Reply, press: Press) -> None:
        await self._presenter.press(reply, press, Quit(), Seen())

    @control("quitnow")
    async def quit_confirmed(self, reply: Reply, press: Press) -> None:
        await self._presenter.press(reply, press, Quit(), Seen(), confirmed=True)

    @control("view")
    async def change_state(self, reply: Reply, press: Press, _tag: str) -> None:
        await self._look(reply, press)

    @control("rows")
    async def go_to_rows(self, reply: Reply, press: Press, _menu: int) -> None:
        state = replace(press.state, page=int(reply.values[0]), more=False)
        await self._look(reply, press._replace(state=state))

    @control("quick")
    async def switch_quick_tap(self, reply: Reply, press: Press, is_on: bool) -> None:
        await self._players.change(reply.actor, quick_tap=is_on)
        await self._look(reply, press._replace(state=replace(press.state, more=False)))

    async def _look(self, reply: Reply, press: Press) -> None:
        await self._presenter.press(reply, press, Look(press.state.pick, press.state.bonus), Seen(sheet=press.sheet))

    @control("tap")
    async def tap(self, reply: Reply, press: Press, end: End) -> None:
        tap = Tap(end, held=press.state.pick, bonus=press.state.bonus)
        await self._presenter.press(reply, press, tap, Seen(turn=press.turn, sheet=press.sheet))

    @control("which")
    async def choose_move(self, reply: Reply, press: Press, first: str, last: str, option: int) -> None:
        choice = Choose((read_cell(first), read_cell(last)), option)
        await self._presenter.press(reply, press, choice, Seen(turn=press.turn))

    @control("pad")
    async def open_pad(self, reply: Reply, press: Press, mode: str) -> None:
        bonus = mode == "bonus"
        panel = await self._panels.answer(
            Request(reply.actor, Look(bonus=True) if bonus else OpenGame(press.game_id), press.game_id)
        )
        scene = Scene.of(reply.actor, panel, ButtonState(pad=True, bonus=bonus))
        await self._presenter.open_privately(reply, scene)
        if scene.board.game.turn != press.turn and not bonus:
            await self._presenter.refresh(reply, scene)

    @control("text")
    async def show_as_text(self, reply: Reply, press: Press) -> None:
        panel = await self._panels.answer(Request(reply.actor, WatchGame(press.game_id)))
        page = None if press.state.pad else press.state.page
        await reply.whisper(text_view(Scene.of(reply.actor, panel, ButtonState(page=page))))

    @control("type")
    async def open_dialog(self, reply: Reply, press: Press) -> None:
        dialog = ui.Modal(title=_("Type moves"), custom_id=press.id("typed"))
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="cells",
            style=discord.TextStyle.paragraph,
            placeholder=_("A match's two ends, each as its letter and number. Put ; between moves."),
            max_length=MAX_LINE_LENGTH,
        )
        await reply.open_dialog(dialog.add_item(ui.Label(text=_("Moves"), component=field)))

    @control("typed")
    async def submit_dialog(self, reply: Reply, press: Press) -> None:
        await self._presenter.press(reply, press, parse_line(reply.values[0]), Seen(sheet=press.sheet))

    @control("lesson")
    async def in_lesson(
        self, reply: Reply, course: GameKey, place: int, revealed: bool, state: ButtonState, key: str
    ) -> None:
        intent = Look(state.pick, bonus=not state.bonus) if key == "bonus" else _LESSON_KEYS.get(key)
        step = replace(LessonStep.resume(course, place), revealed=revealed)
        await self._learn(reply, step, intent or Tap(End.read(key), state.pick, state.bonus))

    @control("unlearn")
    async def leave_lesson(self, reply: Reply, course: GameKey) -> None:
        await self._learn(reply, LessonStep(course), Quit())

    async def _learn(self, reply: Reply, step: LessonStep, intent: BoardIntent) -> None:
        panel = await self._panels.answer(Request(reply.actor, intent, step))
        await reply.update(await card_of(panel, Channel.of_reply(reply)))
