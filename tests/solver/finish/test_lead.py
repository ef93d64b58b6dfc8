from functools import cache
from random import Random

from bot.game.actions import Add
from bot.game.board import Board
from bot.game.line import Line
from bot.game.match_moves import legal_moves
from bot.game.notation import read_plays
from bot.game.registry import new_setup
from bot.game.rules import Level
from bot.game.typed_board import parse_board
from bot.solver.finish.lead import MissedFinish, MissedRun, NeedlessAdd, WentWell, find_lead
from tests.solver.finish.support import Brute
from tests.solver.match.support import dealt, game_on, scattered
from tests.solver.support import AMPLE
from tests.support.players import casual, last_missed_finish


def line_of(game, plays):
    return Line.of(game.setup, 1, read_plays(plays) if isinstance(plays, str) else plays)


@cache
def fewest_moves(cells, adds):
    """Counts an Add as 3."""
    if not cells:
        return 0
    board = Board.of(cells)
    onward = (board.crossed(move.indexes, keep_short_row=False)[0].digits for move in legal_moves(board))
    costs = [1 + fewest_moves(after, adds) for after in onward]
    return min([*costs, 3 + fewest_moves(cells + board.live, adds - 1) if adds else float("inf")])


def test_a_casual_game_leads_with_its_last_missed_finish():
    lines = [line_of(dealt(seed), casual(dealt(seed).setup, Random(seed)).plays) for seed in range(16)]
    missed = {line: index for line in lines if (index := last_missed_finish(line)) is not None}
    assert len(missed) >= 4
    for line, index in missed.items():
        lead = find_lead(line, AMPLE)
        assert (type(lead), lead.index) == (MissedFinish, index)
        Brute(line.setup).check(line.position(index).board, lead.miss)
        later = [set(play.cells) for play in list(line)[index:] if play != Add()]
        assert lead.miss.too_early or set(lead.miss.better.cells) not in later


def test_a_missed_run_is_claimed_exactly_when_it_leads_to_fewer_moves():
    claimed = 0
    for seed in range(400):
        game = scattered(seed, 6, 12, adds=1)
        line = line_of(game, casual(game.setup, Random(seed)).plays)
        lead = find_lead(line, AMPLE)
        if isinstance(lead, MissedFinish):
            continue
        assert getattr(lead, "index", None) == max(missed_runs(line), default=None)
        if isinstance(lead, MissedRun):
            claimed += 1
            better = line_of(game, [*list(line)[: lead.index], *lead.line])
            after = line.position(lead.index + 1)
            assert better.cleared
            assert lead.line[0] == lead.run
            assert set(lead.played.cells) == set(line[lead.index].cells)
            moves = sum(3 if play == Add() else 1 for play in lead.line)
            assert moves < 1 + fewest_moves(after.board.digits, after.adds_left)
    assert claimed >= 3


def missed_runs(line):
    for index, play in enumerate(line):
        before, after = line.position(index), line.position(index + 1)
        if play != Add() and len(play.cells) == 2:
            for move in legal_moves(before.board):
                if len(move.indexes) > 2 and set(play.cells) & set(before.board.cells(move.indexes)):
                    rest = before.board.crossed(move.indexes, keep_short_row=False)[0].digits
                    if fewest_moves(rest, after.adds_left) < fewest_moves(after.board.digits, after.adds_left):
                        yield index


def test_an_add_with_a_finish_on_the_board_is_the_lesson():
    assert find_lead(line_of(game_on("37", 1), "add; a1 b1; c1 d1"), AMPLE) == NeedlessAdd(0, read_plays("a1 b1"))


def test_a_line_with_no_lesson_gets_only_its_facts():
    line = line_of(game_on("55442..3./7", 0), "a1 b1; c1 e1; h1 a2")
    assert find_lead(line, AMPLE) == WentWell(cleared=True, adds=0, links=1, longest=1)
    assert find_lead(line_of(dealt(1), []), AMPLE) == WentWell(False, 0, 0, None)


def test_nothing_is_claimed_without_the_time_to_prove_it():
    line = line_of(game_on("911333", 1), "b1 c1")
    assert isinstance(find_lead(line, AMPLE), MissedFinish)
    assert isinstance(find_lead(line, 0), WentWell)


def test_doodle_digits_leads_with_the_pair_that_forced_an_add():
    setup = new_setup("modern", Level.PRO, seed=1, digits=parse_board("1221.1.../...2.1.2."))
    brute, start = Brute(setup), Board.of(setup.digits)
    wrong = [cells for cells, after in brute.moves(start).items() if not brute.clears(after)]
    assert brute.clears(start)
    assert wrong
    for cells in wrong:
        lead = find_lead(Line.of(setup, 1, read_plays(" ".join(map(str, cells)) + ";add")), AMPLE)
        assert (type(lead), lead.index) == (MissedFinish, 0)
        brute.check(start, lead.miss)
