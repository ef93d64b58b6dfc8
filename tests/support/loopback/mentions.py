"""Works out whom a message notifies."""

import re

from tests.support.loopback.models import Message
from tests.support.loopback.payloads import USER_MENTION
from tests.support.loopback.protocol import Json, components_in
from tests.support.loopback.state import State

_ROLE_MENTION = re.compile(r"<@&(\d+)>")
_EVERYONE_MENTION = re.compile(r"@everyone|@here")


def pinged_by(state: State, message: Message) -> set[str]:
    """Returns whom it pings. "@everyone" counts whatever the bot's permissions, since most servers allow it."""
    allowed = _allowed_mentions(message)
    text = "\n".join([message.content, *(node.get("content", "") for node in components_in(message.components))])

    def mentioned(kind: str, pattern: re.Pattern[str]) -> set[int]:
        written = set(map(int, pattern.findall(text)))
        return written if kind in allowed.get("parse", ()) else written & set(map(int, allowed.get(kind, ())))

    pinged = {state.users.get(key, str(key)) for key in mentioned("users", USER_MENTION)}
    if guild := message.channel.guild:
        role_ids = mentioned("roles", _ROLE_MENTION)
        pings_any_role = state.bot_may("mention_everyone", message.channel)
        for role in state.roles[guild].values():
            if role.id in role_ids and (role.mentionable or pings_any_role):
                pinged.add(f"@{role.name}")
        if "everyone" in allowed.get("parse", ()):
            pinged.update(_EVERYONE_MENTION.findall(text))
    return pinged


def _allowed_mentions(message: Message) -> Json:
    if message.allowed_mentions is not None:
        return message.allowed_mentions
    if message.caller:
        return {"parse": ["users"]}
    return {"parse": ["users", "roles", "everyone"]}
