import asyncio
import gzip
import json
import shutil

import pytest
from sqlalchemy import select

from bot.app.announcements.outcomes import Done
from bot.app.application import Application
from bot.app.servers import GRACE_DAYS
from bot.contest.announcements import AnnouncementTopic, key_of
from bot.game.errors import Refusal
from bot.game.tutorial import LessonStep
from bot.records import Kind
from bot.storage import champions, personal, puzzles, scores
from bot.storage.engines import sqlite_path
from bot.storage.schema import metadata
from tests.support.contests import MATCH, MONDAY, clear_daily, moment, plant, play, streak_on
from tests.support.games import game_on
from tests.support.hosting import Clock, actor
from tests.support.searches import give_up, start

ALICE, BOB, AWAY = actor(), actor("bob"), actor("cy", guild="away")


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def lived_in_url(request, migrated_file, tmp_path_factory):
    """A database of each kind, made once, in which Alice and Bob have left a trace in every table."""
    if request.param == "sqlite":
        url = f"sqlite:///{shutil.copy(migrated_file, tmp_path_factory.mktemp('lived_in'))}"
    else:
        url = request.getfixturevalue("postgres").new_database(request.getfixturevalue("migrated_postgres"))

    async def fill():
        async with Application.open(url, clock := Clock()) as app:
            await leave_traces(app, clock)

    asyncio.run(fill())
    return url


@pytest.fixture
async def lived_in(request, lived_in_url, tmp_path, clock):
    """The application, on a copy of that database."""
    if path := sqlite_path(lived_in_url):
        url = f"sqlite:///{shutil.copy(path, tmp_path)}"
    else:
        url = request.getfixturevalue("postgres").new_database(lived_in_url)
    clock.now = moment("2027-03-09 14:00")
    async with Application.open(url, clock) as app:
        yield app


async def leave_traces(app, clock):
    clock.now = moment("2027-03-08 12:00")
    await plant(app, count=3)
    await app.servers.reconcile({ALICE.guild_id, AWAY.guild_id}, lambda _: True)
    for _ in range(2):
        for who in (ALICE, BOB, AWAY):
            await clear_daily(app, who)
        clock.advance(hours=13)
    await app.settler.settle_closed_days()
    await app.starter.start(actor(channel="together"), Kind.SHARED, game_on("1928").setup, ranked=True)
    await play(app, actor(channel="together"), "a1 b1")
    await play(app, actor("bob", "together"), "c1 d1")
    for kind in (Kind.SOLO, Kind.SHARED):
        game = (await app.starter.start(ALICE, kind, game_on("192837465").setup, ranked=True)).record
        await play(app, ALICE, "a1 b1")
        await (give_up(app, ALICE, game.id) if kind is Kind.SOLO else play(app, BOB, "c1 d1"))
    for finish in (True, False):
        duel = await app.duels.accept(BOB, (await app.duels.challenge(ALICE, BOB.user_id))[0])
        if finish:
            for who in (ALICE, BOB):
                await give_up(app, who, duel.games[who.user_id])
            await app.duels.close_if_due(duel)
    await app.moderation.set_excluded(actor("boss", admin=True), ALICE.user_id, True)
    await app.dailies.open(actor(guild="third"), MATCH)  # she has no totals where she is excluded
    async with app.database.write() as connection:
        await scores.note_line_seen(connection, ALICE.user_id, "classic", clock())
    await app.web_sessions.new_link(ALICE, None)
    await app.learners.reach(ALICE, LessonStep.resume("doodle", 4).onward())
    async with app.database.write() as connection:
        await champions.add(connection, champions.Holding(ALICE.guild_id, ALICE.user_id, 5))
    await app.reminders.choose(ALICE, 18)
    async with app.database.write() as connection:
        await puzzles.save(connection, ALICE.user_id, puzzles.Puzzler())
        await puzzles.queue_finishes(connection, ALICE.user_id, [game_on("118")], 0, clock())
    await app.puzzles.open_own(ALICE, game_on("118"))
    await app.races.open(actor(channel="track", guild=None), 3)


async def tables_holding(app, value):
    async with app.database.read() as connection:
        rows = {table.name: (await connection.execute(select(table))).all() for table in metadata.sorted_tables}
    return {name for name in rows if str(value) in str([tuple(row) for row in rows[name]])}


async def take_back_her_role(app):
    keys = [key_of(AnnouncementTopic.CHAMPION_ROLE, ALICE.guild_id, ALICE.user_id, 5)]
    await app.outbox.exchange([(each, Done()) for each in await app.outbox.exchange([], keys)], [])


async def test_the_export_covers_every_table_that_holds_the_player(lived_in):
    held = json.loads((await lived_in.privacy.export(ALICE.user_id)).data)
    assert {name for name, rows in held.items() if rows} == await tables_holding(lived_in, ALICE.user_id)
    assert all(held.values()), "the fixture should fill every table"
    assert held["players"][0]["user_id"] == str(ALICE.user_id) and held["attempts"][0]["day"] == "2027-03-08"
    assert [game["first_sheet"] for game in held["games"] if game["seed"]] == ["192837465"]
    assert str(AWAY.user_id) not in str(held)


async def test_erasing_leaves_no_trace_and_others_keep_what_is_theirs(lived_in):
    before = await lived_in.stats.of(BOB.user_id, "bob", "bob", None, MONDAY.toordinal())
    await lived_in.privacy.erase(ALICE.user_id)
    assert await tables_holding(lived_in, ALICE.user_id) == {"announcements"}  # until her champion's role is taken back
    await take_back_her_role(lived_in)
    assert await tables_holding(lived_in, ALICE.user_id) == await tables_holding(lived_in, "alice") == set()
    assert await lived_in.stats.of(BOB.user_id, "bob", "bob", None, MONDAY.toordinal()) == before
    assert (await play(lived_in, BOB, "undo 2; a1 b1")).game.credits.keys() == {BOB.user_id}


async def test_erasing_grants_no_second_try_and_its_mark_goes_when_the_date_has_ended(lived_in, clock):
    tuesday = MONDAY.toordinal() + 1
    await lived_in.privacy.erase(ALICE.user_id)
    await lived_in.eraser.forget_attempts()
    with pytest.raises(Refusal, match="before you erased"):
        await lived_in.dailies.open(ALICE, MATCH)
    assert "erased_attempts" in await tables_holding(lived_in, tuesday)
    clock.now = moment("2027-03-10 12:00")
    await lived_in.eraser.forget_attempts()
    assert "erased_attempts" not in await tables_holding(lived_in, tuesday)
    assert (await lived_in.dailies.open(ALICE, MATCH)).record.ranked


async def test_a_removed_server_is_forgotten_after_its_grace_unless_it_invites_the_bot_back(lived_in, clock):
    async def days_pass(count, *present, is_ours=lambda _: True):
        clock.advance(days=count)
        for _ in range(2):  # the second check confirms the first
            await lived_in.servers.reconcile(present, is_ours)
        return await tables_holding(lived_in, ALICE.guild_id)

    held, away = await tables_holding(lived_in, ALICE.guild_id), await tables_holding(lived_in, AWAY.guild_id)
    assert await days_pass(0, AWAY.guild_id) == held
    assert await days_pass(GRACE_DAYS - 1, AWAY.guild_id, ALICE.guild_id) == held
    assert await days_pass(1, AWAY.guild_id) == held
    assert await days_pass(GRACE_DAYS - 1, AWAY.guild_id) == held
    assert await days_pass(1, is_ours=lambda _: False) == held
    assert await days_pass(0, AWAY.guild_id) == set()
    assert await tables_holding(lived_in, AWAY.guild_id) == away
    assert await streak_on(lived_in, ALICE, MONDAY.toordinal() + 1) == 2


async def test_small_batches_export_and_erase_the_same(lived_in, monkeypatch):
    whole = await lived_in.privacy.export(ALICE.user_id)
    monkeypatch.setattr(personal, "_ROWS_AT_ONCE", 1)
    monkeypatch.setattr(personal, "_GAMES_AT_ONCE", 1)
    packed, second = await asyncio.gather(
        lived_in.privacy.export(ALICE.user_id, len(whole.data) - 1),
        lived_in.privacy.export(ALICE.user_id),
        return_exceptions=True,
    )
    assert (packed.name, gzip.decompress(packed.data)) == ("mydata.json.gz", whole.data)
    assert "still working on your last export" in str(second)
    with pytest.raises(Refusal, match="more than I can send"):
        await lived_in.privacy.export(ALICE.user_id, 100)
    await lived_in.privacy.erase(ALICE.user_id)
    await take_back_her_role(lived_in)
    assert await tables_holding(lived_in, ALICE.user_id) == set()


async def test_shared_games_that_a_player_only_started_are_left_a_batch_at_a_time(app, clock, monkeypatch):
    monkeypatch.setattr(personal, "_GAMES_AT_ONCE", 2)
    started = [await start(app, kind=Kind.SHARED) for _ in range(3)]
    for still_theirs in (1, 0):
        async with app.database.write() as connection:
            assert await personal.erase_some(connection, ALICE.user_id, clock())
        owners = [(await app.store.load(record.id)).owner_id for record in started]
        assert owners.count(ALICE.user_id) == still_theirs
