"""Par in words: what it is, its figures, and how a result compares with it."""

from bot.game.advice import Par
from bot.game.descriptions.game_type import Effort, Measure
from bot.game.registry import game_of
from bot.game.rules import ClearedSheet
from translation import _, later, ngettext

_DIFFICULTIES = (
    # Translators: how hard it is to make par, from gentle to fiendish.
    later("gentle"),
    later("easy"),
    later("fair"),
    later("tricky"),
    later("hard"),
    later("very hard"),
    later("fiendish"),
)


def par_meaning(variant: str) -> str:
    if Measure.SCORE in game_of(variant).par_measures:
        return _("Par is the best score known for this sheet. It is a target for experts: any clear is a win.")
    return _(
        "Par is the best clear known for this sheet: fewest adds, then fewest moves. "
        "It is a target for experts: any clear is a win."
    )


def figure(measure: Measure, count: int) -> str:
    """Words one of par's figures, such as "no adds" or "14 moves". A score stands bare."""
    match measure:
        case Measure.ADDS:
            return ngettext("{count} add", "{count} adds", count) if count else _("no adds")
        case Measure.MOVES:
            return ngettext("{count} move", "{count} moves", count) if count else _("no moves")
    return str(count)


def figures(variant: str, effort: Effort) -> str:
    """Words what par measures in a variant, such as "no adds, 14 moves"."""
    return ", ".join(figure(measure, measure.of(effort)) for measure in game_of(variant).par_measures)


def par_text(variant: str, par: Par) -> str:
    """States a par, such as "Par: no adds, 14 moves (proved; making it is tricky)"."""
    best, difficulty = figures(variant, par), _DIFFICULTIES[par.difficulty - 1]
    if par.proved:
        return _("Par: {best} (proved; making it is {difficulty})", best=best, difficulty=difficulty)
    return _("Par: {best} (best known; making it is {difficulty})", best=best, difficulty=difficulty)


def against_par(variant: str, par: Par, cleared: ClearedSheet | None, set_by_player: bool = False) -> str:
    """States the par, and how a sheet's result compares with it."""
    about, stated = game_of(variant), par_text(variant, par)
    if cleared is None:
        # Translators: {par} is a phrase such as "Par: no adds, 14 moves (proved; making it is easy)".
        return _("{par}. This sheet was not cleared.", par=stated)
    yours = figures(variant, cleared)
    if set_by_player or about.cost(cleared) < about.cost(par):
        return _("{par}. You: {yours}, which beat the best known par!", par=stated, yours=yours)
    if about.cost(cleared) == about.cost(par):
        return _("{par}. You: {yours}, right on par!", par=stated, yours=yours)
    deciding = next(measure for measure in about.par_measures if measure.of(cleared) != measure.of(par))
    excess = figure(deciding, abs(deciding.of(cleared) - deciding.of(par)))
    return _("{par}. You: {yours}, {excess} over par.", par=stated, yours=yours, excess=excess)
