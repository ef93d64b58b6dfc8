"""The full-screen game's menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.app.present import narrate
from bot.game.actions import Match
from bot.game.board import Board
from bot.game.picking import match_for
from bot.game.registry import taught_games, variant_name, variants_and_levels
from bot.game.rules import Level, Move
from bot.terminal.session import Session
from translation import _


class MenuItem(NamedTuple):
    label: str
    take: Callable[[], object] = lambda: None


@dataclass
class Menu:
    title: str
    choices: Sequence[MenuItem]
    at: int = 0
    yes_or_no: bool = False


def confirmation(question: str, go_ahead: Callable[[], object]) -> Menu:
    """Returns a menu of Yes and No, which starts on No."""
    choices = [MenuItem(_("Yes"), go_ahead), MenuItem(_("No"))]
    return Menu(" ".join([question, _("Go ahead?")]), choices, at=1, yes_or_no=True)


def which_move(board: Board, moves: Sequence[Move], play: Callable[[Match], object]) -> Menu:
    choices = [MenuItem(narrate.option(board, move), partial(play, match_for(board, move))) for move in moves]
    return Menu(_("Those ends fit more than one move. Which one?"), choices)


def which_game(session: Session, choose: Callable[[str, Level | None], object]) -> Menu:
    variants, setup = variants_and_levels(), session.game.setup
    choices = [
        MenuItem(_with_saved_score(session, variant, level), partial(choose, variant, level))
        for variant, level in variants
    ]
    return Menu(_("Which game?"), choices, at=variants.index((setup.variant, setup.level)))


def carry_on_or_start(
    session: Session, variant: str, level: Level | None, *, resume: Callable[[], object], start: Callable[[], object]
) -> Menu:
    choices = [MenuItem(_("Carry on"), resume), MenuItem(_("End it, and start a new game"), start)]
    return Menu(_with_saved_score(session, variant, level), choices)


def which_tutorial(session: Session, learn: Callable[[str], object]) -> Menu:
    games = taught_games()
    choices = [MenuItem(str(game.name), partial(learn, game.key)) for game in games]
    at = games.index(session.game_type) if session.game_type in games else 0
    return Menu(_("Which tutorial?"), choices, at)


def _with_saved_score(session: Session, variant: str, level: Level | None) -> str:
    name, saved = variant_name(variant, level), session.saved(variant, level)
    return _("{game} (saved, score {score})", game=name, score=saved.position.score) if saved else name
