import csv
import io
from dataclasses import replace

import pytest

from bot.app.competition.results_csv import as_text
from bot.contest.bests import Category
from bot.game.registry import default_game
from bot.game.rules import Level
from bot.records import Kind
from tests.support.contests import MONDAY, clear_daily, plant, play
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.searches import give_up

ALICE, BOB = actor(), actor("bob")
ADMIN, GAME = actor("boss", admin=True), default_game()
HOME, DAY, MATCH = ALICE.guild_id, MONDAY.toordinal(), Category("match", None)


async def start(app, who, *game, kind=Kind.SOLO, ranked=True):
    await app.players.visit(who)
    return (await app.starter.start(who, kind, game_on(*game).setup, ranked=ranked)).record


async def scores(app, category=MATCH, guild_id=HOME):
    return [(placed.user_id, placed.value.score) for placed in (await app.rankings.best_games(guild_id, category)).rows]


async def stars(app):
    return {placed.user_id: placed.value.stars for placed in (await app.rankings.all_time(HOME, GAME)).rows}


async def test_a_game_in_progress_counts_as_it_stands_and_once(app):
    game = await start(app, ALICE, "192837465")
    assert await scores(app) == []
    first = (await play(app, ALICE, "a1 b1")).game.position.score
    for line in ("c1 d1; undo", "restart; a1 b1"):
        await play(app, ALICE, line)
        assert await scores(app) == [(ALICE.user_id, first)]
    await give_up(app, ALICE, game.id)
    assert await scores(app) == [(ALICE.user_id, first)]
    assert await scores(app, guild_id=actor(guild="away").guild_id) == []


async def test_hinted_games_rank_below_unaided_ones_and_chosen_boards_not_at_all(app):
    for who, line, ranked in ((ALICE, "a1 b1; c1 d1; hint", True), (BOB, "a1 b1", True), (actor("cy"), "a1 b1", False)):
        await start(app, who, "192837465", ranked=ranked)
        await play(app, who, line)
    assert [user_id for user_id, _ in await scores(app)] == [BOB.user_id, ALICE.user_id]


async def test_doodle_digits_keeps_the_lowest_win_and_a_removed_one_gives_way_to_the_next(app):
    pro = Category("modern", Level.PRO)
    for board, line in (("1928", "a1 b1; c1 d1"), ("19", "a1 b1"), ("192837", "a1 b1; c1 d1; e1 f1")):
        await start(app, ALICE, board, "modern", "pro")
        await play(app, ALICE, line)
    unfinished = await start(app, BOB, "1928", "modern", "pro")
    await play(app, BOB, "a1 b1")
    await give_up(app, BOB, unfinished.id)
    assert await scores(app, pro) == [(ALICE.user_id, 2)]
    assert await scores(app, Category("modern", Level.BEGINNER)) == []
    [listed] = await app.moderation.results_of(ADMIN, ALICE.user_id)
    await app.moderation.remove(actor(guild="away", admin=True), ALICE.user_id, listed.key)
    assert await scores(app, pro) == [(ALICE.user_id, 2)]
    await app.moderation.remove(ADMIN, ALICE.user_id, listed.key)
    assert await scores(app, pro) == [(ALICE.user_id, 4)]


async def test_undo_and_restart_take_back_contributions(app):
    async def moves():
        return {placed.user_id: placed.value.moves for placed in (await app.rankings.contributions(HOME)).rows}

    await start(app, ALICE, "192837465", kind=Kind.SHARED)
    await play(app, ALICE, "a1 b1")
    await play(app, BOB, "c1 d1; undo; c1 d1; e1 f1")
    assert await moves() == {ALICE.user_id: 1, BOB.user_id: 2}
    await play(app, ALICE, "restart; a1 b1")
    assert await moves() == {ALICE.user_id: 1}


async def test_removing_a_result_or_excluding_a_player_takes_only_their_stars(app, clock):
    await plant(app, count=2)
    for _ in range(2):
        await clear_daily(app, ALICE)
        await clear_daily(app, BOB, moves=4)
        clock.advance(hours=23)
    assert await stars(app) == {ALICE.user_id: 6, BOB.user_id: 4}
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, True)
    assert await stars(app) == {BOB.user_id: 4} and (await app.rankings.streaks(HOME, DAY + 2)).total == 1
    await app.moderation.set_excluded(ADMIN, ALICE.user_id, False)
    await app.moderation.remove(ADMIN, ALICE.user_id, (await app.moderation.results_of(ADMIN, ALICE.user_id))[0].key)
    assert await stars(app) == {ALICE.user_id: 3, BOB.user_id: 4}


async def test_a_removed_result_cannot_be_entered_again(app):
    await plant(app)
    await clear_daily(app, ALICE)
    await app.moderation.remove(ADMIN, ALICE.user_id, f"daily/match/{DAY}")
    await app.dailies.open(ALICE, GAME)
    assert (await app.rankings.entrants(HOME, GAME, DAY)).played == (await app.rankings.streaks(HOME, DAY)).total == 0


async def test_the_export_has_every_table_and_its_text_stays_text(app, clock):
    await plant(app)
    sly = replace(BOB, name='=HYPERLINK("x"),\n1')
    await clear_daily(app, replace(ALICE, name="山田"))
    await clear_daily(app, sly, moves=3)
    await clear_daily(app, actor("cy", guild="away"))
    await start(app, sly, "192837")
    await play(app, sly, "a1 b1")
    clock.advance(days=1)
    rows = list(csv.DictReader(io.StringIO((await app.results_csv.export(ADMIN)).data.decode("utf-8-sig"))))
    assert [(row["table"], row["place"], row["name"], row["user_id"]) for row in rows] == [
        ("match daily", "1", "山田", f"'{ALICE.user_id}"),
        ("match daily", "2", f"'{sly.name}", f"'{BOB.user_id}"),
        ("best of Number Match", "", f"'{sly.name}", f"'{BOB.user_id}"),
    ]


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@x", "\t=1", " =1", "＝1", "007", "1/2", "TRUE", "Dec25", "May 4"])
def test_a_spreadsheet_is_told_that_it_is_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Ada", "Mark", "Zoë = 1", "Trudy"])
def test_ordinary_names_are_left_alone(text):
    assert as_text(text) == text
