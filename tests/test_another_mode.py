"""A mode that lives only in this file plays in Discord and on the page, and no front end asks which mode it is."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from bot.app.answering import answers
from bot.app.intents import NamedIntent
from bot.app.mode import Details, Figure, Mode, Outcome
from bot.app.panel import Note, Offer
from bot.records import Actor
from bot.storage import focus
from tests.support.games import game_on
from tests.support.hosting import actor, labels_of
from tests.support.pages import page_of, rows_of, served, texts_in

ROOT = Path(__file__).parents[1]
_NAMES_A_MODE = re.compile(r"record\.kind|mode\.key|\bKind\.")


@dataclass(frozen=True)
class StartSweep(NamedIntent):
    name = "sweep"
    board: str


class Sweep(Mode):
    """Cross out every digit with no Undo. It is measured by the digits left."""

    key = "sweep"
    name = "Sweep"

    def __init__(self, app):
        self._app = app

    @answers
    async def start(self, actor: Actor, intent: StartSweep):
        record = self._app.store.draft(actor, self.key, game_on(intent.board, one_sheet=True).setup, ranked=False)
        async with self._app.store.transaction(actor) as transaction:
            await transaction.add(record)
            await focus.touch(transaction.connection, actor, record.id)
        return await self._app.reporter.opened(actor, record)

    def menu(self, actor):
        return [Offer("Start a sweep", StartSweep("3791"))]

    def figure(self, record):
        left = len(record.game.position.board.live)
        return Figure("Left", left, f"{left} to sweep")

    def offers(self, record, usual):
        return [offer for offer in usual if offer.key != "undo"]

    async def details(self, actor, record):
        if not record.ended:
            return Details(notes=(Note("No way back."),))
        return Details(offers=(Offer("Sweep again", StartSweep("55")),), outcome=Outcome("Swept", "All swept!", True))


@pytest.fixture
def app(hosted):
    hosted.app.add_mode(Sweep(hosted.app))
    return hosted.app


async def test_it_plays_in_discord(app, discord):
    board = (await discord.slash("newgame")).last
    menu = (await discord.click((await discord.click(board, "More")).last, "My games")).last
    pad = (await discord.click(menu, "Start a sweep")).last
    assert pad.ephemeral and "4 to sweep" in pad.text and "No way back." in pad.text
    assert pad.attachments[0].alt.startswith("Sweep. Number Match. Left 4.")
    assert "A1·3" in labels_of(pad) and "Undo" not in labels_of(pad)
    assert "2 to sweep" in (await discord.slash("move", cells="a1 b1")).text
    ended = (await discord.slash("move", cells="c1 d1")).last
    assert "All swept!" in ended.text
    assert "A1·5" in labels_of((await discord.click(ended, "Sweep again")).last)


async def test_it_plays_on_the_page(app):
    async with served(app) as visits:
        page = await page_of(app, visits, actor())
        board = await page.choose("Start a sweep")
        assert (board["view"]["title"], rows_of(board)) == ("Sweep", "3791")
        assert "4 to sweep" in board["status"] and "No way back." in texts_in(board["notes"])
        assert [control["name"] for control in board["controls"]] == ["add", "hint", "restart"]
        await page.play("a1 b1; c1 d1")
        ended = await page.until(lambda board: "All swept!" in board["status"])
        assert rows_of(await page.press(ended["notes"], "Sweep again")) == "55"


def asks_which_mode(node):
    match node:
        case ast.ImportFrom(module=str(module)):
            return module.startswith("bot.app.modes")
        case ast.Compare(left=left, comparators=others):
            return any(_NAMES_A_MODE.search(ast.unparse(each)) for each in (left, *others))
    return False


def questions_in(source):
    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if asks_which_mode(node)})


@pytest.mark.parametrize(
    "source",
    ["panel.record.kind == 'duel'", "mode in (Kind.DAILY, Kind.DUEL)", "from bot.app.modes.duel import DuelMode"],
)
def test_the_check_notices_each_way_of_asking(source):
    assert questions_in(source)


@pytest.mark.parametrize("package", ["bot/cogs/board", "bot/web", "bot/app/play", "bot/app/present"])
def test_no_layout_asks_which_mode_it_is(package):
    found = {path.name: questions_in(path.read_text("utf-8")) for path in (ROOT / package).rglob("*.py")}
    assert len(found) > 3
    assert {name: lines for name, lines in found.items() if lines} == {}
