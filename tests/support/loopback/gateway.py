"""The websocket over which Discord tells a bot what happens."""

import asyncio
import contextlib
import json
import zlib
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads
from tests.support.loopback.models import BOT, TOKEN, Channel, id_of
from tests.support.loopback.protocol import Intent, Json
from tests.support.loopback.state import State

Outbox = asyncio.Queue[Json]

_AUTHENTICATION_FAILED, _INVALID_SHARD, _DISALLOWED_INTENTS = 4004, 4010, 4014
_GOODBYES = (1000, 1001)
# Seconds, as over a real network. discord.py notes a heartbeat's time only after sending it, on another thread, and
# takes an answer that comes sooner for one that is a whole interval late.
_HEARTBEAT_TRIP = 0.05


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


@dataclass(eq=False)
class Session:
    id: str
    intents: int
    shard: list[int]  # Its id, and the number of shards.
    outbox: Outbox | None  # None while the connection is down.
    backlog: deque[Json] = field(default_factory=lambda: deque(maxlen=1000), repr=False)
    sequence: int = 0

    def owns(self, guild: str | None) -> bool:
        return self.shard[0] == ((id_of("guild", guild) >> 22) % self.shard[1] if guild else 0)

    def send(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.backlog.append({"op": Op.DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.outbox:
            self.outbox.put_nowait(self.backlog[-1])


class Gateway:
    def __init__(self, state: State) -> None:
        self.sessions: dict[str, Session] = {}
        self.identifies = 0
        self._state = state
        self._connections: dict[Outbox, web.Request] = {}

    def session_for(self, guild: str | None) -> Session | None:
        return next((session for session in self.sessions.values() if session.owns(guild)), None)

    def is_connected(self, shard_ids: Collection[int] | None = None) -> bool:
        """Whether these shards are connected; by default, all that the bot says it has."""
        connected = {session.shard[0]: session.shard[1] for session in self.sessions.values() if session.outbox}
        return bool(connected) and all(shard in connected for shard in shard_ids or range(max(connected.values())))

    def tell_guild(self, guild: str | None, event: str, data: Json) -> None:
        """Send an event about a server, if the bot is in it."""
        if guild not in self._state.foreign and (session := self.session_for(guild)):
            session.send(event, data)

    def dispatch(self, place: Channel, event: str, data: Json) -> None:
        """Send an interaction, or as much of a message's event as the bot's intents and permissions allow."""
        session = self.session_for(place.guild)
        if session is None:
            return
        if event.startswith("MESSAGE_"):
            needed = Intent.GUILD_MESSAGES if place.guild else Intent.DM_MESSAGES
            if not session.intents & needed or not self._state.bot_sees(place):
                return
            involves_bot = any(user["username"] == BOT for user in (data["author"], *data["mentions"]))
            if place.guild and not involves_bot and not session.intents & Intent.MESSAGE_CONTENT:
                data = data | {"content": ""}
        session.send(event, data)

    def drop(self, *, resumable: bool) -> None:
        for session in self.sessions.values():
            session.outbox = None
        if not resumable:
            self.end_sessions()
        for request in self._connections.values():
            if request.transport:
                request.transport.abort()

    def end_sessions(self, shard_ids: Collection[int] | None = None, *, sparing: Collection[str] = ()) -> None:
        """Forget these shards' sessions, or all, and stop waiting for their answers."""
        for session in list(self.sessions.values()):
            if session.id not in sparing and (shard_ids is None or session.shard[0] in shard_ids):
                del self.sessions[session.id]
        for actions in self._state.open_actions.values():
            for action in actions:
                action.changed.set()

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        socket, outbox = web.WebSocketResponse(compress=False), Outbox()
        await socket.prepare(request)
        outbox.put_nowait({"op": Op.HELLO, "d": {"heartbeat_interval": 41250}})
        writer = asyncio.create_task(_write(socket, outbox, request.query.get("compress")))
        self._connections[outbox] = request
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if close_code := self._receive(json.loads(frame.data), outbox):
                    await socket.close(code=close_code)
                self._state.wake_waiters()
            if session := self._session_on(outbox):
                session.outbox = None
                if frame.type is WSMsgType.CLOSE and frame.data in _GOODBYES:
                    self.end_sessions([session.shard[0]])
        finally:
            writer.cancel()
            del self._connections[outbox]
        return socket

    def _session_on(self, outbox: Outbox) -> Session | None:
        return next((session for session in self.sessions.values() if session.outbox is outbox), None)

    def _receive(self, frame: Json, outbox: Outbox) -> int | None:
        """Act on a frame; return a code if the connection must close."""
        data = frame.get("d")
        match frame["op"]:
            case Op.HEARTBEAT:
                asyncio.get_running_loop().call_later(_HEARTBEAT_TRIP, outbox.put_nowait, {"op": Op.HEARTBEAT_ACK})
            case Op.IDENTIFY | Op.RESUME if data["token"] != TOKEN:
                return _AUTHENTICATION_FAILED
            case Op.IDENTIFY:
                return self._identify(data, outbox)
            case Op.RESUME:
                self._resume(data, outbox)
        return None

    def _identify(self, data: Json, outbox: Outbox) -> int | None:
        state = self._state
        self.identifies += 1
        refused = Intent.MEMBERS | Intent.PRESENCES | (0 if state.message_content else Intent.MESSAGE_CONTENT)
        if data["intents"] & refused:
            return _DISALLOWED_INTENTS
        session = Session(str(state.new_id()), data["intents"], data.get("shard", [0, 1]), outbox)
        if not 0 <= session.shard[0] < session.shard[1]:
            return _INVALID_SHARD
        self.end_sessions([session.shard[0]])
        self.sessions[session.id] = session
        guilds = [name for name in state.roles if name not in state.foreign and session.owns(name)]
        ready = {
            "v": 10,
            "user": payloads.user(state, BOT),
            "application": {key: payloads.application(state)[key] for key in ("id", "flags")},
            "session_id": session.id,
            "shard": session.shard,
            "resume_gateway_url": state.gateway_url,
            "guilds": [{"id": str(id_of("guild", name)), "unavailable": True} for name in guilds],
        }
        session.send("READY", ready)
        for name in guilds:
            if name not in state.unavailable:
                session.send("GUILD_CREATE", payloads.guild(state, name) | {"unavailable": False})
        return None

    def _resume(self, data: Json, outbox: Outbox) -> None:
        session = self.sessions.get(data["session_id"])
        if session is None:
            outbox.put_nowait({"op": Op.INVALID_SESSION, "d": False})
            return
        session.outbox = outbox
        for frame in session.backlog:
            if frame["s"] > data["seq"]:
                outbox.put_nowait(frame)
        session.send("RESUMED", {})


async def _write(socket: web.WebSocketResponse, outbox: Outbox, compression: str | None) -> None:
    # A client that asks for zstd accepts plain text frames too.
    packer = zlib.compressobj(1) if compression == "zlib-stream" else None
    with contextlib.suppress(ConnectionError):
        while True:
            text = json.dumps(await outbox.get())
            if packer:
                await socket.send_bytes(packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH))
            else:
                await socket.send_str(text)
