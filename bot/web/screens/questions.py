"""What the page asks before it goes ahead."""

from bot.app.analysis.reviews import GivesLineAway
from bot.app.play.reports import GameReport, Report
from bot.app.play.starting import ConfirmReplacing
from bot.app.present import narrate
from bot.game.actions import Action, Add, Hint, Restart, Undo
from bot.game.picking import match_for
from bot.web.screens.blocks import Json, button, buttons, panel, text
from translation import Text, _


def about(report: Report) -> Json | None:
    """Returns the question that a report raises, if it raises one."""
    if not isinstance(report, GameReport):
        return None
    if report.choices:
        board = report.record.game.position.board
        options = [
            button(narrate.option(board, move), play_request(report, match_for(board, move))) for move in report.choices
        ]
        return panel(_("Which move?"), [buttons([*options, button(_("Cancel"), None)], "stack")])
    if report.question is None:
        return None
    if report.quitting:
        return _confirmation(
            report.question.message, _("End the game"), {"type": "quit", "game": str(report.record.id)}
        )
    action = report.turn.unplayed[0]
    return _confirmation(report.question.message, _yes_to(action), play_request(report, action) | {"confirmed": True})


def replacing(question: ConfirmReplacing) -> Json:
    request = {"type": "replace_game", "old": str(question.proposal.old_id)}
    return _confirmation(question.message, _("Start the new game"), request)


def revealing(warning: GivesLineAway, stage: int) -> Json:
    return _confirmation(warning.message, _("Show the review"), {"type": "review", "stage": stage, "confirmed": True})


def _confirmation(question: Text, yes: str, request: Json) -> Json:
    answers = [button(_("Cancel"), None), button(yes, request, primary=True)]
    return panel(_("Are you sure?"), [text(question), buttons(answers)])


def play_request(report: GameReport, action: Action) -> Json:
    """Returns a request that holds only while the board stays as it is."""
    game = report.record.game
    return {"type": "play", "game": str(report.record.id), "sheet": game.sheet, "turn": game.turn, "line": str(action)}


def _yes_to(action: Action) -> str:
    match action:
        case Add():
            return _("Yes, add and lose")
        case Undo():
            return _("Yes, undo it")
        case Restart():
            return _("Yes, restart")
        case Hint():
            return _("Yes, show the hint")
    return _("Yes")
