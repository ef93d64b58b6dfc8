"""The HTTP side of the REST API: bodies, the token, rate limits and injected faults."""

import asyncio
import itertools
import json
import re
import time
import traceback
from fnmatch import fnmatchcase
from typing import Any

from aiohttp import web

from tests.support.loopback import routes
from tests.support.loopback.models import CUT, TOKEN, Attachment, Fault, Refusal, Upload
from tests.support.loopback.world import World

_TOKEN_ROUTES = ("interactions", "webhooks")
_RATE_WINDOW_SECONDS = 5
_FILE_PART = re.compile(r'name="files\[(\d+)\]"; filename="([^"]*)"')


class Rest:
    def __init__(self, world: World) -> None:
        self._world = world
        self._buckets: dict[tuple[str, str], tuple[float, int]] = {}

    async def handle(self, request: web.Request) -> web.Response:
        world, line = self._world, f"{request.method} /{request.match_info['path']}"
        # Without Via, discord.py takes a 429 for a ban.
        headers = {"Via": "1.1 stand-in"}
        world.in_flight += 1
        try:
            answer = await self._answer(request, self._take_fault(line), headers)
            status = 204 if answer is None else 200
        except ConnectionError:  # The bot died in mid-request.
            status, answer = 400, None
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
            self._note_refusal(line, refusal)
        except Exception:
            world.violations.append(f"{line}: the stand-in could not handle it\n{traceback.format_exc()}")
            status, answer = 400, None
        finally:
            world.in_flight -= 1
        world.requests.append((line, status))
        world.wake_waiters()
        if status == CUT and request.transport:
            request.transport.abort()
            return web.Response()
        if answer is None:
            return web.Response(status=status, headers=headers)
        # Set by hand, since discord.py rejects a charset suffix.
        headers["Content-Type"] = "application/json"
        return web.Response(status=status, headers=headers, body=json.dumps(answer).encode())

    async def _answer(self, request: web.Request, fault: Fault | None, headers: dict[str, str]) -> Any:
        world, path = self._world, request.match_info["path"].split("/")
        upload = await self._read(request)
        if delay := world.latency + (fault.delay if fault else 0):
            await asyncio.sleep(delay)
        if fault and fault.held_by:
            await fault.held_by.wait()
        if path[0] not in _TOKEN_ROUTES and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401, 0, "401: Unauthorized", violation=not world.expect_wrong_token)
        if path[0] == "channels":
            self._throttle(request.method, path, headers)
        if not fault or not fault.status:
            return routes.answer(world, request.method, path, upload)
        if fault.applied:
            routes.answer(world, request.method, path, upload)
            if path[0] == "interactions":
                world.tokens[path[2]].repeated = True
        raise Refusal(fault.status, fault.code, "Injected fault", retry_after=fault.retry_after)

    def _take_fault(self, line: str) -> Fault | None:
        for fault in self._world.faults:
            if fault.times and fnmatchcase(line, fault.route):
                fault.times -= 1
                return fault
        return None

    def _note_refusal(self, line: str, refusal: Refusal) -> None:
        world = self._world
        if refusal.violation:
            world.violations.append(f"{line}: {refusal}")
        # discord.py tries a server error again after 1, 3, 5... seconds. The action is not over until then.
        tries = len(list(itertools.takewhile((line, refusal.status).__eq__, reversed(world.requests[-4:]))))
        pause = refusal.body.get("retry_after", 1 + 2 * tries if refusal.status >= 500 else 0)
        world.busy_until = max(world.busy_until, time.monotonic() + pause + world.settle)

    def _throttle(self, method: str, path: list[str], headers: dict[str, str]) -> None:
        bucket, now, limit = f"{method}-{len(path)}-{''.join(path[2:3])}", time.monotonic(), self._world.channel_rate
        reset, used = self._buckets.get((bucket, path[1]), (0.0, 0))
        if now >= reset:
            reset, used = now + _RATE_WINDOW_SECONDS, 0
        self._buckets[bucket, path[1]] = reset, used + 1
        headers["X-RateLimit-Bucket"] = bucket
        headers["X-RateLimit-Limit"] = str(limit)
        headers["X-RateLimit-Remaining"] = str(max(0, limit - used - 1))
        headers["X-RateLimit-Reset-After"] = f"{reset - now + 0.001:.3f}"
        if used >= limit:
            raise Refusal(429, 0, "You are being rate limited.", retry_after=reset - now)

    async def _read(self, request: web.Request) -> Upload:
        try:
            data = await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise Refusal(413, 40005, "Request entity too large", violation=True) from None
        content_type = request.headers.get("Content-Type", "")
        if content_type.startswith("multipart/"):
            return self._split_form(data, content_type.partition("boundary=")[2].strip('"'))
        return Upload(json.loads(data or "{}"), {}, dict(request.query))

    def _split_form(self, data: bytes, boundary: str) -> Upload:
        """aiohttp's own reader spools each file to disk through a thread, which would swamp a benchmark."""
        body, files = {}, {}
        for part in data.split(f"--{boundary}".encode())[1:-1]:
            head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if file := _FILE_PART.search(head.decode()):
                kept = content if self._world.keep_files else b""
                files[file[1]] = Attachment(self._world.new_id(), file[2], kept, len(content))
            elif b'name="payload_json"' in head:
                body = json.loads(content)
        return Upload(body, files)
