"""A step of a tutorial as a panel. It reads nothing, so the terminal uses it too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.app.intents import BoardIntent, Lessons, Look, PlayGame, Quit, Tap
from bot.app.panel import Board, Emphasis, Note, Offer, Panel, Place, Problem, Status
from bot.app.present import by_ear, narrate, offers
from bot.app.present.board_view import board_view
from bot.app.present.game import problem_in
from bot.game.actions import Add, Cell, Match
from bot.game.picking import End, pick
from bot.game.registry import level_name
from bot.game.turns import Turn
from bot.game.tutorial import LessonStep
from bot.records import Preferences
from renderers.view import BoardView, Caption, Tone
from translation import Text, _, later

SHOWN_ROWS = 3
_START_OVER = Offer(later("Start over"), Lessons.START_OVER, key="again")
# Translators: the tutorial.
_LEAVE = Offer(later("Leave"), Quit(), key="leave")


def lesson_after(step: LessonStep, intent: BoardIntent, preferences: Preferences) -> Panel:
    """Returns the panel that an intent leads to."""
    match intent:
        case Lessons.NEXT:
            return lesson_panel(step.onward(), preferences)
        case Lessons.START_OVER:
            return lesson_panel(LessonStep(step.course), preferences)
        case Look(held, bonus):
            return lesson_panel(step, preferences, held=held, bonus=bonus)
        case Tap(end, held, bonus):
            picked = pick(step.game, held, end, bonus=bonus)
            return lesson_after(step, [picked.match] if picked.match else Look(picked.held, bonus), preferences)
        case Sequence():
            after = step.attempt(intent)
            has_moved = not after.nudge and any(isinstance(action, Match | Add) for action in intent)
            return lesson_panel(after, preferences, has_moved=has_moved)
    return lesson_panel(step, preferences)


def lesson_panel(
    step: LessonStep, preferences: Preferences, *, has_moved: bool = False, held: End | None = None, bonus: bool = False
) -> Panel:
    """`has_moved` says that the request played the step's last move."""
    game, total = step.game, len(step.game_type.lessons)
    turn = Turn(game, (game.last.play,), (game.last,)) if has_moved and game.last else Turn(game)
    board = Board(
        turn,
        partial(_picture, step),
        preferences,
        lesson=step,
        is_open=not step.solved,
        changed=not step.nudge,
        held=held,
        bonus=bonus,
    )
    problem = None
    if step.wrong:
        problem = (problem_in(step.wrong) or Problem(""))._replace(text=step.nudge)
    return Panel(
        later("Step {number} of {total}: {title}", number=step.number, total=total, title=step.lesson.title),
        board,
        Status(
            figure=later("Score {score}", score=game.position.score),
            news=tuple(_news(step, has_moved=has_moved)),
            answers=tuple(by_ear.answers(game, step.queries)),
        ),
        offers=tuple(_offers(step, held, bonus=bonus)),
        problem=problem,
    )


def left_panel(step: LessonStep) -> Panel:
    """Returns what a player sees on leaving a tutorial."""
    return Panel(notes=(Note(later("Your place in the tutorial is kept.")),), offers=(_play(step),))


def _news(step: LessonStep, *, has_moved: bool) -> Iterator[Text]:
    game = step.game
    if has_moved and game.last and not (step.nudge or step.revealed):
        yield later("Right! {move}.", move=narrate.describe(game.last))
    yield step.lesson.moral if step.solved else step.task.ask
    if step.finished:
        yield later("You are ready!")
    if game.advice and not step.solved:
        yield later("Answer: {move}.", move=narrate.hinted_step(game, game.advice))


def _offers(step: LessonStep, held: End | None, *, bonus: bool) -> Iterator[Offer]:
    if step.finished:
        yield from (_play(step), _START_OVER)
        return
    if step.solved:
        yield from (Offer(later("Next"), Lessons.NEXT, Emphasis.URGED, key="next"), _LEAVE)
        return
    add, spend = offers.add_offer(step.game), offers.bonus_offer(step.game, is_ready=bonus, held=held)
    if spend and not spend.is_spent:
        yield replace(spend, emphasis=Emphasis.URGED)
    elif add.emphasis:
        yield add
    yield replace(offers.HINT, label=later("Show me"))
    yield Offer(later("Skip step"), Lessons.NEXT, key="next")
    if step.place:
        yield replace(_START_OVER, place=Place.MORE)
    yield _LEAVE


def _play(step: LessonStep) -> Offer:
    return Offer(later("Play {game}", game=step.game_type.name), PlayGame(step.course), Emphasis.URGED, key="play")


def _picture(
    step: LessonStep, preferences: Preferences, *, page: int | None = None, picked: Cell | None = None
) -> BoardView:
    game = step.game
    view = board_view(game, replace(preferences, one_column=True), page=1, picked=picked)
    caption = view.caption if view.caption.lead else Caption(note=str(step.lesson.title))
    if game.advice:
        caption = Caption(
            _("Answer: {move}", move=narrate.hinted_step(game, game.advice)), caption.detail, tone=Tone.HINT
        )
    subtitle = _("Step {number} of {total}", number=step.number, total=len(step.game_type.lessons))
    if step.lesson.level:
        subtitle += f" · {level_name(step.lesson.level)}"
    return replace(view, subtitle=subtitle, rows=view.rows[:SHOWN_ROWS], caption=caption, pages=1)
