"""The numbers in Discord's API, by name. They are written out so as not to trust the library under test."""

from enum import IntEnum
from typing import Any

Json = dict[str, Any]

EPOCH_MS = 1420070400000
TOKEN_SECONDS = 15 * 60
FILE_LIMIT = 10 << 20
REQUEST_LIMIT = 25 << 20

PERMISSIONS = {
    "administrator": 1 << 3,
    "manage_channels": 1 << 4,
    "manage_guild": 1 << 5,
    "add_reactions": 1 << 6,
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "manage_messages": 1 << 13,
    "embed_links": 1 << 14,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "mention_everyone": 1 << 17,
    "manage_roles": 1 << 28,
    "use_application_commands": 1 << 31,
    "manage_threads": 1 << 34,
    "create_public_threads": 1 << 35,
    "send_messages_in_threads": 1 << 38,
}
# Held only by those who were granted them. Everybody has the rest.
PRIVILEGES = [name for name in PERMISSIONS if name.startswith(("administrator", "manage_", "mention_"))]
EVERYONE = sum(bit for name, bit in PERMISSIONS.items() if name not in PRIVILEGES)
ALL_PERMISSIONS = (1 << 53) - 1


class Flag(IntEnum):
    EPHEMERAL = 1 << 6
    LOADING = 1 << 7
    SILENT = 1 << 12
    COMPONENTS_V2 = 1 << 15


class Intent(IntEnum):
    MEMBERS = 1 << 1
    PRESENCES = 1 << 8
    GUILD_MESSAGES = 1 << 9
    DM_MESSAGES = 1 << 12
    MESSAGE_CONTENT = 1 << 15


class Action(IntEnum):
    """The types of interaction, and 0 for a typed message."""

    TYPED = 0
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Context(IntEnum):
    GUILD = 0
    BOT_DM = 1
    PRIVATE_CHANNEL = 2


class Option(IntEnum):
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ROLE = 8
    NUMBER = 10


class Component(IntEnum):
    ROW = 1
    BUTTON = 2
    STRING_SELECT = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    GALLERY = 12
    LABEL = 18


SELECTS = (Component.STRING_SELECT, Component.USER_SELECT, Component.ROLE_SELECT, Component.CHANNEL_SELECT)


def objects_in(value: Any) -> list[Json]:
    """Every JSON object within a list or object, in reading order."""
    found = [value] if isinstance(value, dict) else []
    for child in value.values() if found else value:
        if isinstance(child, (dict, list)):
            found += objects_in(child)
    return found


def components_in(tree: list[Json]) -> list[Json]:
    """Every component, nested ones included."""
    return [node for node in objects_in(tree) if isinstance(node.get("type"), int)]
