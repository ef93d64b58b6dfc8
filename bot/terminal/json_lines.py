"""`numbermatch play --json`: one line of JSON for the start, and one for each line read. It is always in English."""

import json
from collections.abc import Iterable

from bot.app.present import by_ear, narrate
from bot.game.actions import Match
from bot.game.advice import Advice
from bot.game.errors import Unreadable
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.registry import variant_name
from bot.game.turns import Turn
from bot.terminal.scripts import moves_in
from bot.terminal.session import hinted, play_turn
from translation import ENGLISH, Text, speaking


def play_json(game: Game, lines: Iterable[str]) -> None:
    with speaking(ENGLISH):
        setup = game.setup
        _print(game, f"{variant_name(setup.variant, setup.level)}, seed {setup.seed}", _about_position(game))
        for line in lines:
            game = _answer(_play(game, line))


def _play(game: Game, line: str) -> Turn:
    moves = moves_in(line)
    if moves is None:
        return Turn(game)
    try:
        return play_turn(game, parse_line(moves), confirmed=True)
    except Unreadable as refusal:
        return Turn(game, refusal=refusal)


def _answer(turn: Turn) -> Game:
    """Prints the answer to one line. Returns the game as it then stands."""
    game = hinted(turn.game) if turn.wants_hint else turn.game
    said = narrate.news(turn) + by_ear.answers(game, turn.queries)
    if turn.refusal:
        # A person would copy the example, and be refused. A program's author needs it.
        said.append(str(narrate.refusal_text(turn)).replace("each by its letter and number", "like `b3 c4`"))
    if turn.applied or turn.wants_hint or not turn.refusal:
        said += _about_position(game)
    _print(game, _headline(turn), said, ok=not turn.refusal, hint=game.advice if turn.wants_hint else None)
    return game


def _about_position(game: Game) -> list[Text]:
    """Returns all that there is to say about a position."""
    said = narrate.situation(game)
    if game.advice and not game.position.ending:
        said.append(narrate.hint_text(game))
    return said


def _headline(turn: Turn) -> str:
    if not (turn.applied and isinstance(turn.applied[-1], Match)):
        return str(narrate.headline(turn))
    effect = turn.effects[-1]
    points = "1 point" if effect.points == 1 else f"{effect.points or 'no'} points"
    return f"{narrate.arithmetic(effect.digits, bonus=effect.bonus)}: {points}"


def _hint(advice: Advice) -> dict[str, object]:
    match = advice.play if isinstance(advice.play, Match) else Match(())
    hint: dict[str, object] = {"cells": [str(cell) for cell in match.cells], "verdict": advice.verdict}
    if match.bonus:
        hint["bonus"] = True
    return hint


def _print(game: Game, headline: str, said: list[Text], *, ok: bool = True, hint: Advice | None = None) -> None:
    position, rules = game.position, game.rules
    state: dict[str, object] = {
        "ok": ok,
        "message": ". ".join(part for part in (headline, " ".join(map(str, said))) if part),
        "rows": position.board.rows(),
        "score": position.score,
        "stage": position.stage,
        "adds_left": position.adds_left,
        "bonuses": rules.bonuses(position),
        "warning": rules.add_loses(position),
        "status": game.status,
    }
    if hint:
        state["hint"] = _hint(hint)
    print(json.dumps(state), flush=True)
