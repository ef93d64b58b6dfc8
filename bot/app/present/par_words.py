"""An ordinary sheet's best clear in words, and how a result compares with it."""

from bot.game.advice import Par
from bot.game.descriptions.game_type import Effort, Measure
from bot.game.registry import game_of
from bot.game.rules import ClearedSheet
from translation import Text, joined, later, later_plural


def figure(measure: Measure, count: int) -> Text:
    """Writes one of par's figures, such as "no adds" or "14 moves". A score stands bare."""
    match measure:
        case Measure.ADDS:
            return later_plural("{count} add", "{count} adds", count) if count else later("no adds")
        case Measure.MOVES:
            return later_plural("{count} move", "{count} moves", count) if count else later("no moves")
    return str(count)


def figures(variant: str, effort: Effort) -> Text:
    """Writes what par measures in a variant, such as "no adds, 14 moves"."""
    return joined(", ", (figure(measure, measure.of(effort)) for measure in game_of(variant).par_measures))


def best_is(best: Text, *, proved: bool) -> Text:
    # Translators: {best} is such as "14 moves". "Known" means that a better one may exist.
    return later("Best possible: {best}", best=best) if proved else later("Best known: {best}", best=best)


def best_reached(*, proved: bool) -> Text:
    # Translators: "Best possible!": the player's result is the best that can be reached.
    return later("Best possible!") if proved else later("Best known!")


def par_text(variant: str, par: Par) -> Text:
    """States the best clear, such as "Best possible: no adds, 14 moves"."""
    return best_is(figures(variant, par), proved=par.proved)


def verdict(variant: str, par: Par, cleared: ClearedSheet | None) -> Text:
    """Praises a clear that is as good as the best, and otherwise states the best."""
    cost = game_of(variant).cost
    if cleared is None or cost(cleared) > cost(par):
        return par_text(variant, par)
    # Translators: the player beat the best solution that was known.
    return later("A new best!") if cost(cleared) < cost(par) else best_reached(proved=par.proved)


def against_par(variant: str, par: Par, cleared: ClearedSheet | None) -> Text:
    """States a sheet's result, if it was cleared, and the verdict."""
    yours = cleared and later("You: {yours}", yours=figures(variant, cleared))
    return joined(" · ", (yours, verdict(variant, par, cleared)))
