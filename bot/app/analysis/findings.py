"""A review's conclusions in words."""

from bot.app.views import narrate
from bot.game.actions import Match, Play
from bot.game.advice import Par
from bot.game.rules import ClearedSheet, Position, Rules, Setup
from bot.game.variants import rules_for
from bot.solver.review import Review, Slip
from translation import Sentence, Text, later

# By whether it was the clear rather than par, whether the slip is proved, and whether it was a move rather than an Add.
_SLIPS = {
    (False, True, True): later("Par slipped away at move {number}, {played}. {better} would have kept it."),
    (False, True, False): later("Par slipped away at the Add after move {number}. {better} would have kept it."),
    (True, True, True): later("The clear slipped away at move {number}, {played}. {better} would have kept it."),
    (True, True, False): later("The clear slipped away at the Add after move {number}. {better} would have kept it."),
    (False, False, True): later(
        "Par was still there before move {number}, {played}. {better} would have kept it. "
        "I couldn't tell how much longer it lasted."
    ),
    (False, False, False): later(
        "Par was still there before the Add after move {number}. {better} would have kept it. "
        "I couldn't tell how much longer it lasted."
    ),
    (True, False, True): later(
        "The clear was still there before move {number}, {played}. {better} would have kept it. "
        "I couldn't tell how much longer it lasted."
    ),
    (True, False, False): later(
        "The clear was still there before the Add after move {number}. {better} would have kept it. "
        "I couldn't tell how much longer it lasted."
    ),
}


def findings(
    setup: Setup, stage: int, line: tuple[Play, ...], cleared: ClearedSheet | None, par: Par, found: Review
) -> tuple[Sentence, ...]:
    """Says how the line compares with par, and where it went wrong."""
    rules = rules_for(setup)
    said = [narrate.par_comparison(setup.variant, par, cleared)]
    if found.par_lost and (not found.clear_lost or found.par_lost.index != found.clear_lost.index):
        said.append(_slip(rules, stage, line, found.par_lost, of_clear=False))
    if found.clear_lost:
        said.append(_slip(rules, stage, line, found.clear_lost, of_clear=True))
    elif not cleared:
        said.append(later("I found no step that threw the clear away."))
    return tuple(said)


def _slip(rules: Rules, stage: int, line: tuple[Play, ...], slip: Slip, *, of_clear: bool) -> Sentence:
    position = rules.sheet(stage)
    for play in line[: slip.index]:
        position = rules.play(position, play)[0]
    is_move = isinstance(slip.played, Match)
    values = {
        "number": position.moves + 1 if is_move else position.moves,
        "played": _name(rules, position, slip.played),
        "better": _name(rules, position, slip.better),
    }
    return Sentence(_SLIPS[of_clear, slip.proved, is_move].template, values)


def _name(rules: Rules, position: Position, play: Play) -> Text:
    if not isinstance(play, Match):
        return later("Add")
    cells = narrate.labels(rules.shortest_name(position, play))
    return later("bonus {cells}", cells=cells) if play.bonus else cells
