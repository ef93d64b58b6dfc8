"""A review's boards, for any front end: its lesson, one step of a line, and a whole replay."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from bot.app.analysis.findings import play_name
from bot.app.present import narrate
from bot.app.present.board_view import add_caption, board_view, mark_of, rows_at
from bot.app.present.par_words import par_text
from bot.game.actions import Match, Play
from bot.game.advice import Par
from bot.game.board import WIDTH
from bot.game.history import Game
from bot.game.line import Line
from bot.game.registry import game_of
from bot.records import Preferences
from bot.solver.finish.lead import Lead, MissedFinish, MissedRun, NeedlessAdd, WentWell
from renderers.view import LARGE_CELL_ROWS, ONE_PANEL_ROWS, BoardView, Caption, Tone, Window
from translation import Text, _, joined, later, later_plural

MAX_FRAMES = 100
_MOST_PLAYS_LISTED = 60

Mistake = MissedFinish | NeedlessAdd | MissedRun


class Track(StrEnum):
    """One of a review's lines. The values are sent in button ids."""

    MINE = "mine"
    BEST = "best"
    BETTER = "better"  # the player's up to the mistake, and then on to a clear

    @classmethod
    def _missing_(cls, value: object) -> "Track | None":
        return cls.BETTER if value in ("par", "clear") else None  # on buttons that a release posted

    @property
    def label(self) -> Text:
        if self is Track.MINE:
            return later("Your moves")
        return later("Best solution") if self is Track.BEST else later("Better moves")


class BestSolution(NamedTuple):
    line: Line
    text: Text  # what it takes, and whether that is proved the best


@dataclass(frozen=True, slots=True)
class Coaching:
    """What a review knows about one sheet: the player's line, its lesson and the best solution."""

    played: Line
    lead: Lead
    best: BestSolution | None = None  # sought only once it is asked for, and not always found

    @property
    def mistake(self) -> Mistake | None:
        return None if isinstance(self.lead, WentWell) else self.lead

    def line_on(self, track: Track) -> tuple[Track, Line]:
        """Returns that line, or else the player's: a game played on since may no longer have a mistake."""
        played, mistake = self.played, self.mistake
        if track is Track.BEST and self.best:
            return track, self.best.line
        if track is Track.BETTER and mistake:
            return track, Line.of(
                played.setup, played.stage, (*islice(played, mistake.index), *_clearing_plays(mistake))
            )
        return Track.MINE, played


@dataclass(frozen=True, slots=True)
class StepView:
    """A line after some of its plays, with the next one marked."""

    board: BoardView
    text: str  # says what the board's marks show


def best_solution(played: Line, par: Par | None) -> BestSolution | None:
    """Returns the better of the solver's clear and the player's, if there is either."""
    setup, cleared = played.setup, played.cleared
    cost = game_of(setup.variant).cost
    if par and not (cleared and cost(cleared) < cost(par)):
        return BestSolution(Line.of(setup, played.stage, par.line), par_text(setup.variant, par))
    return BestSolution(played, later("Yours is the best solution known.")) if cleared else None


def lesson_view(coaching: Coaching, preferences: Preferences) -> BoardView:
    """Describes the board before the mistake, with the move that was played and the better one.

    With no mistake, it shows the longest run or else the last play.
    """
    played, lead = coaching.played, coaching.lead
    if isinstance(lead, WentWell):
        index = max(len(played) - 1, 0) if lead.longest is None else lead.longest
        return step_view(Track.MINE, played, index, preferences).board
    game = _game_before(played, lead.index)
    better = lead.miss.better if isinstance(lead, MissedFinish) else _clearing_plays(lead)[0]
    assert isinstance(better, Match)
    # The better move may be legal only after others, so its route is taken from the clear.
    effects = (effect for _after, effect in game.rules.follow(game.position, _clearing_plays(lead)))
    needed = next(effect for effect in effects if set(effect.cells) == set(better.cells))
    made = game.played(played[lead.index]).last
    assert made is not None
    ends = narrate.labels(narrate.ends(needed))
    if isinstance(lead, MissedFinish) and better != lead.miss.finish[0]:
        # Translators: under a board: a move that the player could have made a little later.
        advice = _("Later: {play}", play=ends)
    else:
        advice = _("Better: {play}", play=ends)
    view = replace(
        board_view(game, preferences),
        title=_("Played: {play}", play=play_name(played, lead.index)),
        subtitle=_step_label(played, lead.index),
        stats=(),
        last_move=mark_of(made) if made.cells else None,
        hint=mark_of(needed),
        caption=Caption(advice, str(narrate.arithmetic(needed.digits)), tone=Tone.HINT),
    )
    return _cropped(view, game, ONE_PANEL_ROWS)  # to judge a finish, one must see every digit


def step_view(track: Track, line: Line, index: int, preferences: Preferences) -> StepView:
    """Describes one step of a line. An index beyond its end gives the end."""
    if index >= len(line):
        board = board_view(line.game(len(line)), replace(preferences, one_column=True))
        step = _("The end")
        text = _("The sheet is cleared.") if line.cleared else _("The moves end here, with digits left.")
    else:
        board = _next_play(line, index, preferences, is_advice=track is not Track.MINE)
        step = _step_label(line, index)
        text = " · ".join(filter(None, (step, board.caption.lead, board.caption.detail)))
    return StepView(replace(board, title=str(track.label), subtitle=step), text)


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


def _clearing_plays(mistake: Mistake) -> tuple[Play, ...]:
    """Returns the plays that clear the sheet from just before a mistake."""
    if isinstance(mistake, MissedFinish):
        return mistake.miss.finish
    return mistake.finish if isinstance(mistake, NeedlessAdd) else mistake.line


def _game_before(line: Line, index: int) -> Game:
    position = line.position(index)
    return Game(line.setup, position, position)


def _step_label(line: Line, index: int) -> str:
    moves, total = line.position(index).moves, line.position(len(line)).moves
    if isinstance(line[index], Match):
        return _("Move {number} of {total}", number=moves + 1, total=total)
    return _("After move {number}", number=moves) if moves else _("Before any move")


def _next_play(line: Line, index: int, preferences: Preferences, *, is_advice: bool) -> BoardView:
    """Describes the board with a move marked on it before it is played, or with an Add's digits in place."""
    tone, before = Tone.HINT if is_advice else Tone.MOVE, _game_before(line, index)
    after = before.played(line[index])
    effect = after.last
    assert effect is not None
    if not effect.cells:
        return _cropped(replace(board_view(after, preferences), caption=add_caption(effect, tone)), after)
    mark = mark_of(effect)
    arithmetic = narrate.arithmetic(effect.digits, bonus=effect.bonus)
    caption = Caption(str(play_name(line, index)), str(arithmetic), tone=tone)
    view = replace(board_view(before, preferences), caption=caption)
    view = replace(view, hint=mark) if is_advice else replace(view, last_move=mark)
    return _cropped(view, before)


def _cropped(view: BoardView, game: Game, rows: int = LARGE_CELL_ROWS) -> BoardView:
    """Keeps that many rows around what is marked, or more if the marks are far apart."""
    board = game.position.board
    spots = [spot for mark in (view.hint, view.last_move) if mark for spot in mark.spots]
    spots += view.stranded
    if spots:
        places = sorted(board.place_of(spot.row) for spot in spots)
    else:
        places = [(len(board.digits) - (game.last.added if game.last else 0) - 1) // WIDTH]
    span = places[-1] - places[0] + 1
    size = min(max(rows, span), ONE_PANEL_ROWS)
    first = max(0, min(places[0] - max(size - span, 0) // 2, len(board.numbers) - size))
    top, bottom = board.numbers[0], board.numbers[-1]
    window = Window(top, bottom, first_key=(top, 0), last_key=(bottom, WIDTH))  # no digit is out of play
    shown = range(first, min(first + size, len(board.numbers)))
    return replace(view, rows=rows_at(game, shown), window=window, page=1, pages=1)
