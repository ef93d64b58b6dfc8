import asyncio
import re

import aiohttp
import pytest
from aiohttp import WSCloseCode
from yarl import URL

from bot.web.assets import assets
from bot.web.guards import Limits, Site
from bot.web.sockets import Owner
from tests.support.hosting import actor
from tests.support.pages import Closed, page_of, rows_of, served, start_on
from tools import page_types

PUBLIC = Site(URL("https://play.example.org"))


@pytest.mark.parametrize(
    ("site", "host", "origin", "allowed"),
    [
        (Site(), "127.0.0.1:5000", "http://127.0.0.1:5000", True),
        (Site(), "localhost:5000", "http://localhost:5000", True),
        (Site(), "[::1]:5000", "http://[::1]:5000", True),
        (Site(), "127.0.0.1:5000", "http://127.0.0.1:5001", False),
        (Site(), "127.0.0.1:5000", "https://other.example", False),
        (Site(), "127.0.0.1:5000", "null", False),
        (Site(), "127.0.0.1:5000", "", False),
        (Site(), "other.example:5000", "http://other.example:5000", False),
        (Site(), "", "", False),
        (Site(), "[", "http://[", False),
        (PUBLIC, "play.example.org", "https://play.example.org", True),
        (PUBLIC, "PLAY.example.org:443", "https://play.example.org:443", True),
        (PUBLIC, "127.0.0.1:8080", "https://play.example.org", True),
        (PUBLIC, "127.0.0.1:8080", "http://127.0.0.1:8080", False),
        (PUBLIC, "play.example.org", "http://play.example.org", False),
        (PUBLIC, "play.example.org", "https://play.example.org.other.example", False),
        (PUBLIC, "other.example", "https://play.example.org", False),
    ],
)
def test_only_our_own_host_and_origin_are_allowed(site, host, origin, allowed):
    assert (site.allows_host(host) and site.allows_origin(origin, host)) is allowed


async def test_the_local_server_refuses_another_host_name_and_another_page(lite):
    async with served(lite, owner=Owner(actor(), "secret")) as visits:
        assert (await visits.client.get(visits.address, headers={"Host": "other.example"})).status == 403
        for headers in ({"Origin": "https://other.example"}, {"Host": "other.example"}):
            with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
                await visits.connect(**headers)
            assert refused.value.status == 403
        assert (await visits.enter(link="secret")).board["mode"] == "playing"


async def test_every_answer_has_the_policy_and_only_our_files_are_served(visits):
    for name, status in {"": 200, "main.js": 200, "font.ttf": 200, "server.py": 404, "index.html": 404}.items():
        response = await visits.client.get(f"{visits.address}/{name}")
        policy = response.headers["Content-Security-Policy"]
        assert response.status == status and "default-src 'self'" in policy and "unsafe" not in policy
    etag = (await visits.client.get(f"{visits.address}/main.js")).headers["ETag"]
    assert (await visits.client.get(f"{visits.address}/main.js", headers={"If-None-Match": etag})).status == 304


def test_a_script_is_served_without_its_comment_lines_and_with_every_other_line_in_place():
    for source in page_types.TARGET.parent.glob("*.js"):
        if source != page_types.TARGET:
            lines = zip(
                source.read_text("utf-8").split("\n"), assets()[source.name].body.decode().split("\n"), strict=True
            )
            for written, served_line in lines:
                is_comment = re.fullmatch(r" *(//.*|/\*\*|/\*\*.*\*/|\*( .*|/)?)", written)
                assert served_line == ("" if is_comment else written)


def test_the_page_names_no_other_site():
    texts = [asset.body.decode() for name, asset in assets().items() if not name.endswith((".ttf", ".png"))]
    assert set(re.findall(r"https?://[\w.]+", " ".join(texts))) == {"http://www.w3.org"}  # the name of SVG's namespace


@pytest.mark.parametrize(
    "text",
    [
        "not json",
        "[]",
        "[" * 4000,
        '{"type": "play"}',
        '{"type": "nonsense", "id": 1}',
        '{"type": "hello"}',
        '{"type": "press", "intent": "menu"}',
        '{"type": "press", "id": true, "intent": "menu"}',
        '{"type": "press", "id": 1e400, "intent": "menu"}',
        '{"type": "press", "id": -1, "intent": "menu"}',
        '{"type": "press", "id": 99999999999999999999, "intent": "menu"}',
        '{"type": "play", "id": 1, "line": 7, "game": "", "sheet": 0}',
        '{"type": "play", "id": 1, "line": "a1 b1", "digits": "x0", "game": "", "sheet": 0}',
        '{"type": "act", "id": 1, "action": "win", "game": "", "sheet": 0}',
        '{"type": "press", "id": 1, "intent": "nonsense"}',
        '{"type": "press", "id": 1, "intent": "again:chess"}',
        '{"type": "press", "id": 1, "intent": "replace:99999999999999999999:1:1"}',
        '{"type": "press", "id": 1, "intent": "review:1"}',
        '{"type": "theme", "id": 1, "theme": "pink"}',
    ],
    ids=lambda text: text[:50],
)
async def test_a_malformed_message_closes_the_socket_and_changes_nothing(lite, visits, text):
    record = await start_on(lite, actor(), "3719")
    page = await page_of(lite, visits, actor(), record)
    await page.socket.send_str(text)
    with pytest.raises(Closed, match=str(WSCloseCode.POLICY_VIOLATION.value)):
        await page.receive()
    assert (await lite.store.load(record.id)).version == record.version


async def test_a_message_past_the_size_limit_closes_the_socket(lite, visits):
    page = await page_of(lite, visits, actor())
    assert "the most at once is" in (await page.play("a" * 2001))["text"]
    assert (await page.play("\ud83d"))["type"] == "refused"
    with pytest.raises(Closed, match=str(WSCloseCode.MESSAGE_TOO_BIG.value)):
        await page.play("a" * Limits().message_bytes)


async def test_a_flood_is_cut_off_for_that_player_alone_even_on_a_new_socket(lite):
    async with served(lite, limits=Limits(messages_a_second=0.01, burst=4)) as visits:
        page = await page_of(lite, visits, actor())
        answers = [await page.play("board") for _ in range(4)]
        assert [answer["type"] for answer in answers] == ["board", "board", "board", "denied"]
        assert not answers[-1]["final"]
        assert "too fast" in (await (await visits.hello(session=page.session)).receive())["text"]
        assert (await (await page_of(lite, visits, actor("bob"))).play("add"))["type"] == "board"


async def test_pages_are_limited_for_each_player_and_in_all(lite):
    async with served(lite, limits=Limits(pages=3, pages_a_player=2)) as visits:
        first = await page_of(lite, visits, actor())
        await visits.enter(session=first.session)
        assert "too many pages" in (await (await visits.hello(session=first.session)).receive())["text"]
        await page_of(lite, visits, actor("bob"))
        late = await visits.hello(link=await lite.web_sessions.new_link(actor("eve"), None))
        assert "full" in (await late.receive())["text"]
        await first.socket.close()
        assert rows_of((await visits.enter(session=late.session)).board)


async def test_silent_sockets_are_dropped_and_cannot_lock_a_player_out(lite):
    async with served(lite, limits=Limits(strangers=2, hello_seconds=1)) as visits:
        silent = [await visits.connect() for _ in range(2)]
        assert (await page_of(lite, visits, actor())).board
        endings = await asyncio.gather(*(page.receive() for page in silent), return_exceptions=True)
        assert [ending.args for ending in endings] == [(WSCloseCode.ABNORMAL_CLOSURE,), (WSCloseCode.OK,)]


async def test_a_connection_past_the_limit_is_closed_at_once_and_open_pages_play_on(lite):
    async with served(lite, limits=Limits(connections=2)) as visits:
        page, port = await page_of(lite, visits, actor()), URL(visits.address).port
        (kept, silent), (refused, extra) = [await asyncio.open_connection("127.0.0.1", port) for _ in range(2)]
        assert await asyncio.wait_for(refused.read(), 20) == b""
        assert (await page.play("add"))["type"] == "board" and not kept.at_eof()
        silent.close()
        extra.close()


async def test_unknown_sessions_take_turns_at_the_database(lite, monkeypatch):
    enter, at_once = lite.web_sessions.enter, [0]

    async def slow_enter(*secrets):
        at_once.append(at_once[-1] + 1)
        await asyncio.sleep(0.05)
        at_once.append(at_once[-1] - 1)
        return await enter(*secrets)

    monkeypatch.setattr(lite.web_sessions, "enter", slow_enter)
    async with served(lite) as visits:
        pages = await asyncio.gather(*(visits.hello() for _ in range(8)))
        assert [(await page.receive())["final"] for page in pages] == [True] * 8
    assert max(at_once) <= Limits().sign_ins_at_once


async def test_shards_serve_the_page_on_a_system_that_cannot_share_a_port(lite, monkeypatch):
    monkeypatch.delattr("socket.SO_REUSEPORT", raising=False)
    async with served(lite, share_port=True) as visits:
        assert (await visits.client.get(visits.address)).status == 200


@pytest.mark.parametrize(
    "intent",
    [
        "again:match:pro",
        "again:classic",
        "again:match::daily",
        "again:match::chess",
        "again:match::solo:0:-1",
        "again:match::solo:0::x",
        "daily:match:0001-01-01",
        "daily:match:9999-12-31",
        "daily:match:\x00",
        "ranks:daily:week:pro:0",
        f"ranks:classic:week:pro:{2**63 - 1}",
        "try:GAME:1:best:0",
        "review:GAME:0",
        "help:match:99",
        "current:shared",
        "rematch:1",
    ],
    ids=repr,
)
async def test_a_request_that_no_button_sends_is_answered_without_an_incident(lite, visits, intent):
    page = await page_of(lite, visits, actor())
    assert "Error id" not in (await page.send(intent.replace("GAME", page.board["game"]))).get("text", "")
    assert "only in a tutorial" in (await page.act("next"))["text"]


def test_the_pages_types_are_those_of_the_protocol():
    assert page_types.TARGET.read_text("utf-8") == page_types.javascript(), "Run `python -m tools.page_types`."
