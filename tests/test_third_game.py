"""A game that exists only in this file gets commands, pictures, undo, storage, hints and a table."""

from dataclasses import replace
from itertools import combinations
from typing import ClassVar

import pytest

from bot.game.actions import Add
from bot.game.advice import Verdict
from bot.game.deal import deal
from bot.game.descriptions.game_type import RULES, Daily, GameType, Lesson, Measure, Task, Topic
from bot.game.errors import Foul, Illegal
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import parse_line
from bot.game.registry import game_types, new_setup, registered, rules_for
from bot.game.rules import Effect, Move, Rules, Shape, Status, named_indexes
from bot.game.snapshot import sheet_key
from bot.solver.finish.lead import find_lead
from bot.solver.hints import explained_hint
from bot.solver.interface import advise, find_daily, find_par
from bot.solver.pool.solver_pool import SolverPool
from tests.support.contests import names_in
from tests.support.hosting import board_in, labels_of, score_of
from translation import later


class TwinsRules(Rules):
    """Any two equal digits pair, wherever they stand, and score the distance between them."""

    keeps_short_row = False

    def moves(self, board):
        for first, second in combinations(range(len(board.digits)), 2):
            if board.digits[first] and board.digits[first] == board.digits[second]:
                yield Move((first, second), Shape.LINE, second - first)

    def find(self, position, match):
        named = tuple(named_indexes(position.board, match.cells))
        for move in self.moves(position.board):
            if move.indexes == named:
                return move
        raise Illegal(later("Those are not twins."), cause=Foul.WRONG_DIGITS, cells=match.cells)

    def _cross(self, position, move, bonus):
        board, gone = position.board.crossed(move.indexes, keep_short_row=False)
        after = replace(position, board=board, score=position.score + move.points, moves=position.moves + 1)
        after = replace(after, ending=None if board.digits else Status.WON)
        return after, Effect.of(position, move, after, gone)

    def _add(self, position):
        if not position.adds_left:
            raise Illegal(later("No adds left."), cause=Foul.NO_ADDS)
        board = position.board.extended(position.board.live)
        return replace(position, board=board, adds_left=position.adds_left - 1, adds=position.adds + 1)


class Twins(GameType):
    key = "twins"
    name = later("Twins")
    goal = later("Pair equal digits, far apart")
    rules = TwinsRules
    variants: ClassVar = {"pairs": name}
    adds = 1
    par_measures = (Measure.ADDS, Measure.SCORE)
    lessons = (
        Lesson(later("Twins"), "1213", (Task(later("Find the twins."), "a1 c1", later("1s.")),), later("Good.")),
    )
    topics = (Topic(RULES, later("Twins: rules"), (later("Distance scores."),), "121", "a1 c1", later("Two points")),)

    def first_sheet(self, variant, seed):
        return deal(seed, "twins", 2) * 2


@pytest.fixture(autouse=True)
def twins(monkeypatch):
    """Comes before the other fixtures, so the bot starts with the game in its registry."""

    async def search_here(pool, player, function, *args, seconds, ends_worker=False):
        return function(*args, 60)

    monkeypatch.setattr(SolverPool, "run", search_here)  # a worker process would not have imported this file
    with registered(Twins()) as game:
        yield game


async def test_it_is_started_drawn_played_undone_and_kept(hosted, discord):
    board = (await discord.slash("newgame", game="pairs")).last
    assert board.attachments[0].data.startswith(b"\x89PNG")
    assert board.attachments[0].alt.startswith("Twins. Solo game. Score 0. Adds left 1 of 1.\nPair equal digits, far")
    assert "Bonus" not in labels_of(board)
    assert score_of(await discord.slash("move", cells="a1 c1")) == 2
    assert "A1 is already crossed out" in (await discord.slash("move", cells="a1 b1")).text
    await hosted.restart()
    assert score_of(await discord.slash("board")) == 2
    assert score_of(await discord.slash("undo")) == 0
    await discord.click((await discord.slash("hint")).last, "Show the hint")
    assert "On track for a full clear" in board_in(discord).text


async def test_its_wins_are_ranked_in_a_table_of_its_own(discord):
    for user, line in (("alice", "a1 c1; b1 d1"), ("bob", "add; a1 g1; b1 h1; c1 e1; d1 f1"), ("cy", "a1 c1")):
        await discord.slash("newgame", user, game="pairs")
        await discord.slash("move", user, cells=line)
    table = await discord.slash("leaderboard", board="pairs")
    assert "Twins" in table.text and names_in(table) == ["bob", "alice"]
    assert names_in(await discord.slash("leaderboard", board="match")) == []


async def test_it_has_help_and_a_tutorial_that_keeps_its_own_place(discord):
    assert "Twins" in labels_of((await discord.slash("help")).last)
    assert "Distance scores." in (await discord.slash("help", game="twins")).text
    assert "Find the twins." in (await discord.slash("tutorial", game="twins")).text
    assert "You are ready!" in (await discord.slash("move", cells="a1 c1")).text
    assert "Step 1 of 9" in (await discord.slash("tutorial")).text


def test_the_plain_solver_gives_it_hints_par_and_a_review():
    setup = new_setup("pairs", seed=1, digits=bytes([1, 1, 1, 1]))
    assert explained_hint(Game.start(setup), 60).verdict is Verdict.CLEAR
    par = find_par(setup, 1, 60)
    assert (par.adds, par.score, par.proved) == (0, 4, True)
    assert find_lead(Line.of(setup, 1, parse_line("a1 b1; c1 d1")), 60).cleared


def test_the_plain_solver_knows_when_to_add_and_when_nothing_clears():
    odd = advise(Game.start(new_setup("pairs", seed=1, digits=bytes([1, 2]))), 60)
    assert (odd.verdict, odd.play) == (Verdict.ADD_FIRST, Add())
    assert advise(Game.start(new_setup("pairs", seed=1, digits=bytes([1, 2]), adds=0)), 60).verdict is Verdict.DEAD


def test_the_plain_solver_picks_it_a_daily_that_clears(monkeypatch):
    daily = Daily("pairs", None, later("Twins daily"), later("Twins #{number}"), later("Play"), later("Far wins."))
    monkeypatch.setattr(Twins, "daily", daily)
    setup, par = find_daily("twins", seed=1, weekday=0, seconds=60)
    rules = rules_for(setup)
    assert list(rules.follow(rules.sheet(), par.line))[-1][0].ending is Status.WON


def test_it_shares_no_stored_par_with_number_match_on_the_same_digits():
    twins, match = (new_setup(variant, seed=1, digits=bytes([3, 3]), adds=1) for variant in ("pairs", "match"))
    assert rules_for(twins).sheet() == rules_for(match).sheet()
    assert sheet_key(twins, 1) != sheet_key(match, 1)


def test_a_second_game_with_the_same_keys_is_refused():
    with pytest.raises(ValueError, match="shares its key"), registered(Twins()):
        pass
    assert len(game_types()) == 3
