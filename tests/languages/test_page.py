"""Every screen of the page: nothing that it is sent to show is left in English."""

import json
import re

import pytest

from bot.game.registry import taught_games
from bot.records import Kind
from bot.web.guards import Limits
from tests.support.contests import CLEAR, moment, plant
from tests.support.hosting import actor
from tests.support.languages import CYRILLIC, GREEK, assert_translated
from tests.support.loopback.protocol import objects_in
from tests.support.pages import page_of, served, start_on
from tests.support.puzzles import solution_of
from tests.support.transcript import written_in

pytestmark = pytest.mark.usefixtures("made_up_languages", "replays_in_this_process")

ALICE, BOB = actor(locale=GREEK), actor("bob", locale=GREEK)
# The fields of the page's messages that only its scripts read.
_UNSHOWN = {"type", "kind", "style", "send", "request", "theme", "language", "tone", "route", "result", "mode"}
_UNSHOWN |= {"id", "key", "icon", "parts"}
_LAYOUT = ("board", "layout", "race", "replay", "views", "words")


@pytest.fixture
def database_url(migrated_sqlite_url):
    return migrated_sqlite_url


def shown_on_the_page(value):
    if isinstance(value, dict):
        unshown = _UNSHOWN | {"name"} if "label" in value else _UNSHOWN  # a button's name is its typed word
        value = [item for key, item in value.items() if key not in unshown]
    if isinstance(value, list):
        return [text for item in value for text in shown_on_the_page(item)]
    return [re.sub(r"\{\w+\}", "", value)] if isinstance(value, str) else []


async def press_everything(page):
    """Sends each kind of request that the page has been offered, and those that they lead to."""
    pressed = set()
    for message in page.heard:  # which grows meanwhile
        requests = [node["send"] for node in objects_in(json.loads(message)) if "label" in node and node.get("send")]
        for request in requests:
            kind = request["type"], re.sub(r"\d+", "", request.get("intent", ""))
            if kind not in pressed and request["type"] not in ("play", "act"):
                pressed.add(kind)
                await page.ask(**request)


async def dailies(app, visits, clock):
    """One is given up, one missed, one left for a day and one cleared."""
    await plant(app, count=5)
    page = await page_of(app, visits, ALICE)
    await page.send("daily:match")
    await page.act("quit", confirmed=True)
    clock.advance(days=2)
    page = await page_of(app, visits, ALICE)
    await page.send("daily:match")
    await page.play("a1 b1")
    clock.advance(days=1)
    at_home = await page_of(app, visits, actor(guild=None, locale=GREEK))
    await at_home.send("daily:match")
    await at_home.send("today:match")
    page = await page_of(app, visits, ALICE)
    await page.send("daily:match")
    for line in ("a1 b1; undo", "hint", CLEAR):
        await page.play(line)
    await page.send("stats")


async def duels(app, visits):
    """One player gives up and the other clears, and each is told how the other stands."""
    duel = await app.duels.accept(BOB, (await app.duels.challenge(ALICE, BOB.user_id)).duel)

    async def opened_by(who):
        return await page_of(app, visits, who, await app.duels.own_game(who, duel))

    page = await opened_by(ALICE)
    await page.act("quit", confirmed=True)
    par = await app.pars.known((await app.duels.own_game(BOB, duel)).game.setup, 1)
    await (await opened_by(BOB)).play("; ".join(map(str, par.line)))
    await opened_by(ALICE)


async def games(app, visits):
    """Each question, a hint on a sheet that cannot be cleared, and the reviews."""

    async def playing(channel, board, *lines, variant="match", **options):
        who = actor(channel=channel, locale=GREEK)
        page = await page_of(app, visits, who, await start_on(app, who, board, variant, **options))
        for line in lines:
            await page.play(line)
        await page.send("games")  # a question follows its board, and has arrived by now
        return page

    await playing("full", "12" * 751, "add", variant="modern", level="pro")
    await playing("slip", "11899", "a1 b1; d1 e1; hint", "restart", adds=0)
    fork = await playing("fork", "4......../24......9")
    await fork.play("a1 b2", picked=True, digits="44")
    await fork.send("games")

    shared = await playing("shared", "1928", "a1 b1", kind=Kind.SHARED)
    other = await page_of(app, visits, actor("bob", "shared", locale=GREEK))
    await other.send("current:shared")
    await other.play("undo")
    await other.send("games")
    await shared.act("quit", confirmed=True)

    cleared = await playing("cleared", "1928", CLEAR, one_sheet=True)
    for step in (0, 2):
        await cleared.send(f"step:{cleared.board['game']}:1:mine:{step}")
    classic = await playing("classic", None, "a1 a2", variant="classic")
    await classic.act("quit", confirmed=True)
    await classic.review()
    await classic.send(f"replay:{classic.board['game']}:1:best")

    await press_everything(await playing("general", "1928", "a1 c1", "hint", "add", "undo", CLEAR))


async def lessons(app, visits):
    page = await page_of(app, visits, BOB)
    for game in taught_games():
        await page.send(f"tutorial:{game.default_variant}")
        for lesson in game.lessons:
            await page.play("a1 a1")
            await page.play("; ".join(task.answer for task in lesson.tasks))
            await page.act("next")


async def race(app, visits, clock):
    """One racer solves a puzzle and skips another, wins, and goes over what they missed."""
    winner, loser = [await page_of(app, visits, actor(name, "track", locale=GREEK)) for name in ("alice", "bob")]
    for page in (winner, loser):
        await page.send("race")
    race_id = await app.races.id_of(await app.store.load(int(winner.board["game"])))
    await winner.send(f"startrace:{race_id}")
    clock.now += 5
    await winner.until(lambda board: board["mode"] == "playing")
    await winner.play(solution_of((await app.store.load(int(winner.board["game"]))).game))
    await winner.ask(**winner.board["controls"][0]["send"])
    await winner.play("a1 b1", sheet=1)
    clock.now += 180
    for page in (winner, loser):
        await page.until(lambda board: board["race"]["over"])
    await winner.send(f"missed:{race_id}")
    await winner.send(f"retry:{race_id}:2")


async def test_every_screen(transcript, app, clock, monkeypatch):
    monkeypatch.setattr("bot.web.replay.STEPS_SENT", 1)
    clock.now = moment("2027-03-08 12:00")
    async with served(app, limits=Limits(pages_a_player=100, burst=1000)) as visits:
        await dailies(app, visits, clock)
        await duels(app, visits)
        await games(app, visits)
        await lessons(app, visits)
        await race(app, visits, clock)
    assert_translated(shown_on_the_page([json.loads(message) for page in visits.pages for message in page.heard]))
    assert transcript.unsaid(written_in(*(f"bot/web/{name}.py" for name in _LAYOUT))) == []


async def test_the_page_follows_the_browser_until_it_knows_the_player(app):
    async with served(app) as visits:
        async with visits.client.get(visits.address, headers={"Accept-Language": "ja, uk-UA;q=0.8, en;q=0.5"}) as index:
            assert 'lang="uk"' in await index.text()
        for locale, language in ((None, CYRILLIC), (GREEK, GREEK)):
            link = await app.web_sessions.new_link(actor(locale=locale), None)
            page = await visits.connect(**{"Accept-Language": "uk"})
            await page.socket.send_json({"type": "hello", "session": language * 32, "link": link})
            assert (await page.receive("welcome"))["language"] == language
