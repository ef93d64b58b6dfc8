"""Reviews of stored games: who may see one, what it says, and how much work it may cause."""

import asyncio
import os
import pickle
import random
import tracemalloc
from dataclasses import replace
from functools import partial

import pytest
from cachetools import TTLCache

from bot.app.analysis import pars, reviews
from bot.app.analysis.review_panels import ShowReplay, ShowStep
from bot.app.analysis.review_views import Track
from bot.app.analysis.reviews import bytes_held
from bot.app.competition.best_lines import ShowBestLine
from bot.app.intents import Request, ShowReview
from bot.contest.bests import Category
from bot.game.actions import Add, Restart, Undo
from bot.game.errors import NotYet, Refusal
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import new_setup
from bot.game.stars import Best, Goals, Marks
from bot.records import Kind, Preferences
from bot.solver.finish.lead import find_lead
from bot.solver.pool.solver_pool import QueueFull, StillThinking
from bot.storage import goals, schema
from tests.solver.pool.jobs import drawing_of
from tests.support.contests import MATCH, MONDAY, moment, plant
from tests.support.games import game_on, some_match
from tests.support.hosting import actor
from tests.support.postgres import sqlite_only
from tests.support.searches import ALICE, Searches, ask, give_up, play, said, start
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(reviews, "LEAD_SECONDS", 120)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 120)


async def played(app, board, line, **options):
    record = await start(app, board, **options)
    assert not (await play(app, line)).problem
    return record.id


async def sealed(app, board, line, **options):
    record = await start(app, board, one_sheet=True, **options)
    async with app.store.transaction() as transaction:
        await transaction.save(record, replace(record, sealed_until=app.clock() + 60))
    await play(app, line)
    return record.id


async def test_it_leads_with_the_missed_finish_and_seeks_the_best_solution_only_when_asked(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    lesson = await ask(app, ShowReview(game_id, 1))
    assert "At move 2 you could have finished" in said(lesson) and "for the 8 at C1" in said(lesson)
    assert [name for _, name in searches.asked] == ["read_line", "find_lead"]
    assert "A1 B1 C1" in said(await ask(app, lesson.offer("best").intent))


@sqlite_only
async def test_it_says_when_the_needed_digits_are_not_yet_in_line(app):
    game_id = await played(app, "..17.8.9./.......5./.5....8.2/.9", "g3 i3", adds=0)
    await give_up(app, ALICE, game_id)
    lesson = await ask(app, ShowReview(game_id, 1))
    assert "by keeping the 8 at G3 for the 8 at F1." in said(lesson)
    assert lesson.view.describe(Preferences()).caption.lead == "Later: F1 G3"


@sqlite_only
async def test_doodle_digits_leads_with_the_pair_that_forced_an_add(app):
    game_id = await played(app, "12......./1......../12......./1", "a2 a3; add", variant="modern")
    await give_up(app, ALICE, game_id)
    assert "move 1" in said(await ask(app, ShowReview(game_id, 1)))


async def test_undone_moves_and_other_sheets_are_left_out(app):
    game_id = await played(app, "1144", "a1 b1; undo; a1 d1")
    await play(app, "add")
    found = (await app.reviews.of(ALICE, game_id, 1, Track.BEST)).coaching
    assert list(found.played) == list(found.best.line) == parse_line("a1 b1 c1 d1") and found.mistake is None


@sqlite_only
async def test_a_sheet_with_no_clear_blames_no_move(app):
    lesson = await ask(app, ShowReview(await played(app, "112", "a1 b1", adds=0), 1))
    assert "I found no missed chance to finish." in said(lesson) and not lesson.offer("try")
    assert "I found no solution" in said(await ask(app, lesson.offer("best").intent))


async def test_a_clear_that_the_solver_missed_is_the_best_solution(app, monkeypatch):
    monkeypatch.setattr(pars, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(pars, "_THOROUGH_SECONDS", 0)
    best = await ask(app, ShowReplay(await played(app, "37", "a1 b1", variant="modern"), 1, Track.BEST))
    assert "Yours is the best solution known." in said(best)


@sqlite_only
async def test_a_second_look_needs_no_search_unless_the_line_has_changed(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    first = await app.reviews.of(ALICE, game_id, 1)
    assert await app.reviews.of(ALICE, game_id, 1) == first and len(searches.asked) == 2
    await play(app, "undo 2; a1 b1; d1 e1")
    assert (await app.reviews.of(ALICE, game_id, 1)).coaching.mistake.index == 0


@sqlite_only
async def test_a_sheet_in_play_has_no_review(app):
    with pytest.raises(Refusal, match="still being played"):
        await app.reviews.of(ALICE, await played(app, "3755", "a1 b1"), 1)


async def test_others_may_review_only_a_game_that_is_over(app):
    game_id = await played(app, "37", "a1 b1")
    with pytest.raises(Refusal, match="Only its player"):
        await app.reviews.of(actor("bob"), game_id, 1)
    await give_up(app, ALICE, game_id)
    assert (await app.reviews.of(actor("bob"), game_id, 1)).coaching.played.cleared


async def test_while_others_play_the_sheet_only_its_best_solution_waits(app, clock):
    game_id = await sealed(app, "11899", "d1 e1; a1 b1", adds=0)
    with pytest.raises(Refusal, match="still being played"):  # it is stuck, and Undo could still mend it
        await ask(app, ShowReview(game_id, 1))
    await give_up(app, ALICE, game_id)
    lesson = await ask(app, ShowReview(game_id, 1))
    for key in ("other", "mine", "animation"):
        assert (await ask(app, lesson.offer(key).intent)).view.lines[0].practice(0) is None
    with pytest.raises(NotYet):
        await ask(app, lesson.offer("best").intent)
    assert (await app.reviews.of(replace(ALICE, is_local=True), game_id, 1, Track.BEST)).coaching.best
    clock.advance(minutes=1)
    assert (await app.reviews.of(ALICE, game_id, 1, Track.BEST)).coaching.best


async def test_a_dailys_best_solution_is_the_one_with_its_boards_number(app, clock):
    clock.now = moment("2027-03-08 12:00")
    setup = await plant(app, board="1144")
    stored = Best(2, tuple(parse_line("c1 d1; a1 b1")), proved=False)  # not what a search of the sheet would give
    async with app.database.write() as connection:
        await connection.execute(schema.goals.delete())
        await goals.keep(connection, setup, Goals(Marks(5, 3), stored))
    await app.dailies.open(ALICE, MATCH)
    game_id = (await play(app, "a1 b1; c1 d1")).record.id
    assert "broke up" in said(await ask(app, ShowReview(game_id, 1)))
    clock.advance(days=2)
    for intent in (ShowReplay(game_id, 1, Track.BEST), ShowBestLine(MATCH.key, MONDAY.toordinal())):
        best = said(await ask(app, intent))
        assert "Best known: 2 moves" in best and "C1 D1, A1 B1" in best


@sqlite_only
async def test_the_best_play_after_a_missed_run_waits_too(app):
    game_id = await sealed(app, "1144", "a1 b1; c1 d1")
    lesson = await ask(app, ShowReview(game_id, 1))
    assert "broke up" in said(lesson) and not lesson.offer("other")
    with pytest.raises(NotYet):
        await ask(app, ShowStep(game_id, 1, Track.BETTER, 0))


@pytest.mark.parametrize("back", [Undo(), Restart()], ids=str)
@pytest.mark.parametrize(
    ("line", "track", "hints"),
    [("d1 e1; a1 b1", Track.MINE, 1), ("d1 e1; a1 c1", Track.MINE, 0), ("d1 e1; a1 c1", Track.BEST, 1)],
    ids=["a missed finish", "what went well", "the best solution"],
)
@sqlite_only
async def test_going_back_counts_as_a_hint_only_if_the_review_showed_a_clear(app, line, track, hints, back):
    game_id = await played(app, "11899", line, adds=0)
    assert (await app.reviews.of(ALICE, game_id, 1, track)).record.game.hints == 0
    assert (await app.panels.answer(Request(ALICE, [back], confirmed=True))).record.game.hints == hints


async def test_a_stuck_player_who_reviews_keeps_an_unaided_best_score(app):
    await app.starter.start(ALICE, Kind.SOLO, game_on("11899", adds=0).setup, ranked=True)
    game_id = (await play(app, "d1 e1; a1 b1")).record.id
    table = partial(app.rankings.best_games, ALICE.guild_id, Category("match", None))
    before = await table()
    await app.reviews.of(ALICE, game_id, 1)
    assert len(before.rows) == 1 and await table() == before


async def test_a_review_that_the_player_overtakes_is_not_shown_and_costs_nothing(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    searches.hold()
    review = asyncio.create_task(app.reviews.of(ALICE, game_id, 1))
    await eventually(lambda: searches.asked)
    await play(app, "undo")
    searches.release()
    with pytest.raises(Refusal, match="still being played"):
        await review
    game = (await app.store.load(game_id)).game
    assert (game.hints, game.reviewed) == (0, 0)


@sqlite_only
async def test_a_stage_that_the_game_never_reached_has_no_review(app):
    game_id = await played(app, "3755", "a1 b1")
    await give_up(app, ALICE, game_id)
    for stage in (0, 2):
        with pytest.raises(Refusal, match=f"no stage {stage}"):
            await app.reviews.of(ALICE, game_id, stage)


async def test_a_log_of_several_batches_is_read_whole_and_in_order(app, monkeypatch):
    monkeypatch.setattr("bot.storage.games._LOG_BATCH", 2)
    game_id = await played(app, "11899", "a1 c1", adds=0)
    for line in ("undo", "d1 e1", "undo", "a1 b1", "d1 e1"):
        await play(app, line)
    assert (await app.reviews.of(ALICE, game_id, 1)).coaching.played.texts == ("a1 b1", "d1 e1")


@sqlite_only
async def test_of_forty_requests_at_once_two_are_served_by_one_search(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    answers = await asyncio.gather(*(app.reviews.of(ALICE, game_id, 1) for _ in range(40)), return_exceptions=True)
    assert [isinstance(answer, StillThinking) for answer in answers] == [False] * 2 + [True] * 38
    assert [name for _, name in searches.asked] == ["read_line", "find_lead"]
    assert await app.reviews.of(ALICE, game_id, 1) == answers[0] == answers[1]


@sqlite_only
async def test_drawing_counts_towards_the_limit_of_that_player_alone(app):
    game_id, searches = await played(app, "11899", "d1 e1; a1 b1", adds=0), Searches(app.pool)
    await give_up(app, ALICE, game_id)
    await app.reviews.of(ALICE, game_id, 1)
    searches.hold()
    drawing = [asyncio.create_task(app.reviews.replayed(ALICE, drawing_of, 8)) for _ in range(2)]
    await asyncio.sleep(0)
    for request in (app.reviews.of(ALICE, game_id, 1), app.reviews.replayed(ALICE, drawing_of, 9)):
        with pytest.raises(StillThinking):
            await request
    assert await app.reviews.of(actor("bob"), game_id, 1)
    searches.release()
    first, second = await asyncio.gather(*drawing)
    assert first == second and int(first) != os.getpid()
    assert searches.asked.count((ALICE.user_id, "drawing_of")) == 1


@sqlite_only
async def test_animations_take_turns_in_processes_that_are_not_kept(app, monkeypatch):
    monkeypatch.setattr(reviews, "PLAYERS_JOBS", 2)
    searches = Searches(app.pool)
    searches.hold()
    drawing = [
        asyncio.create_task(app.reviews.replayed(who, drawing_of, size, is_animation=True))
        for who, size in ((ALICE, 8), (actor("bob"), 9))
    ]
    await asyncio.sleep(0)
    assert len(searches.asked) == 1
    with pytest.raises(QueueFull):
        await app.reviews.replayed(actor("cy"), drawing_of, 10, is_animation=True)
    searches.release()
    first, second = map(int, await asyncio.gather(*drawing))
    assert first != second


@sqlite_only
async def test_drawings_are_kept_up_to_a_number_of_bytes(app):
    searches, half = Searches(app.pool), reviews.DRAWING_BYTES // 2
    for size, drawn in ((half, 1), (half - 1, 2), (half, 2), (8, 3), (half, 3), (half - 1, 4)):
        assert len(await app.reviews.replayed(ALICE, drawing_of, size)) == size
        assert len(searches.asked) == drawn


@pytest.mark.parametrize(("variant", "moves"), [("match", 2), ("match", 12), ("modern", 2), ("modern", 20)])
def test_a_kept_review_takes_no_more_memory_than_it_is_counted_for(variant, moves):
    game, chance, plays = Game.start(new_setup(variant, seed=3)), random.Random(1), []
    for _ in range(moves):
        plays.append(some_match(game, chance) or Add())
        game = game.played(plays[-1])
    line = Line.of(game.setup, 1, plays)
    for result in (line, find_lead(line, 0.2)):
        as_sent = pickle.dumps(result)
        kept = TTLCache(20, 60)
        tracemalloc.start()
        for number in range(20):
            kept[number] = pickle.loads(as_sent)
        taken, _peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert taken <= sum(map(bytes_held, kept.values())) < 3 * taken
