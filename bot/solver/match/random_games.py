"""Number Match played at random: any move, and Add only when stuck."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bot.game.board import Board
from bot.game.descriptions.match import NumberMatchType
from bot.solver.interface import Plays, RandomClear
from bot.solver.match.sheet import ADD, Sheet, to_plays

_Played = list[tuple[Sheet, int]]  # each move and the sheet that it was made on; 0 is an Add


def random_games(board: Board, adds: int, chance: Random) -> Iterator[RandomClear | None]:
    """Yields game after game: its clear, or None if it got stuck with no add left."""
    game, sheet = NumberMatchType(), Sheet(board.digits)
    while True:
        if played := _play(sheet, adds, chance):
            matches = sum(bool(move) for _, move in played)
            yield RandomClear(game.number(matches=matches, adds=len(played) - matches), partial(_line, board, played))
        else:
            yield None


def _play(sheet: Sheet, adds: int, chance: Random) -> _Played | None:
    played: _Played = []
    live = sheet.full
    while live:
        if moves := sorted(sheet.moves(live)):
            move = moves[int(chance.random() * len(moves))]  # `choice` may change between Python's versions
            played.append((sheet, move))
            live ^= move
        elif adds:
            played.append((sheet, 0))
            sheet, adds = sheet.after_add(live), adds - 1
            live = sheet.full
        else:
            return None
    return played


def _line(board: Board, played: _Played) -> Plays:
    return to_plays(board, [sheet.step(move) if move else ADD for sheet, move in played])
