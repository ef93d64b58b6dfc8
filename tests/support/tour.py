"""Takes players through Discord's screens without reading a word: it presses every kind of control that it is shown."""

import re
from collections import deque

from bot.game.registry import daily_games
from tests.support.contests import CLEAR, clearing_in, moment, plant
from tests.support.loopback import BOT
from tests.support.loopback.protocol import Component

_PEOPLE = ("alice", "bob", "admin")
_SERVER = "abroad"
_LONG_BOARD = "/".join(["123456789"] * 40)
_PRESSED_LAST = ("quit", "erasenow", "moderate", "replace", "decline")  # they end what other controls would show
_NOT_PRESSED = (
    "again",
    "setting:language",
    "server:language",
)  # a new sheet's par is slow, and the tour has one tongue


class Tour:
    def __init__(self, hosted, *, players, server):
        self.hosted, self.discord = hosted, hosted.standin
        self.discord.locales |= dict.fromkeys(_PEOPLE, players) | {_SERVER: server}
        self.discord.admins.add("admin")
        self.messages = {}  # every state of every message
        self.other_texts = []  # of dialogs and autocompletion
        self._pressed = set()

    async def take(self):
        await self._compete()
        await self._play()
        await self._learn()

    async def _compete(self):
        """A week of dailies with their posts, a duel, every table, and the server's settings."""
        self.hosted.clock.now = moment("2027-03-08 12:00")
        for game in daily_games():
            await plant(self.hosted.app, count=9, series=game)
        panel = await self._command("server", "admin")
        await self.discord.select(panel, "general", target="server:channel")
        for day in (10, 11, 12, 13, 14, 15):
            self.hosted.clock.now = moment(f"2027-03-{day} 12:00")
            await self.hosted.chores.every_minute()
            for moves, user in enumerate(("alice", "bob") if day >= 14 else ("alice",), 2):
                await self._command("daily", user)
                await self._command("move", user, cells=clearing_in(moves))
        await self._explore("alice")
        offered = await self.discord.slash("daily", guild=_SERVER, focus="date", date="")
        self.other_texts += [choice["name"] for choice in offered.choices]
        await self._command("daily", date="yesterday")
        await self._command("duel", opponent="bob")
        await self._explore("bob")
        for options in ({}, {"member": "bob"}):
            await self._command("stats", **options)
        await self._command("leaderboard")
        await self._explore("alice")
        await self._command("server", "admin")
        await self._explore("admin")

    async def _play(self):
        """Each game, with its refusals, hints, long boards and review."""
        await self._command("undo", channel="empty")
        await self._command("newgame", board="x")
        await self._command("newgame", "bob", "shared", board="1928", scope="channel")
        for line in ("a1 c1", CLEAR):
            await self.discord.say(line, "bob", "shared", _SERVER)
            self._look()
        await self._command("newgame", channel="slip", board="1189955")
        await self._command("move", channel="slip", cells="f1 g1; d1 e1; a1 b1")
        question = await self._command("quit", channel="slip")
        [ended] = [m for m in await self._press("alice", question, question.controls[0], None) if not m.ephemeral]
        self._pressed = {kind for kind in self._pressed if kind[0] not in ("review", "replay")}
        await self._explore("alice", [ended])
        await self._command("newgame", channel="solo", board="379112345")
        for line in ("a1 c1", "a1 z9", "a1 b1; a1 b1", "add", "hint"):
            await self._command("move", channel="solo", cells=line)
        await self._explore("alice")
        await self._command("newgame", channel="long", game="modern", level="advanced", board=_LONG_BOARD)
        await self._command("move", channel="long", cells="a1 a2; add")
        await self._command("board", channel="long", style="text")
        await self._command("newgame", channel="short", game="modern", level="beginner", board="191928")
        await self._command("move", channel="short", cells="a1 b1; c1 d1; e1 f1")

    async def _learn(self):
        """The help, every step of each tutorial, the settings, and a player's data."""
        for command in ("help", "tutorial", "settings", "help", "mydata"):  # the second help is in another style
            await self._command(command)
            await self._explore("alice")

    async def _command(self, name, user="alice", channel="general", **options):
        result = await self.discord.slash(name, user, channel, _SERVER, **options)
        self._look()
        return result.last

    async def _explore(self, user, start=None):
        """Presses each kind of control that the user has been shown and not yet tried, and those that it leads to."""
        waiting, put_off = deque(start or reversed(self.messages.values())), deque()
        while waiting or put_off:
            if not waiting:
                waiting += await self._press(user, *put_off.popleft())
                continue
            message = waiting.popleft()
            for control, value in self._untried(message, user):
                if control["custom_id"].startswith(_PRESSED_LAST):
                    put_off.append((message, control, value))
                else:
                    waiting += await self._press(user, message, control, value)

    def _untried(self, message, user):
        if message.deleted or (message.ephemeral and message.caller != user):
            return
        for control in message.controls:
            custom_id = control.get("custom_id")
            if not custom_id or control.get("disabled") or custom_id.startswith(_NOT_PRESSED):
                continue
            for value in [option["value"] for option in control.get("options", ())] or [None]:
                if (kind := _kind_of(custom_id, value, user)) not in self._pressed:
                    self._pressed.add(kind)
                    yield control, value

    async def _press(self, user, message, control, value):
        """Returns the messages that are new or changed. A menu of channels or roles is left alone."""
        target = control["custom_id"]
        if control["type"] == Component.BUTTON:
            result = await self.discord.click(message, target, user, stale=True)
            self.other_texts += [result.modal["title"]] if result.modal else []
        elif value or control["type"] == Component.USER_SELECT:
            await self.discord.select(message, value or "alice", target=target, user=user, stale=True)
        return self._look()

    def _look(self):
        shown = {(each.id, each.text): each for each in self.discord.messages.values() if each.author == BOT}
        new = [message for key, message in shown.items() if key not in self.messages]
        self.messages |= shown
        return new


def _kind_of(custom_id, value, user):
    """Returns what a control does, without the game, cell or page that it does it to."""
    name, *arguments = custom_id.split(":")
    if name == "table":
        return name, value or arguments[-1]
    if name == "lesson":
        return (name, *arguments[:2], arguments[-1]) if arguments[-1] in ("next", "show") else name
    if name in ("accept", "decline"):  # only one of the two players may
        return name, user
    words = [re.sub(r"[a-i]?[0-9]+", "", argument) for argument in arguments if "/" not in argument]
    return name, *words, value if name == "setting" else None
