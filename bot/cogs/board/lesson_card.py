"""A tutorial's lesson as a message, with a small tap pad."""

from discord import ButtonStyle

from bot.app.play.reports import LessonReport
from bot.cogs.board.board_card import styled_card
from bot.cogs.board.button_state import Screen
from bot.cogs.board.buttons import add_button
from bot.cogs.board.pad import hinted_ends, key_rows, pick_prompt
from bot.cogs.board.pad_pages import PadPages
from bot.cogs.messaging.cards import Button, Card, Rows, button
from bot.cogs.messaging.routing import control_id
from bot.game.descriptions.game_type import GameType
from bot.records import Kind
from translation import _, pgettext


def lesson_card(report: LessonReport, *, bonus: bool = False) -> Card:
    """`bonus` says that the next pair tapped spends one."""
    step, held = report.step, report.held
    if report.left:
        return Card(_("Your place is kept: `/tutorial` carries on from it."), [[_play(step.game_type)]])
    lines = [f"**{step.heading}**", *step.lines()]
    if step.nudge:
        lines.append(f"⚠️ {step.nudge}")
    elif held:
        lines.append(pick_prompt(held))
    elif bonus:
        lines.append(_("Bonus: now tap the two digits."))
    elif not step.progress:
        lines.append(_("Tap one, then the other, on the buttons below. Each shows a cell's name and its digit."))
    view = step.view(report.preferences, held.cell if held else None)
    rows = _rows(report, Screen(bonus=bonus, pick=held))
    return styled_card(view, report.preferences.style, "\n".join(lines), rows)


def _rows(report: LessonReport, screen: Screen) -> Rows:
    step = report.step

    def pressing(what: object) -> str:
        return control_id("lesson", step.course, step.place, step.revealed, screen, what)

    again = button(_("Start over"), pressing("again"))
    # Translators: the tutorial.
    leave = button(_("Leave"), control_id("unlearn", step.course))
    if step.finished:
        return [[_play(step.game_type), again]]
    if step.solved:
        return [[button(_("Next"), pressing("next"), ButtonStyle.success), leave]]

    offers, tools = report.offers, []
    if offers.bonuses:
        label = _("Keep the bonus") if screen.bonus else _("Bonus")
        tools.append(button(label, pressing("bonus"), ButtonStyle.success))
    elif offers.add_loses or offers.add_needed:
        tools.append(add_button(pgettext("button", "Add"), pressing("add"), offers))
    tools += [button(_("Show me"), pressing("show")), button(_("Skip step"), pressing("next"))]
    if step.place:
        tools.append(again)
    return [*key_rows(PadPages(step.game).page(1).keys, screen.pick, pressing, hinted_ends(step.game)), [*tools, leave]]


def _play(game: GameType) -> Button:
    start = control_id("again", game.default_variant, None, Kind.SOLO, True)
    return button(_("Play {game}", game=game.name), start, ButtonStyle.success)
