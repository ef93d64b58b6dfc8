"""A place in a tutorial, and what a move does there. Pure, so that every front end can keep it in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.app.learning.lessons import LESSONS, Course, Lesson, Task
from bot.app.views import narrate
from bot.app.views.board_view import board_view
from bot.game.actions import Action, Hint, Match, Restart, Show, Undo
from bot.game.advice import Advice, Verdict
from bot.game.board import Cell
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.rules import Effect
from bot.game.turns import take_turn
from bot.game.typed_board import parse_board
from bot.game.variants import game_name, new_setup
from bot.records import Preferences
from renderers.view import BoardView, Caption, Tone

SHOWN_ROWS = 3

# For each task of a course: its lesson, and how many of that lesson's tasks come before it.
_PLACES = {
    course: [(number, done) for number, lesson in enumerate(lessons) for done in range(len(lesson.tasks))]
    for course, lessons in LESSONS.items()
}


@dataclass(frozen=True, slots=True)
class Step:
    course: Course
    place: int = 0  # counts tasks from the start of the course
    solved: bool = False  # the lesson is done, and its last move is on show
    revealed: bool = False  # the answer is drawn
    nudge: str = ""

    @classmethod
    def resume(cls, course: Course, place: int) -> Self:
        """A finished course starts again."""
        return cls(course, place if 0 <= place < len(_PLACES[course]) else 0)

    @property
    def progress(self) -> int:
        """What to `resume` from."""
        return self.place + self.solved

    @property
    def finished(self) -> bool:
        return self.progress == len(_PLACES[self.course])

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.course][_PLACES[self.course][self.place][0]]

    @property
    def task(self) -> Task:
        return self.lesson.tasks[self._done]

    @property
    def heading(self) -> str:
        return f"{self._counted}: {self.lesson.title}"

    @property
    def game(self) -> Game:
        lesson = self.lesson
        setup = new_setup(self.course.variant, lesson.level, seed=0, digits=parse_board(lesson.board), one_sheet=True)
        game = Game.start(setup)
        game = replace(game, position=replace(game.position, score=lesson.crossed, moves=lesson.crossed // 2))
        for task in lesson.tasks[: self._done + self.solved]:
            game = game.played(read_play(task.answer))
        return game.advised(Advice(Verdict.UNKNOWN, read_play(self.task.answer))) if self.revealed else game

    def lines(self) -> list[str]:
        """What to say under the heading."""
        game = self.game
        said = [f"Right! {narrate.describe(game.last)}."] if game.last and not (self.nudge or self.revealed) else []
        if self.solved:
            return [*said, self.lesson.moral, *(["That is all there is to it. You are ready!"] * self.finished)]
        return [*said, self.task.ask, *([f"Answer: {narrate.hinted_step(game, game.advice)}."] if game.advice else [])]

    def view(self, preferences: Preferences, picked: Cell | None = None) -> BoardView:
        game = self.game
        view = board_view(game, replace(preferences, one_column=True), page=1, picked=picked)
        caption = view.caption if view.caption.lead else Caption(note=self.lesson.title)
        if game.advice:
            caption = Caption(f"Answer: {narrate.hinted_step(game, game.advice)}", caption.detail, tone=Tone.HINT)
        subtitle = " · ".join(filter(None, (self._counted, (self.lesson.level or "").title())))
        rows = view.rows[:SHOWN_ROWS]
        return replace(
            view, title=game_name(game.setup.variant), subtitle=subtitle, rows=rows, caption=caption, pages=1
        )

    def onward(self) -> Self:
        """The start of the next lesson, whether or not this one was solved. The last one ends solved."""
        after = self.place - self._done + len(self.lesson.tasks)
        at_end = after == len(_PLACES[self.course])
        return type(self)(self.course, after - at_end, solved=at_end)

    def attempt(self, actions: Sequence[Action]) -> Self:
        """Stops at a wrong move, which changes nothing, or at the end of the lesson."""
        step = self.onward() if self.solved else self
        for action in actions:
            if step.solved:
                break
            if (step := replace(step, nudge="")._after(action)).nudge:
                break
        return step

    @property
    def _done(self) -> int:
        return _PLACES[self.course][self.place][1]

    @property
    def _counted(self) -> str:
        return f"Step {_PLACES[self.course][self.place][0] + 1} of {len(LESSONS[self.course])}"

    def _after(self, action: Action) -> Self:
        match action:
            case Hint():
                return replace(self, revealed=True)
            case Show():
                return self
            case Undo(steps):
                return type(self)(self.course, self.place - min(steps, self._done))
            case Restart():
                return type(self)(self.course, self.place - self._done)
        game = self.game
        turn = take_turn(game, [action], confirmed=True)
        if turn.effects and _same_move(turn.effects[0], game.rules.play(game.position, read_play(self.task.answer))[1]):
            is_last = self._done + 1 == len(self.lesson.tasks)
            return type(self)(self.course, self.place + (not is_last), solved=is_last)
        if isinstance(action, Match):
            reason = "That is a match, but not the one for this step." if turn.effects else str(turn.refusal)
        else:
            reason = "That Add would lose the game." if game.rules.add_loses(game.position) else "No need to Add here."
        return replace(self, nudge=f"{reason} {self.task.nudge}")


def _same_move(one: Effect, other: Effect) -> bool:
    return (set(one.cells), one.bonus) == (set(other.cells), other.bonus)
