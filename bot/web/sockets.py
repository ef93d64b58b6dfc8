"""One socket's life: who it is, then its requests in order, until it leaves or breaks a limit."""

import asyncio
import json
import secrets
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from bot.app.application import Application
from bot.app.load.gate import Stopping
from bot.app.play.starting import ConfirmReplacing, Proposal
from bot.app.web_sessions import LINK_MINUTES, Visitor
from bot.records import Actor
from bot.web.commands import answer, ask_to_replace
from bot.web.errors import explain
from bot.web.guards import Crowd, Limits
from bot.web.messages import Malformed, Message
from bot.web.page import Page
from bot.web.screens.blocks import Json
from bot.web.watching import Watcher
from bot.web.words import speaking_first_of
from translation import _, current_language, ngettext

_PING_SECONDS = 25  # some hosts close a socket that is idle for 55
_CLOSING_SECONDS = 1
_SHORTEST_SECRET = 32


class Denied(Exception):
    """The page may not go on. Unless that is `final`, it tries again by itself."""

    def __init__(self, text: str, *, final: bool) -> None:
        super().__init__(text)
        self.final = final


class Owner(NamedTuple):
    """The one player of `numbermatch web`."""

    actor: Actor
    secret: str  # in the page's address, since the computer's other users can reach the port too
    proposal: Proposal | None = None  # the game on the command line, if it would end the one under way


class Sockets:
    def __init__(self, app: Application, watcher: Watcher, limits: Limits, owner: Owner | None) -> None:
        self._app = app
        self._watcher = watcher
        self._limits = limits
        self._owner = owner
        self._crowd = Crowd(limits)
        self._signing_in = asyncio.Semaphore(limits.sign_ins_at_once)
        self._open: set[web.WebSocketResponse] = set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        # Compression would cost each socket more memory than all the rest of its page.
        socket = web.WebSocketResponse(
            max_msg_size=self._limits.message_bytes, heartbeat=_PING_SECONDS, timeout=_CLOSING_SECONDS, compress=False
        )
        await socket.prepare(request)
        self._open.add(socket)
        try:
            with self._crowd.stranger(request.protocol.force_close):
                async with asyncio.timeout(self._limits.hello_seconds):
                    hello = await _receive(socket)
                    visitor = await self._identify(request, hello)
            with speaking_first_of(await self._app.languages.of_player(visitor.actor.user_id), current_language()):
                await self._host(socket, visitor, hello)
        except* Denied as denials:
            await _deny(socket, denials.exceptions[0])
        except* Malformed as errors:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(errors.exceptions[0]).encode())
        except* (ConnectionError, TimeoutError):
            await socket.close()
        except* Exception as errors:
            await _deny(socket, Denied(explain(self._app, errors.exceptions[0]), final=False))
        finally:
            self._open.discard(socket)
        return socket

    async def close_all(self) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._open))

    async def _identify(self, request: web.Request, hello: Message) -> Visitor:
        if hello.type != "hello":
            raise Malformed("hello comes first")
        if self._owner:
            link = hello.text("link", "")
            if not (link.isascii() and secrets.compare_digest(link, self._owner.secret)):
                raise Denied(_("To play here, open the whole address that the terminal shows."), final=True)
            return Visitor(self._owner.actor)
        if not hello.has("session"):
            raise Denied(_("To play here, press Open board under a board in Discord."), final=True)
        secret = hello.text("session")
        if len(secret) < _SHORTEST_SECRET:
            raise Malformed("session is too short")
        async with self._signing_in:
            if request.transport is None:  # it left, or made room, while it waited
                raise ConnectionResetError
            visitor = await self._app.web_sessions.enter(secret, hello.text("link", ""))
        if visitor is None:
            raise _session_over() if hello.has("game") else _link_spent()
        return visitor

    async def _host(self, socket: web.WebSocketResponse, visitor: Visitor, hello: Message) -> None:
        user_id = visitor.actor.user_id
        if self._crowd.is_full:
            raise Denied(_("The server is full just now. This page keeps trying."), final=False)
        if self._crowd.has_too_many(user_id):
            raise Denied(_("You have too many pages open. Close one, and this one will carry on."), final=False)
        page = Page(self._app, self._watcher, visitor, partial(_send, socket))
        ended = asyncio.Event()
        with self._crowd.page(user_id), self._watcher.guarding(visitor, ended.set), page.watching():
            self._count_message(visitor)
            await asyncio.create_task(self._open_page(page, visitor, hello))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(page.follow())
                tasks.create_task(_deny_when(ended))
                while True:
                    # Shielded, so that a move is never given up halfway through its commit.
                    await asyncio.shield(self._answer(page, visitor, await _receive(socket)))

    async def _open_page(self, page: Page, visitor: Visitor, hello: Message) -> None:
        await self._pass_gate(visitor)
        await page.open(hello)
        proposal = self._owner.proposal if self._owner else None
        is_new_page = not hello.has("game")
        if proposal and is_new_page and page.record and page.record.id == proposal.old_id:
            await page.send(ask_to_replace(page, ConfirmReplacing(page.record, proposal)))

    async def _answer(self, page: Page, visitor: Visitor, message: Message) -> None:
        self._count_message(visitor)
        request_id = message.number("id")
        try:
            await self._pass_gate(visitor)
            await answer(page, message)
        except (Denied, Malformed):
            raise
        except Exception as error:  # answered even after a bug, or the page would send it again for ever
            await page.send({"type": "refused", "answers": request_id, "text": explain(self._app, error)})

    async def _pass_gate(self, visitor: Visitor) -> None:
        """Admits the calling task until it ends, so each request needs a task of its own."""
        try:
            await self._app.gate.enter(visitor.actor.user_id, "web")
        except Stopping:  # left unanswered, so that the page sends it again to the next process
            raise Denied(_("I'm restarting. Your moves are kept, and follow in a moment."), final=False) from None

    def _count_message(self, visitor: Visitor) -> None:
        if visitor.expires_at <= self._app.clock():
            raise _session_over()
        if not self._crowd.admits_message(visitor.actor.user_id):
            raise Denied(_("That is too fast for me. Your moves are kept, and follow in a moment."), final=False)


async def _receive(socket: web.WebSocketResponse) -> Message:
    received = await socket.receive()
    if received.type is WSMsgType.TEXT:
        return Message(received.data)
    if received.type is WSMsgType.BINARY:
        raise Malformed("not text")
    raise ConnectionResetError


async def _send(socket: web.WebSocketResponse, message: Json) -> None:
    # A page that has gone is noticed by its reader. What was committed for it stays committed.
    with suppress(ConnectionError):
        await socket.send_str(json.dumps(message, ensure_ascii=False, separators=(",", ":")))


async def _deny(socket: web.WebSocketResponse, reason: Exception) -> None:
    is_final = isinstance(reason, Denied) and reason.final
    await _send(socket, {"type": "denied", "text": str(reason), "final": is_final})
    await socket.close(code=WSCloseCode.POLICY_VIOLATION if is_final else WSCloseCode.TRY_AGAIN_LATER)


async def _deny_when(ended: asyncio.Event) -> None:
    await ended.wait()
    raise _session_over()


def _session_over() -> Denied:
    return Denied(_("This session has ended. To carry on, press Open board under a board in Discord."), final=True)


def _link_spent() -> Denied:
    text = ngettext(
        "This link has been used, or is over {count} minute old. For a new one, press Open board in Discord.",
        "This link has been used, or is over {count} minutes old. For a new one, press Open board in Discord.",
        LINK_MINUTES,
    )
    return Denied(text, final=True)
