"""Takes players through the screens without reading a word: it presses every kind of control that it is shown."""

import re
from collections import deque

from tests.support.contests import CLEAR, clearing_in, moment, plant
from tests.support.loopback import BOT
from tests.support.loopback.protocol import Component

SERVER = "abroad"
PEOPLE = ("alice", "bob", "admin")
_LONG_BOARD = "/".join(["123456789"] * 40)
_PRESSED_LAST = ("quit", "erasenow", "moderate", "replace", "again")  # they end what other controls would show


class Tour:
    def __init__(self, hosted, *, players, server):
        self.hosted, self.discord = hosted, hosted.standin
        self.discord.locales |= dict.fromkeys(PEOPLE, players) | {SERVER: server}
        self.discord.admins.add("admin")
        self.shown = {}  # every state of every message
        self.other_texts = []  # of dialogs and autocompletion
        self._pressed = set()

    async def play(self):
        """Each game, its refusals and hints, its long boards, and its review."""
        await self._run("undo")
        await self._run("newgame", board="x")
        await self._run("newgame", board="379112345")
        for line in ("a1 c1", "a1 z9", "a1 b1; a1 b1", "e1 h1"):
            await self._run("move", cells=line, explore=False)
        await self._run("hint")
        await self._run("newgame", "bob", board="1928", scope="channel", explore=False)
        await self._say("a1 c1", "bob")
        await self._say(CLEAR, "bob")
        await self._run("newgame", channel="long", game="modern", level="advanced", board=_LONG_BOARD, explore=False)
        await self._run("move", channel="long", cells="a1 a2; add", explore=False)
        await self._run("hint", channel="long")
        await self._run("board", channel="long", style="text", explore=False)
        await self._run("newgame", channel="short", game="modern", level="beginner", board="191928", explore=False)
        await self._run("move", channel="short", cells="a1 b1; c1 d1; e1 f1")

    async def learn(self):
        """The help, every step of each tutorial, and the settings."""
        await self._run("help")
        for game in ("match", "doodle"):
            await self._run("tutorial", game=game)
        await self._run("settings")
        await self._run("help", explore=False)  # in the style that the settings were left in
        await self._run("mydata")

    async def compete(self):
        """Eight days of dailies with their posts, a duel, every table, and the server's settings."""
        hosted = self.hosted
        hosted.clock.now = moment("2027-03-08 12:00")
        await plant(hosted.app, count=9)
        panel = await self._run("server", "admin", explore=False)
        await self.discord.select(panel, "general", target="server:channel")
        for day in (0, 1, 2, 3, 4, 7):
            hosted.clock.now = moment(f"2027-03-{8 + day:02} 12:00")
            await hosted.chores.every_minute()
            for moves, user in enumerate(("alice", "bob"), 2):
                await self._run("daily", user, explore=False)
                await self._run("move", user, cells=clearing_in(moves), explore=day == 7)
        self.other_texts += [each["name"] for each in (await self._slash("daily", focus="date", date="")).choices]
        await self._run("daily", date="yesterday", explore=False)
        await self._run("duel", opponent="bob", explore=False)
        await self._explore("bob")
        await self._run("quit", "bob")
        await self._run("stats")
        await self._run("stats", member="bob")
        await self._run("leaderboard")
        await self._run("server", "admin")

    async def _slash(self, command, user="alice", channel="general", **options):
        return await self.discord.slash(command, user, channel, SERVER, **options)

    async def _run(self, command, user="alice", channel="general", *, explore=True, **options):
        result = await self._slash(command, user, channel, **options)
        await self._explore(user, result.messages if explore else None)
        return result.last

    async def _say(self, text, user):
        await self.discord.say(text, user, guild=SERVER)
        await self._explore(user)

    async def _explore(self, user, also=()):
        """Presses each new kind of control that the user can see, and those that it leads to. None only looks."""
        waiting, last = deque(self._new_messages() + list(also or ())), deque()
        while also is not None and (waiting or last):
            if waiting:
                message = waiting.popleft()
                for action in self._untried(message, user):
                    if action[1]["custom_id"].startswith(_PRESSED_LAST):
                        last.append(action)
                    else:
                        await self._press(user, *action)
            else:
                await self._press(user, *last.popleft())
            waiting += self._new_messages()

    def _untried(self, message, user):
        if message.deleted or (message.ephemeral and message.caller != user):
            return
        for control in message.controls:
            values = [option["value"] for option in control.get("options", ())] or [None]
            for value in values if "custom_id" in control and not control.get("disabled") else ():
                kind = _kind_of(control["custom_id"], value)
                if kind not in self._pressed:
                    self._pressed.add(kind)
                    yield message, control, value

    async def _press(self, user, message, control, value):
        target = control["custom_id"]
        if control["type"] == Component.BUTTON:
            result = await self.discord.click(message, target, user, stale=True)
        elif control["type"] == Component.USER_SELECT:
            result = await self.discord.select(message, "alice", target=target, user=user, stale=True)
        elif value and not target.endswith("language"):
            result = await self.discord.select(message, value, target=target, user=user, stale=True)
        else:
            return
        if result.modal:
            self.other_texts.append(result.modal["title"])
        self._waiting = getattr(self, "_waiting", []) + self._look()

    def _look(self):
        new = [m for m in self.discord.messages.values() if m.author == BOT and (m.id, m.text) not in self.shown]
        self.shown |= {(message.id, message.text): message for message in new}
        return new

    def _new_messages(self):
        found, self._waiting = getattr(self, "_waiting", []) + self._look(), []
        return found


def _kind_of(custom_id, value):
    """Returns a control's id without the game, cell or page that it is for. A lesson's step counts."""
    name, _, rest = custom_id.partition(":")
    if name == "table":
        _asker, table, period, level, _page, tag = rest.split(":")
        return name, value or (tag, table if tag in (period, level) and table in ("daily", "modern") else "")
    if name in ("lesson", "help", "setting"):
        return custom_id, value
    return name, re.sub(r"[a-i]?[0-9]+", "", f"{rest} {value}")
