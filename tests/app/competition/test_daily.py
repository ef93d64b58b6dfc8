import asyncio
from datetime import timedelta

import pytest

from bot.app.analysis.review_views import Track
from bot.app.application import Application
from bot.app.competition.daily_sheets import resembles
from bot.app.competition.day_cards import card_key
from bot.app.intents import OpenDaily
from bot.contest import days
from bot.contest.announcements import Shards
from bot.game.errors import NotYet, Refusal
from bot.game.registry import daily_games, default_game, new_setup, rules_for
from bot.game.rules import Level
from bot.records import Kind
from bot.storage import entries
from tests.support.contests import CLEAR, MATCH, MONDAY, clear_daily, moment, plant, play, streak_on
from tests.support.hosting import actor
from tests.support.searches import ask, said

DAY = MONDAY.toordinal()
ALICE, BOB, AWAY, DM = actor(), actor("bob"), actor(guild="away"), actor(guild=None)


@pytest.fixture
async def planted(app):
    await plant(app, MONDAY - timedelta(3), 7)
    return app


async def results(app, who=ALICE, day=DAY):
    entrants = await app.rankings.entrants(who.guild_id, MATCH, day)
    return {placed.user_id: placed.value for placed in entrants.finishers.rows + entrants.playing.rows}


@pytest.mark.parametrize("game", daily_games())
async def test_two_processes_deal_one_clearable_sheet(app, database_url, clock, game):
    async with Application.open(database_url, clock) as other:
        mine, theirs = await asyncio.gather(app.dailies.open(ALICE, game), other.dailies.open(BOB, game))
    setup, rules = mine.sheet.setup, rules_for(mine.sheet.setup)
    assert mine.record.game.setup == theirs.record.game.setup
    assert list(rules.follow(rules.sheet(), mine.sheet.par.line))[-1][0].ending == "won"
    expected = ("match", None) if game is MATCH else ("modern", Level.ADVANCED)
    assert (setup.variant, setup.level) == expected and "more stars" in said(await ask(app, OpenDaily(game.key), ALICE))


async def test_sheets_differ_by_date_and_by_install(sqlite_url, tmp_path, clock):
    seeds = set()
    for url in (sqlite_url, sqlite_url, f"sqlite:///{tmp_path / 'other.db'}"):
        async with Application.open(url, clock) as app:
            seeds |= {await app.sheets.seed(game, day) for game in daily_games() for day in (DAY, DAY + 1)}
    assert len(seeds) == 8


async def test_sheets_are_ready_before_their_date_begins_anywhere(sqlite_url, clock, monkeypatch):
    monkeypatch.setattr("bot.app.competition.daily_sheets.AHEAD_SECONDS", 0.1)
    async with Application.open(sqlite_url, clock) as app:
        await app.sheets.prepare_ahead()
        for game in daily_games():
            assert [bool(await app.sheets.stored(game, DAY + ahead)) for ahead in range(-1, 4)] == [0, 1, 1, 1, 0]


async def test_there_is_one_attempt_however_it_is_opened(planted):
    opened = await asyncio.gather(*(planted.dailies.open(who, MATCH) for who in (ALICE, ALICE, AWAY, DM)))
    assert len({each.record.id for each in opened}) == 1
    await play(planted, ALICE, CLEAR)
    again = await planted.dailies.open(ALICE, MATCH, "today")
    assert again.record.id == opened[0].record.id and again.record.ended


async def test_it_counts_only_where_it_is_opened_before_or_after_finishing(planted):
    await clear_daily(planted, DM, moves=3)
    assert await results(planted) == {}
    await planted.dailies.open(ALICE, MATCH)
    assert (await results(planted))[ALICE.user_id].moves == 3 and await results(planted, AWAY) == {}
    assert [placed.value.length for placed in (await planted.rankings.streaks(ALICE.guild_id, DAY)).rows] == [1]
    assert (await planted.rankings.streaks(AWAY.guild_id, DAY)).rows == []


async def test_moves_and_the_hint_mark_survive_undo_and_restart_but_adds_do_not(planted):
    await planted.dailies.open(ALICE, MATCH)
    for line in ("add; a1 b1; hint", "undo 2", "a1 b1; add; restart", CLEAR):
        await play(planted, ALICE, line)
    result = (await results(planted))[ALICE.user_id]
    assert (result.cleared, result.hinted, result.adds, result.moves) == (True, True, 0, 4)


async def test_a_late_finish_counts_for_the_streak_and_not_the_table(planted, clock):
    await planted.dailies.open(ALICE, MATCH)
    await play(planted, ALICE, "a1 b1")
    clock.now = moment("2027-03-09 00:00")
    await play(planted, ALICE, "c1 d1")
    assert (await results(planted))[ALICE.user_id].digits_left == 2
    assert (await planted.rankings.all_time(ALICE.guild_id, default_game())).rows == []
    assert await streak_on(planted, ALICE, DAY + 1) == 1
    assert (await planted.rankings.streaks(ALICE.guild_id, DAY + 1)).rows[0].value.length == 1


async def test_a_dm_resumes_the_open_attempt_and_otherwise_follows_its_server(planted):
    await planted.servers.change(ALICE.guild_id, zone_name="Pacific/Kiritimati")
    begun = await planted.dailies.open(ALICE, MATCH)
    assert begun.sheet.day == DAY + 1
    assert (await planted.dailies.open(DM, MATCH)).record.id == begun.record.id
    await play(planted, DM, CLEAR)
    assert (await planted.dailies.open(DM, MATCH)).record.id == begun.record.id
    assert (await planted.dailies.open(actor("bob", guild=None), MATCH)).sheet.day == DAY


async def test_changing_the_zone_grants_no_second_attempt_and_reopens_no_table(planted):
    first = await clear_daily(planted, ALICE, moves=5)
    for zone in ("Pacific/Kiritimati", "UTC"):
        await planted.servers.change(ALICE.guild_id, zone_name=zone)
    assert (await planted.dailies.open(ALICE, MATCH)).record.id == first.id
    assert "final" in said(await ask(planted, OpenDaily(MATCH.key), BOB))
    await play(planted, BOB, CLEAR)
    assert list(await results(planted)) == [ALICE.user_id]


async def test_a_later_zone_keeps_the_day_open_until_its_own_midnight(planted, clock):
    await planted.dailies.open(ALICE, MATCH)
    await planted.servers.change(ALICE.guild_id, zone_name="America/New_York")
    clock.now = moment("2027-03-08 23:59", "America/New_York")
    await play(planted, ALICE, CLEAR)
    assert (await results(planted))[ALICE.user_id].cleared


async def test_a_date_opens_for_practice_and_its_best_solution_only_once_it_has_ended_everywhere(planted, clock):
    played = await clear_daily(planted, ALICE, moves=4)
    clock.now = moment("2027-03-09 11:59:59")
    for asking in (
        planted.dailies.open(BOB, MATCH, "2027-03-08"),
        planted.dailies.revealed(BOB, MATCH, DAY),
        planted.reviews.of(ALICE, played.id, 1, Track.BEST),
    ):
        with pytest.raises(NotYet) as refused:
            await asking
        assert refused.value.until == moment("2027-03-09 12:00")
    clock.now += 1
    practice, resumed = [await planted.dailies.open(ALICE, MATCH, "2027-03-08") for _ in range(2)]
    assert not practice.record.ranked and practice.record.id == resumed.record.id != played.id
    await play(planted, ALICE, CLEAR)
    assert (await results(planted))[ALICE.user_id].moves == 4


@pytest.mark.parametrize(
    ("date", "said"),
    [("2027-03-09", "has not begun"), ("9999-12-31", "has not begun"), ("2025-12-31", "first daily"), ("#0", "first")],
)
async def test_dates_with_no_daily_are_refused(planted, date, said):
    with pytest.raises(Refusal, match=said):
        await planted.dailies.open(ALICE, MATCH, date)


async def test_a_live_daily_is_refused_as_a_custom_board(app, clock):
    setup = await plant(app, board="192837465/556473829")
    chosen = new_setup("match", seed=5, digits=setup.digits)
    with pytest.raises(Refusal, match="still being played"):
        await app.starter.start(BOB, Kind.SOLO, chosen, ranked=False)
    clock.now = days.end_everywhere(DAY)
    assert (await app.starter.start(BOB, Kind.SOLO, chosen, ranked=False)).record.game.setup == chosen


def test_a_disguised_sheet_is_recognised_and_another_is_not():
    sheet = new_setup("match", seed=1).digits
    assert resembles(b"\0\0" + sheet[2:], sheet) and resembles(sheet + b"\5\5", sheet) and resembles(sheet[:-2], sheet)
    assert not any(resembles(new_setup("match", seed=seed).digits, sheet) for seed in range(2, 2000))


async def test_a_finished_attempt_waits_to_be_announced_by_its_servers_own_process(planted):
    ours = Shards(2, ((ALICE.guild_id >> 22) % 2,))
    others = Shards(2, (1 - ours.ids[0],))
    await planted.dailies.open(ALICE, MATCH)
    assert await planted.outbox.due(ours, (), 9) == []
    await play(planted, ALICE, CLEAR)
    assert await planted.outbox.due(ours, (), 9) == [card_key(ALICE.guild_id, MATCH, DAY)]
    assert await planted.outbox.due(others, (), 9) == []


async def test_the_group_streak_counts_days_with_a_clear_that_counts(planted, clock):
    async def streaks():
        async with planted.database.read() as connection:
            return [await entries.group_streak(connection, ALICE.guild_id, DAY + ahead) for ahead in range(4)]

    for who in (ALICE, BOB, ALICE, AWAY):
        await clear_daily(planted, who)
        await planted.dailies.open(actor("idler"), MATCH)
        clock.advance(days=1)
    assert await streaks() == [1, 2, 3, 0]
    await planted.moderation.set_excluded(actor("admin", admin=True), BOB.user_id, True)
    assert await streaks() == [1, 0, 1, 0]
