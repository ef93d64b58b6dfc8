"""Duels, shared games and dailies on the page, which says and offers what chat does."""

import asyncio
from dataclasses import replace

import pytest

from bot.app.application import Application
from bot.app.intents import NewGame, Request
from bot.cli.web import PLAYER
from bot.game.notation import parse_line
from bot.records import Kind
from bot.storage import contributions
from bot.web.sockets import Owner
from tests.support.contests import CLEAR, DOODLE, moment, plant
from tests.support.hosting import actor
from tests.support.pages import labels_in, page_of, rows_of, served, start_on, texts_in
from tests.support.searches import give_up, play

ALICE, BOB = actor(), actor("bob")


@pytest.fixture(autouse=True)
def noon(clock, monkeypatch):
    clock.now = moment("2027-03-08 12:00")
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 0.02)


@pytest.fixture(params=["this process", "another process"])
async def chat(request, lite, migrated_sqlite_url, clock):
    """The application that chat's requests reach."""
    if request.param == "this process":
        yield lite
    else:
        async with Application.open(migrated_sqlite_url, clock) as other:
            yield other


@pytest.fixture
async def duel(lite, visits, monkeypatch):
    """Alice's page on a duel, Bob's game, and a line that clears their sheet."""
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    monkeypatch.setattr("bot.app.web_sessions.SESSION_HOURS", 48)  # so that the page outlasts the duel
    await lite.players.visit(BOB)
    accepted = await lite.duels.accept(BOB, (await lite.duels.challenge(ALICE, BOB.user_id)).duel)
    own, theirs = [await lite.duels.own_game(who, accepted) for who in (ALICE, BOB)]
    line = [str(each) for each in (await lite.pars.known(own.game.setup, 1)).line]
    return await page_of(lite, visits, ALICE, own), theirs, line


async def open_on(app, visits, *setup, **options):
    return await page_of(app, visits, ALICE, await start_on(app, ALICE, *setup, **options))


async def says(page, text):
    return await page.until(lambda board: text in board["status"])


async def test_a_duel_lost_by_a_longer_clear_names_the_winner_and_offers_a_rematch(lite, duel):
    page, theirs, line = duel
    await play(lite, "; ".join(line), BOB, target=theirs.id)
    await page.play(f"{line[0]}; undo")
    await page.play("; ".join(line))
    lost = await says(page, "bob won the duel.")
    assert lost["notes"][0] == {"kind": "text", "text": "You lost the duel", "style": "grave"}
    assert "You win" not in "".join(page.heard)
    assert "I have challenged bob" in texts_in((await page.press(lost["notes"], "Rematch"))["blocks"])


async def test_the_first_to_clear_waits_and_is_then_told_of_the_win(lite, duel):
    page, theirs, line = duel
    await page.play("; ".join(line))
    await says(page, "Waiting for bob.")
    await give_up(lite, BOB, theirs.id)
    assert "Rematch" in labels_in((await says(page, "You won the duel against bob!"))["notes"])


async def test_a_duel_is_won_without_a_clear(lite, duel):
    page, theirs, line = duel
    await give_up(lite, BOB, theirs.id)
    await page.play("; ".join(line[:3]))
    await page.act("quit", confirmed=True)
    assert "Game over" not in texts_in((await says(page, "You won the duel"))["notes"])


async def test_an_expired_duel_says_why_it_ended(lite, duel, clock):
    page, _, _ = duel
    clock.advance(hours=25)
    await lite.duels.close_due()
    assert "Time ran out" in texts_in((await says(page, "Neither of you finished in time"))["notes"])


async def test_the_shared_tally_shares_a_clear_as_the_table_does(lite, visits):
    page = await open_on(lite, visits, "37194628", kind=Kind.SHARED)
    game_id = int(page.board["game"])
    await page.play("a1 b1; c1 d1; e1 f1")
    await lite.players.visit(BOB)
    credits = (await play(lite, "g1 h1", BOB, target=game_id)).board.game.credits
    async with lite.database.read() as connection:
        shares = await contributions.shares_in(connection, game_id)
    hers, his = (credits[who.user_id].points + shares[who.user_id] for who in (ALICE, BOB))
    assert hers > his and f"alice {hers} · bob {his}" in texts_in((await says(page, "bob · G1 H1"))["notes"])


async def test_add_on_two_pages_at_once_is_one_add(lite, visits):
    page = await open_on(lite, visits, "371946")
    other, add = await visits.enter(session=page.session), page.board["controls"][0]["send"]
    answers = await asyncio.gather(page.ask(**add), other.ask(**add))
    assert sorted("had changed" in answer["status"] for answer in answers) == [False, True]
    assert (await lite.store.load(int(page.board["game"]))).game.position.adds == 1


async def test_repeated_adds_in_a_shared_game_ask_first(lite, visits):
    page = await open_on(lite, visits, "3719", kind=Kind.SHARED)
    assert rows_of(await page.play("add; add; add; add")) == "3719"
    assert rows_of(await page.press((await page.receive("dialog"))["blocks"], "Add once")) == "37193719"


async def test_a_shared_games_end_leads_everyone_to_the_next_shared_game(lite, visits):
    page = await open_on(lite, visits, "3719", kind=Kind.SHARED)
    bob = await page_of(lite, visits, BOB)
    ended = await page.act("quit", confirmed=True)
    assert ended["view"]["subtitle"] == "Shared game" and "Shared game" in labels_in(page.menu)
    new = await page.press(ended["notes"], "New game")
    assert (await lite.store.load(int(new["game"]))).kind == Kind.SHARED
    offered = await bob.until(lambda board: "Open the new game" in labels_in(board["notes"]))
    assert (await bob.press(offered["notes"], "Open the new game"))["game"] == new["game"]


async def test_a_tab_left_on_the_shared_game_does_not_change_the_players_game(lite, visits, chat, clock):
    shared = await start_on(lite, BOB, "3719", kind=Kind.SHARED)
    page = await page_of(lite, visits, ALICE, shared)
    own = await start_on(chat, ALICE, "4646")
    await give_up(chat, BOB, shared.id)
    await page.until(lambda board: board["mode"] == "ended")
    await start_on(chat, BOB, "5555", kind=Kind.SHARED)
    await page.until(lambda board: "Open the new game" in labels_in(board["notes"]))
    await visits.enter(session=page.session, game=str(shared.id))
    assert (await play(chat, "a1 b1")).board.record.id == own.id


async def test_the_page_follows_a_quit_and_a_new_game_in_chat(lite, visits, chat):
    page = await open_on(lite, visits, "3719")
    await give_up(chat, ALICE, int(page.board["game"]))
    await page.until(lambda board: board["mode"] == "ended")
    new = (await chat.panels.answer(Request(ALICE, NewGame("match")))).board.record
    assert (await page.until(lambda board: board["game"] == str(new.id)))["mode"] == "playing"


@pytest.mark.parametrize("elsewhere", ["Play the Number Match daily", "Number Match tutorial"])
async def test_new_game_names_the_hidden_game_that_it_would_end(lite, visits, elsewhere):
    await plant(lite)
    page = await open_on(lite, visits, "3719")
    await page.play("a1 b1")
    await page.choose(elsewhere)
    question = await page.press((await page.choose("New game"))["blocks"], "Play Number Match")
    assert "ends this one: Solo game · Number Match, with a score of 2" in texts_in(question["blocks"])


async def test_the_menu_lists_the_other_open_games_and_leads_back(lite, duel):
    page, _, _ = duel
    in_duel = page.board["game"]
    assert not any(label.startswith("Duel") for label in labels_in(page.menu))
    solo = (await page.send("again:match"))["game"]
    assert (await page.choose("Duel"))["game"] == in_duel
    assert (await page.choose("Solo game"))["game"] == solo


async def test_rules_are_those_of_the_game_on_the_page(lite, visits):
    page = await open_on(lite, visits, None, "classic", "beginner")
    [points] = [block["items"] for block in (await page.choose("Rules"))["blocks"] if block["kind"] == "list"]
    assert points == [str(point) for point in DOODLE.topics[0].points]


async def test_giving_up_a_daily_says_that_it_is_the_one_attempt(lite, visits):
    await plant(lite)
    page = await page_of(lite, visits, ALICE)
    await page.send("daily:match")
    assert (await page.choose("Quit"))["mode"] == "playing"
    question = (await page.receive("dialog"))["blocks"]
    assert "your one attempt" in texts_in(question)
    assert (await page.press(question, "End the game"))["mode"] == "ended"


async def test_a_stuck_player_is_offered_a_way_out(lite, visits):
    assert "New game" in labels_in((await open_on(lite, visits, "12", adds=0)).board["notes"])
    await plant(lite, board="1189955")
    page = await page_of(lite, visits, ALICE)
    await page.send("daily:match")
    record = await lite.store.load(int(page.board["game"]))
    async with lite.store.transaction() as transaction:
        game = record.game.played(*parse_line("f1 g1")).played(*parse_line("d1 e1")).played(*parse_line("a1 b1"))
        await transaction.save(
            record, replace(record, game=replace(game, position=replace(game.position, adds_left=0)))
        )
    stuck = await page.until(lambda board: "Finish" in labels_in(board["notes"]))
    await page.press(stuck["notes"], "Finish")
    assert (await page.press((await page.receive("dialog"))["blocks"], "End the game"))["mode"] == "ended"


async def test_yesterdays_daily_finished_late_says_so_and_offers_todays(lite, visits, clock):
    clock.now = moment("2027-03-08 23:00")
    await plant(lite, count=3)
    page = await page_of(lite, visits, ALICE)
    await page.send("daily:match")
    await page.play("a1 b1")
    clock.advance(hours=2)
    await page.play("c1 d1")
    result = await page.until(lambda board: "Play today's daily" in labels_in(board["notes"]))
    assert "too late" in texts_in(result["notes"]) and "next daily begins" not in texts_in(result["notes"])
    assert rows_of(await page.press(result["notes"], "Play today's daily")) == "1928"


async def test_stats_show_doodle_dailies_and_nothing_that_ones_own_computer_cannot_earn(lite, visits):
    await plant(lite, game=DOODLE)
    async with served(lite, owner=Owner(PLAYER, "secret")) as at_home:
        page = await at_home.enter(link="secret")
        await page.send("daily:doodle")
        await page.play(CLEAR)
        blocks = (await page.choose("Stats"))["blocks"]
    assert [bar["stars"] for block in blocks if block["kind"] == "chart" for bar in block["bars"] if bar["value"]]
    assert not any(word in str(blocks) for word in ("No dailies", "Duel", "Title"))


async def test_a_dailys_clear_is_confirmed_before_its_result_is_worked_out(lite, visits, monkeypatch):
    await plant(lite)
    page, found, finish_of = await page_of(lite, visits, ALICE), asyncio.Event(), lite.finishes.of

    async def slowly(*arguments):
        await found.wait()
        return await finish_of(*arguments)

    monkeypatch.setattr(lite.finishes, "of", slowly)
    await page.send("daily:match")
    assert (await page.play(CLEAR))["cleared"]["title"] == "Cleared!"
    found.set()
    await page.until(lambda board: any(block["kind"] == "share" for block in board["notes"]))


async def test_a_daily_shows_no_points_and_ends_with_its_stars_and_a_text_to_copy(lite, visits):
    await plant(lite)
    page = await page_of(lite, visits, ALICE)
    await page.send("daily:match")
    board = await page.play("a1 b1")
    assert [move["points"] for move in (board["played"], *board["moves"])] == [0, 0]
    await page.play("c1 d1")
    notes = (await says(page, "⭐⭐⭐ Cleared!"))["notes"]
    assert notes[1] == {"kind": "text", "text": "⭐⭐⭐", "style": "large"} and "Share" not in labels_in(notes)
    assert [block["text"] for block in notes if block["kind"] == "share"] == ["Number Match #432 · ⭐⭐⭐ 2 moves 🏆"]
    assert "2 moves" not in texts_in([block for block in notes if block["kind"] != "share"])
