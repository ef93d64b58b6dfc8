"""`numbermatch play --json`: one line of JSON for the start, and one for each line read."""

import json
from collections.abc import Iterable

from bot.app.views import narrate
from bot.game.actions import Match
from bot.game.advice import Advice
from bot.game.errors import Unreadable
from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.turns import Turn
from bot.game.variants import variant_name
from bot.terminal.scripts import moves_in
from bot.terminal.turns import happenings, hinted, play_turn, standing


def play_json(game: Game, lines: Iterable[str]) -> None:
    _print(game, [f"{variant_name(game.setup.variant, game.setup.level)}, seed {game.setup.seed}", *standing(game)])
    for line in lines:
        try:
            moves = moves_in(line)
            turn = Turn(game) if moves is None else play_turn(game, parse_line(moves), confirmed=True)
        except Unreadable as refusal:
            turn = Turn(game, refusal=refusal)
        game = hinted(turn.game) if turn.wants_hint else turn.game
        said = [_headline(turn), *happenings(turn)]
        if turn.applied or turn.wants_hint or not turn.refusal:
            said += standing(game)
        _print(game, said, not turn.refusal, game.advice if turn.wants_hint else None)


def _headline(turn: Turn) -> str:
    if not (turn.applied and isinstance(turn.applied[-1], Match)):
        return narrate.headline(turn)
    effect = turn.effects[-1]
    return f"{narrate.arithmetic(effect.digits, bonus=effect.bonus)}: {narrate.counted(effect.points, 'point')}"


def _hint(advice: Advice) -> dict[str, object]:
    match = advice.play if isinstance(advice.play, Match) else Match(())
    return {"cells": [*map(str, match.cells)], "verdict": advice.verdict} | ({"bonus": True} if match.bonus else {})


def _print(game: Game, said: list[str], ok: bool = True, hint: Advice | None = None) -> None:
    position, rules = game.position, game.rules
    headline, *rest = said
    state = {
        "ok": ok,
        "message": ". ".join(filter(None, (headline, " ".join(rest)))),
        "rows": position.board.rows(),
        "score": position.score,
        "stage": position.stage,
        "adds_left": position.adds_left,
        "bonuses": rules.bonuses(position),
        "warning": rules.add_loses(position),
        "status": game.status,
    }
    print(json.dumps(state | ({"hint": _hint(hint)} if hint else {})), flush=True)
