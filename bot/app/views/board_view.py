"""A game to the view of one page of its board."""

from bot.app.views import narrate
from bot.game.actions import Match
from bot.game.board import MAX_CELLS, WIDTH, Board, Cell
from bot.game.doodle_digits import BONUS_PENALTY
from bot.game.history import Game
from bot.game.number_match import ADDS
from bot.game.rules import Effect, Level, Status, Variant
from bot.game.variants import game_name, variant_name
from bot.records import Preferences, Style
from renderers.view import ONE_PANEL_ROWS, TWO_PANEL_ROWS, BoardView, Caption, Mark, Route, Row, Spot, Stat, Tone

_STANDARD = Preferences()


def board_view(
    game: Game,
    preferences: Preferences = _STANDARD,
    *,
    title: str = "",
    occasion: str = "Solo game",
    page: int | None = None,
    around: Cell | None = None,
    picked: Cell | None = None,
) -> BoardView:
    """Without a `page`, shows the one with `around` on it, else the hint's, else the last move's."""
    board, setup = game.position.board, game.setup
    size = ONE_PANEL_ROWS if preferences.one_column or preferences.style is Style.SPOKEN else TWO_PANEL_ROWS
    pages = max(1, -(-(len(board.numbers) - 1) // (size - 1)))  # they overlap by one row
    last_move, hint = _last_move(game), _hint(game)
    if page is None:
        page = 1 + (board.place_of(around.row) if around else _place_of_interest(game, hint or last_move)) // (size - 1)
    page = min(max(page, 1), pages)
    first = (page - 1) * (size - 1)
    about = occasion if setup.variant is Variant.MATCH else variant_name(setup.variant, setup.level)
    progress = f"hint {game.hints}" if game.advice else f"move {game.position.moves}" if game.position.moves else ""
    if len(board.numbers) > ONE_PANEL_ROWS:
        progress = f"{len(board.live)} left"
    adds_left = game.position.adds_left
    return BoardView(
        title=title or game_name(setup.variant),
        subtitle=" · ".join(filter(None, (about, progress))),
        stats=_stats(game),
        rows=_rows(board, range(first, min(first + size, len(board.numbers))), game.last.added if game.last else 0),
        adds=None if adds_left is None else (adds_left, ADDS),
        last_move=last_move,
        hint=hint,
        picked=picked and Spot(*picked, board.digit_at(picked)),
        caption=_caption(game, hint),
        page=page,
        pages=pages,
        theme=preferences.theme,
    )


def _rows(board: Board, places: range, added: int) -> tuple[Row, ...]:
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
    return Mark(
        tuple(Spot(*cell, digit) for cell, digit in zip(last.cells, last.digits, strict=True)), Route(last.shape)
    )


def _hint(game: Game) -> Mark | None:
    if not (game.advice and isinstance(game.advice.play, Match)):
        return None
    board, move = game.position.board, game.rules.find(game.position, game.advice.play)
    return Mark(tuple(Spot(*board.cell(index), board.digits[index]) for index in move.indexes), Route(move.shape))


def _stats(game: Game) -> tuple[Stat, ...]:
    position, rules = game.position, game.rules
    if game.setup.variant is Variant.MATCH:
        stage = () if game.setup.one_sheet else (Stat("Stage", str(position.stage)),)
        return (*stage, Stat("Score", str(position.score), is_score=True))
    bonuses = () if game.setup.level is Level.PRO else (Stat("Bonuses", str(rules.bonuses(position))),)
    crossed = Stat("Crossed (lower wins)", str(position.score), rules.add_loses(position), is_score=True)
    return (crossed, *bonuses, Stat("Cells", f"{len(position.board.digits)}/{MAX_CELLS}"))


def _caption(game: Game, hint: Mark | None) -> Caption:
    if advice := game.advice:
        detail = _sum([spot.digit for spot in hint.spots]) if hint else ""
        return Caption(f"Hint: {narrate.hinted_step(game, advice)}", detail, narrate.outlook(advice), Tone.HINT)
    if game.status is Status.LOST:
        return Caption("Game lost", f"The field passed {MAX_CELLS} cells", tone=Tone.WARNING)
    if game.status is Status.STUCK:
        return Caption("Stuck", "No moves and no adds left", tone=Tone.WARNING)
    if game.rules.add_loses(game.position):
        return Caption("Next Add loses", note=f"The field would pass {MAX_CELLS} cells", tone=Tone.WARNING)
    return _played(game, game.last) if game.last else Caption(note=_goal(game))


def _goal(game: Game) -> str:
    if game.setup.variant is Variant.MATCH:
        return "Match two equal digits, or digits that make 10"
    return "Pair equal digits, or two that make 10"


def _played(game: Game, last: Effect) -> Caption:
    if not last.cells:
        return Caption("Add", narrate.counted(last.added, "new digit"), tone=Tone.MOVE)
    scored = f"+{last.points} {'points' if game.setup.variant is Variant.MATCH else 'crossed'}"
    if last.bonus:
        scored = f"+{len(last.cells)} crossed, +{BONUS_PENALTY} penalty"
    if last.cleared and not game.position.ending:
        return Caption(f"Stage {last.cleared.stage} cleared", note=scored, tone=Tone.MOVE)
    return Caption(narrate.ends(last), "Bonus" if last.bonus else _sum(list(last.digits)), scored, Tone.MOVE)


def _sum(digits: list[int]) -> str:
    return narrate.arithmetic(digits) + (" = 10" if sum(digits) == 10 else "")
