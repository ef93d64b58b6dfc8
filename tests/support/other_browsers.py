"""Firefox and WebKit as the system installs them, driven through the W3C's WebDriver protocols.

Playwright needs its own builds of both, and Selenium needs geckodriver, which Debian lacks.
"""

import asyncio
import itertools
import json
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp.test_utils import unused_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")

_PHONE = {"width": 390, "height": 750}
_PATIENCE_SECONDS = 60
_QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    # Whatever else it would fetch goes to a proxy that refuses. Loopback addresses never use the proxy.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}
_QUIET_WEBKIT = {
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    # Newer builds sandbox pages with user namespaces, which Ubuntu and containers forbid. It opens only our own page.
    "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",
}


class Firefox:
    """A tab of Firefox, over WebDriver BiDi."""

    pointer = "touch"

    def __init__(self, connection):
        self._connection = connection
        self._ids = itertools.count(1)

    async def start(self):
        await self._command("session.new", capabilities={})
        self._tab = (await self._command("browsingContext.create", type="tab"))["context"]
        await self._command("browsingContext.setViewport", context=self._tab, viewport=_PHONE)

    async def go_to(self, address):
        await self._command("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    async def evaluate(self, expression):
        as_json, target = f"JSON.stringify(({expression}) ?? null)", {"context": self._tab}
        answer = await self._command("script.evaluate", expression=as_json, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def perform(self, source):
        await self._command("input.performActions", context=self._tab, actions=[source])

    async def _command(self, method, **parameters):
        await self._connection.send_json({"id": next(self._ids), "method": method, "params": parameters})
        answer = await self._connection.receive_json(timeout=_PATIENCE_SECONDS)
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """A window of WebKitGTK, over classic WebDriver."""

    pointer = "mouse"  # its driver cannot make touches

    def __init__(self, client, address):
        self._client = client
        self._address = address

    async def start(self):
        session = await self._command("session", capabilities={})
        self._address += f"/session/{session['sessionId']}"
        await self._command("window/rect", **_PHONE)

    async def go_to(self, address):
        await self._command("url", url=address)

    async def evaluate(self, expression):
        return await self._command("execute/sync", script=f"return ({expression})", args=[])

    async def perform(self, source):
        await self._command("actions", actions=[source])

    async def _command(self, path, **parameters):
        async with self._client.post(f"{self._address}/{path}", json=parameters) as response:
            answer = await response.json()
        assert response.ok, answer
        return answer["value"]


@asynccontextmanager
async def firefox(home):
    port = unused_port()
    command = [FIREFOX, "--headless", "--no-remote", "--profile", home, f"--remote-debugging-port={port}"]
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        preferences = _QUIET_FIREFOX | {"network.proxy.socks_port": refusing.getsockname()[1]}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (home / "user.js").write_text("".join(lines), encoding="utf-8")
        async with _running(command, home, {}), aiohttp.ClientSession() as client:
            browser = Firefox(await _once_listening(lambda: client.ws_connect(f"ws://127.0.0.1:{port}/session")))
            await browser.start()
            yield browser


@asynccontextmanager
async def webkit(home):
    port = unused_port()
    command = ["xvfb-run", "--auto-servernum", WEBKIT, f"--port={port}"]
    timeout = aiohttp.ClientTimeout(_PATIENCE_SECONDS)
    async with _running(command, home, _QUIET_WEBKIT), aiohttp.ClientSession(timeout=timeout) as client:
        browser = WebKit(client, f"http://127.0.0.1:{port}")
        await _once_listening(browser.start)
        yield browser


@asynccontextmanager
async def _running(command, home, settings):
    """Runs a program with a home folder of its own, and then stops it and all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8", **settings}
    process = await asyncio.create_subprocess_exec(*command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


async def _once_listening(connect):
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while True:
            with suppress(aiohttp.ClientConnectorError, aiohttp.WSServerHandshakeError):
                return await connect()
            await asyncio.sleep(0.1)
