"""What a report asks of the player: a yes before something costly, or which move two ends meant."""

from discord import ButtonStyle

from bot.app.play.reports import GameReport
from bot.app.present import narrate
from bot.cogs.board.button_state import Press, Screen
from bot.cogs.board.scenes import Scene, problem_in
from bot.cogs.messaging.cards import Card, Rows, button, question
from bot.cogs.messaging.reply import Reply
from bot.game.actions import Add, Hint, Restart, Undo
from bot.game.picking import match_for
from translation import _, later, later_in, ngettext

_MOST_LABEL = 80
_YES = {
    Add: later("Add, and lose"),
    Undo: later("Undo it"),
    Restart: later_in("button", "Restart"),
    Hint: later("Show the hint"),
}
_GOING_AHEAD = {
    Add: later("To go ahead, press Add or use `/add`."),
    Undo: later("To go ahead, press Undo or use `/undo`."),
    Hint: later("To go ahead, press Hint or use `/hint`."),
}


async def ask(reply: Reply, report: GameReport, screen: Screen) -> None:
    """Asks the report's question. On a private pad it takes the pad's place, and elsewhere it is a private message."""
    message = reply.interaction.message
    replaces_pad = screen.pad and message is not None and message.flags.ephemeral
    press = Press.on(report.record, screen.settled() if replaces_pad else Screen())
    if report.question and (action := report.question.action):
        yes, yes_id = str(_YES[type(action)]), press.id("sure", action)
    else:
        yes, yes_id = _("End the game"), press.id("quitnow")
    if replaces_pad:
        await reply.update(question(problem_in(report), yes, yes_id, cancel_id=press.showing(press.screen, "back")))
    else:
        await reply.send(question(problem_in(report), yes, yes_id), private=True)


def problem_in_chat(report: GameReport) -> str:
    """Words a refusal or a question for chat, where there is no button to answer it with."""
    if report.question and (action := report.question.action):
        return f"{problem_in(report)} {_GOING_AHEAD[type(action)]}"
    return problem_in(report)


def which_move(report: GameReport, screen: Screen) -> Card:
    board, press = report.record.game.position.board, Press.on(report.record, screen.settled())
    rows: Rows = []
    for option, move in enumerate(report.choices):
        cells = match_for(board, move).cells
        custom_id = press.id("which", cells[0], cells[-1], option)
        rows.append([button(narrate.option(board, move)[:_MOST_LABEL], custom_id, ButtonStyle.primary)])
    rows.append([button(_("Cancel"), press.showing(press.screen, "back"))])
    asked = ngettext(
        "Those ends fit {count} move. Which one?", "Those ends fit {count} moves. Which one?", len(report.choices)
    )
    return Card(f"{asked}\n{Scene(report.record).outline().text}", rows)
