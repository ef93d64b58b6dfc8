"""The result of a game that has ended, and the ways on from it."""

from bot.app.application import Application
from bot.app.play.moments import result_lines
from bot.app.play.reports import GameReport
from bot.game.registry import daily_games, game_of
from bot.game.rules import Status
from bot.web.screens.blocks import Json, button, buttons, text
from bot.web.screens.menu import daily_button
from translation import _


async def ending_blocks(app: Application, report: GameReport) -> list[Json]:
    record = report.record
    blocks = [text(_("Cleared!") if record.game.status is Status.WON else _("Game over"), "large")]
    blocks += map(text, result_lines(report))
    return [*blocks, buttons(_ways_on(report))]


def _ways_on(report: GameReport) -> list[Json]:
    record, setup = report.record, report.record.game.setup
    if record.private:
        row = [daily_button(game) for game in daily_games() if game is not game_of(setup.variant)]
        row.append(button(_("Back to my game"), {"type": "resume"}, primary=True))
    else:
        again = {"type": "new_game", "variant": setup.variant, "level": setup.level}
        row = [button(_("Play again"), again, primary=True)]
    if stage := report.offers.review:
        row.insert(0, button(_("Review"), {"type": "review", "stage": stage}))
    return row
