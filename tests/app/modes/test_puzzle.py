"""Puzzles: judging, the rating, the stock, and the finishes that come back."""

import asyncio

import pytest
from sqlalchemy import func, select

from bot.app.competition.duels import PLAY_HOURS
from bot.app.intents import NewGame, ShowMenu, ShowStats
from bot.app.present.puzzle import NextPuzzle, ShowSolution
from bot.app.puzzles import stock
from bot.contest import days
from bot.contest.puzzle_rating import PuzzleRating
from bot.game.errors import Refusal
from bot.game.line import Line
from bot.records import Preferences
from bot.solver.finish.lead import DAYS_BEFORE_RETURN
from bot.storage import personal, puzzles, schema
from tests.support.contests import MONDAY, moment
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.puzzles import BOARD, RIGHT, WRONG, solution_of, stock_with, wrong_moves
from tests.support.searches import ALICE, Searches, ask, give_up, play, said, start

SOLVED = PuzzleRating().after_first_try(1, solved=True)
MISSED = PuzzleRating().after_first_try(1, solved=False)


@pytest.fixture
async def puzzle(app):
    stock_with(app)
    return (await ask(app, NextPuzzle())).record


async def stored(app):
    async with app.database.read() as connection:
        return await puzzles.puzzler(connection, ALICE.user_id)


async def count(app, table):
    async with app.database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(table))


def labels(panel):
    return [str(offer.label) for offer in panel.offers]


async def test_a_first_try_that_clears_is_solved_and_names_its_key(app, puzzle):
    panel = await play(app, RIGHT)
    assert "Solved The key was a run: A1 B1 C1 (1 + 1 + 8). Rating 1038 (+38)" in said(panel)
    assert "first clear" not in said(panel) and labels(panel) == ["Next puzzle"]
    assert (await stored(app)).rating == SOLVED


async def test_a_wrong_move_stops_the_line_and_is_shown_on_the_board_before_it(app, puzzle):
    panel = await play(app, f"f1 g1; {WRONG}; d1 e1")
    view = panel.board.picture(Preferences())
    assert "After A1 B1, the 8 at C1 has no partner left." in said(panel)
    assert [spot.column for spot in view.last_move.spots] == [0, 1] and view.stranded == ((1, 2, 8),)
    assert labels(panel)[:3] == ["Try again", "See the solution", "Next puzzle"] and not panel.board.is_open
    assert str((await app.store.load(puzzle.id)).game.position.board) == "11899.."


async def test_only_the_first_try_moves_the_rating(app, puzzle):
    await play(app, WRONG)
    assert (await play(app, "restart")).board.is_open
    await play(app, WRONG)
    assert "Solved" in said(await play(app, RIGHT))
    assert (await stored(app)).rating == MISSED


async def test_the_solution_counts_as_a_miss_and_can_be_stepped_through(app, puzzle):
    panel = await ask(app, ShowSolution(puzzle.id))
    assert "Solution: A1 B1 C1; D1 E1; F1 G1." in said(panel)
    while step := panel.offer("step"):
        panel = await ask(app, step.intent)
    assert panel.record.ended and "Solved" not in said(panel)
    assert not panel.board.picture(Preferences()).banner.celebrates
    assert (await stored(app)).rating == MISSED


async def test_a_first_try_cannot_be_dodged(app, puzzle):
    await play(app, "f1 g1")
    for intent, who in ((NextPuzzle(puzzle.id), ALICE), (NextPuzzle(), actor(guild=None))):
        assert (await ask(app, intent, who)).record.id == puzzle.id
    for copy in (BOARD, "11899"):
        with pytest.raises(Refusal, match="That is your puzzle"):
            await ask(app, NewGame("match", board=copy))
    assert (await stored(app)).rating == PuzzleRating()
    await give_up(app, ALICE, puzzle.id)
    assert (await stored(app)).rating == MISSED


async def test_add_undo_hint_and_restart_are_refused_and_cost_nothing(app, puzzle):
    before = (await play(app, "f1 g1")).record
    for line in ("add", "undo", "hint", "restart", "bonus a1 b1"):
        panel = await play(app, line, confirmed=True)
        assert panel.problem and panel.record.game == before.game
        assert not any(map(panel.offer, ("add", "undo", "hint", "restart")))
    assert (await stored(app)).rating == PuzzleRating()


async def test_the_solution_is_only_for_ones_own_puzzle(app, puzzle):
    solo = await start(app)
    for game_id, who in ((puzzle.id, actor("bob")), (solo.id, ALICE)):
        with pytest.raises(Refusal):
            await ask(app, ShowSolution(game_id), who)


async def test_the_level_follows_the_rating_and_old_puzzles_do_not_pile_up(app):
    levels = stock_with(app)
    for _ in range(8):
        await ask(app, NextPuzzle())
        await play(app, RIGHT)
    await ask(app, NextPuzzle())
    assert levels[0] == 1 < levels[-1] and levels == sorted(levels)
    assert (await stored(app)).rating.best_run == 8
    assert await count(app, schema.games) == puzzles.KEPT_ENDED + 1
    assert labels(await ask(app, ShowMenu())).count("Puzzle") == 1


async def test_only_the_players_own_stats_show_the_rating_and_runs(app, puzzle):
    for line in (RIGHT, RIGHT, WRONG, RIGHT):
        await play(app, line)
        await ask(app, NextPuzzle())
    own = {stat.label: stat.value for stat in (await ask(app, ShowStats())).view.describe(Preferences()).stats}
    points = str((await stored(app)).rating.points)
    assert (own["Puzzle rating"], own["Puzzle streak"], own["Best puzzle streak"]) == (points, "1", "2")
    public = await app.stats.of_member(actor("bob"), ALICE.user_id, "alice", "alice")
    assert "Puzzle rating" not in [stat.label for stat in public.view.describe(Preferences()).stats]


async def test_two_requests_at_once_get_one_puzzle(app):
    stock_with(app)
    panels = await asyncio.gather(ask(app, NextPuzzle()), ask(app, NextPuzzle()))
    assert panels[0].record.id == panels[1].record.id


async def test_nobody_waits_for_the_solver_and_then_it_deals_ahead(app, monkeypatch):
    monkeypatch.setattr(stock, "KEPT", 2)
    searches = Searches(app.pool)
    searches.hold()
    game = (await ask(app, NextPuzzle())).record.game
    assert "After" in said(await play(app, str(wrong_moves(game)[0])))
    assert "Solved" in said(await play(app, solution_of(game)))
    searches.release()
    await app.puzzle_stock.prepare()
    assert set(searches.asked) == {(None, "deal_puzzles")}
    monkeypatch.delattr(stock, "deal_puzzle")
    assert (await app.puzzle_stock.take(5)).level == 5


@pytest.mark.parametrize(("variant", "board"), [("match", BOARD), ("modern", "21.....12/.1......./.1.......")])
async def test_an_own_finish_is_marked_judged_and_unrated(app, puzzle, variant, board):
    game = Line.of(game_on(board, variant=variant).setup, 1, ()).practice(0)
    panel = await app.puzzles.open_own(ALICE, game)
    assert panel.board.picture(Preferences()).title == "From your game" and "not rated" in said(panel)
    assert "After" in said(await play(app, str(wrong_moves(game)[0])))
    assert "Solved" in said(await play(app, solution_of(game)))
    assert (await stored(app)).rating == PuzzleRating()
    assert (await ask(app, NextPuzzle(panel.record.id))).record.id == puzzle.id


async def miss_a_finish(app, sealed_until=None):
    record = await start(app, BOARD, adds=0)
    await play(app, f"f1 g1; d1 e1; {WRONG}")
    await give_up(app, ALICE, record.id)
    async with app.database.write() as connection:
        await connection.execute(
            schema.games.update().where(schema.games.c.id == record.id).values(sealed_until=sealed_until)
        )


async def next_after_a_search(app):
    await ask(app, NextPuzzle())
    await app.missed_finishes.search(ALICE, (await stored(app)).searched_until)
    return await ask(app, NextPuzzle((await play(app, RIGHT)).record.id))


@pytest.fixture
def searched_by_hand(app, monkeypatch):
    stock_with(app)
    monkeypatch.setattr(app.missed_finishes, "search_soon", lambda *_: None)


@pytest.mark.usefixtures("searched_by_hand")
async def test_a_missed_finish_comes_back_once_after_a_few_days(app, clock):
    await miss_a_finish(app)
    clock.advance(days=2)
    assert (await next_after_a_search(app)).record.ranked
    clock.advance(days=2)
    own = await next_after_a_search(app)
    assert str(own.record.game.position.board) == "118...." and "one of your games" in said(own)
    await play(app, "a1 c1")
    clock.advance(days=2)
    assert (await next_after_a_search(app)).record.ranked


@pytest.mark.usefixtures("searched_by_hand")
async def test_a_sheet_that_is_still_contested_does_not_come_back(app, clock):
    await miss_a_finish(app, sealed_until=clock() + 9 * 86400)
    clock.advance(days=4)
    assert (await next_after_a_search(app)).record.ranked


def test_every_daily_and_duel_has_closed_before_its_finishes_are_looked_for():
    """A search passes over a contested sheet, and never comes back to it."""
    day = MONDAY.toordinal()
    longest_daily = days.end_everywhere(day) - moment(f"{MONDAY} 00:00", "Pacific/Kiritimati")
    assert max(longest_daily, PLAY_HOURS * 3600) < DAYS_BEFORE_RETURN * 86400


async def test_opening_a_puzzle_starts_the_search_and_erasing_leaves_nothing(app, clock):
    stock_with(app)
    await miss_a_finish(app)
    clock.advance(days=4)
    await ask(app, NextPuzzle())
    async with asyncio.timeout(60):
        while not await count(app, schema.missed_finishes):
            await asyncio.sleep(0.02)
    async with app.database.write() as connection:
        [exported] = await personal.export_some(connection, "missed_finishes", ALICE.user_id, None)
        await personal.erase(connection, ALICE.user_id)
    assert exported["board"] == "118...."
    for table in (schema.games, schema.puzzle_ratings, schema.missed_finishes):
        assert not await count(app, table)
