import asyncio
import random

from hypothesis import given, settings

from bot.app.application import Application
from bot.app.intents import Request
from bot.errors import StorageUnavailable
from bot.game.actions import Add, Match
from bot.game.board import digits_to_text
from bot.game.notation import parse_line
from bot.game.registry import variants_and_levels
from bot.game.rules import Level
from bot.records import Kind
from bot.web.moves import MOST_MOVES, legal_moves, rows_after_add
from tests.support.contests import moment, plant
from tests.support.games import game_on, histories, random_play
from tests.support.hosting import actor
from tests.support.pages import page_of, rows_of, served, start_on, texts_in
from tests.support.searches import give_up

HUGE = "12.55.341" + "2341" * 700


async def open_on(app, visits, *setup, **options):
    return await page_of(app, visits, actor(), await start_on(app, actor(), *setup, **options))


@settings(max_examples=25)
@given(histories())
def test_each_listed_move_does_what_the_page_shows_in_advance(games):
    game = games[-1]
    for move in legal_moves(game):
        [match] = parse_line(" ".join(move.cells))
        effect = game.rules.play(game.position, match)[1]
        assert sorted(cell.label for cell in effect.cells) == sorted(move.cells)
        assert (effect.rows_gone, effect.shape) == (move.gone, move.route)
        assert effect.points == move.points or effect.rows_gone


@settings(max_examples=25)
@given(histories())
def test_an_add_is_foreseen_exactly_and_never_when_its_digits_are_new(games):
    game = games[-1]
    rows = None if game.position.ending else rows_after_add(game)
    if rows is not None:
        assert game.setup.variant != "random"
        assert {number: digits for number, digits, _ in rows} == game.played(Add()).position.board.rows()


def test_a_huge_field_lists_only_the_moves_near_the_last_one():
    game = game_on("5" * 2700, "classic").played(*parse_line("a200 b200"))
    rows = [int(move.cells[0][1:]) for move in legal_moves(game)]
    assert len(rows) == MOST_MOVES and all(195 <= row <= 205 for row in rows)


async def test_a_move_is_stored_before_it_is_confirmed_and_counts_once(app):
    async with served(app) as visits:
        page = await open_on(app, visits, "371946")
        first = await page.play("add", id=77)
        assert str((await app.store.load(int(first["game"]))).game.position.board) == rows_of(first)
        again = await visits.enter(session=page.session, game=first["game"])
        assert rows_of(await again.play("add", id=77)) == rows_of(first) == "371946371/946"
        await again.play("a1 b1", id=78)
        repeated = await again.play("a1 b1", id=78)
        assert repeated["refusal"] is None and repeated["played"] is None and "Score 2" in repeated["status"]


async def test_a_returning_page_is_told_how_many_of_its_requests_were_judged(app):
    async with served(app) as visits:
        page = await open_on(app, visits, "371946")
        for request_id, line in ((71, "undo"), (72, "a1 b1"), (73, "a1 f1")):
            await page.play(line, id=request_id)
        for pending, settled in (([71, 72, 73, 74], 2), ([73, 74], 0), ([], 0)):
            again = await visits.hello(session=page.session, pending=pending)
            assert (await again.receive("welcome"))["settled"] == settled


async def test_a_move_that_cannot_be_stored_is_refused(lite, visits, monkeypatch):
    async def fail(*_):
        raise StorageUnavailable("Nothing was changed.", "disk full")

    page = await open_on(lite, visits, "3719")
    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.games.log", fail)
        assert (await page.play("a1 b1"))["text"].startswith("Nothing was changed. Error id")
    assert rows_of(await page.play("c1 d1")) == "37.."


async def test_a_refusal_names_the_digit_in_the_way_and_the_score(lite, visits):
    board = await (await open_on(lite, visits, "727")).play("A1 C1", picked=True, digits="77")
    assert board["refusal"] == {"cells": ["A1", "C1"], "blockers": ["B1"]}
    assert board["status"] == "B1 is in the way: 7 + 2 + 7 makes 16. Score 0."


async def test_a_tap_meant_for_a_cleared_sheet_or_a_changed_digit_is_not_played(lite, visits):
    page = await open_on(lite, visits, "3719")
    assert "has changed" in (await page.play("A1 B1", digits="55"))["status"]
    assert (await page.play("a1 b1; c1 d1"))["cleared"]["title"] == "Stage 1 cleared!"
    assert "just cleared" in (await page.play("add", sheet=0))["status"]
    assert sum('"cleared":{' in message for message in page.heard) == 1


async def test_a_clear_is_confirmed_without_waiting_for_its_par(lite, visits, monkeypatch):
    found, promptly = asyncio.Event(), lite.pars.promptly

    async def slowly(*arguments):
        await found.wait()
        return await promptly(*arguments)

    monkeypatch.setattr(lite.pars, "promptly", slowly)
    page = await open_on(lite, visits, "37")
    assert "Score 162" in (await page.play("a1 b1"))["status"]
    found.set()
    later = await page.receive("board")
    assert "first clear" in texts_in(later["notes"]) and later["cleared"] is None


async def test_restart_a_losing_add_and_a_new_game_ask_first(lite, visits):
    page = await open_on(lite, visits, HUGE, "classic", Level.PRO)
    assert page.board["controls"][0]["warning"] and len(page.board["view"]["rows"]) == 313
    await page.play("d1 e1")
    await page.play("restart")
    question = await page.receive("dialog")
    assert "Score 2" in page.board["status"]
    assert "Score 0" in (await page.press(question["blocks"], "Restart"))["status"]
    assert "had changed" in (await page.press(question["blocks"], "Restart"))["status"]

    assert "A new game ends this one: Solo game" in texts_in((await page.send("again:match"))["blocks"])
    await page.play("add")
    lost = await page.press((await page.receive("dialog"))["blocks"], "Add, and lose")
    assert lost["mode"] == "ended" and lost["controls"] == []
    assert (await page.press(lost["notes"], "New game"))["view"]["subtitle"] == "Classic · Pro"


async def test_two_ends_that_fit_two_moves_ask_which(lite, visits):
    page = await open_on(lite, visits, "4......../24......9")
    assert "Score 0" in (await page.play("A1 B2", picked=True, digits="44"))["status"]
    options = (await page.receive("dialog"))["blocks"]
    assert rows_of(await page.press(options, "A1 A2 B2 (4 + 2 + 4)")) == "........9"


async def test_every_variant_starts_from_the_menu_and_no_secret_is_sent(lite, visits, monkeypatch):
    seed = 918273645546372819
    monkeypatch.setattr("bot.app.play.starting.fresh_seed", lambda: seed)
    page, started = await page_of(lite, visits, actor()), []
    for choice in [each for block in (await page.send("games"))["blocks"] for each in block.get("buttons", [])]:
        answer = await page.ask(**choice["send"])
        if answer["type"] == "dialog":
            await page.press(answer["blocks"], "Start a new game")
        record = await lite.store.load(int(page.board["game"]))
        started.append((record.game.setup.variant, record.game.setup.level))
        page.heard.clear()
        played = await page.play(str(random_play(record.game, random.Random(1))))
        game = (await lite.store.load(record.id)).game
        assert record.ranked and rows_of(played) == str(game.position.board)
        to_come = digits_to_text(game.played(Add()).position.board.row(4))
        assert str(seed) not in "".join(page.heard)
        assert record.game.setup.variant != "random" or to_come not in "".join(page.heard)
    assert started == list(variants_and_levels())


async def test_a_hint_shows_one_move_and_not_the_line_behind_it(lite, visits):
    page = await open_on(lite, visits, None, seed=7)
    page.heard.clear()
    board = await page.play("hint")
    plan = (await lite.store.load(int(board["game"]))).game.plan
    assert board["view"]["hint"]["cells"] == [cell.label for cell in plan.line[0].cells]
    assert not any(str(play) in "".join(page.heard).lower() for play in plan.line[1:] if isinstance(play, Match))


async def test_everyone_on_a_shared_board_sees_each_move_and_who_made_it(lite, visits):
    record = await start_on(lite, actor(), "371946", kind=Kind.SHARED)
    alice, bob = [await page_of(lite, visits, actor(name), record) for name in ("alice", "bob")]
    await lite.players.visit(actor("eve"))
    await alice.play("a1 b1")
    await lite.panels.answer(Request(actor("eve"), parse_line("c1 d1"), record.id))
    seen = [await bob.receive("board") for _ in range(2)]
    assert [(board["played"]["by"], rows_of(board)) for board in seen] == [("alice", "..1946"), ("eve", "....46")]
    assert seen[1]["status"].startswith("eve · C1 D1") and "alice 2 · eve 2" in texts_in(seen[1]["notes"])
    assert "eve just took C1" in (await alice.play("C1 D1", digits="19"))["status"]
    await bob.play("undo")
    assert "another player's move" in texts_in((await bob.receive("dialog"))["blocks"])


async def test_a_page_follows_the_game_that_replaces_its_own(lite, visits):
    page = await open_on(lite, visits, "3719")
    await start_on(lite, actor(), "4646")
    assert (await page.until(lambda board: rows_of(board) == "4646"))["mode"] == "playing"


async def test_a_move_in_another_process_reaches_the_page(app, database_url, clock, monkeypatch):
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 0.02)
    async with Application.open(database_url, clock) as other, served(app) as visits:
        record = await start_on(other, actor("bob"), "371946", kind=Kind.SHARED)
        page = await page_of(other, visits, actor(), record)
        await other.panels.answer(Request(actor("bob"), parse_line("a1 b1"), record.id))
        board = await page.receive("board")
        assert (rows_of(board), board["played"]["by"]) == ("..1946", "bob")
        assert rows_of(await page.play("c1 d1")) == "....46"


async def test_a_daily_that_another_process_has_just_changed_is_read_again(lite, sqlite_url, clock, monkeypatch):
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 60)
    clock.now = moment("2027-03-08 12:00")
    await plant(lite, board="37194628")
    async with Application.open(sqlite_url, clock) as other, served(lite) as visits:
        page = await page_of(lite, visits, actor())
        await page.send("daily:match")
        await page.play("a1 b1")
        await other.panels.answer(Request(actor(), parse_line("c1 d1"), int(page.board["game"])))
        assert rows_of(await page.play("e1 f1")) == "......28"


async def test_a_duellist_sees_how_many_digits_the_other_has_left_and_no_cell(lite, visits, monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    await lite.players.visit(actor("bob"))
    asked, _ = await lite.duels.challenge(actor(), actor("bob").user_id)
    duel = await lite.duels.accept(actor("bob"), asked)
    own, theirs = [await lite.store.load(game_id) for game_id in (duel.challenger_game, duel.opponent_game)]
    page = await page_of(lite, visits, actor(), own)
    before = page.board
    assert "bob has 35 digits left." in texts_in(before["notes"])

    match = (await lite.pars.known(own.game.setup, 1)).line[0]
    await lite.panels.answer(Request(actor("bob"), [match], theirs.id))
    after = await page.receive("board")
    assert f"bob has {35 - len(match.cells)} digits left." in texts_in(after["notes"])
    assert after | {"notes": None} == before | {"notes": None}
    assert (await visits.enter(session=page.session, game=str(theirs.id))).board["game"] != str(theirs.id)

    await page.act("quit", confirmed=True)
    assert "Try again in 24 hours." in (await page.press((await page.review())["blocks"], "Best solution"))["text"]
    await give_up(lite, actor("bob"), theirs.id)
    decided = await page.until(lambda board: any(block["kind"] == "table" for block in board["notes"]))
    [table] = [block for block in decided["notes"] if block["kind"] == "table"]
    assert [row["name"] for row in table["rows"]] == ["bob", "alice"]


async def test_yesterdays_unfinished_daily_is_resumed_and_todays_is_one_press_away(lite, visits, clock):
    clock.now = moment("2027-03-08 23:00")
    await plant(lite, count=2)
    page = await page_of(lite, visits, actor(guild=None))
    first = await page.send("daily:match")
    clock.advance(hours=2)
    resumed = await page.send("daily:match")
    today = await page.press(resumed["notes"], "Play today's daily")
    assert first["game"] == resumed["game"] != today["game"]
    assert (await page.press(today["notes"], "Finish that one"))["game"] == first["game"]


async def test_a_query_is_answered_in_the_status(lite, visits):
    page = await open_on(lite, visits, "3.791")
    assert (await page.play("column c"))["status"] == "Column C: C1 is 7. Score 0."


async def test_a_typed_move_with_two_legal_readings_asks_which(lite, visits):
    page = await open_on(lite, visits, "17371")
    assert rows_of(await page.play("с1 в1")) == "17371"
    question = await page.receive("dialog")
    assert "C1 B1 or C1 D1" in question["title"]
    assert rows_of(await page.press(question["blocks"], "C1 D1")) == "17..1"
