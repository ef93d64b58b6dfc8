"""Turns a game into the view of one page of its board."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bot.app.present import narrate
from bot.game.actions import Cell, Match
from bot.game.board import WIDTH
from bot.game.descriptions.game_type import GameType
from bot.game.history import Game
from bot.game.picking import End
from bot.game.registry import game_of, variant_name
from bot.game.rules import Effect, Status
from bot.records import Preferences, Style
from renderers.view import (
    LARGE_CELL_ROWS,
    ONE_PANEL_ROWS,
    TWO_PANEL_ROWS,
    BoardView,
    Caption,
    Mark,
    Route,
    Row,
    Spot,
    Stat,
    Tone,
    Window,
)
from translation import _, ngettext

_STANDARD = Preferences()


def board_view(
    game: Game,
    preferences: Preferences = _STANDARD,
    *,
    title: str = "",
    subtitle: str = "",
    page: int | None = None,
    around: Cell | None = None,
    picked: Cell | None = None,
) -> BoardView:
    """Describes a page. By default it is the one with `around` on it, else the hint's, else the last move's."""
    board, setup = game.position.board, game.setup
    about = game_of(setup.variant)
    size = ONE_PANEL_ROWS if preferences.one_column or preferences.style is Style.SPOKEN else TWO_PANEL_ROWS
    stride = size - 1  # pages overlap by one row
    pages = max(1, ceil((len(board.numbers) - 1) / stride))
    last_move, hint = _last_move(game), _hint(game)
    if page is None:
        place = board.place_of(around.row) if around else _place_of_interest(game, hint or last_move)
        page = 1 + place // stride
    page = min(max(page, 1), pages)
    first = (page - 1) * stride
    if setup.level:
        subtitle = str(variant_name(setup.variant, setup.level))
    adds_left = game.position.adds_left
    return BoardView(
        title=title or str(about.name),
        subtitle=" · ".join(filter(None, (subtitle, _progress(game)))),
        stats=_stats(game, about),
        rows=rows_at(game, range(first, min(first + size, len(board.numbers)))),
        adds=None if adds_left is None or about.adds is None else (adds_left, about.adds),
        last_move=last_move,
        hint=hint,
        picked=picked and Spot(*picked, board.digit_at(picked)),
        caption=_caption(game, about, hint),
        page=page,
        pages=pages,
        theme=preferences.theme,
    )


def with_keys(view: BoardView, game: Game, keys: Sequence[Cell], partners: Sequence[End] = ()) -> BoardView:
    """Turns a view into a tap pad's: the rows that its keys cover, and as many around them as keep the cells large."""
    board = game.position.board
    first, last = board.place_of(keys[0].row), board.place_of(keys[-1].row)
    count = min(max(last - first + 1, LARGE_CELL_ROWS), len(board.numbers))
    start = min(max(first - (count - (last - first + 1)) // 2, 0), len(board.numbers) - count)
    is_crowded = view.hint is not None and count < len(board.numbers)  # the footer also says which rows these are
    return replace(
        view,
        caption=view.caption._replace(note="") if is_crowded else view.caption,
        rows=rows_at(game, range(start, start + count)),
        window=Window(board.numbers[0], board.numbers[-1], first_key=keys[0], last_key=keys[-1]),
        partners=tuple(Spot(*partner.cell, partner.digit) for partner in partners),
        page=1,
        pages=1,
    )


def without_points(view: BoardView, game: Game) -> BoardView:
    """Leaves out what a daily or a duel does not count: the last move's points, and the move's own number."""
    caption = view.caption._replace(note="") if view.caption.tone is Tone.MOVE else view.caption
    return replace(view, caption=caption, subtitle=view.subtitle.removesuffix(f" · {_progress(game)}"))


def banner_alone(view: BoardView) -> BoardView:
    """Returns the picture of a result, with no grid."""
    score = tuple(stat for stat in view.stats if stat.is_score)
    return BoardView(view.title, view.subtitle, score, rows=(), theme=view.theme, banner=view.banner)


def every_row(game: Game) -> tuple[Row, ...]:
    """Returns the rows of all pages, for a front end that scrolls."""
    return rows_at(game, range(len(game.position.board.numbers)))


def mark_of(move: Effect) -> Mark:
    spots = tuple(Spot(*cell, digit) for cell, digit in zip(move.cells, move.digits, strict=True))
    return Mark(spots, Route(move.shape))


def mark_of_match(game: Game, match: Match) -> Mark:
    """Returns the mark of a move that can be played now."""
    board, move = game.position.board, game.rules.find(game.position, match)
    return Mark(tuple(Spot(*board.cell(index), board.digits[index]) for index in move.indexes), Route(move.shape))


def add_caption(add: Effect, tone: Tone) -> Caption:
    return Caption(str(narrate.add_name()), ngettext("{count} new digit", "{count} new digits", add.added), tone=tone)


def rows_at(game: Game, places: range) -> tuple[Row, ...]:
    board, added = game.position.board, game.last.added if game.last else 0
    first_fresh = len(board.digits) - added if added else len(board.digits) + WIDTH
    return tuple(
        Row(board.numbers[place], board.row(place), min(max(first_fresh - place * WIDTH, 0), WIDTH)) for place in places
    )


def _place_of_interest(game: Game, mark: Mark | None) -> int:
    board = game.position.board
    if mark:
        return board.place_of(min(spot.row for spot in mark.spots))
    if game.last and game.last.added:
        return (len(board.digits) - game.last.added - 1) // WIDTH
    return 0


def _last_move(game: Game) -> Mark | None:
    last = game.last
    if not last or not last.cells or last.cleared or game.advice:
        return None
    return mark_of(last)


def _hint(game: Game) -> Mark | None:
    play = game.advice and game.advice.play
    return mark_of_match(game, play) if isinstance(play, Match) else None


def _progress(game: Game) -> str:
    board = game.position.board
    if len(board.numbers) > ONE_PANEL_ROWS:
        # Translators: digits on the board.
        return ngettext("{count} left", "{count} left", len(board.live))
    if game.advice:
        # Translators: counts the hints so far, beside the name of the game.
        return _("hint {number}", number=game.hints)
    return _("move {number}", number=game.position.moves) if game.position.moves else ""


def _stats(game: Game, about: GameType) -> tuple[Stat, ...]:
    position, rules, stats = game.position, game.rules, []
    if about.has_stages and not game.setup.one_sheet:
        stats.append(Stat(_("Stage"), str(position.stage)))
    stats.append(Stat(str(about.score_name), str(position.score), warning=rules.add_loses(position), is_score=True))
    if about.has_bonuses(game.setup.level):
        stats.append(Stat(_("Bonuses"), str(rules.bonuses(position))))
    if about.cell_limit:
        # Translators: a figure such as 120/3000 stands under it.
        stats.append(Stat(_("Cells"), f"{len(position.board.digits)}/{about.cell_limit}"))
    return tuple(stats)


def _caption(game: Game, about: GameType, hint: Mark | None) -> Caption:
    if advice := game.advice:
        lead = _("Hint: {move}", move=narrate.hinted_step(game, advice))
        detail = _sum([spot.digit for spot in hint.spots]) if hint else ""
        return Caption(lead, detail, str(narrate.outlook(advice)), Tone.HINT)
    if game.status is Status.LOST:
        return Caption(_("Game lost"), str(narrate.why_lost(game)), tone=Tone.WARNING)
    if game.status is Status.STUCK:
        # Translators: "Stuck": no move and no Add is left.
        return Caption(_("Stuck"), _("No moves and no adds left"), tone=Tone.WARNING)
    if game.rules.add_loses(game.position):
        return Caption(_("Next Add loses"), note=str(narrate.why_add_loses(game)), tone=Tone.WARNING)
    return _played(game, about, game.last) if game.last else Caption(note=str(about.goal))


def _played(game: Game, about: GameType, last: Effect) -> Caption:
    if not last.cells:
        return add_caption(last, Tone.MOVE)
    scored = about.gain(last.points)
    if last.bonus and about.bonus:
        # Translators: what a bonus adds to the score.
        scored = ngettext(
            "+{count} crossed, +{penalty} penalty",
            "+{count} crossed, +{penalty} penalty",
            len(last.cells),
            penalty=about.bonus.penalty,
        )
    if last.cleared and not game.position.ending:
        return Caption(_("Stage {stage} cleared", stage=last.cleared.stage), note=scored, tone=Tone.MOVE)
    detail = _("Bonus") if last.bonus else _sum(list(last.digits))
    return Caption(narrate.labels(narrate.ends(last)), detail, scored, Tone.MOVE)


def _sum(digits: list[int]) -> str:
    terms = narrate.arithmetic(digits)
    return f"{terms} = 10" if sum(digits) == 10 else str(terms)
