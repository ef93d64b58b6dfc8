"""A place in a tutorial, and what a move does there. Pure, so that every front end can keep it in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.game import registry
from bot.game.actions import Action, Hint, Match, Query, Restart, Show, Undo
from bot.game.advice import Advice, Verdict
from bot.game.descriptions.game_type import GameType, Lesson, Task
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.registry import new_setup
from bot.game.rules import Effect
from bot.game.turns import Turn, take_turn
from bot.game.typed_board import parse_board
from translation import Text, joined, later


class _Place(NamedTuple):
    lesson: int
    task: int  # within that lesson


@dataclass(frozen=True, slots=True)
class LessonStep:
    """One task of a tutorial, with what the player has just tried there."""

    course: str  # the game's key
    place: int = 0  # counts tasks from the start of the course
    solved: bool = False  # the lesson is done, and its last move is drawn
    revealed: bool = False  # the answer is drawn
    nudge: Text = ""
    wrong: Turn | None = None  # the move that the nudge is about
    queries: tuple[Query, ...] = ()  # what the player has just asked about the board

    @classmethod
    def resume(cls, course: str, place: int) -> Self:
        """Returns the step at a saved place. A finished course starts again."""
        return cls(registry.game_type(course).key, place if 0 <= place < len(_places(course)) else 0)

    @property
    def game_type(self) -> GameType:
        return registry.game_type(self.course)

    @property
    def progress(self) -> int:
        """The place to `resume` from."""
        return self.place + 1 if self.solved else self.place

    @property
    def finished(self) -> bool:
        return self.progress == len(_places(self.course))

    @property
    def lesson(self) -> Lesson:
        return self.game_type.lessons[self._here.lesson]

    @property
    def task(self) -> Task:
        return self.lesson.tasks[self._here.task]

    @property
    def number(self) -> int:
        """Counts lessons, from 1."""
        return self._here.lesson + 1

    @property
    def game(self) -> Game:
        lesson, variant = self.lesson, self.game_type.default_variant
        game = Game.start(new_setup(variant, lesson.level, seed=0, digits=parse_board(lesson.board), one_sheet=True))
        game = replace(game, position=replace(game.position, score=lesson.crossed, moves=lesson.crossed // 2))
        done = lesson.tasks if self.solved else lesson.tasks[: self._here.task]
        for task in done:
            game = game.played(read_play(task.answer))
        return game.advised(Advice(Verdict.UNKNOWN, read_play(self.task.answer))) if self.revealed else game

    def onward(self) -> Self:
        """Returns the start of the next lesson, whether or not this one was solved. The last one ends solved."""
        after = self.place - self._here.task + len(self.lesson.tasks)
        if after == len(_places(self.course)):
            return self._at(after - 1, solved=True)
        return self._at(after)

    def attempt(self, actions: Sequence[Action]) -> Self:
        """Plays actions. Stops at a wrong move, which changes nothing, or at the end of the lesson."""
        queries = tuple(action for action in actions if isinstance(action, Query))
        others = [action for action in actions if not isinstance(action, Query)]
        step = self.onward() if self.solved and others else replace(self, nudge="", wrong=None)
        for action in others:
            if step.solved:
                break
            step = step._after(action)
            if step.nudge:
                break
        return replace(step, queries=queries)

    @property
    def _here(self) -> _Place:
        return _places(self.course)[self.place]

    def _at(self, place: int, *, solved: bool = False) -> Self:
        return type(self)(self.course, place, solved)

    def _after(self, action: Action) -> Self:
        match action:
            case Hint():
                return replace(self, revealed=True)
            case Show():
                return self
            case Undo(steps):
                return self._at(self.place - min(steps, self._here.task))
            case Restart():
                return self._at(self.place - self._here.task)
        game = self.game
        turn = take_turn(game, [action], confirmed=True)
        answer = game.rules.play(game.position, read_play(self.task.answer))[1]
        if not (turn.effects and _same_move(turn.effects[0], answer)):
            return replace(self, nudge=joined(" ", (_why_not(game, action, turn), self.task.nudge)), wrong=turn)
        if self._here.task + 1 == len(self.lesson.tasks):
            return self._at(self.place, solved=True)
        # Four or more cells may be several pairs, which answer the next tasks.
        return self._at(self.place + 1).attempt([*turn.applied[1:], *turn.unplayed])


def _places(course: str) -> list[_Place]:
    lessons = registry.game_type(course).lessons
    return [_Place(number, task) for number, lesson in enumerate(lessons) for task in range(len(lesson.tasks))]


def _same_move(one: Effect, other: Effect) -> bool:
    return (set(one.cells), one.bonus) == (set(other.cells), other.bonus)


def _why_not(game: Game, action: Action, turn: Turn) -> Text:
    if isinstance(action, Match):
        return turn.refusal.message if turn.refusal else later("That is a match, but not the one for this step.")
    if game.rules.add_loses(game.position):
        return later("That Add would lose the game.")
    return later("No need to Add here.")
