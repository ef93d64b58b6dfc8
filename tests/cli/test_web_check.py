from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer, unused_port
from yarl import URL

from bot.app.application import Application
from bot.cli.web_check import check_web
from bot.config import SetupError
from bot.config.web import WebSettings
from bot.web.guards import Site
from bot.web.server import serve_page


def settings_for(url_port, port, path=""):
    return WebSettings(URL(f"http://127.0.0.1:{url_port}{path}"), "127.0.0.1", port)


@asynccontextmanager
async def answering(handler):
    async with RawTestServer(handler, host="127.0.0.1") as server:
        yield server.port


@pytest.mark.parametrize("path", ["", "/games/ten"])
async def test_the_address_is_checked_with_the_bot_stopped_and_running(sqlite_url, clock, path):
    port = unused_port()
    settings = settings_for(port, port, path)
    assert f"this machine's port {port}" in await check_web(settings)
    async with Application.open(sqlite_url, clock) as app, serve_page(app, Site(settings.url), "127.0.0.1", port):
        assert "the running bot" in await check_web(settings)


async def test_an_address_that_leads_elsewhere_is_a_problem():
    async def other_site(_):
        return web.Response(text="hello")

    async with answering(other_site) as other:
        with pytest.raises(SetupError, match="not from this bot"):
            await check_web(settings_for(other, unused_port()))
    with pytest.raises(SetupError, match="Nothing answers"):
        await check_web(settings_for(other, unused_port()))


async def test_a_proxy_that_drops_websockets_is_a_problem():
    port = unused_port()

    async def pages_only(_):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/") as page:
            return web.Response(headers={"X-Served-By": page.headers["X-Served-By"]})

    async with answering(pages_only) as proxy:
        with pytest.raises(SetupError, match="not WebSockets"):
            await check_web(settings_for(proxy, port))
