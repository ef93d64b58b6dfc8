"""Serves each socket: signs its player in, then answers its requests in order until it leaves or breaks a limit."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from bot.app.application import Application
from bot.app.load.gate import Stopping
from bot.app.panel import Panel
from bot.app.web_sessions import LINK_MINUTES, Visitor
from bot.records import Actor
from bot.web import protocol
from bot.web.errors import explain
from bot.web.guards import Crowd, Limits
from bot.web.page import Page
from bot.web.protocol import Hello, Malformed
from bot.web.screen import Screen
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
    question: tuple[int, Panel] | None = None  # a game that the one on the command line would end, and what to ask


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
                    if not isinstance(hello, Hello):
                        raise Malformed("hello comes first")
                    visitor = await self._identify(request, hello)
            with speaking_first_of(await self._app.languages.of_player(visitor.actor.user_id), current_language()):
                await self._serve_player(socket, visitor, hello)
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

    async def _identify(self, request: web.Request, hello: Hello) -> Visitor:
        if self._owner:
            if not (hello.link.isascii() and secrets.compare_digest(hello.link, self._owner.secret)):
                raise Denied(_("To play here, open the whole address that the terminal shows."), final=True)
            return Visitor(self._owner.actor)
        if hello.session is None:
            raise Denied(_("To play here, press Open board under a board in Discord."), final=True)
        if len(hello.session) < _SHORTEST_SECRET:
            raise Malformed("session is too short")
        async with self._signing_in:
            if request.transport is None:  # it left, or made room, while it waited
                raise ConnectionResetError
            visitor = await self._app.web_sessions.enter(hello.session, hello.link)
        if visitor is None:
            raise _link_spent() if hello.game is None else _session_over()
        return visitor

    async def _serve_player(self, socket: web.WebSocketResponse, visitor: Visitor, hello: Hello) -> None:
        user_id = visitor.actor.user_id
        if self._crowd.is_full:
            raise Denied(_("The server is full just now. This page keeps trying."), final=False)
        if self._crowd.has_too_many(user_id):
            raise Denied(_("You have too many pages open. Close one, and this one will carry on."), final=False)
        screen = Screen(self._app, self._watcher, visitor.actor, partial(_send, socket))
        page, ended = Page(self._app, visitor, screen), asyncio.Event()
        with self._crowd.page(user_id), self._watcher.guarding(visitor, ended.set), screen.watching():
            self._count_message(visitor)
            await asyncio.create_task(self._open_page(page, visitor, hello))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(screen.follow())
                tasks.create_task(_deny_when(ended))
                while True:
                    # Shielded, so that a move is never given up halfway through its commit.
                    await asyncio.shield(self._answer(page, visitor, await _receive(socket)))

    async def _open_page(self, page: Page, visitor: Visitor, hello: Hello) -> None:
        await self._pass_gate(visitor)
        await page.open(hello)
        if self._owner and self._owner.question and hello.game is None:
            game_id, question = self._owner.question
            if page.screen.record and page.screen.record.id == game_id:
                await page.screen.show(question)

    async def _answer(self, page: Page, visitor: Visitor, request: Hello | protocol.Request) -> None:
        self._count_message(visitor)
        if isinstance(request, Hello):
            raise Malformed("hello comes once")
        try:
            await self._pass_gate(visitor)
            await page.answer(request)
        except (Denied, Malformed):
            raise
        except Exception as error:  # answered even after a bug, or the page would send it again for ever
            await page.screen.send(protocol.Refused(explain(self._app, error), answers=request.id))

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


async def _receive(socket: web.WebSocketResponse) -> Hello | protocol.Request:
    received = await socket.receive()
    if received.type is WSMsgType.TEXT:
        return protocol.decode(received.data)
    if received.type is WSMsgType.BINARY:
        raise Malformed("not text")
    raise ConnectionResetError


async def _send(socket: web.WebSocketResponse, text: str) -> None:
    # A page that has gone is noticed by its reader. What was committed for it stays committed.
    with suppress(ConnectionError):
        await socket.send_str(text)


async def _deny(socket: web.WebSocketResponse, reason: Exception) -> None:
    is_final = isinstance(reason, Denied) and reason.final
    await _send(socket, protocol.encode(protocol.Denied(str(reason), is_final)))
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
