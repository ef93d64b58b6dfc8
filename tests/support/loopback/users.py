"""What people do on Discord. Each action returns what the bot did about it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from tests.support.loopback import payloads
from tests.support.loopback.forms import Form, pick, possible
from tests.support.loopback.models import BOT, Channel, Message, Result, id_of
from tests.support.loopback.protocol import SELECTS, Action, Answer, Component, Json
from tests.support.loopback.state import wait_for
from tests.support.loopback.world import World


class Users(World):
    _last_action: Result | None = None

    async def slash(
        self,
        name: str,
        /,
        user: str = "alice",
        channel: str = "general",
        guild: str | None = "home",
        *,
        focus: str | None = None,
        **values: Any,
    ) -> Result:
        """Run a slash command with these values. `focus` names an option to ask autocompletion for."""
        place = self.channel(channel if guild else user, guild)
        data = Form(self, user, place).command(name, values, focus)
        return await self._interact(Result(user, place, Action.AUTOCOMPLETE if focus else Action.COMMAND), data)

    async def say(self, text: str, user: str = "alice", channel: str = "general", guild: str | None = "home") -> Result:
        """Type a message; "@bot" becomes a mention of the bot."""
        place = self.channel(channel if guild else user, guild)
        message = Message(self.new_id(), place, user, content=_mention_bot(text))
        return await self._type(message, "MESSAGE_CREATE")

    async def edit(self, message: Message, text: str) -> Result:
        """The author edits a message that they typed: the `source` of what `say` returned."""
        current = self.messages[message.id]
        possible(current.author != BOT and not current.deleted, "users can edit only their own messages")
        return await self._type(replace(current, content=_mention_bot(text), edits=current.edits + 1), "MESSAGE_UPDATE")

    async def click(self, message: Message, target: str, user: str | None = None, *, stale: bool = False) -> Result:
        """Press a button by custom_id or label. `stale` presses it on the snapshot, not on the current message."""
        action, button = self._control(message, target, user, stale, [Component.BUTTON])
        return await self._interact(action, {"custom_id": button["custom_id"], "component_type": Component.BUTTON})

    async def select(
        self, message: Message, *values: str, target: str | None = None, user: str | None = None, stale: bool = False
    ) -> Result:
        """Choose labels, values, or names of users, roles or channels, in a menu.

        `target` is the menu's custom_id or placeholder; by default it is the first.
        """
        action, menu = self._control(message, target, user, stale, SELECTS)
        return await self._interact(action, Form(self, action.user, action.channel).selection(menu, values))

    async def submit(self, opened: Result, values: Json) -> Result:
        """Submit the dialog that `opened` brought up; fields are keyed by custom_id or label."""
        possible(opened.modal, "no modal was opened")
        data = Form(self, opened.user, opened.channel).dialog(opened.modal, values)
        source = opened.source and self.messages[opened.source.id]
        return await self._interact(Result(opened.user, opened.channel, Action.MODAL, source), data)

    async def redeliver(self, action: Result | None = None) -> Result:
        """Deliver an action's event again, by default the last one. Its Result gains whatever the bot does."""
        action = action or self._last_action
        possible(action, "nothing has been delivered yet")
        action.repeated = True
        requests = len(self.requests)
        with self._watching(action):
            self.gateway.dispatch(action.channel, *action.event)
            await self.until(lambda: len(self.requests) > requests, self.silence)
            action.touch()
            await self._wait_for_quiet(action)
        return action

    def _control(
        self, message: Message, target: str | None, user: str | None, stale: bool, kinds: Sequence[int]
    ) -> tuple[Result, Json]:
        message = message if stale else self.messages[message.id]
        user = user or message.caller or "alice"
        possible(not message.deleted and (not message.ephemeral or user == message.caller), f"{user} cannot see it")
        controls = [control for control in message.controls if control["type"] in kinds and "custom_id" in control]
        possible(controls, "the message has no such controls")
        control = pick(controls, target, "custom_id", "label", "placeholder") if target else controls[0]
        possible(not control.get("disabled"), f"{target!r} is disabled")
        return Result(user, message.channel, Action.COMPONENT, message), control

    def _enter(self, user: str, place: Channel) -> None:
        possible(not place.deleted and not place.locked, f"{place.name} is deleted or locked")
        self.reopen(place)
        if place.guild:
            self.members[place.guild, user].left = False

    async def _type(self, message: Message, event: str) -> Result:
        self._enter(message.author, message.channel)
        if not self.bot_knows(message.channel) and _mention_bot("@bot") in message.content:
            message.channel.joined = True
            self._announce(message.channel, "CREATE")
        self.store(message, None)
        action = Result(message.author, message.channel, source=message)
        await self._deliver(action, event, payloads.message(self, message))
        return action

    async def _interact(self, action: Result, data: Json) -> Result:
        self._enter(action.user, action.channel)
        event = payloads.interaction(self, action, data)
        self.tokens[event["token"]] = action
        await self._deliver(action, "INTERACTION_CREATE", event)
        return action

    async def _deliver(self, action: Result, event: str, data: Json) -> None:
        """Send the event and wait for the bot to finish. A bot that is killed meanwhile is not to blame."""
        session = self.gateway.session_for(action.channel.guild)

        def bot_is_gone() -> bool:
            return session is None or session.id not in self.sessions

        async def expect(condition: Any, seconds: float, complaint: str) -> None:
            if not await wait_for(lambda: condition() or bot_is_gone(), action.changed, seconds, poll=seconds):
                about = data["data"].get("name") or data["data"]["custom_id"]
                self.violations.append(f"{about}: {complaint} {seconds:g} s")

        def has_answered() -> bool:
            return bool(action.messages) or bot_is_gone() or self._is_idle_since(action.sent + self.silence)

        action.event, action.repeated, self._last_action = (event, data), self.deliver_twice, action
        with self._watching(action):
            for _ in range(2 if self.deliver_twice else 1):
                self.gateway.dispatch(action.channel, event, data)
            if action.kind is not Action.TYPED:
                await expect(lambda: action.ack is not None, self.ack_seconds, "not acknowledged within")
            if action.kind is Action.TYPED or action.ack_type == Answer.DEFERRED_UPDATE:
                await wait_for(has_answered, action.changed, self.patience, poll=self.silence / 4)
            if action.ack_type == Answer.THINKING:
                await expect(lambda: not self._is_thinking(action), self.patience, "still thinking after")
            await self._wait_for_quiet(action)

    async def _wait_for_quiet(self, action: Result) -> None:
        if self.bot_is_idle:
            possible(await wait_for(self.bot_is_idle, action.changed, self.patience, poll=0.002), "the bot stays busy")
        elif self.settle:
            await wait_for(lambda: self._is_idle_since(action.active + self.settle), action.changed, self.patience)

    def _is_thinking(self, action: Result) -> bool:
        return any(message.thinking for message in action.messages if message.id == action.original)

    def _is_idle_since(self, moment: float) -> bool:
        return not self.in_flight and time.monotonic() >= max(moment, self.busy_until)

    @contextmanager
    def _watching(self, action: Result) -> Iterator[None]:
        """Credit the action with what the bot sends to its channel."""
        nearby = self.open_actions.setdefault(action.channel.id, [])
        nearby.append(action)
        try:
            yield
        finally:
            nearby.remove(action)
            if not nearby:
                del self.open_actions[action.channel.id]


def _mention_bot(text: str) -> str:
    return text.replace("@bot", f"<@{id_of('user', BOT)}>")
