"""`doctor`'s check of the browser board: that WEB_URL leads to this machine, for pages and for sockets."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import hdrs, web

from bot.config import SetupError
from bot.config.web import WebSettings
from bot.web.guards import SERVER_NAME, Limits, Site
from bot.web.listening import CannotListen, listening

_PATIENCE_SECONDS = 10


async def check_web(settings: WebSettings) -> str:
    """Returns what was found to work, or raises `SetupError`. If the bot is not running, a test server answers."""
    async with AsyncExitStack() as stack:
        try:
            signature = await stack.enter_async_context(_test_server(settings))
            whom = f"this machine's port {settings.port}"
        except CannotListen as error:
            if not error.is_in_use:
                raise
            signature, whom = SERVER_NAME, "the running bot"
        await _visit(settings, signature)
    return f"The browser board's address, {settings.url}, leads to {whom}."


@asynccontextmanager
async def _test_server(settings: WebSettings) -> AsyncIterator[str]:
    """Listens where the bot would, and yields the text by which its page can be told from any other."""
    signature = secrets.token_hex(8)

    async def answer(request: web.Request) -> web.StreamResponse:
        if not Site(settings.url).allows_host(request.host):
            raise web.HTTPForbidden
        if not request.path.endswith("/socket"):
            return web.Response(headers={"X-Served-By": signature})
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.close()
        return socket

    application = web.Application()
    for folder in Site(settings.url).folders:
        application.add_routes([web.get(f"{folder}/", answer), web.get(f"{folder}/socket", answer)])
    async with listening(application, settings.host, settings.port, Limits().connections):
        yield signature


async def _visit(settings: WebSettings, signature: str) -> None:
    url, advice = settings.url, f"Point it at port {settings.port} of this machine: see docs/hosting.md."
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_PATIENCE_SECONDS)) as client:
            async with client.get(f"{url}/", allow_redirects=False) as page:
                if page.headers.get("X-Served-By") != signature:
                    raise SetupError(f"WEB_URL, {url}, answers (status {page.status}), but not from this bot. {advice}")
            async with client.ws_connect(url / "socket", headers={hdrs.ORIGIN: str(url.origin())}):
                pass
    except aiohttp.WSServerHandshakeError:
        raise SetupError(f"WEB_URL, {url}, passes pages but not WebSockets. Allow them in your proxy.") from None
    except aiohttp.ClientSSLError:
        raise SetupError(f"WEB_URL, {url}, has no HTTPS certificate that a browser would accept.") from None
    except (aiohttp.ClientError, TimeoutError):
        raise SetupError(f"Nothing answers at WEB_URL, {url}. {advice}") from None
