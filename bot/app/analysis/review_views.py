"""A review's boards, for any front end: a mistake beside the better play, one step of a line, and a whole replay."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice, takewhile
from typing import NamedTuple

from bot.app.analysis.findings import play_name
from bot.app.intents import NamedIntent
from bot.app.present import narrate
from bot.app.present.board_view import add_caption, board_view, mark_of, rows_at
from bot.game.actions import Match
from bot.game.board import WIDTH
from bot.game.history import Game
from bot.game.line import Line
from bot.records import Preferences
from bot.solver.coach import Coaching, Goal, Mistake
from bot.solver.reasons import NoPartner
from renderers.view import LARGE_CELL_ROWS, ONE_PANEL_ROWS, BoardView, Caption, Spot, Tone, Window
from translation import Text, _, joined, later, later_plural

PRACTICE_NOTE = later("This is practice, and unranked. Restart comes back to this position.")
MAX_FRAMES = 100
_COMPARED_ROWS = 6  # two boards of more would be too tall for a phone
_MOST_PLAYS_LISTED = 60


class Track(StrEnum):
    """One of a review's lines. The values are sent in button ids."""

    MINE = "mine"
    BEST = "best"
    PAR = "par"  # the player's, put right where the par was lost
    CLEAR = "clear"  # the same for the clear

    @classmethod
    def mending(cls, mistake: Mistake) -> "Track":
        return cls.PAR if mistake.goal is Goal.PAR else cls.CLEAR

    @property
    def label(self) -> Text:
        if self is Track.MINE:
            # Translators: a "line" is a sequence of moves, as in chess.
            return later("Line played")
        return later("Best line") if self is Track.BEST else later("Better line")


@dataclass(frozen=True)
class TryFromHere(NamedIntent):
    """Starts practice after `index` plays of one of a review's lines."""

    name = "try"
    game_id: int
    stage: int
    track: Track
    index: int


class PlaceInLine(NamedTuple):
    track: Track
    plays: int  # how many of that line's plays have been made


class Comparison(NamedTuple):
    played: BoardView
    better: BoardView


@dataclass(frozen=True, slots=True)
class StepView:
    """A line after `index` plays, with the next one marked."""

    track: Track
    index: int
    length: int  # of the line; at this index nothing is left to mark
    board: BoardView
    text: str  # says what the board's marks show
    mistake: Mistake | None  # the one at which the two lines part here

    @property
    def can_try(self) -> bool:
        return self.index < self.length


def mistake_label(goal: Goal) -> Text:
    """Labels a button that leads to a mistake."""
    return later("Where par slipped") if goal is Goal.PAR else later("Where the clear slipped")


def line_on(coaching: Coaching, track: Track) -> tuple[Track, Line]:
    """Returns that line, or the nearest there is: a game played on since may no longer have the same mistakes."""
    for mistake in coaching.mistakes:
        if Track.mending(mistake) is track:
            return track, mistake.better
    if track is Track.MINE or coaching.best is None:
        return Track.MINE, coaching.played
    return Track.BEST, coaching.best


def comparison(coaching: Coaching, mistake: Mistake, preferences: Preferences) -> Comparison:
    """Describes the position of a mistake twice: with the play that was made, and with the better one."""
    line, index = coaching.played, mistake.index
    played = _next_play(line, index, preferences, _COMPARED_ROWS, is_advice=False, mistake=mistake)
    better = _next_play(mistake.better, index, preferences, _COMPARED_ROWS, is_advice=True)
    kept = _("Keeps par") if mistake.goal is Goal.PAR else _("Keeps the clear")
    lost = _("Loses par") if mistake.goal is Goal.PAR else _("Loses the clear")
    played = replace(
        played,
        title=_("Played: {play}", play=play_name(line, index)),
        subtitle=" · ".join(filter(None, (_place(line, index), lost if mistake.proved else ""))),
    )
    better = replace(better, title=_("Better: {play}", play=play_name(mistake.better, index)), subtitle=kept)
    return Comparison(played, better)


def step_view(coaching: Coaching, track: Track, index: int, preferences: Preferences) -> StepView:
    """Describes one step of a line. An index beyond either end gives that end."""
    track, line = line_on(coaching, track)
    index = min(max(index, 0), len(line))
    parting = (each for each in coaching.mistakes if each.index == index and track in (Track.MINE, Track.mending(each)))
    mistake = next(parting, None)
    if index == len(line):
        board = board_view(line.game(index), replace(preferences, one_column=True))
        place = _("End of the line")
        text = _("The sheet is cleared.") if line.cleared else _("The line ends here, without a clear.")
    else:
        is_mine = track is Track.MINE
        made = mistake if is_mine else None
        board = _next_play(line, index, preferences, LARGE_CELL_ROWS, is_advice=not is_mine, mistake=made)
        place = _place(line, index)
        text = " · ".join(filter(None, (place, board.caption.lead, board.caption.detail)))
    return StepView(track, index, len(line), replace(board, title=str(track.label), subtitle=place), text, mistake)


def other_line(coaching: Coaching, step: StepView) -> PlaceInLine | None:
    """Returns the line to compare a step's with: at the same step, or where the two part if that is earlier."""
    if step.track is Track.MINE:
        ahead = (mistake for mistake in coaching.mistakes if mistake.index >= step.index)
        mistake = next(ahead, coaching.mistake())
        track, line = line_on(coaching, Track.mending(mistake) if mistake else Track.BEST)
    else:
        track, line = Track.MINE, line_on(coaching, step.track)[1]
    if line == coaching.played:
        return None
    pairs = zip(line.texts[: step.index], coaching.played.texts, strict=False)
    return PlaceInLine(track, sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs)))


def replay_views(line: Line, preferences: Preferences, label: str) -> list[BoardView]:
    """Returns a view for each step of a line, or for steps at even distances if it is very long."""
    counts = [*range(0, len(line), 1 + len(line) // MAX_FRAMES), len(line)]
    preferences = replace(preferences, one_column=True)
    return [board_view(line.game(count), preferences, subtitle=label) for count in counts]


def line_text(line: Line) -> Text:
    """Lists a line's plays, or the first of them if it is long."""
    named = [
        narrate.match_name(play.cells, bonus=play.bonus) if isinstance(play, Match) else narrate.add_name()
        for play in islice(line, _MOST_PLAYS_LISTED)
    ]
    plays, more = joined(", ", named) or later("no moves"), len(line) - len(named)
    if not more:
        return plays
    return later_plural("{plays}, and {count} more", "{plays}, and {count} more", more, plays=plays)


def _place(line: Line, index: int) -> str:
    moves, total = line.position(index).moves, line.position(len(line)).moves
    if isinstance(line[index], Match):
        return _("Move {number} of {total}", number=moves + 1, total=total)
    return _("After move {number}", number=moves) if moves else _("Before any move")


def _next_play(
    line: Line, index: int, preferences: Preferences, rows: int, *, is_advice: bool, mistake: Mistake | None = None
) -> BoardView:
    """Describes the board with a move marked on it before it is played, or with an Add's digits in place."""
    tone, position = Tone.HINT if is_advice else Tone.MOVE, line.position(index)
    before = Game(line.setup, position, position)
    after = before.played(line[index])
    effect = after.last
    assert effect is not None
    if not effect.cells:
        return _framed(replace(board_view(after, preferences), caption=add_caption(effect, tone)), after, rows)
    mark = mark_of(effect)
    arithmetic = narrate.arithmetic(effect.digits, bonus=effect.bonus)
    caption = Caption(str(play_name(line, index)), str(arithmetic), tone=tone)
    view = replace(board_view(before, preferences), caption=caption)
    view = replace(view, hint=mark) if is_advice else replace(view, last_move=mark)
    if mistake and isinstance(lonely := mistake.reason, NoPartner):
        note = _("The {digit} at {cell} is left with no partner", digit=lonely.digit, cell=lonely.cell.label)
        view = replace(view, picked=Spot(*lonely.cell, lonely.digit), caption=caption._replace(note=note))
    return _framed(view, before, rows)


def _framed(view: BoardView, game: Game, rows: int) -> BoardView:
    """Keeps that many rows around what is marked, or more if the marks are further apart."""
    board, mark = game.position.board, view.hint or view.last_move
    if mark:
        places = sorted(board.place_of(spot.row) for spot in mark.spots)
    else:
        places = [(len(board.digits) - (game.last.added if game.last else 0) - 1) // WIDTH]
    if view.picked:
        with_picked = sorted([*places, board.place_of(view.picked.row)])
        places = with_picked if with_picked[-1] - with_picked[0] < ONE_PANEL_ROWS else places
    span = places[-1] - places[0] + 1
    size = min(max(rows, span), ONE_PANEL_ROWS)
    first = max(0, min(places[0] - max(size - span, 0) // 2, len(board.numbers) - size))
    top, bottom = board.numbers[0], board.numbers[-1]
    window = Window(top, bottom, first_key=(top, 0), last_key=(bottom, WIDTH))  # no digit is out of play
    shown = range(first, min(first + size, len(board.numbers)))
    return replace(view, rows=rows_at(game, shown), window=window, page=1, pages=1)
