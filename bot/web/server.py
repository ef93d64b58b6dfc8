"""Serves the page's files and its socket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from bot.app.application import Application
from bot.web.assets import Asset, assets, index_page
from bot.web.guards import SECURITY_HEADERS, SERVER_NAME, Limits, Site
from bot.web.listening import listening
from bot.web.sockets import Owner, Sockets
from bot.web.watching import Watcher
from bot.web.words import accepted_languages, speaking_first_of

_USUAL_LIMITS = Limits()


@asynccontextmanager
async def serve_page(
    app: Application,
    site: Site,
    host: str | None,
    port: int,
    *,
    owner: Owner | None = None,
    share_port: bool = False,
    limits: Limits = _USUAL_LIMITS,
) -> AsyncIterator[int]:
    """Serves for the length of the block, and yields the port. With an `owner`, nobody else may play."""
    watcher = Watcher(app)
    sockets = Sockets(app, watcher, limits, owner)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host_header = request.headers.get(hdrs.HOST, "")
        if not site.allows_host(host_header):
            raise web.HTTPForbidden(text="This server does not answer to that host name.")
        with speaking_first_of(*accepted_languages(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))):
            return await handler(request)

    async def socket(request: web.Request) -> web.StreamResponse:
        if not site.allows_origin(request.headers.get(hdrs.ORIGIN, ""), request.headers.get(hdrs.HOST, "")):
            raise web.HTTPForbidden(text="Only this server's own page may connect.")
        return await sockets.serve(request)

    application = web.Application(middlewares=[guard], client_max_size=limits.message_bytes)
    for folder in site.folders:
        if folder:
            application.router.add_get(folder, _to_folder)
        application.router.add_get(f"{folder}/", _index)
        application.router.add_get(f"{folder}/socket", socket)
        application.router.add_get(f"{folder}/{{name}}", _file)
    application.on_response_prepare.append(_add_security_headers)
    application.on_shutdown.append(lambda _: sockets.close_all())
    assets()  # so that no player waits for them to be compressed
    async with (
        watcher.running(),
        listening(application, host, port, limits.connections, share_port=share_port) as opened_port,
    ):
        yield opened_port


async def _index(request: web.Request) -> web.Response:
    return _response(request, index_page())


async def _to_folder(request: web.Request) -> web.Response:
    """Adds the last slash, without which a browser would look for the page's files one folder up."""
    raise web.HTTPFound(f"{request.path}/")


async def _file(request: web.Request) -> web.Response:
    asset = assets().get(request.match_info["name"])
    if asset is None:
        raise web.HTTPNotFound
    return _response(request, asset)


def _response(request: web.Request, asset: Asset) -> web.Response:
    """Answers with a file. A browser asks each time whether it has changed, so an upgrade shows at once."""
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{asset.etag}"', "Vary": "Accept-Encoding, Accept-Language"}
    if any(etag.value == asset.etag for etag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = asset.content_type
    if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        return web.Response(body=asset.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=asset.body, headers=headers)


async def _add_security_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SECURITY_HEADERS)
    response.headers[hdrs.SERVER] = SERVER_NAME
