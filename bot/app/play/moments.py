"""The end of a sheet or of a game, as words and as a picture."""

from dataclasses import replace

from bot.app.play.reports import AgainstPar, GameReport
from bot.app.views import narrate, par_words
from bot.app.views.result_words import par_line
from bot.game.descriptions.game_type import Measure
from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.rules import ClearedSheet, Status
from bot.records import GameRecord
from renderers.view import NO_CAPTION, Banner, BoardView, Caption, Tone
from translation import _, ngettext

_NEAR_MISS = 2  # a first clear that is further from par than this is not told by how much


def result_lines(report: GameReport) -> list[str]:
    """Says how a sheet that has just ended went. A first clear is praised, and par is explained the first time."""
    variant, said = report.record.game.setup.variant, []
    if report.is_first_clear:
        said.append(_("Your first clear. Well done!"))
    if report.against_par is None:
        return said
    if report.is_new_to_par:
        said.append(par_words.par_meaning(variant))
    if report.is_first_clear and _is_far_over(variant, report.against_par):
        return [*said, par_line(report.record.game.setup, report.against_par.par)]
    return [*said, par_words.against_par(variant, *report.against_par)]


def banner_of(report: GameReport) -> Banner | None:
    """Returns what heads the picture, if this turn cleared a sheet or the game has ended."""
    if report.cleared is None:
        return ended_banner(report.record)
    return _cleared_banner(report.record, report.cleared, _verdict(report, report.cleared))


def ended_banner(record: GameRecord) -> Banner | None:
    """Returns what heads the picture of a game that has ended, and None for any other."""
    game, position = record.game, record.game.position
    if not record.ended:
        return None
    if game.status is Status.WON and game.last and game.last.cleared:
        return _cleared_banner(record, game.last.cleared, "")
    result = [_("Score {score}", score=position.score)]
    if position.stage > 1:
        result.append(ngettext("{count} sheet cleared", "{count} sheets cleared", position.stage - 1))
    remark = ""
    if game.status is Status.LOST:
        remark = narrate.why_lost(game)
    elif _has_begun_the_sheet(game):
        remark = ngettext("{count} digit left", "{count} digits left", len(position.board.live))
    headline = _("Game lost") if game.status is Status.LOST else _("Game over")
    return Banner(headline, " · ".join(result), remark, celebrates=False)


def with_banner(view: BoardView, record: GameRecord, banner: Banner) -> BoardView:
    """Heads a board with a banner. The next sheet is shown under it, so that typed play need not stop."""
    game = record.game
    if not record.ended:
        # Translators: "Play on" is to carry on to the next stage.
        onward = Caption(_("Stage {stage}", stage=game.position.stage), _("Play on"), tone=Tone.MOVE)
        return replace(view, banner=banner, caption=view.caption if view.hint else onward)
    if game.status is Status.WON or not _has_begun_the_sheet(game):
        return banner_alone(view, banner)
    return replace(view, banner=banner, caption=NO_CAPTION, last_move=None, hint=None, picked=None)


def banner_alone(view: BoardView, banner: Banner) -> BoardView:
    """Returns the picture of a result, with no grid."""
    score = tuple(stat for stat in view.stats if stat.is_score)
    return BoardView(view.title, view.subtitle, score, rows=(), theme=view.theme, banner=banner)


def _is_far_over(variant: str, against: AgainstPar) -> bool:
    if against.cleared is None:
        return False
    cost = game_of(variant).cost
    excesses = (own - best for own, best in zip(cost(against.cleared), cost(against.par), strict=True))
    return next(filter(None, excesses), 0) > _NEAR_MISS


def _has_begun_the_sheet(game: Game) -> bool:
    return game.position.moves + game.position.adds > 0


def _cleared_banner(record: GameRecord, cleared: ClearedSheet, remark: str) -> Banner:
    moves = record.game.matches if record.contested else cleared.moves
    result = [
        par_words.figure(Measure.ADDS, cleared.adds),
        par_words.figure(Measure.MOVES, moves),
        _("Score {score}", score=cleared.score),
    ]
    headline = _("Cleared!") if record.ended else _("Stage {stage} cleared!", stage=cleared.stage)
    return Banner(headline, " · ".join(result), remark, celebrates=True)


def _verdict(report: GameReport, cleared: ClearedSheet) -> str:
    if report.is_first_clear:
        return _("Your first clear. Well done!")
    if report.against_par is None:
        return ""
    variant, par = report.record.game.setup.variant, report.against_par.par
    game = game_of(variant)
    cost, par_cost = game.cost(report.against_par.cleared or cleared), game.cost(par)
    if cost < par_cost or report.against_par.set_by_player:
        return _("You beat the best known par!")
    if cost == par_cost:
        return _("Right on par!")
    return _("Par: {effort}", effort=par_words.figures(variant, par))
