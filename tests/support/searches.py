"""Playing through the application, with a solver that the test can hold back."""

import asyncio

from bot.app.intents import Quit, Request, ShowCurrent
from bot.game.notation import parse_line
from bot.records import Kind
from tests.support.games import game_on
from tests.support.hosting import actor

ALICE = actor()


async def start(app, board="379155", who=ALICE, kind=Kind.SOLO, **options):
    return (await app.starter.start(who, kind, game_on(board, **options).setup, ranked=False)).board.record


async def play(app, line, who=ALICE, **options):
    return await app.panels.answer(Request(who, parse_line(line), **options))


async def ask(app, intent, who=ALICE, **options):
    return await app.panels.answer(Request(who, intent, **options))


async def current(app, who=ALICE):
    """Returns the game that the player's commands act on."""
    return (await ask(app, ShowCurrent(), who)).record


def said(panel):
    """Returns all of a panel's sentences, in the current language."""
    status = panel.status
    parts = [
        status.done,
        status.figure,
        *status.news,
        status.hint,
        *status.answers,
        *(note.text for note in panel.notes),
    ]
    return " ".join(str(part) for part in parts if part)


async def give_up(app, who, game_id):
    return await app.panels.answer(Request(who, Quit(), game_id, confirmed=True))


class Searches:
    """Notes each search that is asked for. After `hold`, they wait for `release`."""

    def __init__(self, pool):
        self.asked = []
        self._open = asyncio.Event()
        self.hold, self.release = self._open.clear, self._open.set
        self.release()
        self._run, pool.run = pool.run, self._noted

    async def _noted(self, player, function, *args, **options):
        self.asked.append((player, function.__name__))
        await self._open.wait()
        return await self._run(player, function, *args, **options)
