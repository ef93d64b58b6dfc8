"""One sitting at the terminal: the game or lesson in hand, saved after every change."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app.analysis.review_views import PRACTICE_NOTE, line_on
from bot.app.games.seeds import fresh_seed
from bot.app.play.offers import Offers, offers_in
from bot.app.present import by_ear, narrate, par_words
from bot.app.present.board_view import board_view
from bot.game.actions import Action, Query
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.line import Line
from bot.game.registry import game_of, new_setup
from bot.game.rules import Level, Setup
from bot.game.turns import NeedsConfirmation
from bot.game.tutorial import LessonStep
from bot.records import Preferences
from bot.terminal.review import ReviewWalk, line_to_review, par_news, stage_to_review
from bot.terminal.saves import PRACTICE, LessonProgress, Saves, slot_of
from bot.terminal.turns import play_turn, standing
from renderers.view import BoardView
from translation import Typed, _


class Question(NamedTuple):
    text: str
    action: Action  # to be played, confirmed, on a yes


class Reaction(NamedTuple):
    changed: bool = True
    wants_hint: bool = False
    question: Question | None = None
    answers: Sequence[str] = ()  # to a line that only asked about the board
    changes: Sequence[str] = ()  # for a listener


class Session:
    def __init__(self, saves: Saves, setup: Setup, slot: str, saved: Game | None) -> None:
        """Resumes `saved`, or else starts `setup`."""
        self.saves = saves
        self.step: LessonStep | None = None  # while in the tutorial
        self.review: ReviewWalk | None = None  # while one is open
        self.refusal = ""
        self.news: list[str] = []
        self._has_met_par = False
        self._before_practice: tuple[str, Game] | None = None  # a slot, and its game
        self._open(slot, saved, setup)

    @property
    def shown(self) -> Game:
        return self.step.game if self.step else self.game

    @property
    def game_type(self) -> GameType:
        return self.step.game_type if self.step else game_of(self.game.setup.variant)

    @property
    def course(self) -> str:
        """The key of the tutorial that goes with what is shown."""
        return self.game_type.key

    @property
    def offers(self) -> Offers:
        return offers_in(self.shown)

    @property
    def can_review(self) -> bool:
        return not self.step and stage_to_review(self.game) is not None

    @property
    def is_practice(self) -> bool:
        return not self.step and self.game.origin is not None

    def view(self, preferences: Preferences, page: int | None = None) -> BoardView:
        return self.step.view(preferences) if self.step else board_view(self.game, preferences, page=page, occasion="")

    def lines(self) -> list[str]:
        return self.step.lines() if self.step else [*self.news, *standing(self.game)]

    def warnings(self) -> list[str]:
        problems = list(dict.fromkeys(self.saves.problems))
        return [*problems, self.refusal] if self.refusal else problems

    def clear_warnings(self) -> None:
        self.refusal = ""
        self.saves.problems.clear()

    def act(self, actions: Sequence[Action], *, confirmed: bool = False) -> Reaction:
        """Plays a line in the lesson or the game. It leaves a hint to the caller, since the solver takes a moment."""
        if self.step:
            step = self.step.attempt(actions)
            self.go_to(step)
            self.refusal = step.nudge
            if all(isinstance(action, Query) for action in actions):
                return Reaction(changed=False, answers=step.answers())
            return Reaction(changed=not step.nudge)
        turn = play_turn(self.game, actions, confirmed=confirmed)
        question, answers = None, by_ear.answers(turn.game, turn.queries)
        if turn.only_asks:
            self.news = answers
            return Reaction(changed=False, answers=answers)
        if turn.applied:
            self.keep(turn.game)
            self.news = [" ".join((f"{narrate.headline(turn)}.", *narrate.news(turn))), *answers]
        elif answers:
            self.news = answers
        if turn.effects and (par := par_news(turn.game)):
            self._tell_par(par)
        if isinstance(turn.refusal, NeedsConfirmation) and turn.refusal.action:
            question = Question(narrate.refusal_text(turn), turn.refusal.action)
        elif turn.refusal:
            self.refusal = narrate.refusal_text(turn)
        return Reaction(bool(turn.applied) or turn.wants_board, turn.wants_hint, question, changes=by_ear.changes(turn))

    def keep(self, game: Game) -> None:
        self.game = game
        self.saves.keep_game(self.slot, game)

    def saved(self, variant: str, level: Level | None) -> Game | None:
        """Returns the game that starting this variant afresh would end, if it has moves in it."""
        game = self.saves.game(slot_of(variant, level))
        return game if game and game.turn else None

    def switch(self, variant: str, level: Level | None, *, afresh: bool) -> None:
        slot = slot_of(variant, level)
        self.go_to(None)
        saved = self.saves.game(slot)  # even to start afresh: a damaged save is set aside, not overwritten
        self._open(slot, None if afresh else saved, new_setup(variant, level, seed=fresh_seed()))

    def line_to_review(self) -> Line | None:
        """Returns the line that a review would cover. If there is none, `refusal` says why."""
        try:
            if self.step:
                raise Refusal(_("A lesson has no review."))
            return line_to_review(self.game)
        except Refusal as refusal:
            self.refusal = str(refusal)
            return None

    def practise(self) -> None:
        """Closes the review, and starts a game at the step that it shows. The player's own game stays saved."""
        if not self.review:
            return
        step = self.review.step
        if not step.can_try:
            self.refusal = _("The line has ended. Go back a step to try from there.")
            return
        game = line_on(self.review.coaching, step.track)[1].practice(step.index)
        if not self.is_practice:
            self._before_practice = (self.slot, self.game)
        self.review = None
        self._open(PRACTICE, game, game.setup)
        self.news = [str(PRACTICE_NOTE), _("Type {leave} to go back to your own game.", leave=Typed("leave"))]

    def leave(self) -> None:
        """Leaves the tutorial or the practice game, for the player's own."""
        setup = self.game.setup
        if not self.is_practice:
            self.go_to(None)
        elif self._before_practice:
            self._open(*self._before_practice, setup)
        else:  # the practice began in an earlier sitting
            self.switch(setup.variant, setup.level, afresh=False)

    def learn(self, course: str) -> None:
        self.go_to(LessonStep.resume(course, self.saves.progress().places.get(course, 0)))

    def welcome(self) -> None:
        """Opens the tutorial that was left open, or this game's if it has never been seen."""
        progress = self.saves.progress()
        if self.game_type.lessons and (progress.open == self.course or self.course not in progress.places):
            self.learn(self.course)

    def onward(self) -> None:
        """Goes to the next lesson, or from the last one back to the game."""
        if self.step:
            self.go_to(None if self.step.finished else self.step.onward())

    def go_to(self, step: LessonStep | None) -> None:
        """Shows a step of a tutorial and saves the progress. With None, it leaves the tutorial."""
        if step:
            places = {**self.saves.progress().places, step.course: step.progress}
            self.saves.keep_progress(LessonProgress(places, open=None if step.finished else step.course))
        elif self.step:
            self.saves.keep_progress(LessonProgress(self.saves.progress().places))
        self.step = step

    def _tell_par(self, comparison: list[str]) -> None:
        """Adds a result to the news. The first of a sitting also says what par is."""
        if not self._has_met_par:
            self.news.append(par_words.par_meaning(self.game.setup.variant))
        self._has_met_par = True
        self.news += [*comparison, _("Type {review} to go over that sheet.", review=Typed("review"))]

    def _open(self, slot: str, saved: Game | None, setup: Setup) -> None:
        self.slot = slot
        self.keep(saved or Game.start(setup))
        self.news = [_("Your game is as you left it.")] if self.game.turn else []
