"""A tutorial's board."""

from collections.abc import Sequence

from bot.app.play.reports import LessonReport
from bot.game.actions import Action, Match
from bot.game.notation import read_play
from bot.game.turns import take_turn
from bot.game.tutorial import LessonStep
from bot.web.screens.blocks import Json, button, buttons, text
from bot.web.screens.board import refusal_json
from bot.web.screens.controls import game_controls
from bot.web.screens.moves import moves_json, played_json
from bot.web.screens.views import board_json
from translation import _


def lesson_number(step: LessonStep) -> int:
    return step.game_type.lessons.index(step.lesson)


def lesson_board(report: LessonReport, tried: Sequence[Action] = ()) -> Json:
    """Describes the board after the actions that the player `tried`."""
    step, game = report.step, report.step.game
    view = board_json(step.view(report.preferences)) | {"title": str(step.lesson.title)}
    has_moved = game.last is not None and not step.nudge and any(isinstance(action, Match) for action in tried)
    said = [str(step.nudge)] if step.nudge else [str(line) for line in step.lines()]
    return {
        "type": "board",
        "game": "",
        "sheet": lesson_number(step),
        "turn": 0,
        "mode": "lesson",
        "view": view,
        "moves": _answer(step),
        "afterAdd": None,
        "controls": [] if step.solved else game_controls(report.offers, can_undo=bool(game.steps)),
        "status": " ".join([*said, _("Score {score}", score=game.position.score) + "."]),
        "notes": _notes(step),
        "played": played_json(game.last, "") if has_moved and game.last else None,
        "cleared": {"title": "", "detail": ""} if step.finished and has_moved else None,
        "refusal": refusal_json(take_turn(game, tried).refusal) if step.nudge else None,
    }


def _answer(step: LessonStep) -> list[Json]:
    """Lists the one move that the lesson will accept."""
    game, answer = step.game, read_play(step.task.answer)
    if step.solved or not isinstance(answer, Match) or answer.bonus:
        return []
    return moves_json(game, [game.rules.find(game.position, answer)])


def _notes(step: LessonStep) -> list[Json]:
    leave = button(_("Leave the tutorial"), {"type": "quit"})
    if step.finished:
        return [buttons([button(_("Start playing"), {"type": "play_taught"}, primary=True)])]
    if step.solved:
        return [buttons([button(_("Next step"), {"type": "next_lesson"}, primary=True)])]
    ways_out = buttons([button(_("Skip this step"), {"type": "next_lesson"}), leave], "compact")
    return [text(step.task.ask), ways_out] if step.nudge else [ways_out]
