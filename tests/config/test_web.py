from pathlib import Path

import pytest

from bot.config import SetupError, load_settings


def web_of(**environ):
    return load_settings(environ, Path("/nowhere")).web


def test_the_board_is_off_without_an_address():
    assert web_of(WEB_PORT="9000", PORT="anything") is None


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("https://play.example.org/", "https://play.example.org"),
        ("HTTPS://Play.Example.org:8443", "https://play.example.org:8443"),
        ("example.org/games/ten/", "https://example.org/games/ten"),
        ("play.example.org", "https://play.example.org"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
    ],
)
def test_an_address_as_people_write_it(written, meant):
    assert str(web_of(WEB_URL=written).url) == meant


@pytest.mark.parametrize(
    ("settings", "host", "port"),
    [
        ({}, "127.0.0.1", 8080),
        ({"PORT": "5000"}, None, 5000),
        ({"PORT": "5000", "WEB_PORT": "6000", "WEB_HOST": "[::1]"}, "::1", 6000),
    ],
)
def test_where_the_bot_listens(settings, host, port):
    web = web_of(WEB_URL="https://play.example.org", **settings)
    assert (web.host, web.port) == (host, port)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"WEB_URL": "http://play.example.org"}, "must start with https://"),
        ({"WEB_URL": "http://localhost.example.org"}, "must start with https://"),
        ({"WEB_URL": "https://example.org/?game"}, "or @"),
        ({"WEB_URL": "https://example.org/{game}"}, "path may hold only"),
        ({"WEB_URL": "ftp://example.org"}, "not a usable address"),
        ({"WEB_URL": "https://example.org:port"}, "not a usable address"),
        ({"WEB_URL": "my site"}, "not a usable address"),
        ({"WEB_PORT": "0"}, "WEB_PORT must be"),
        ({"WEB_HOST": "0.0.0.0:80"}, "The port goes in WEB_PORT"),
    ],
)
def test_a_mistake_is_named(settings, said):
    with pytest.raises(SetupError, match=said):
        web_of(**{"WEB_URL": "https://play.example.org"} | settings)
