"""A stored game's board. It is built from what a picture would show, so it holds no seed and no digits to come."""

from dataclasses import replace

from bot.app.play.moments import banner_of
from bot.app.play.reports import GameReport
from bot.app.present import narrate
from bot.app.present.board_view import board_view, every_row
from bot.app.present.result_words import game_title
from bot.game.errors import Illegal, Refusal
from bot.game.registry import game_of
from bot.records import Kind
from bot.web.screens.blocks import Json
from bot.web.screens.controls import game_controls
from bot.web.screens.moves import legal_moves, played_json, rows_after_add
from bot.web.screens.views import board_json
from translation import _


def game_board(report: GameReport, *, by: str, is_news: bool) -> Json:
    """Describes the board. If the turn `is_news` to the page, the page acts it out."""
    record, game = report.record, report.record.game
    view = board_view(game, title=game_title(record), occasion=_occasion(report))
    effect = report.turn.effects[-1] if is_news and report.turn.effects else None
    return {
        "type": "board",
        "game": str(record.id),
        "sheet": game.sheet,
        "turn": game.turn,
        "mode": "ended" if record.ended else "playing",
        "view": board_json(replace(view, rows=every_row(game))),
        "moves": [] if record.ended else legal_moves(game),
        "afterAdd": None if record.ended else rows_after_add(game),
        "controls": game_controls(report.offers, can_undo=bool(game.steps)),
        "status": _status(report, by),
        "played": played_json(effect, by) if effect else None,
        "cleared": _cleared(report) if effect and effect.cleared else None,
        "refusal": refusal_json(report.refusal) if report.refusal else None,
    }


def refusal_json(refusal: Refusal | None) -> Json:
    return {"blockers": [cell.label for cell in refusal.in_the_way] if isinstance(refusal, Illegal) else []}


def _occasion(report: GameReport) -> str:
    if report.record.kind is Kind.SHARED:
        return _("Shared game")
    if report.record.private:
        # Translators: "Ranked" says that this game counts for the leaderboards.
        return _("Ranked") if report.record.ranked else _("Practice")
    return _("Solo game")


def _status(report: GameReport, by: str) -> str:
    """Says what the last action did, the score, and then whatever the player must know."""
    turn, game = report.turn, report.record.game
    score = _("Score {score}", score=game.position.score)
    if report.refusal:
        return f"{narrate.refusal_text(turn)} {score}."
    if turn.only_asks:
        return " ".join([*report.answers, f"{score}."])
    done = narrate.headline(turn) or (narrate.describe(game.last) if game.last and not game.advice else "")
    lead = " · ".join(filter(None, (by, done, score)))
    news = [*narrate.news(turn), narrate.hint_text(game), *report.answers]
    if report.record.ended and not game.position.ending:
        news.append(_("This game has ended."))
    else:
        news += narrate.situation(game)
    if not game.turn and not any(news):
        news += [f"{game_of(game.setup.variant).goal}.", _("Tap both ends, or drag between them.")]
    return " ".join(filter(None, (f"{lead}.", *news)))


def _cleared(report: GameReport) -> Json | None:
    banner = banner_of(report)
    return {"title": banner.headline, "detail": banner.result} if banner else None
