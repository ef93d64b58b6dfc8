"""Races in the application: who may do what, the clock, and several processes."""

import asyncio
import json

import pytest

from bot.app.application import Application
from bot.app.events import RaceChanged
from bot.app.intents import Look, Quit, Request
from bot.app.present.race import OpenRace, ShowMissed, SkipPuzzle, StartRace, TryMissed, result_lines, result_table
from bot.app.races.puzzles import RacePuzzles
from bot.game.errors import Refusal
from bot.game.notation import parse_line
from bot.solver.finish.puzzles import deal_puzzle
from bot.storage import races
from tests.support.hosting import actor
from tests.support.puzzles import RIGHT, WRONG, solution_of
from tests.support.races import deal_only, run_clock

ALICE, BOB, CY = actor(), actor("bob"), actor("cy")


@pytest.fixture
def same_puzzle(monkeypatch):
    deal_only(monkeypatch)


async def ask(app, who, intent, target=None):
    return await app.panels.answer(Request(who, parse_line(intent) if isinstance(intent, str) else intent, target))


async def started(app, clock, *racers):
    for who in racers:
        race_id = (await ask(app, who, OpenRace())).field.race_id
    await ask(app, racers[0], StartRace(race_id))
    await run_clock(app, clock, 5)
    return race_id


def names_in(field):
    return [lane.name.text for lane in field.lanes]


async def test_the_caller_starts_it_or_any_racer_after_a_minute(app, clock, same_puzzle):
    race_id = (await ask(app, ALICE, OpenRace())).field.race_id
    assert (await ask(app, BOB, OpenRace(5))).field.race_id == race_id
    clock.now += 59
    with pytest.raises(Refusal, match="who created the race"):
        await ask(app, BOB, StartRace(race_id))
    clock.now += 1
    with pytest.raises(Refusal, match="Join first"):
        await ask(app, CY, StartRace(race_id))
    field = (await ask(app, BOB, StartRace(race_id))).field
    assert (field.starts_at, field.ends_at) == (clock() + 5, clock() + 185)
    clock.now += 2
    assert (await ask(app, ALICE, StartRace(race_id))).field.starts_at == field.starts_at


async def test_the_fifty_first_is_told_that_it_is_full(app, same_puzzle):
    joining = (app.races.open(actor(f"racer{number}"), 3) for number in range(51))
    [refusal] = [each for each in await asyncio.gather(*joining, return_exceptions=True) if isinstance(each, Exception)]
    assert "is full" in str(refusal)
    assert len((await ask(app, actor("racer0"), OpenRace())).field.lanes) == 50


async def test_everyone_gets_the_same_puzzles_and_none_is_told_before_its_time(app, clock, monkeypatch):
    monkeypatch.setattr(RacePuzzles, "prepare", lambda *_: None)
    await ask(app, ALICE, OpenRace())
    race_id = (lobby := await ask(app, BOB, OpenRace())).field.race_id
    await ask(app, ALICE, StartRace(race_id))
    seed = (await app.races.load(race_id)).seed
    assert not (await ask(app, BOB, SkipPuzzle(lobby.record.id, 0))).board.game.position.board.live
    assert str(seed).encode() not in (await app.privacy.export(BOB.user_id)).data
    await run_clock(app, clock, 5)
    for number, level in enumerate((1, 1, 1, 2), 1):
        hers, his = await ask(app, ALICE, Look()), await ask(app, BOB, Look())
        assert hers.board.game.setup == his.board.game.setup == deal_puzzle(level, seed, number).setup
        await ask(app, ALICE, solution_of(hers.board.game))
        await ask(app, BOB, his.offer("skip").intent)
    for early in (ShowMissed(race_id), TryMissed(race_id, 1)):
        with pytest.raises(Refusal, match="after the race"):
            await ask(app, BOB, early)
    with pytest.raises(Refusal, match="someone else's"):
        await ask(app, ALICE, SkipPuzzle(lobby.record.id, 5))
    await run_clock(app, clock, 180)
    assert [lane.solved for lane in (await app.races.field(race_id, 0)).lanes] == [4, 0]
    again = await ask(app, BOB, TryMissed(race_id, 4))
    assert again.board.game.setup == his.board.game.setup and again.way_back.intent == ShowMissed(race_id)


async def test_a_move_after_the_deadline_does_not_count_though_no_timer_has_run(app, clock, same_puzzle):
    await started(app, clock, ALICE, BOB)
    game_id = (await ask(app, ALICE, Look())).record.id
    clock.now += 180
    panel = await ask(app, ALICE, RIGHT, game_id)
    assert panel.field.is_over and [lane.solved for lane in panel.field.lanes] == [0, 0]


async def test_an_excluded_member_races_unlisted_and_an_erased_one_leaves_the_field(app, clock, same_puzzle):
    await app.moderation.set_excluded(actor("boss", admin=True), ALICE.user_id, True)
    race_id = await started(app, clock, ALICE, BOB, CY, actor("di"))
    for who in (ALICE, ALICE, BOB, CY, CY):
        await ask(app, who, RIGHT)
    hers = await ask(app, ALICE, Look())
    assert str(hers.status.figure) == "2 solved" and hers.field.lanes[hers.field.you].place is None
    assert names_in((await ask(app, BOB, Look())).field) == ["cy", "bob", "di"]
    assert json.loads((await app.privacy.export(CY.user_id)).data)["racers"][0]["solved"] == 2
    await app.privacy.erase(CY.user_id)
    await run_clock(app, clock, 180)
    race = await app.races.load(race_id)
    assert [row.name for row in result_table(race).rows] == ["bob", "di"]
    assert list(map(str, result_lines(race))) == ["🏆 bob wins!", "Personal best: bob"]


@pytest.mark.parametrize("who", [ALICE, actor(guild=None)], ids=["in its channel", "in a DM"])
async def test_a_racer_who_quits_comes_back_where_they_were(app, clock, same_puzzle, who):
    await started(app, clock, ALICE)
    for line in (RIGHT, WRONG):
        await ask(app, ALICE, line)
    left = await ask(app, who, Quit())
    assert (await ask(app, who, left.offer("join").intent)).board.game.sheet == 3
    assert (await ask(app, who, RIGHT)).field.lanes[0].solved == 2


async def test_the_tally_lasts_an_evening_and_a_best_for_good(app, clock, same_puzzle):
    tallies = []
    for hours, winner in ((0, ALICE), (1, BOB), (1, ALICE), (4, ALICE)):
        clock.advance(hours=hours)
        race_id = await started(app, clock, ALICE, BOB)
        await ask(app, winner, RIGHT)
        await run_clock(app, clock, 180)
        lane = (await app.races.field(race_id, 0)).lanes[0]
        tallies.append((lane.wins, lane.is_best))
    assert tallies == [(1, True), (1, True), (2, False), (1, False)]
    async with app.database.read() as connection:
        assert await races.totals(connection, ALICE.user_id, None) == (4, 3, 1, 3)


async def test_two_processes_share_one_race_and_end_it_once(app, database_url, clock, same_puzzle):
    async with Application.open(database_url, clock) as other:
        both = await asyncio.gather(ask(app, ALICE, OpenRace()), ask(other, BOB, OpenRace()))
        [race_id] = {panel.field.race_id for panel in both}
        clock.now += 60
        await ask(other, BOB, StartRace(race_id))
        clock.now += 5
        await asyncio.gather(app.races.poll(), other.races.poll())
        await app.races.poll()
        heard = []
        with app.events.subscribed(RaceChanged, heard.append):
            await ask(other, BOB, RIGHT)
            await app.races.poll()
        assert heard and names_in(await app.races.field(race_id, ALICE.user_id)) == ["bob", "alice"]
        await run_clock(other, clock, 180)
        assert (await ask(app, ALICE, Look(), both[0].record.id)).field.is_over
        await app.races.poll()
    [ended] = await app.outbox.exchange([], [f"race_ended:{race_id}"])
    assert ended.revision == 0
