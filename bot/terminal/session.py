"""One run of the terminal game. It answers intents with panels, as the application does, and saves every change."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from bot.app.analysis.review_panels import TryFromHere
from bot.app.analysis.review_practice import practice_notes, run_to_find
from bot.app.games.seeds import fresh_seed
from bot.app.intents import BoardIntent, Choose, Lessons, Look, Tap
from bot.app.mode import Details, Mode
from bot.app.panel import Board, Panel
from bot.app.present.game import GameReport, game_panel
from bot.app.present.lesson import lesson_after
from bot.errors import Cause
from bot.game.actions import Action, Hint
from bot.game.advice import Verdict
from bot.game.descriptions.game_type import GameType
from bot.game.errors import Refusal
from bot.game.history import Game
from bot.game.line import Line
from bot.game.picking import match_for, pick
from bot.game.registry import game_of, new_setup
from bot.game.rules import Level, Setup, Status
from bot.game.turns import Turn, moves_picked, take_turn
from bot.game.tutorial import LessonStep
from bot.records import GameRecord, Kind, Preferences
from bot.solver.finish.lead import MissedRun
from bot.solver.finish.playing import puzzle_turn, with_solution
from bot.solver.hints import explained_hint
from bot.solver.interface import HINT_SECONDS
from bot.terminal.puzzles import PuzzleDealer, TerminalPuzzle
from bot.terminal.review import ReviewWalk, against_par, line_to_review
from bot.terminal.saves import OWN_FINISH, PRACTICE, PUZZLE, LessonProgress, Saves, slot_of
from renderers.view import BoardView
from translation import Text, Typed, _, later


class Word(StrEnum):
    """What can be typed besides moves. The words are the same in every language."""

    HELP = auto()
    NEW = auto()
    TUTORIAL = auto()
    REVIEW = auto()
    PUZZLE = auto()
    SOLUTION = auto()
    SKIP = auto()
    LEAVE = auto()
    QUIT = auto()


_SPELLINGS = {**{word.value: word for word in Word}, "?": Word.HELP, "q": Word.QUIT, "exit": Word.QUIT}


def read_word(line: str) -> Word | None:
    """Returns the word that is the whole line, if it is one."""
    return _SPELLINGS.get(line.strip().lower())


# The application's modes of these names need a database, which the terminal neither has nor waits to import.
class _SoloMode(Mode):
    key = Kind.SOLO
    name = later("Solo game")

    def title(self, record: GameRecord) -> Text:
        return ""


class _PracticeMode(Mode):
    key = Kind.PRACTICE
    name = later("Practice")


class Checkpoint(NamedTuple):
    slot: str
    game: Game
    step: LessonStep | None
    panel: Panel
    remarks: list[Text]


class Session:
    slot: str  # where `game` is saved
    game: Game  # under any lesson that is open
    panel: Panel  # what the player is shown
    remarks: list[Text]  # the terminal's own words, which follow the panel's

    def __init__(self, saves: Saves, setup: Setup, slot: str, saved: Game | None) -> None:
        """Resumes `saved`, or else starts `setup`."""
        self.saves = saves
        self.step: LessonStep | None = None  # while in the tutorial
        self.review: ReviewWalk | None = None  # while one is open
        self.refusal = ""
        self._puzzles = PuzzleDealer(saves)
        self._own_game: tuple[str, Game] | None = None  # its slot and itself, during a puzzle or practice
        self._open(slot, saved, setup)

    @property
    def board(self) -> Board:
        assert self.panel.board
        return self.panel.board

    @property
    def game_type(self) -> GameType:
        return game_of(self.board.game.setup.variant)

    @property
    def is_practice(self) -> bool:
        return not self.step and self.slot == PRACTICE

    @property
    def is_puzzle(self) -> bool:
        return not self.step and self.slot in (PUZZLE, OWN_FINISH)

    def lines(self, *, spoken: bool = False) -> list[str]:
        """Returns the panel's status and notes, a paragraph each."""
        status = self.panel.status
        said = [f"{status.done}." if status.done else "", *(status.changes() if spoken else ()), *status.answers]
        if self.is_puzzle and self.game.position.ending:
            said.append(f"{status.figure}.")
        said += [*status.news, status.hint, *(note.text for note in self.panel.notes), *self.remarks]
        return [str(text) for text in said if text]

    def warnings(self) -> list[str]:
        problems = list(dict.fromkeys(self.saves.problems))
        return [*problems, self.refusal] if self.refusal else problems

    def clear_warnings(self) -> None:
        self.refusal = ""
        self.saves.problems.clear()

    def take(self, intent: BoardIntent, *, confirmed: bool = False) -> None:
        """Does what the player asked of the board. It leaves a hint to the caller, since the solver takes a moment."""
        game = self.game
        match intent:
            case _ if self.step:
                self._show_lesson(self.step, intent)
            case Look(held, bonus):
                self._show_game(Turn(game), held=held, bonus=bonus)
            case Tap(end, held, bonus):
                picked = pick(game, held, end, bonus=bonus)
                if picked.is_ambiguous:
                    self._show_game(Turn(game), choices=picked.moves)
                else:
                    self.take([picked.match] if picked.match else Look(picked.held, bonus))
            case Choose(ends, option):
                self.take([match_for(game.position.board, moves_picked(game, ends)[option])])
            case Sequence() if self.is_puzzle:
                self._finish_puzzle_turn(puzzle_turn(game, intent, math.inf))
            case Sequence():
                turn = play_turn(game, intent, confirmed=confirmed)
                if turn.applied:
                    self._save_game(turn.game)
                if turn.effects and not self.is_practice and _has_ended_a_sheet(turn):
                    self._puzzles.note_ended_sheet(turn.game)
                self._show_game(turn, against_par=against_par(turn.game) if turn.effects else None)
        self.refusal = str(self.panel.problem.text) if self.panel.problem else ""

    def show_hint(self, game: Game) -> None:
        """Adds the solver's answer to the panel of the turn that asked for it."""
        self._save_game(game)
        record, turn = replace(self._report.record, game=game), replace(self._report.turn, game=game)
        self.panel = game_panel(replace(self._report, record=record, turn=turn))

    def saved(self, variant: str, level: Level | None) -> Game | None:
        """Returns the game that starting this variant afresh would end, if it has moves in it."""
        game = self.saves.game(slot_of(variant, level))
        return game if game and game.turn else None

    def switch(self, variant: str, level: Level | None, *, afresh: bool) -> None:
        slot = slot_of(variant, level)
        self._close_tutorial()
        saved = self.saves.game(slot)  # even to start afresh: a damaged save is set aside, not overwritten
        self._open(slot, None if afresh else saved, new_setup(variant, level, seed=fresh_seed()))

    def line_to_review(self) -> Line | None:
        """Returns the line that a review would cover. If there is none, `refusal` says why."""
        try:
            if self.step:
                raise Refusal(_("A lesson has no review."))
            if self.is_puzzle:
                raise Refusal(_("A puzzle has no review."))
            return line_to_review(self.game)
        except Refusal as refusal:
            self.refusal = str(refusal)
            return None

    def practise(self) -> None:
        """Closes the review, and starts a game at its lesson or step. The player's own game stays saved."""
        if not self.review:
            return
        offer, coaching = self.review.offer("try"), self.review.coaching
        if offer is None or offer.is_spent:
            self.refusal = _("There is nothing to try here. Go to a move first.")
            return
        self.review = None
        if isinstance(offer.intent, TryFromHere):
            self._start_practice(coaching.line_on(offer.intent.track)[1].practice(offer.intent.index))
        elif isinstance(coaching.mistake, MissedRun):
            self._start_practice(run_to_find(coaching.played, coaching.mistake))
        elif coaching.mistake:  # a position that clears with no Add, so it is played as an unrated puzzle
            self._open_side_game(OWN_FINISH, coaching.played.practice(coaching.mistake.index))

    def _start_practice(self, game: Game) -> None:
        self._open_side_game(PRACTICE, game)
        self.remarks = [_("Type {leave} to go back to your own game.", leave=Typed("leave"))]

    def next_puzzle(self) -> None:
        self._open_side_game(*self._puzzles.next(after=self.slot))

    def show_solution(self) -> None:
        if self.is_puzzle and not self.game.position.ending:
            self._finish_puzzle_turn(Turn(with_solution(self.game)))
        else:
            self.refusal = _("You are not in a puzzle.")

    def leave(self) -> None:
        """Leaves the tutorial, the puzzle or the practice game, for the player's own."""
        setup = self.game.setup
        if self.step:
            self._close_tutorial()
            self.take(Look())
        elif not (self.is_practice or self.is_puzzle):
            self.refusal = _("You are not in a tutorial.")
        elif self._own_game:
            self._open(*self._own_game, setup)
        else:  # the practice began in an earlier run
            self.switch(setup.variant, setup.level, afresh=False)

    def learn(self, course: str) -> None:
        self._show_lesson(LessonStep.resume(course, self.saves.progress().places.get(course, 0)), Look())

    def welcome(self) -> None:
        """Opens the tutorial that was left open, or this game's if it has never been seen."""
        progress, course = self.saves.progress(), self.game_type.key
        if self.game_type.lessons and (progress.open == course or course not in progress.places):
            self.learn(course)

    def next_lesson(self) -> None:
        """Goes to the next lesson, or from the last one back to the game."""
        if not self.step:
            self.refusal = _("You are not in a tutorial.")
        elif self.step.finished:
            self.leave()
        else:
            self.take(Lessons.NEXT)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.slot, self.game, self.step, self.panel, self.remarks)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Goes back to a checkpoint, in the saved files too."""
        if self.slot == OWN_FINISH and checkpoint.slot != OWN_FINISH:
            self._puzzles.put_back(self.game)
        self.slot = checkpoint.slot
        self._save_game(checkpoint.game)
        if checkpoint.step:
            self._save_step(checkpoint.step)
        else:
            self._close_tutorial()
        self.panel, self.remarks = checkpoint.panel, checkpoint.remarks

    def _open_side_game(self, slot: str, game: Game) -> None:
        """Opens a game from which `leave` leads back to the player's own."""
        self._close_tutorial()
        if not (self.is_practice or self.is_puzzle):
            self._own_game = (self.slot, self.game)
        self.review = None
        self._open(slot, game, game.setup)

    def _finish_puzzle_turn(self, turn: Turn) -> None:
        if self.slot == PUZZLE:
            self._puzzles.rate(self.game, turn.game)
        self._save_game(turn.game)
        self._show_game(turn)

    def _open(self, slot: str, saved: Game | None, setup: Setup) -> None:
        self.slot = slot
        self._save_game(saved or Game.start(setup))
        self._show_game(Turn(self.game))
        self.remarks = [_("Your game is as you left it.")] if self.game.turn else []

    def _show_game(self, turn: Turn, **more: Any) -> None:
        """`more` gives other fields of the report."""
        game = turn.game
        mode: Mode = _PracticeMode() if self.is_practice else _SoloMode()
        if self.is_puzzle:
            mode, more = TerminalPuzzle(), more | {"details": self._puzzles.details(self.slot, game)}
        elif self.is_practice:
            more |= {"details": Details(notes=practice_notes(game))}
        # With no database, server or clock, the record's ids and times are all zero.
        ended_at = 0 if game.position.ending else None
        record = GameRecord(0, mode.key, 0, None, 0, game, self.slot == PUZZLE, 0, 0, ended_at)
        self._report = GameReport(record, mode, turn, **more)
        self.panel, self.remarks = game_panel(self._report), []
        if self._report.against_par:
            self.remarks = [_("Type {review} to review that sheet.", review=Typed("review"))]

    def _show_lesson(self, step: LessonStep, intent: BoardIntent) -> None:
        self.panel, self.remarks = lesson_after(step, intent, Preferences()), []
        assert self.board.lesson
        self._save_step(replace(self.board.lesson, nudge="", wrong=None, queries=()))  # those are said only once

    def _save_game(self, game: Game) -> None:
        self.game = game
        self.saves.save_game(self.slot, game)

    def _save_step(self, step: LessonStep) -> None:
        self.step = step
        places = {**self.saves.progress().places, step.course: step.progress}
        self.saves.save_progress(LessonProgress(places, open=None if step.finished else step.course))

    def _close_tutorial(self) -> None:
        if self.step:
            self.saves.save_progress(LessonProgress(self.saves.progress().places))
        self.step = None


def _has_ended_a_sheet(turn: Turn) -> bool:
    return turn.effects[-1].cleared is not None or turn.game.status is not Status.PLAYING


def play_turn(game: Game, actions: Sequence[Action], *, confirmed: bool) -> Turn:
    """Plays a line. A game that has ended gets no hint, and asking it for one is refused."""
    turn = take_turn(game, actions, confirmed=confirmed)
    if not (turn.wants_hint and turn.game.position.ending):
        return turn
    if turn.applied or turn.refusal:
        return replace(turn, wants_hint=False)
    return Turn(game, refusal=Refusal(later("That game is over."), cause=Cause.GAME_OVER), unplayed=(Hint(),))


def hinted(game: Game) -> Game:
    """Returns the game with a hint on it. The solver takes a moment."""
    if game.advice and game.advice.verdict is not Verdict.UNKNOWN:
        return game
    return game.advised(explained_hint(game, HINT_SECONDS))


def header(view: BoardView) -> list[str]:
    """Returns what the picture's header says, the title first."""
    title = f"{view.title} · {view.subtitle}" if view.subtitle else view.title
    parts = [title, *(f"{stat.label} {stat.value}" for stat in view.stats)]
    if view.adds:
        parts.append(_("Adds {adds}", adds=view.adds[0]))
    return parts
