"""Par in words: what it is, its figures, and how a result compares with it."""

from bot.game.advice import Par
from bot.game.descriptions.game_type import Effort, Measure
from bot.game.registry import game_of
from bot.game.rules import ClearedSheet
from translation import Text, joined, later, later_plural


def par_meaning(variant: str) -> Text:
    if Measure.SCORE in game_of(variant).par_measures:
        return later("Par is the best score known for this sheet. It is a target for experts: any clear is a win.")
    return later(
        "Par is the best clear known for this sheet: fewest adds, then fewest moves. "
        "It is a target for experts: any clear is a win."
    )


def figure(measure: Measure, count: int) -> Text:
    """Words one of par's figures, such as "no adds" or "14 moves". A score stands bare."""
    match measure:
        case Measure.ADDS:
            return later_plural("{count} add", "{count} adds", count) if count else later("no adds")
        case Measure.MOVES:
            return later_plural("{count} move", "{count} moves", count) if count else later("no moves")
    return str(count)


def figures(variant: str, effort: Effort) -> Text:
    """Words what par measures in a variant, such as "no adds, 14 moves"."""
    return joined(", ", (figure(measure, measure.of(effort)) for measure in game_of(variant).par_measures))


def par_text(variant: str, par: Par) -> Text:
    """States a par, such as "Par: no adds, 14 moves (proved)"."""
    best = figures(variant, par)
    if par.proved:
        return later("Par: {best} (proved)", best=best)
    return later("Par: {best} (best known)", best=best)


def against_par(variant: str, par: Par, cleared: ClearedSheet | None, set_by_player: bool = False) -> Text:
    """States the par, and how a sheet's result compares with it."""
    about, stated = game_of(variant), par_text(variant, par)
    if cleared is None:
        # Translators: {par} is a phrase such as "Par: no adds, 14 moves (proved)".
        return later("{par}. This sheet was not cleared.", par=stated)
    yours = figures(variant, cleared)
    if set_by_player or about.cost(cleared) < about.cost(par):
        return later("{par}. You: {yours}, which beat the best known par!", par=stated, yours=yours)
    if about.cost(cleared) == about.cost(par):
        return later("{par}. You: {yours}, right on par!", par=stated, yours=yours)
    deciding = next(measure for measure in about.par_measures if measure.of(cleared) != measure.of(par))
    excess = figure(deciding, abs(deciding.of(cleared) - deciding.of(par)))
    return later("{par}. You: {yours}, {excess} over par.", par=stated, yours=yours, excess=excess)
