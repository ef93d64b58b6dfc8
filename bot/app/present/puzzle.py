"""A puzzle's panel: its aim, a wrong move and why, its solution, or its key move. The terminal uses it too."""

from dataclasses import dataclass, replace
from functools import partial

from bot.app.intents import NamedIntent
from bot.app.mode import Details, Figure, Mode
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel, Place
from bot.app.present import misses, narrate
from bot.app.present.board_view import banner_alone, board_view, mark_of, mark_of_match
from bot.app.present.offers import rules_and_menu
from bot.contest.puzzle_rating import PuzzleRating
from bot.game.actions import Cell, Match, Restart
from bot.game.history import Game
from bot.game.registry import game_of
from bot.records import GameRecord, Preferences
from bot.solver.finish.judging import Miss
from bot.solver.finish.playing import Explanation, is_first_try, is_solved
from bot.solver.finish.puzzles import Idea, Theme
from bot.solver.reasons import NoPartner
from renderers.view import Banner, BoardView, Caption, Mark, Stat, Tone
from translation import Text, _, joined, later, later_in, later_plural, listed

PUZZLES = later("Puzzles")
OWN_FINISH = later("From your game")

_AIM = later("Cross out every digit, with no Add.")
_SOLVED = later_in("this puzzle", "Solved")


@dataclass(frozen=True)
class NextPuzzle(NamedIntent):
    """Opens the player's next puzzle. One that is waiting for its first try comes back, unless it is unrated."""

    name = "puzzle"
    after: int | None = None  # the puzzle whose place it takes


@dataclass(frozen=True)
class ShowSolution(NamedIntent):
    name = "solution"
    game_id: int


@dataclass(frozen=True, slots=True)
class PuzzleDetails(Details):
    explanation: Explanation = Explanation()  # noqa: RUF009  # it is immutable
    rating: PuzzleRating | None = None  # the player's, if this is their latest rated puzzle
    level: int | None = None
    change: int = 0  # that its first try made to the rating


class PuzzleLook(Mode):
    """How any mode of puzzles looks. A puzzle with an `origin` is a finish from the player's own game."""

    name = later("Puzzle")
    plays_whole_sheets = False

    def label(self, record: GameRecord) -> Text:
        return joined(" · ", (self.name, record.game.origin and OWN_FINISH))

    def figure(self, record: GameRecord) -> Figure:
        left = len(record.game.position.board.live)
        text = narrate.digits_left(record.game) if left else _SOLVED
        if not left and record.game.hints:
            text = later("Solution shown")
        return Figure(later("Digits"), left, text)

    def present(self, record: GameRecord, details: Details, usual: Panel) -> Panel:
        board, game = usual.board, record.game
        assert board
        facts = details if isinstance(details, PuzzleDetails) else PuzzleDetails()
        last = game.last if board.turn.effects else None
        done = narrate.describe(last, with_points=False) if last else ""
        return replace(
            usual,
            view=replace(
                board,
                turn=replace(board.turn, effects=()) if game.missed else board.turn,
                picture=partial(_picture, self, record, facts),
                is_open=board.is_open and not (game.missed or game.hints),
                has_points=False,
            ),
            status=usual.status._replace(by=None, done=done, news=tuple(filter(None, _news(record, facts)))),
            notes=_notes(record, facts),
            offers=(*_offers(record, facts), *rules_and_menu(usual.offers)),
        )


def _offers(record: GameRecord, facts: PuzzleDetails) -> tuple[Offer, ...]:
    game = record.game
    onward = Offer(later("Next puzzle"), NextPuzzle(record.id), key="puzzle")
    solution = Offer(later("See the solution"), ShowSolution(record.id), key="solution")
    if record.ended:
        return (replace(onward, emphasis=Emphasis.MAIN),)
    if game.missed:
        return Offer(later("Try again"), (Restart(),), Emphasis.MAIN, key="retry"), solution, onward
    if moves := facts.explanation.solution:
        return Offer(later("Next move"), moves[:1], Emphasis.MAIN, key="step"), onward
    if record.ranked and is_first_try(game):
        # Translators: under a button: the puzzle then counts as failed.
        return (replace(solution, detail=later("counts as a miss"), place=Place.MORE),)
    return solution, onward


def _news(record: GameRecord, facts: PuzzleDetails) -> tuple[Text, ...]:
    game, (miss, solution, theme) = record.game, facts.explanation
    if is_solved(game):
        return (_key_move_text(game, theme) if theme else "",)
    if record.ended:
        return (later("This puzzle is closed."),)
    if miss:
        return misses.why_missed(miss, game.position.board), _nudge(game, miss)
    if game.missed:
        return (
            later("After {move}, there is no way to cross out everything.", move=narrate.labels(game.missed.cells)),
        )
    if solution:
        return (later("Solution: {moves}.", moves=joined("; ", (narrate.labels(move.cells) for move in solution))),)
    if game.last:
        # Translators: the move was correct.
        return (later("Right."),)
    return later("You missed this finish in one of your games.") if game.origin else "", _AIM


def _nudge(game: Game, miss: Miss) -> Text:
    """Says what was overlooked, where the reason does not, without giving a move away."""
    if miss.too_early:
        return later("The move is right, but another must come first.")
    if isinstance(miss.reason, NoPartner):
        return ""
    return later("Look for another way to use {digits}.", digits=misses.digits_at(game.position.board, miss.needed))


def _key_move_text(game: Game, theme: Theme) -> Text:
    cells = narrate.labels(theme.cells)
    match theme.idea:
        case Idea.RUN:
            digits = narrate.arithmetic([game.anchor.board.digit_at(cell) for cell in theme.cells])
            # Translators: a "run" is three or more digits that add up to 10.
            return later("The key was a run: {cells} ({digits}).", cells=cells, digits=digits)
        case Idea.ROW_LINK:
            return later("The key was a row link: {cells}.", cells=cells)
        case Idea.EMPTIED_ROW:
            named = listed([cell.label for cell in theme.cells])
            return later("The key was emptying a row, so that {cells} could meet.", cells=named)
        case Idea.PASSED_PAIR:
            return later("The key was not taking the obvious pair, {cells}.", cells=cells)


def _notes(record: GameRecord, facts: PuzzleDetails) -> tuple[Note, ...]:
    game = record.game
    if game.origin:
        return () if game.turn else (Note(later("This one is not rated."), NoteKind.QUIET),)
    if facts.rating and not facts.rating.tried:
        return (Note(later("There is exactly one way. Only your first try is rated."), NoteKind.QUIET),)
    if not (facts.rating and (record.ended or not is_first_try(game))):
        return ()
    if is_solved(game) and not is_first_try(game):
        return (Note(later("Only your first try is rated."), NoteKind.QUIET),)
    run = facts.rating.run
    in_a_row = later_plural("{count} solved in a row", "{count} solved in a row", run) if run > 1 else ""
    rating = later("Rating {rating} ({change})", rating=facts.rating.points, change=f"{facts.change:+}")
    return (Note(joined(" · ", (rating, in_a_row))),)


def _picture(
    mode: Mode,
    record: GameRecord,
    facts: PuzzleDetails,
    preferences: Preferences,
    *,
    page: int | None = None,
    picked: Cell | None = None,
) -> BoardView:
    game, (miss, solution, theme) = record.game, facts.explanation
    shown = Game.start(game.setup) if theme else game
    around = game.missed.cells[0] if game.missed else None
    subtitle = later("Level {level}", level=facts.level) if facts.level else game_of(game.setup.variant).name
    view = replace(
        board_view(shown, preferences, page=page, around=around, picked=picked),
        title=str(OWN_FINISH if game.origin else mode.title(record)),
        subtitle=str(subtitle),
        # Translators: the player's strength at puzzles, as a number.
        stats=(Stat(_("Rating"), str(facts.rating.points)),) if facts.rating else (),
        adds=None,
        caption=Caption(note=_("Cross out every digit")),
    )
    if is_solved(game):
        banner = Banner(str(mode.figure(record).text), celebrates=not game.hints)
        if not theme:
            return banner_alone(replace(view, banner=banner))
        # Translators: the move on which the puzzle depended.
        key = Caption(_("The key"), narrate.labels(theme.cells), tone=Tone.HINT)
        return replace(view, banner=banner, hint=_mark_of_theme(game, theme), caption=key)
    if miss:
        return misses.with_miss(view, game, miss)
    if solution:
        step = Caption(_("Next move"), narrate.labels(solution[0].cells), tone=Tone.HINT)
        return replace(view, last_move=None, hint=mark_of_match(game, solution[0]), caption=step)
    return view


def _mark_of_theme(solved: Game, theme: Theme) -> Mark:
    if theme.idea is Idea.PASSED_PAIR:
        return mark_of_match(Game.start(solved.setup), Match(theme.cells))
    effects = (effect for _position, effect in solved.rules.follow(solved.anchor, solved.plays))
    return mark_of(next(effect for effect in effects if set(effect.cells) == set(theme.cells)))
