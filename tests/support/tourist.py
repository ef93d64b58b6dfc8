"""Uses the bot in a made-up language, and keeps every state of every message that it is shown."""

import re
from collections import deque

from tests.support.languages import CYRILLIC, GREEK, disguised
from tests.support.loopback import BOT
from tests.support.loopback.protocol import Component, objects_in

SERVER = "abroad"
_PRESSED_LAST = ("quit", "erasenow", "moderate")  # they end what other controls would show
# A new sheet's par is slow, the menu leads to every other screen, and the languages must stay as they are.
_NOT_PRESSED = ("again", "play:", "menu", "rematch", "race", "setting:language", "server:language")


class Tourist:
    def __init__(self, discord):
        self.discord = discord
        self.messages = {}
        self.dialogs = []
        self.other_texts = []  # of dialogs and autocompletion
        self._latest = {}
        self._pressed = set()

    async def command(self, name, channel="general", user="alice", **options):
        return self._answer_in(await self.discord.slash(name, user, channel, SERVER, **options))

    async def say(self, text, channel, user="alice"):
        await self.discord.say(text, user, channel, SERVER)
        self.look()

    async def choose(self, message, menu, value):
        await self.discord.select(message, value, target=menu)
        self.look()

    async def press(self, message, *labels, user="alice"):
        """Presses buttons by the start of their English, each on the answer to the last. Returns the last answer."""
        for label in labels:
            message = self.discord.messages[message.id]
            starts = label, disguised(label, GREEK), disguised(label, CYRILLIC)
            found = [control for control in message.controls if control.get("label", "").startswith(starts)]
            assert found, f"There is no {label!r} on:\n{message.text}"
            message = self._answer_in(await self.discord.click(message, found[0]["custom_id"], user)) or message
        return message

    async def explore(self, message, user="alice"):
        """Presses each kind of control on the message, and on those that it leads to."""
        self._pressed.clear()
        waiting, put_off = deque([message]), deque()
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
                if (kind := _kind_of(custom_id, value)) not in self._pressed:
                    self._pressed.add(kind)
                    yield control, value

    async def _press(self, user, message, control, value):
        """Returns the messages that are new or changed. A menu of channels or roles is left alone."""
        target = control["custom_id"]
        if control["type"] == Component.BUTTON:
            await self.discord.click(message, target, user, stale=True)
        elif value or control["type"] == Component.USER_SELECT:
            await self.discord.select(message, value or "alice", target=target, user=user, stale=True)
        return self.look()

    def _answer_in(self, result):
        """Notes all that an action showed, and returns its last private message, or else its last public one."""
        self.look()
        self.other_texts += [choice["name"] for choice in result.choices]
        if result.modal:
            self.dialogs.append(result.modal)
            keys = ("title", "label", "placeholder")
            self.other_texts += [node[key] for node in objects_in(result.modal) for key in keys if node.get(key)]
        shown = [message for message in result.messages if not message.deleted]
        return max(reversed(shown), key=lambda message: message.ephemeral, default=None)

    def look(self):
        """Notes the bot's messages that are new or changed, and returns them."""
        new = []
        for message in self.discord.messages.values():
            if message.author == BOT and self._latest.get(message.id) is not message:
                self._latest[message.id] = message
                if self.messages.setdefault((message.id, message.text), message) is message:
                    new.append(message)
        return new


def _kind_of(custom_id, value):
    """Returns what a control does, without the game, cell, page or hour that it does it to."""
    name, *arguments = custom_id.split(":")
    if name == "table":
        return name, value or arguments[-1]
    words = [re.sub(r"[a-i]?[0-9]+", "", argument) for argument in arguments if "/" not in argument]
    return name, *words, value if name == "setting" and not value.isdigit() else None
