"""A page without a browser: it speaks the socket's protocol."""

import asyncio
import itertools
import json
import secrets
from contextlib import asynccontextmanager

import aiohttp

from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.game.typed_board import parse_board
from bot.records import Kind
from bot.web.guards import Site
from bot.web.server import serve_page

_PATIENCE_SECONDS = 30
_request_ids = itertools.count(1)


class Closed(Exception):
    """The server closed the socket, with the code in `args`."""


class FakePage:
    def __init__(self, socket, session=None):
        self.socket = socket
        self.session = session
        self.board = None  # the latest
        self.menu = []
        self.heard = []  # every message, as it was sent

    async def receive(self, kind=None):
        """Returns the next message, or the next of that type."""
        while True:
            received = await self.socket.receive(_PATIENCE_SECONDS)
            if received.type is not aiohttp.WSMsgType.TEXT:
                raise Closed(self.socket.close_code)
            self.heard.append(received.data)
            message = json.loads(received.data)
            if message["type"] == "board":
                self.board = message
            if message["type"] == "menu":
                self.menu = message["blocks"]
            if kind in (None, message["type"]):
                return message

    async def until(self, condition):
        """Returns the first board, from the latest on, of which the condition holds."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):  # the server's beats would keep it waiting for ever
                while not condition(self.board):
                    await self.receive("board")
        except TimeoutError:
            raise AssertionError(f"Still at {self.board['status']!r}, with {self.board['notes']}") from None
        return self.board

    async def ask(self, kind=None, **fields):
        """Sends a request, and returns its answer."""
        request = {"type": kind, "id": next(_request_ids)} | fields
        await self.socket.send_json(request)
        while (message := await self.receive()).get("answers") != request["id"]:
            if message["type"] == "denied":
                break
        return message

    async def play(self, line, **fields):
        return await self.ask(
            "play", **{"game": self.board["game"], "sheet": self.board["sheet"], "line": line} | fields
        )

    async def send(self, intent, **fields):
        """Hands back a named intent, or its text."""
        return await self.ask("press", intent=str(intent), **fields)

    async def act(self, action, **fields):
        return await self.ask(
            "act", **{"game": self.board["game"], "sheet": self.board["sheet"]} | fields, action=action
        )

    async def review(self):
        return await self.send(f"review:{self.board['game']}:1")

    async def press(self, blocks, label):
        """Sends what the first button or option with such a label would."""
        return await self.ask(**next(each["send"] for each in buttons_in(blocks) if each["label"].startswith(label)))

    async def choose(self, label):
        """Presses a button of the menu."""
        return await self.press([*self.board["more"], *self.menu], label)


class Visits:
    """Opens pages on one server."""

    def __init__(self, client, address):
        self.client = client
        self.address = address
        self.pages = []  # a socket closes when nothing refers to it

    async def connect(self, **headers):
        socket = await self.client.ws_connect(f"{self.address}/socket", headers={"Origin": self.address} | headers)
        self.pages.append(FakePage(socket))
        return self.pages[-1]

    async def hello(self, **fields):
        """Returns a page that has said hello, with a new session unless one is given."""
        page = await self.connect()
        fields = {"type": "hello", "session": secrets.token_hex(32)} | fields
        page.session = fields["session"]
        await page.socket.send_json(fields)
        return page

    async def enter(self, **fields):
        page = await self.hello(**fields)
        await page.receive("board")
        return page


@asynccontextmanager
async def visiting(address):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
        yield Visits(client, address)


@asynccontextmanager
async def served(app, site=None, **options):
    """Serves the page on a free port of this machine."""
    async with (
        serve_page(app, site or Site(), "127.0.0.1", 0, **options) as port,
        visiting(f"http://127.0.0.1:{port}") as visits,
    ):
        yield visits


async def start_on(app, who, board=None, variant="match", level=None, *, kind=Kind.SOLO, seed=1, **options):
    """Starts a game, and returns its record."""
    setup = new_setup(variant, level and Level(level), seed=seed, digits=board and parse_board(board), **options)
    return (await app.starter.start(who, kind, setup, ranked=False)).board.record


async def page_of(app, visits, who, record=None):
    return await visits.enter(link=await app.web_sessions.new_link(who, record and record.id))


def rows_of(board):
    return "/".join(digits for _number, digits, _fresh in board["view"]["rows"])


def buttons_in(blocks):
    return [each for block in blocks for each in block.get("buttons", block.get("options", []))]


def labels_in(blocks):
    return [each["label"] for each in buttons_in(blocks)]


def texts_in(blocks):
    return " ".join(block["text"] for block in blocks if "text" in block)


async def read_address(process):
    """Returns the address that `numbermatch web` prints."""
    return (await asyncio.wait_for(process.stdout.readline(), 60)).decode().strip()
