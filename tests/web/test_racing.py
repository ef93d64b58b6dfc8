"""A race on the page, through its socket."""

import pytest

from bot.app.application import Application
from bot.app.present.race import OpenRace
from tests.support.hosting import actor
from tests.support.pages import labels_in, page_of, rows_of, served, texts_in
from tests.support.puzzles import solution_of, wrong_moves
from tests.support.races import run_clock


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr("bot.web.watching.POLL_SECONDS", 0.02)


async def lobby(app, visits, who):
    page = await page_of(app, visits, who)
    await page.choose("Race")
    return page


async def start(app, clock, *pages):
    await pages[0].press(pages[0].board["notes"], "Start")
    await run_clock(app, clock, 5)
    for page in pages:
        await page.until(lambda board: board["mode"] == "playing")


async def game_on(app, page):
    return (await app.store.load(int(page.board["game"]))).game


async def solve(app, page):
    return await page.play(solution_of(await game_on(app, page)))


async def standings(page, wanted):
    """Waits until the page is told of these names and numbers."""
    while True:
        race = (await page.receive("standings"))["race"]
        if [(lane["name"], lane["solved"]) for lane in race["lanes"]] == wanted:
            return race


async def test_from_the_lobby_to_a_rematch(lite, visits, clock):
    alice, bob = [await lobby(lite, visits, actor(name)) for name in ("alice", "bob")]
    assert (await standings(alice, [("alice", 0), ("bob", 0)]))["startsIn"] is None
    assert bob.board["status"] == "You are in. The first puzzle will appear here."

    await alice.press(alice.board["notes"], "Start")
    counting = await bob.until(lambda board: board["race"]["startsIn"] is not None)
    assert (counting["race"]["startsIn"], counting["race"]["endsIn"]) == (5, 185)
    assert rows_of(counting) == "" and counting["moves"] == [] and counting["status"] == "Get ready."

    await run_clock(lite, clock, 5)
    first = [await page.until(lambda board: board["mode"] == "playing") for page in (alice, bob)]
    assert rows_of(first[0]) == rows_of(first[1]) != ""

    clock.now += 30
    solved = await solve(lite, bob)
    assert (solved["sheet"], solved["race"]["endsIn"]) == (2, 150)
    assert solved["status"] == "Solved! · 1 solved."
    assert (await standings(alice, [("bob", 1), ("alice", 0)]))["you"] == 1

    await run_clock(lite, clock, 150)
    won, lost = [await page.until(lambda board: board["race"]["over"]) for page in (bob, alice)]
    assert "You won!" in texts_in(won["notes"]) and won["cleared"] and not lost["cleared"]
    assert won["race"]["lanes"][0] == {"name": "bob", "solved": 1, "place": 1, "note": "New best · 1 win"}

    for page in (alice, bob):
        await page.press(page.board["notes"], "Rematch")
    assert [lane["note"] for lane in bob.board["race"]["lanes"]] == ["", "1 win"]


async def test_what_was_meant_for_one_puzzle_is_never_played_on_the_next(lite, visits, clock):
    page = await lobby(lite, visits, actor())
    await start(lite, clock, page)
    skip = page.board["controls"][0]["send"]
    await page.play(str(wrong_moves(await game_on(lite, page))[0]))
    second, solution = page.board, solution_of(await game_on(lite, page))
    assert second["sheet"] == 2 and second["status"].startswith("Missed.")

    back = await visits.enter(session=page.session, game=second["game"], pending=[1, 2])
    assert "too late" in (await back.play(solution, sheet=1))["status"]
    await back.ask(**skip)
    assert (back.board["sheet"], rows_of(back.board)) == (2, rows_of(second))


async def test_each_missed_puzzle_leads_back_to_the_others(lite, visits, clock):
    page, skipped = await lobby(lite, visits, actor()), []
    await start(lite, clock, page)
    for _ in range(2):
        skipped.append(rows_of(page.board))
        await page.ask(**page.board["controls"][0]["send"])
    await run_clock(lite, clock, 180)
    await page.until(lambda board: board["race"]["over"])
    for number, rows in enumerate(skipped, 1):
        listed = await page.press(page.board["notes"], "Missed puzzles")
        opened = await page.press(listed["blocks"], f"Puzzle {number}")
        assert (rows_of(opened), opened["race"]) == (rows, None)
        await solve(lite, page)
    assert "Missed puzzles" not in labels_in((await page.send("again:match"))["notes"])


async def test_alone_the_best_run_is_sent_to_be_replayed(lite, visits, clock):
    page = await lobby(lite, visits, actor(guild=None))
    await start(lite, clock, page)
    assert page.board["race"]["ghost"] == []
    for seconds in (7, 13):
        clock.now += seconds
        await solve(lite, page)
    await run_clock(lite, clock, 180)
    await page.until(lambda board: board["race"]["over"])
    await page.press(page.board["notes"], "Rematch")
    await start(lite, clock, page)
    assert page.board["race"]["ghost"] == [7, 20]


async def test_a_page_follows_a_race_that_another_process_runs(lite, visits, clock, migrated_sqlite_url):
    async with Application.open(migrated_sqlite_url, clock) as other, served(other) as elsewhere:
        alice = await lobby(other, elsewhere, actor())
        bob = await page_of(lite, visits, actor("bob"))
        await bob.send(OpenRace())
        await start(other, clock, alice, bob)
        await solve(other, alice)
        await standings(bob, [("alice", 1), ("bob", 0)])
        await run_clock(other, clock, 180)
        assert "Rematch" in labels_in((await bob.until(lambda board: board["mode"] == "ended"))["notes"])
