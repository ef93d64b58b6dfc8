"""What the stand-in keeps, and what tests look at."""

from __future__ import annotations

import asyncio
import hashlib
import time
from dataclasses import dataclass, field
from functools import cache

from tests.support.loopback.protocol import SELECTS, Action, Component, Context, Flag, Json, components_in, objects_in

BOT = "bot"
TOKEN = "stand-in-token"
GROUP_CHAT = "(group chat)"
CUT = -1  # In place of a status: no answer comes.


@cache
def id_of(kind: str, name: str) -> int:
    """The id of a "user", "guild", "channel" ("guild#name") or "role" ("guild#name"): the same in every run."""
    return 10**17 + int(hashlib.sha256(f"{kind}:{name}".encode()).hexdigest(), 16) % 10**18


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    data: bytes = field(repr=False)
    size: int
    alt: str | None = None


@dataclass
class Role:
    id: int
    name: str
    mentionable: bool = False
    permissions: int = 0
    position: int = 1  # @everyone is at 0, and each privilege's role at 5.


@dataclass
class Member:
    nick: str | None = None
    privileges: tuple[str, ...] = ()
    roles: set[str] = field(default_factory=set)  # Those that the bot has given them.
    left: bool = False


@dataclass
class Channel:
    id: int
    name: str  # For a DM, the user's name.
    guild: str | None
    parent: Channel | None = None
    group: bool = False
    denied: int = 0
    opened_by: tuple[str, ...] | None = None  # The only roles that may view it. None is everyone.
    private: bool = False  # A thread that only its members, and those who manage threads, can see.
    joined: bool = False  # The bot is a member of it.
    archived: bool = False
    locked: bool = False
    deleted: bool = False

    @property
    def context(self) -> Context:
        if self.guild:
            return Context.GUILD
        return Context.PRIVATE_CHANNEL if self.group else Context.BOT_DM


@dataclass(frozen=True)
class Message:
    """A snapshot; `StandIn.messages[id]` is the current state."""

    id: int
    channel: Channel
    author: str = BOT
    caller: str | None = None  # Whose interaction made it: the only viewer, if it is ephemeral.
    content: str = ""
    components: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    allowed_mentions: Json | None = None
    flags: int = 0
    edits: int = 0
    deleted: bool = False

    @property
    def silent(self) -> bool:
        return bool(self.flags & Flag.SILENT)

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & Flag.EPHEMERAL)

    @property
    def thinking(self) -> bool:
        return bool(self.flags & Flag.LOADING) and not self.deleted

    @property
    def controls(self) -> list[Json]:
        return [node for node in components_in(self.components) if node["type"] in (Component.BUTTON, *SELECTS)]

    @property
    def text(self) -> str:
        """All there is to read: content, layout text, labels, options and alt text."""
        parts = [self.content]
        for node in objects_in(self.components):
            parts += [node.get(key) for key in ("content", "label", "placeholder", "description")]
        parts += [attachment.alt for attachment in self.attachments]
        return "\n".join(filter(None, parts))


@dataclass(eq=False)
class Result:
    """What the bot did about one action: the last state of each message that it sent, edited or deleted."""

    user: str
    channel: Channel
    kind: Action = Action.TYPED
    source: Message | None = None  # The message that was clicked or typed.
    messages: list[Message] = field(default_factory=list)
    ack: float | None = None  # Seconds to the first acknowledgement; None if there was none.
    ack_type: int | None = None
    modal: Json | None = None
    choices: list[Json] = field(default_factory=list)
    original: int | None = None
    followups: list[int] = field(default_factory=list)
    sent: float = field(default_factory=time.monotonic)
    active: float = 0.0
    event: tuple[str, Json] = field(default_factory=lambda: ("", {}), repr=False)
    repeated: bool = False  # Discord sent it twice or lost an answer, so a second answer is no fault of the bot's.
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def last(self) -> Message:
        assert self.messages, f"the bot showed nothing (acknowledged: {self.ack is not None}); see StandIn.output"
        return self.messages[-1]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages if not message.deleted)

    def touch(self) -> None:
        self.active = time.monotonic()
        self.changed.set()


@dataclass
class Fault:
    """Answer requests that match `route` (a glob such as "PATCH /channels/*") with an error."""

    status: int  # 0 only delays, and CUT closes the connection.
    code: int = 0
    route: str = "*"
    times: int = 1  # -1 is for ever.
    delay: float = 0.0
    held_by: asyncio.Event | None = None  # The request waits until this is set.
    retry_after: float = 0.2
    applied: bool = False  # Carry the request out first, as when only the answer is lost.


@dataclass(frozen=True)
class Upload:
    """The body of a request, its files by attachment id, and its query string."""

    body: Json
    files: dict[str, Attachment]
    query: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """An error answer. `violation` marks one that a correct bot never earns."""

    def __init__(self, status: int, code: int, why: str, *, violation: bool = False, retry_after: float = 0.0) -> None:
        super().__init__(f"{code} {why}")
        self.status = status
        self.violation = violation
        self.body: Json = {"code": code, "message": why}
        if status == 429:
            self.body |= {"retry_after": retry_after, "global": False}
