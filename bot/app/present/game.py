"""Turns a game's report into a panel. It reads nothing, so the terminal uses it too."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from bot.app.intents import Choose, ChooseGame, OpenGame, Quit, ShowMenu, ShowReview, ShowRules
from bot.app.mode import Details, Mode
from bot.app.panel import (
    Audience,
    Board,
    Emphasis,
    Note,
    NoteKind,
    Offer,
    Panel,
    Place,
    Problem,
    Question,
    Status,
    asking,
)
from bot.app.present import by_ear, narrate, offers, par_words, result_words
from bot.app.present.board_view import banner_alone, board_view, without_points
from bot.app.present.misses import why_not_tempting
from bot.contest.results import Result
from bot.errors import Cause
from bot.game import rules
from bot.game.actions import Add, Cell, Hint, Restart, Undo
from bot.game.advice import Par
from bot.game.descriptions.game_type import Measure
from bot.game.errors import Illegal
from bot.game.history import Game
from bot.game.picking import End, match_for
from bot.game.registry import game_of
from bot.game.rules import ClearedSheet, Move
from bot.game.stars import Goals
from bot.game.turns import NeedsConfirmation, Turn, TwoReadings
from bot.records import GameRecord, Preferences
from renderers.view import NO_CAPTION, Banner, BoardView, Caption, Tone
from translation import Name, Text, _, joined, later, later_in, later_plural, ngettext

_FIRST_CLEAR = later("Your first cleared board. Well done!")
_YES = {
    Add: later("Add, and lose"),
    Undo: later("Undo it"),
    Restart: later_in("button", "Restart"),
    Hint: later("Show the hint"),
}


class AgainstPar(NamedTuple):
    par: Par
    cleared: ClearedSheet | None  # None if the sheet ended without a clear


@dataclass(frozen=True, slots=True)
class GameReport:
    """What came of a request, and all that its panel needs from the database."""

    record: GameRecord  # as it stands now
    mode: Mode
    turn: Turn
    by: Name | None = None  # whose turn it was
    preferences: Preferences = field(default_factory=Preferences)
    details: Details = field(default_factory=Details)
    browsing: bool = False  # the player only looked, or picked one end
    held: End | None = None
    bonus: bool = False
    partners: tuple[End, ...] = ()
    choices: tuple[Move, ...] = ()  # the two ends fit all of these
    quitting: bool = False  # the request was to quit: it is done, or the turn's refusal asks first
    against_par: AgainstPar | None = None  # when a sheet has just ended
    next_game: int | None = None  # of an ended game: the one in its place, or else the one to go back to
    is_new: bool = False  # the game has just been dealt
    is_first_visit: bool = False
    is_newcomer: bool = False  # the player had never cleared a sheet before this request

    @property
    def cleared(self) -> ClearedSheet | None:
        """The sheet that this turn cleared."""
        return self.turn.effects[-1].cleared if self.turn.effects else None

    @property
    def is_first_clear(self) -> bool:
        return self.is_newcomer and self.cleared is not None

    @property
    def stars(self) -> int:
        """The stars that an ended daily or duel has earned."""
        goals = self.details.goals
        return Result.of(self.record).stars(goals) if goals else 0

    @property
    def is_best(self) -> bool:
        goals = self.details.goals
        return goals is not None and Result.of(self.record).is_best(goals)


def game_panel(report: GameReport) -> Panel:
    record, turn, mode, details = report.record, report.turn, report.mode, report.details
    is_granted = turn.refusal is None and (turn.wants_hint or report.quitting)
    board = Board(
        turn,
        partial(_picture, report),
        report.preferences,
        record,
        audience=mode.audience,
        is_open=not record.ended,
        changed=bool(turn.applied) or is_granted,
        is_stale=turn.refusal is not None and turn.refusal.cause in (Cause.OUT_OF_DATE, Cause.GAME_OVER),
        browsing=report.browsing,
        held=report.held,
        partners=report.partners,
        bonus=report.bonus,
        allows_quick_tap=mode.allows_quick_tap,
        has_points=not mode.has_number,
        follows=details.follows,
        slot=mode.slot(record.channel_id, record.owner_id) if record.ended else None,
    )
    usual = _after_the_end(report) if record.ended else _in_play(report)
    panel = Panel(
        view=board,
        status=_status(report),
        notes=(*_notes(report), *details.notes),
        offers=(*details.offers, *mode.offers(record, tuple(filter(None, usual)))),
        question=_question(report),
        problem=problem_in(turn),
        finish=details.finish,
        announcements=details.announcements,
    )
    return mode.present(record, details, panel)


def problem_in(turn: Turn) -> Problem | None:
    refusal = turn.refusal
    if refusal is None or isinstance(refusal, NeedsConfirmation | TwoReadings):
        return None
    cells = (refusal.cells, refusal.in_the_way) if isinstance(refusal, Illegal) else ((), ())
    return Problem(narrate.refusal_text(turn), refusal.cause, *cells)


def _status(report: GameReport) -> Status:
    record, turn, game = report.record, report.turn, report.record.game
    by, done = report.by, narrate.headline(turn, with_points=not report.mode.has_number)
    if report.quitting and record.ended and by:
        by, done = None, later("{name} ended the game", name=by)
    elif not done and report.mode.audience is Audience.CHANNEL:
        by = None
    if report.details.outcome:
        state = [report.details.outcome.text]
    elif record.ended and not game.position.ending:
        state = [later("Game over.")]
        if report.mode.has_number:  # which places an attempt that did not clear
            state.append(narrate.digits_left(game))
    else:
        state = narrate.situation(game)
    news = narrate.news(turn)
    if report.stars:  # the result is all that matters now
        cleared = joined(" ", (result_words.star_text(report.stars), later("Cleared!")))
        by, done, news = None, "", [cleared]
        if not report.details.outcome:
            state = []
    if report.is_new and not record.ranked:
        state.insert(0, later("You chose the digits, so this game is unranked."))
    return Status(
        by,
        done,
        report.mode.figure(record).text,
        news=(*news, *state),
        hint=joined(" ", (narrate.hint_text(game), why_not_tempting(game))) if game.advice else "",
        answers=tuple(by_ear.answers(game, turn.queries)) if turn.queries else (),
        changes=partial(by_ear.changes, turn),
    )


def _notes(report: GameReport) -> Iterator[Note]:
    """Says how a sheet that has just ended went."""
    record, against = report.record, report.against_par
    variant = record.game.setup.variant
    if report.is_first_clear:
        yield Note(_FIRST_CLEAR, NoteKind.RESULT)
    if against:
        yield Note(par_words.against_par(variant, *against), NoteKind.RESULT)
    if goals := report.details.goals:
        yield Note(_against_goals(report, goals))
    if report.next_game and report.mode.audience is not Audience.PLAYER:
        yield Note(later("A new game has begun."))


def _against_goals(report: GameReport, goals: Goals) -> Text:
    """Praises the best number, and otherwise says what it was and what would have earned more stars."""
    if report.is_best:
        return joined(" ", ("🏆", par_words.best_reached(proved=goals.best.proved)))
    about = game_of(report.record.game.setup.variant)
    marks = result_words.marks_text(about, goals.marks, above=report.stars) if report.stars else ""
    return joined(" · ", (marks, result_words.best_text(about, goals.best)))


def _question(report: GameReport) -> Question | None:
    refusal, board = report.turn.refusal, report.record.game.position.board
    if report.choices:
        answers = []
        for option, move in enumerate(report.choices):
            cells = match_for(board, move).cells
            answers.append(Offer(narrate.option(board, move), Choose((cells[0], cells[-1]), option), Emphasis.MAIN))
        count = len(answers)
        text = later_plural(
            "Those ends fit {count} move. Which one?", "Those ends fit {count} moves. Which one?", count
        )
        return Question(text, tuple(answers))
    if isinstance(refusal, TwoReadings):
        readings = (Offer(narrate.labels(each.cells), (each,), Emphasis.MAIN) for each in refusal.readings)
        return Question(narrate.refusal_text(report.turn), tuple(readings))
    if not isinstance(refusal, NeedsConfirmation):
        return None
    if refusal.action is None:
        return asking(refusal.message, later("End the game"), Quit())
    return asking(narrate.refusal_text(report.turn), refusal.yes or _YES[type(refusal.action)], (refusal.action,))


def _in_play(report: GameReport) -> Iterator[Offer | None]:
    record, game = report.record, report.record.game
    variant, is_stuck = game.setup.variant, game.status is rules.Status.STUCK
    yield offers.add_offer(game)
    yield offers.bonus_offer(game, is_ready=report.bonus)
    yield from (offers.undo_offer(game), offers.HINT, offers.RESTART, offers.rescue_offer(game))
    if is_stuck:
        yield report.mode.when_stuck(record)
    if is_stuck and record.sealed_until is None and _has_begun_the_sheet(game):
        yield _review(record, game.position.stage)
    elif game.position.stage > 1:
        is_fresh = is_stuck or (game.last and game.last.cleared)
        yield _review(record, game.position.stage - 1, Place.NEXT if is_fresh else Place.MORE)
    if report.is_first_visit and not game.turn and game_of(variant).lessons:
        yield offers.tutorial_offer(variant)
    yield Offer(later("Rules"), ShowRules(variant), place=Place.MORE, key="rules")
    yield Offer(later("My games"), ShowMenu(), place=Place.MORE, key="menu")
    # Translators: ends the game for good.
    yield Offer(later("Quit"), Quit(), place=Place.MORE, key="quit")


def _after_the_end(report: GameReport) -> Iterator[Offer | None]:
    record, game = report.record, report.record.game
    last_played = game.position.stage if _has_begun_the_sheet(game) else game.position.stage - 1
    if last_played:
        yield _review(record, last_played)
    if report.next_game is None:
        yield report.mode.another(record) or Offer(later("New game"), ChooseGame(), key="new")
    elif report.mode.audience is Audience.PLAYER:
        yield Offer(later("Back to my game"), OpenGame(report.next_game), key="back")
    else:
        yield Offer(later("Open the new game"), OpenGame(report.next_game), Emphasis.MAIN, key="next")


def _review(record: GameRecord, stage: int, place: Place = Place.NEXT) -> Offer:
    # Translators: a button that opens the analysis of a finished sheet.
    return Offer(later("Review"), ShowReview(record.id, stage), place=place, key="review")


def _has_begun_the_sheet(game: Game) -> bool:
    return game.position.moves + game.position.adds > 0


def _picture(
    report: GameReport, preferences: Preferences, *, page: int | None = None, picked: Cell | None = None
) -> BoardView:
    record, game, mode = report.record, report.record.game, report.mode
    title, figure = mode.title(record), mode.figure(record)
    subtitle = game_of(game.setup.variant).name if title else mode.name
    view = board_view(game, preferences, title=str(title), subtitle=str(subtitle), page=page, picked=picked)
    stats = (
        stat._replace(label=str(figure.label), value=str(figure.value)) if stat.is_score else stat
        for stat in view.stats
    )
    view = replace(view, stats=tuple(stats), banner=_banner(report))
    if mode.has_number:
        view = without_points(view, game)
    if view.banner is None:
        return view
    if not record.ended:  # the next sheet is shown under the banner, so that typed play need not stop
        # Translators: "Play on" is to carry on to the next stage.
        onward = Caption(_("Stage {stage}", stage=game.position.stage), _("Play on"), tone=Tone.MOVE)
        return view if view.hint else replace(view, caption=onward)
    if game.status is rules.Status.WON or not _has_begun_the_sheet(game):
        return banner_alone(view)
    return replace(view, caption=NO_CAPTION, last_move=None, hint=None, picked=None)


def _banner(report: GameReport) -> Banner | None:
    """Returns what heads the picture, if this turn cleared a sheet or the game has ended."""
    record, game, outcome = report.record, report.record.game, report.details.outcome
    cleared = game.last.cleared if game.last and game.status is rules.Status.WON else report.cleared
    if cleared and report.mode.has_number:
        banner = _starred(report)
    elif cleared:
        figures = par_words.figure(Measure.ADDS, cleared.adds), par_words.figure(Measure.MOVES, cleared.moves)
        result = joined(" · ", (*figures, _("Score {score}", score=cleared.score)))
        headline = _("Cleared!") if record.ended else _("Stage {stage} cleared!", stage=cleared.stage)
        banner = Banner(headline, str(result), str(_verdict(report)))
    elif record.ended:
        banner = _game_over(report)
    else:
        return None
    return banner._replace(headline=str(outcome.headline), celebrates=outcome.celebrates) if outcome else banner


def _starred(report: GameReport) -> Banner:
    record, goals = report.record, report.details.goals
    remark: Text = ""
    if goals and report.is_best:
        remark = par_words.best_reached(proved=goals.best.proved)
    elif goals:
        remark = result_words.best_text(game_of(record.game.setup.variant), goals.best)
    result = str(report.mode.figure(record).text)
    # Translators: every digit is crossed out.
    return Banner(_("Cleared!"), result, str(remark), stars=report.stars, is_best=report.is_best)


def _game_over(report: GameReport) -> Banner:
    game, position = report.record.game, report.record.game.position
    result = str(report.mode.figure(report.record).text)
    if position.stage > 1:
        result += " · " + ngettext("{count} sheet cleared", "{count} sheets cleared", position.stage - 1)
    if game.status is rules.Status.LOST:
        return Banner(_("Game lost"), result, str(narrate.why_lost(game)), celebrates=False)
    left = str(narrate.digits_left(game)) if _has_begun_the_sheet(game) else ""
    return Banner(_("Game over"), result, left, celebrates=False)


def _verdict(report: GameReport) -> Text:
    if report.is_first_clear:
        return _FIRST_CLEAR
    return par_words.verdict(report.record.game.setup.variant, *report.against_par) if report.against_par else ""
