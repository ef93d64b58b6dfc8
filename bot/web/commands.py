"""What each kind of request from a page does."""

from collections.abc import Awaitable, Callable

from bot.app.analysis.review_views import PRACTICE_NOTE, Track
from bot.app.analysis.reviews import GivesLineAway
from bot.app.games.access import NoGame
from bot.app.intents import Lessons, Quit, Request
from bot.app.play.reports import GameReport, Report
from bot.app.play.starting import ConfirmReplacing
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.registry import daily_games, game_of, game_type, read_variant, taught_games
from bot.game.rules import Level
from bot.records import Kind
from bot.solver.coach import Goal
from bot.web.messages import Malformed, Message
from bot.web.page import Page
from bot.web.playing import play
from bot.web.screens import help_topics, menu, questions, review, tables
from bot.web.screens.blocks import Json, text
from bot.web.screens.notes import daily_notices
from bot.web.screens.reminder import reminder_panel
from bot.web.starting import start_game
from renderers.view import Theme
from translation import later

# A message to send, or a board to show. None means that the command has answered by itself.
_Answer = Json | Report | None


async def answer(page: Page, message: Message) -> None:
    """Does what the message asks, and sends at least one message that answers it."""
    command = _COMMANDS.get(message.type)
    if command is None:
        raise Malformed("type is not known")
    page.answering = message.number("id")
    reply = await command(page, message)
    if isinstance(reply, dict):
        await page.send(reply | {"answers": page.answering})
    elif reply is not None:
        await page.show(reply, answers=page.answering)


async def _choose_game(page: Page, message: Message) -> Json:
    return menu.game_chooser()


async def _new_game(page: Page, message: Message) -> Json | Report:
    level = message.read("level", Level) if message.has("level") else None
    return await _start(page, message.read("variant", read_variant), level)


async def _start(page: Page, variant: str, level: Level | None) -> Json | Report:
    try:
        return await start_game(page.app, page.actor, variant, level)
    except ConfirmReplacing as question:
        return ask_to_replace(page, question)


def ask_to_replace(page: Page, question: ConfirmReplacing) -> Json:
    """Returns the question as a panel, and lets this page answer it."""
    page.proposal = question.proposal
    return questions.replacing(question)


async def _replace_game(page: Page, message: Message) -> Report:
    """Starts the game that this page was asked about. Any other that is waiting may be a chosen, unranked one."""
    old_id = message.game_id("old")
    if page.proposal is None or page.proposal.old_id != old_id:
        raise Refusal(later("That question is out of date."), cause=Cause.OLD_QUESTION)
    started = await page.app.starter.confirm(page.actor, page.proposal)
    return started.report


async def _resume(page: Page, message: Message) -> Report:
    """Turns to the player's own game here, or to the channel's."""
    if message.flag("shared"):
        return await page.app.opener.current(page.actor, kind=Kind.SHARED)
    return await page.current(Kind.SOLO)


async def _quit(page: Page, message: Message) -> Json | Report:
    if page.step:
        await page.app.turns.take(Request(page.actor, Quit(), page.step))
        return await page.current()
    confirmed = message.has("game")
    if page.record is None or (confirmed and message.game_id("game") != page.record.id):
        raise NoGame
    report = await page.app.turns.take(Request(page.actor, Quit(), page.record.id, confirmed=confirmed))
    return questions.about(report) or report


async def _daily(page: Page, message: Message) -> None:
    game = message.read("game", game_type)
    if game not in daily_games():
        raise Malformed("that game has no daily")
    opened = await page.app.dailies.open(page.actor, game, message.text("date") if message.has("date") else None)
    report = await page.app.reporter.opened(page.actor, opened.record)
    await page.show(report, answers=page.answering, notices=daily_notices(opened))


async def _tutorial(page: Page, message: Message) -> Report:
    game = message.read("game", game_type)
    if game not in taught_games():
        raise Malformed("that game has no tutorial")
    return await page.app.lessons.open(page.actor, game.key)


async def _next_lesson(page: Page, message: Message) -> Report:
    if page.step is None:
        raise NoGame
    return await page.app.turns.take(Request(page.actor, Lessons.NEXT, page.step))


async def _play_taught(page: Page, message: Message) -> Json | Report:
    """Leaves a finished tutorial for the game that it taught: the player's own if it is that game, else a new one."""
    if page.step is None:
        raise NoGame
    game = page.step.game_type
    report = await page.current(Kind.SOLO)
    if isinstance(report, GameReport) and game_of(report.record.game.setup.variant) is not game:
        return await _start(page, game.default_variant, None)
    return report


async def _help(page: Page, message: Message) -> Json:
    return help_topics.topic_panel(message.read("game", game_type), message.number("topic", 0))


async def _table(page: Page, message: Message) -> Json:
    return await tables.table_panel(page.app, page.actor, message)


async def _stats(page: Page, message: Message) -> Json:
    return await tables.stats_panel(page.app, page.actor)


async def _reminder(page: Page, message: Message) -> Json:
    return reminder_panel(await page.app.reminders.choice_of(page.actor))


async def _remind_at(page: Page, message: Message) -> Json:
    await page.app.reminders.choose(page.actor, message.number("hour") if message.has("hour") else None)
    return await _reminder(page, message)


async def _review(page: Page, message: Message) -> Json:
    game_id, stage = _sheet_named(page, message)
    try:
        reviewed = await page.app.reviews.of(page.actor, game_id, stage, confirmed=message.flag("confirmed"))
    except GivesLineAway as warning:
        return questions.revealing(warning, stage)
    goal = message.read("goal", Goal) if message.has("goal") else None
    step = message.number("step") if message.has("step") else None
    return await review.review_panel(page.app.reviews, page.actor, reviewed, goal, step)


async def _try_from_here(page: Page, message: Message) -> None:
    track, step = message.read("track", Track), message.number("step")
    report = await page.app.practice.start(page.actor, *_sheet_named(page, message), track, step)
    await page.show(report, answers=page.answering, notices=[text(PRACTICE_NOTE)])


def _sheet_named(page: Page, message: Message) -> tuple[int, int]:
    """Returns the id of the game on show, and the stage of it that the message names."""
    if page.record is None:
        raise NoGame
    stage = message.number("stage")
    if not 1 <= stage <= page.record.game.position.stage:
        raise Malformed("the game has no such stage")
    return page.record.id, stage


async def _theme(page: Page, message: Message) -> Json:
    await page.app.players.change(page.actor, theme=message.read("theme", Theme))
    return menu.welcome(page.actor, (await page.app.players.profile(page.actor)).preferences)


_COMMANDS: dict[str, Callable[[Page, Message], Awaitable[_Answer]]] = {
    "play": play,
    "choose_game": _choose_game,
    "new_game": _new_game,
    "replace_game": _replace_game,
    "resume": _resume,
    "quit": _quit,
    "daily": _daily,
    "tutorial": _tutorial,
    "next_lesson": _next_lesson,
    "play_taught": _play_taught,
    "help": _help,
    "table": _table,
    "stats": _stats,
    "reminder": _reminder,
    "remind_at": _remind_at,
    "review": _review,
    "try": _try_from_here,
    "theme": _theme,
}
