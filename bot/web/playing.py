"""A move, a button or a typed line from the page, played on the board that it shows."""

from dataclasses import replace

from bot.app.games.access import GameOver, NoGame
from bot.app.intents import Intent, Look, Request, Seen, Tap
from bot.app.play.lines import AlreadyPlayed
from bot.app.play.reports import GameReport, LessonReport
from bot.errors import Cause
from bot.game.actions import Action, Cell, Match
from bot.game.errors import Refusal
from bot.game.notation import parse_line
from bot.game.picking import End
from bot.game.tutorial import LessonStep
from bot.web.messages import Malformed, Message, event_of
from bot.web.page import Page
from bot.web.screens import questions
from bot.web.screens.lesson import lesson_board, lesson_number
from translation import later


async def play(page: Page, message: Message) -> None:
    actions = parse_line(message.text("line"))
    if page.step and not message.text("game"):
        await _play_lesson(page, page.step, message, actions)
        return
    if page.record is None:
        raise NoGame
    # The only game that a page can name is the one that it was allowed to see.
    if message.text("game") != str(page.record.id):
        raise Refusal(later("That was meant for another game, so I didn't play it here."), cause=Cause.OUT_OF_DATE)
    digits = _digits_seen(message, actions)
    request = Request(
        page.actor,
        _intent(message, actions, digits),
        # Only a private game is sure to have no live board in chat, which can move without a new version.
        target=page.record if page.record is page.last_played and page.record.private else page.record.id,
        seen=Seen(message.number("turn") if message.has("turn") else None, message.number("sheet"), digits),
        event_id=event_of(message.number("id")),
        confirmed=message.flag("confirmed"),
    )
    try:
        report = await page.app.turns.take(request)
    except (AlreadyPlayed, GameOver):
        report = await page.app.opener.watch(page.actor, page.record.id)
    if isinstance(report, GameReport) and report.turn.applied:
        page.last_played = report.record
    await page.show(report, answers=page.answering)
    if question := questions.about(report):
        await page.send(question)


async def _play_lesson(page: Page, step: LessonStep, message: Message, actions: list[Action]) -> None:
    is_late = step.solved or message.number("sheet") != lesson_number(step)
    report = await page.app.turns.take(Request(page.actor, Look() if is_late else actions, step))
    assert isinstance(report, LessonReport)
    page.step = replace(report.step, nudge="", queries=())
    await page.send(lesson_board(report, tried=() if is_late else actions) | {"answers": page.answering})


def _digits_seen(message: Message, actions: list[Action]) -> dict[Cell, int]:
    """Returns the digit that the player saw in each cell of a tapped move."""
    if not message.has("digits"):
        return {}
    digits = message.text("digits")
    match actions:
        case [Match(cells)] if len(cells) == len(digits) and set(digits) <= set("123456789"):
            return dict(zip(cells, map(int, digits), strict=True))
    raise Malformed("digits do not fit the move")


def _intent(message: Message, actions: list[Action], digits: dict[Cell, int]) -> Intent:
    """Returns the actions, or a tap where two picked ends may fit more than one move."""
    match actions:
        case [Match(bonus=bonus)] if message.flag("picked") and len(digits) == 2:
            held, end = (End(cell, digit) for cell, digit in digits.items())
            return Tap(end, held, bonus)
    return actions
