"""Try from here: what it starts, and what it leaves alone."""

from dataclasses import replace
from datetime import date

import pytest

from bot.app.analysis.review_views import Track
from bot.app.intents import ShowReview
from bot.app.modes.practice import TryFromHere, TryLesson
from bot.app.panel import Audience
from bot.contest import days
from bot.game.errors import NotYet, Refusal
from bot.records import Kind
from tests.support.chosen_boards import give_ample_time
from tests.support.contests import plant
from tests.support.hosting import actor
from tests.support.postgres import sqlite_only
from tests.support.searches import ALICE, ask, give_up, play, start


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    give_ample_time(monkeypatch)


@pytest.fixture
async def stuck(app):
    record = await start(app, "1189955", adds=0)
    await play(app, "f1 g1; d1 e1; a1 b1")
    return record.id


async def test_it_is_a_private_unranked_game_from_that_position(app, stuck):
    panel = await ask(app, TryFromHere(stuck, 1, Track.MINE, 2))
    record = panel.record
    assert (record.kind, record.ranked, record.guild_id) == (Kind.PRACTICE, False, None)
    assert panel.board.audience is Audience.PLAYER
    assert str((await app.store.load(record.id)).game.position.board) == "118...."
    won = await play(app, "a1 c1")
    assert won.record.id == record.id and won.record.ended


async def test_the_reviewed_game_stays_open_and_gets_the_players_commands_back(app, stuck):
    await ask(app, TryFromHere(stuck, 1, Track.MINE, 2))
    await play(app, "a1 c1")
    assert (await play(app, "undo")).record.id == stuck


@sqlite_only
async def test_undo_stops_at_its_start_and_restart_returns_there(app, stuck):
    first = (await ask(app, TryFromHere(stuck, 1, Track.MINE, 1))).record.game.position
    assert (await play(app, "d1 e1; undo 9")).record.game.position == first
    assert str((await play(app, "undo")).problem.text) == "Nothing to undo."
    assert (await play(app, "d1 e1; restart", confirmed=True)).record.game.position == first


@sqlite_only
async def test_its_own_review_covers_the_whole_sheet_and_can_be_tried_again(app, stuck):
    first = (await ask(app, TryFromHere(stuck, 1, Track.MINE, 1))).record
    stuck_again = await play(app, "d1 e1; restart; a1 b1; d1 e1", confirmed=True)
    assert stuck_again.offer("review").intent == ShowReview(first.id, 1)
    found = await app.reviews.of(ALICE, first.id, 1)
    assert found.coaching.played.texts == ("f1 g1", "a1 b1", "d1 e1") and found.coaching.mistake.index == 1
    second = (await ask(app, TryFromHere(first.id, 1, Track.BETTER, 2))).record
    assert str(second.game.position.board) in ("...99..", "118....")
    assert (await app.store.load(first.id)).ended and not (await app.store.load(stuck)).ended


async def test_going_back_into_the_ranked_game_afterwards_counts_as_a_hint(app, stuck):
    await ask(app, TryFromHere(stuck, 1, Track.MINE, 0))
    assert (await app.store.load(stuck)).game.hints == 0
    assert (await play(app, "undo", target=stuck)).record.game.hints == 1


@pytest.mark.parametrize("index", [-1, 3, 99])
@sqlite_only
async def test_a_step_that_the_line_lacks_is_refused(app, stuck, index):
    with pytest.raises(Refusal, match="no such step"):
        await ask(app, TryFromHere(stuck, 1, Track.MINE, index))


@sqlite_only
async def test_a_sheet_in_play_and_another_players_open_game_cannot_be_tried(app, stuck):
    with pytest.raises(Refusal, match="Only its player"):
        await ask(app, TryFromHere(stuck, 1, Track.BEST, 0), actor("bob"))
    await play(app, "undo")
    with pytest.raises(Refusal, match="still being played"):
        await ask(app, TryFromHere(stuck, 1, Track.BEST, 0))


async def test_of_a_sealed_sheet_only_the_lesson_can_be_tried(app, stuck, clock):
    record = (await give_up(app, ALICE, stuck)).record
    async with app.store.transaction() as transaction:
        await transaction.save(record, replace(record, sealed_until=clock() + 60))
    with pytest.raises(NotYet):
        await ask(app, TryFromHere(stuck, 1, Track.MINE, 0))
    assert (await ask(app, TryLesson(stuck, 1))).record.id != stuck


async def test_a_copy_of_a_live_daily_can_be_neither_reviewed_nor_tried(app):
    live = await plant(app, date.fromordinal(days.day_at(app.clock())), board="1928" * 8)
    copy = app.store.draft(ALICE, Kind.SOLO, live, ranked=False)
    async with app.store.transaction() as transaction:
        await transaction.add(copy)
        await transaction.end(copy)
    with pytest.raises(Refusal, match="daily is still being played"):
        await app.reviews.of(ALICE, copy.id, 1)
    with pytest.raises(Refusal, match="daily is still being played"):
        await ask(app, TryFromHere(copy.id, 1, Track.BEST, 0))


async def test_my_games_leads_from_practice_back_to_the_players_own_game(app, stuck):
    practice = await ask(app, TryFromHere(stuck, 1, Track.MINE, 2))
    menu = await ask(app, practice.offer("menu").intent)
    games = {offer.intent.game_id: offer for offer in menu.offers if str(offer.group) == "My games"}
    assert set(games) == {stuck, practice.record.id}
    await ask(app, games[stuck].intent)
    assert (await play(app, "undo")).record.id == stuck
