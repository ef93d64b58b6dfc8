"""The actions on offer in a position, so that every front end shows the same buttons."""

from dataclasses import dataclass, replace

from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.rules import Status
from bot.records import GameRecord, Kind


@dataclass(frozen=True, slots=True)
class Offers:
    adds_left: int | None  # None where adds are unlimited
    add_needed: bool  # no move is left, and an Add is safe
    add_loses: bool
    bonuses: int | None  # in hand; None where there are none to earn
    rescue_undos: int  # the hint says that this many bring back a clear
    playing: bool = True
    review: int | None = None  # the stage that has just ended
    earlier_review: int | None = None  # the stage before this one
    new_game: bool = False


def offers_in(game: Game) -> Offers:
    """Returns what the position itself offers."""
    position, rules = game.position, game.rules
    add_loses = rules.add_loses(position)
    has_bonuses = game_of(game.setup.variant).has_bonuses(game.setup.level)
    return Offers(
        adds_left=position.adds_left,
        add_needed=position.adds_left != 0 and not add_loses and not rules.has_move(position.board),
        add_loses=add_loses,
        bonuses=rules.bonuses(position) if has_bonuses else None,
        rescue_undos=(game.advice.undos or 0) if game.advice else 0,
        playing=not position.ending,
    )


def offers_for(record: GameRecord) -> Offers:
    """Returns what a stored game offers, reviews and a new game too."""
    stage = record.game.position.stage
    return replace(
        offers_in(record.game),
        playing=not record.ended,
        review=_stage_just_ended(record),
        earlier_review=stage - 1 or None,
        new_game=record.ended and not record.private,
    )


def _stage_just_ended(record: GameRecord) -> int | None:
    game, position = record.game, record.game.position
    is_over = record.ended or (game.status is Status.STUCK and record.kind not in (Kind.DAILY, Kind.DUEL))
    if is_over and position.moves + position.adds > 0:
        return position.stage
    just_cleared = game.last is not None and game.last.cleared is not None
    if position.stage > 1 and (is_over or just_cleared):
        return position.stage - 1
    return None
