"""Best scores and shared games cannot be had for nothing."""

import pytest

from bot.app.analysis.review_views import Track
from bot.app.analysis.reviews import GivesSolutionAway
from bot.app.intents import Request
from bot.contest.bests import Category
from bot.game.actions import Hint
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.records import Kind
from bot.solver.interface import proved_par
from tests.support.contests import play
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.searches import give_up

ALICE, BOB, CY = actor(), actor("bob"), actor("cy")
HOME = ALICE.guild_id
CLASSIC = new_setup("classic", Level.BEGINNER, seed=1)
BEST_LINE = "; ".join(map(str, proved_par(CLASSIC).line))


async def start(app, who, setup, kind=Kind.SOLO, ranked=True):
    return (await app.starter.start(who, kind, setup, ranked=ranked)).record


async def win_classic(app, who, clock):
    clock.advance(minutes=1)
    await start(app, who, CLASSIC)
    return await play(app, who, BEST_LINE)


async def test_whoever_has_read_classics_best_line_is_aided_from_then_on(app, clock):
    alices = await win_classic(app, ALICE, clock)
    assert await app.reviews.of(ALICE, alices.id, 1)  # her own moves tell her nothing new
    for reader, track in ((ALICE, Track.BEST), (BOB, Track.MINE), (CY, Track.BEST)):
        with pytest.raises(GivesSolutionAway, match="later Classic games count as played with help"):
            await app.reviews.of(reader, alices.id, 1, track)
    clock.advance(minutes=1)
    for reader in (ALICE, BOB):
        await app.reviews.of(reader, alices.id, 1, Track.BEST, confirmed=True)
    assert await app.reviews.of(BOB, alices.id, 1)
    for who in (BOB, CY, ALICE):
        await win_classic(app, who, clock)
    table = await app.rankings.best_games(HOME, Category("classic", Level.BEGINNER))
    assert [(place, user_id, best.hinted, best.score) for place, user_id, best in table.rows] == [
        (1, ALICE.user_id, False, 28),
        (2, CY.user_id, False, 28),
        (3, BOB.user_id, True, 28),
    ]


async def test_classics_digits_under_another_name_give_the_line_away_too(app):
    game = await start(app, ALICE, new_setup("modern", seed=5, digits=CLASSIC.digits), ranked=False)
    await give_up(app, ALICE, game.id)
    with pytest.raises(GivesSolutionAway):
        await app.reviews.of(ALICE, game.id, 1, Track.BEST)


async def test_the_first_to_a_score_stays_ahead_when_their_game_ends(app, clock):
    games = {}
    for who in (BOB, ALICE):
        games[who] = await start(app, who, game_on("192837").setup)
        clock.advance(minutes=1)
        await play(app, who, "a1 b1")
    clock.advance(minutes=1)
    await give_up(app, BOB, games[BOB].id)
    table = await app.rankings.best_games(HOME, Category("match", None))
    assert [placed[:2] for placed in table.rows] == [(1, BOB.user_id), (2, ALICE.user_id)]


@pytest.mark.parametrize(
    ("who", "kind", "ranked", "warns"),
    [
        (ALICE, Kind.SOLO, True, True),
        (ALICE, Kind.SOLO, False, False),
        (ALICE, Kind.SHARED, True, False),
        (actor(guild=None), Kind.SOLO, True, False),
    ],
)
async def test_hint_warns_once_and_only_where_it_costs_a_place(app, who, kind, ranked, warns):
    await start(app, who, game_on("192837").setup, kind, ranked)
    first = await app.panels.answer(Request(who, [Hint()]))
    assert (bool(first.question), first.record.game.hints) == (warns, not warns)
    await play(app, who, "hint")
    await play(app, who, "a1 b1")
    assert (await app.panels.answer(Request(who, [Hint()]))).question is None


async def test_a_clear_is_shared_by_digits_crossed_and_undo_takes_the_shares_back(app):
    async def points():
        table = {placed.user_id: placed.value.points for placed in (await app.rankings.contributions(HOME)).rows}
        return [table.get(who.user_id, 0) for who in (ALICE, BOB, CY)]

    await start(app, ALICE, game_on("19283746").setup, Kind.SHARED)
    await play(app, ALICE, "a1 b1; c1 d1")
    await play(app, BOB, "e1 f1")
    assert await points() == [4, 2, 0]
    assert (await play(app, CY, "g1 h1")).game.position.score == 168
    assert await points() == [4 + 75, 2 + 38, 12 + 37]
    await play(app, BOB, "undo; g1 h1")
    assert await points() == [4 + 75, 14 + 75, 0]
    await play(app, BOB, "undo")
    assert await points() == [4, 2, 0]
    await play(app, CY, "g1 h1")
    await play(app, ALICE, "restart; a1 b1")
    assert await points() == [2, 0, 0]
