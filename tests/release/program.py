"""A program written against the release's public modules. Never adapt it to later code."""

import io

from PIL import Image

from bot.game.actions import Add
from bot.game.errors import Illegal, Refusal
from bot.game.history import Game
from bot.game.notation import parse_line, read_play
from bot.game.rules import Level, Variant
from bot.game.snapshot import dump_game, dump_par, load_game, load_par
from bot.game.typed_board import parse_board
from bot.game.variants import VARIANTS, new_setup, rules_for, variant_name
from bot.solver.hints import advise
from bot.solver.par import find_par
from bot.solver.solve import solve
from renderers.image import board_png
from renderers.replay import replay_gif
from renderers.text import grid_text
from renderers.view import BoardView, Row, Stat, Theme


def results():
    return {"deals": _deals(), "play": _play(), "solver": _solver(), "pictures": _pictures()}


def _deals():
    deals = {}
    for variant, level in VARIANTS:
        game = Game.start(new_setup(variant, level, seed=7))
        moves = sorted(list(move.indexes) for move in game.rules.moves(game.position.board))
        deals[variant_name(variant, level)] = [game.played(Add()).position.board.rows(), str(moves)]
    return deals


def _play():
    game, seen = Game.start(new_setup(Variant.MATCH, seed=1, digits=parse_board("371955284/612"))), []
    for play in parse_line("a1 b1; c1 d1; add; g1 h1"):
        game = load_game(dump_game(game.played(play, player=5)))
        seen.append([game.position.board.rows(), game.position.score, game.position.adds_left, game.status])
    seen.append([game.undone(2).position.score, game.restarted().position.score, list(game.credits[5])])
    try:
        game.played(read_play("e1 g1"))
    except Refusal as refusal:
        seen.append(isinstance(refusal, Illegal))
    return seen


def _solver():
    answers = []
    for variant, level, board, adds in [
        (Variant.MATCH, None, "1289", 0),
        (Variant.MATCH, None, "12", 0),
        (Variant.MATCH, None, "12", 4),
        (Variant.CLASSIC, Level.PRO, "1289", None),
    ]:
        setup = new_setup(variant, level, seed=1, digits=parse_board(board), adds=adds)
        solution = solve(setup, rules_for(setup).sheet(), 30, best=True)
        answers.append([solution.verdict, len(solution.line), solution.optimal])
    setup = new_setup(Variant.MATCH, seed=1, digits=parse_board("1289"), adds=0)
    advice, par = advise(Game.start(setup), 30), load_par(dump_par(find_par(setup, 1, 30)))
    return [*answers, [advice.verdict, str(advice.play)], [*map(str, par.line), par.adds, par.moves, par.score]]


def _pictures():
    rows = (Row(1, bytes([3, 0, 0, 7, 9, 1, 8, 2, 7])), Row(2, bytes([4, 5])))
    view = BoardView("Title", "Subtitle", (Stat("Score", "4"),), rows, (3, 4), theme=Theme.LIGHT)
    still, moving = (Image.open(io.BytesIO(data)) for data in (board_png(view), replay_gif([view, view])))
    return [grid_text(view), still.format, moving.format]
