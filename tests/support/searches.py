"""Plays through the application, as Alice unless another is named. `Searches` can hold the solver back."""

import asyncio

from bot.app.intents import Quit, Request, ShowCurrent
from bot.game.notation import parse_line
from bot.records import Kind
from tests.support.hosting import actor
from tests.support.pages import start_on

ALICE = actor()


async def start(app, board="379155", who=ALICE, kind=Kind.SOLO, **options):
    return await start_on(app, who, board, kind=kind, **options)


async def play(app, line, who=ALICE, **options):
    return await ask(app, parse_line(line), who, **options)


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
