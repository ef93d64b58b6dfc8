import asyncio
from dataclasses import replace

import pytest

from bot.app.intents import NewGame, OpenDaily, Request
from bot.app.web_sessions import LINK_MINUTES, MOST_PER_PLAYER, SESSION_HOURS
from bot.records import Kind
from tests.storage.filling import contents
from tests.support.contests import moment, plant
from tests.support.hosting import actor
from tests.support.pages import page_of, rows_of, served, start_on
from tests.support.searches import give_up, play


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 0.02)


async def test_a_link_works_once_even_for_two_at_a_time(app):
    record = await start_on(app, actor(), "3719")
    link = await app.web_sessions.new_link(actor(), record.id)
    async with served(app) as visits:
        pages = await asyncio.gather(*(visits.hello(link=link) for _ in range(4)))
        answers = [await page.receive() for page in pages]
        assert sorted(answer["type"] for answer in answers) == ["denied", "denied", "denied", "welcome"]
        assert all("press Open board" in each["text"] and each["final"] for each in answers if "text" in each)
        [winner] = [page for page, answer in zip(pages, answers, strict=True) if answer["type"] == "welcome"]
        assert rows_of((await visits.enter(link=link, session=winner.session)).board) == "3719"


async def test_a_link_is_no_session_and_lapses(lite, visits, clock):
    early, late = [await lite.web_sessions.new_link(actor(), None) for _ in range(2)]
    assert (await (await visits.hello(session=early)).receive())["type"] == "denied"
    clock.advance(minutes=LINK_MINUTES - 1)
    page = await visits.enter(link=early)
    assert (await (await visits.hello(link=page.session)).receive())["type"] == "denied"
    clock.advance(minutes=1)
    assert "over 10 minutes old" in (await (await visits.hello(link=late)).receive())["text"]
    assert "press Open board" in (await (await visits.hello(session=None)).receive())["text"]


async def test_a_session_ends_after_twelve_hours_even_on_an_open_page(lite, visits, clock, sqlite_url):
    page = await page_of(lite, visits, actor())
    clock.advance(hours=SESSION_HOURS, minutes=-1)
    assert (await page.play("add"))["type"] == "board"
    clock.advance(minutes=1)
    assert "session has ended" in (await page.receive("denied"))["text"]
    assert (await (await visits.hello(session=page.session)).receive())["final"]
    await lite.web_sessions.forget_expired()
    assert (await contents(sqlite_url))["web_sessions"] == []


async def test_secrets_are_stored_hashed_and_go_with_the_players_data(app, database_url, caplog):
    caplog.set_level("INFO")
    used, unused = [await app.web_sessions.new_link(actor(), None) for _ in range(2)]
    async with served(app) as visits:
        page = await visits.enter(link=used)
        stored = await contents(database_url)
        assert len(stored["web_sessions"]) == 2
        assert not any(secret in f"{stored}{caplog.text}" for secret in (used, unused, page.session))
        await app.privacy.erase(actor().user_id)
        assert (await page.receive("denied"))["final"]
        assert (await (await visits.hello(link=unused)).receive())["type"] == "denied"
    assert (await contents(database_url))["web_sessions"] == []


async def test_a_player_keeps_only_their_newest_links(app, clock):
    links = []
    for _ in range(MOST_PER_PLAYER + 1):
        links.append(await app.web_sessions.new_link(actor(), None))
        clock.now += 1
    assert await app.web_sessions.enter("a" * 64, links[0]) is None
    assert (await app.web_sessions.enter("a" * 64, links[1])).actor.name == "alice"
    assert await app.web_sessions.enter("b" * 64, links[1]) is None


async def test_a_session_has_none_of_an_admins_powers(lite):
    link = await lite.web_sessions.new_link(actor(admin=True, moderator=True), None)
    who = (await lite.web_sessions.enter("a" * 64, link)).actor
    assert (who.guild_id, who.channel_id) == (actor().guild_id, actor().channel_id)
    assert not (who.admin or who.moderator)


@pytest.mark.parametrize("has_ended", [False, True])
async def test_a_page_reaches_no_game_of_another_player_or_another_place(lite, visits, clock, has_ended):
    clock.now = moment("2027-03-08 12:00")
    await plant(lite, board="5555")
    own, bob = await start_on(lite, actor(), "3719"), actor("bob")
    others = []
    for who, kind in [(bob, Kind.SOLO), (actor("bob", "elsewhere"), Kind.SHARED), (actor(guild="away"), Kind.SOLO)]:
        others.append((who, await start_on(lite, who, "5555", kind=kind)))
    others.append((bob, (await lite.panels.answer(Request(bob, OpenDaily("match")))).board.record))
    session = (await page_of(lite, visits, actor(), own)).session
    for who, other in others:
        other = (await play(lite, "a1 b1", who, target=other.id)).board.record
        question = (await lite.panels.answer(Request(who, NewGame("match", mode=Kind.SOLO)))).question
        if has_ended:
            other = (await give_up(lite, who, other.id)).board.record
        page = await visits.enter(session=session, game=str(other.id))
        assert (await page.play("c1 d1", game=str(other.id)))["type"] == "refused"
        assert (await page.act("quit", game=str(other.id), confirmed=True))["type"] == "refused"
        reviews = ("review:#:1", "why:#:1", "step:#:1:mine:0", "try:#:1:mine:0")  # one's own are open anywhere
        for intent in ("open:#", "watch:#", *(reviews if who.name == "bob" else ())):
            assert "someone else's" in (await page.send(intent.replace("#", str(other.id)))).get("text", ""), intent
        if question:
            assert (await page.send(question.answers[0].intent, confirmed=True))["type"] == "refused"
        assert rows_of(page.board) == "3719" and '"..55"' not in "".join(page.heard)
        assert (await lite.store.load(other.id)).version == other.version


async def test_a_page_cannot_confirm_a_board_chosen_in_discord_as_a_ranked_game(lite, visits):
    old = await start_on(lite, actor(), "3719")
    page = await page_of(lite, visits, actor(), old)
    await page.play("a1 b1")
    own_question = await page.send("again:match")
    [chosen] = (await lite.panels.answer(Request(actor(), NewGame("match", board="5555")))).question.answers
    assert (await page.send(replace(chosen.intent, ranked=True)))["text"] == "That question is out of date."
    assert (await page.press(own_question["blocks"], "Start a new game"))["text"] == "That question is out of date."
    assert not (await lite.store.load(old.id)).ended


async def test_an_open_page_does_not_bring_back_a_name_that_was_changed_in_discord(lite, visits):
    page = await page_of(lite, visits, actor())
    await lite.players.visit(replace(actor(), name="Alicia"))
    await page.play("add")
    assert (await lite.players.profile(actor())).name == "Alicia"
