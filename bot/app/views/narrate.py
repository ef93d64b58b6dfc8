"""What happened, in words that every front end can show. Back-ticks mark what a player could type."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from bot.game.actions import Action, Match, Restart, Undo
from bot.game.advice import Advice, Par, Verdict
from bot.game.board import MAX_CELLS, Board, Cell
from bot.game.doodle_digits import BONUS_PENALTY, DIGITS_PER_BONUS
from bot.game.history import Game
from bot.game.number_match import CLEAR_POINTS
from bot.game.rules import ClearedSheet, Effect, Move, Status, Variant
from bot.game.turns import Turn

DIFFICULTIES = ("gentle", "easy", "fair", "tricky", "hard", "very hard", "fiendish")
_MOST_UNPLAYED_SHOWN = 8


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def labels(cells: Iterable[Cell]) -> str:
    return " ".join(cell.label for cell in cells)


def ends(effect: Effect) -> str:
    return labels((effect.cells[0], effect.cells[-1]))


def arithmetic(digits: Sequence[int], *, bonus: bool = False) -> str:
    """Such as "2 + 5 + 3", or "7 and 7" for digits that are not being summed."""
    return (" + " if sum(digits) == 10 and not bonus else " and ").join(map(str, digits))


def option(board: Board, move: Move) -> str:
    """One of several moves with the same ends, such as "A1 B1 A2 (2 + 5 + 3)"."""
    return f"{labels(map(board.cell, move.indexes))} ({arithmetic([board.digits[index] for index in move.indexes])})"


def headline(turn: Turn) -> str:
    """The last thing done, such as "F1 I5 · 2 + 5 + 3 · +4". Empty if nothing was."""
    match turn.applied[-1:]:
        case [Undo()]:
            undos = takewhile(lambda action: isinstance(action, Undo), reversed(turn.applied))
            steps = sum(undo.steps for undo in undos if isinstance(undo, Undo))
            return f"Undid {counted(steps, 'step')}"
        case [Restart()]:
            return "Restarted"
    return describe(turn.effects[-1]) if turn.effects else ""


def describe(effect: Effect) -> str:
    if not effect.cells:
        return f"Added {counted(effect.added, 'digit')}"
    taken = f"{ends(effect)} · {arithmetic(effect.digits, bonus=effect.bonus)} · +{effect.points}"
    return f"Bonus {taken}" if effect.bonus else taken


def news(turn: Turn) -> list[str]:
    """What else this turn brought about."""
    game, said = turn.game, []
    if len(turn.applied) > 1 and not turn.refusal:
        said.append(f"Played all {len(turn.applied)}.")
    if not (game.last and turn.effects):
        return said
    gone = [str(row) for effect in turn.effects for row in effect.rows_gone if game.last.cleared is None]
    if gone:
        said.append(f"Row {gone[0]} gone." if len(gone) == 1 else f"Rows {', '.join(gone[:-1])} and {gone[-1]} gone.")
    if game.last.cleared and not game.position.ending:
        said.append(f"Sheet cleared: +{CLEAR_POINTS}! Here is stage {game.position.stage}.")
    crossed, before = 2 * game.position.moves, 2 * (game.position.moves - sum(bool(e.cells) for e in turn.effects))
    if game.rules.bonuses(game.position) and crossed // DIGITS_PER_BONUS > before // DIGITS_PER_BONUS:
        said.append(f"Bonus earned: it crosses out any two neighbours, for a penalty of {BONUS_PENALTY}.")
    return said


def situation(game: Game) -> list[str]:
    """What a player must know about the position, however it came about."""
    position, rules = game.position, game.rules
    match game.status:
        case Status.WON:
            return ["Cleared! You win."]
        case Status.LOST:
            return [f"The field passed {MAX_CELLS} cells, so the game is lost."]
        case Status.STUCK:
            return ["Stuck: no moves and no adds left. You can still Undo or Restart."]
    if rules.add_loses(position):
        return [f"Warning: the next Add takes the field past {MAX_CELLS} cells and loses the game."]
    return [] if rules.has_move(position.board) else ["No moves left: Add."]


def refusal_text(turn: Turn) -> str:
    """Why the line stopped and, for a batch, how far it got."""
    if len(turn.applied) + len(turn.unplayed) <= 1:
        return str(turn.refusal)
    progress = f"Played {len(turn.applied)} of {len(turn.applied) + len(turn.unplayed)}."
    if turn.game.last and turn.game.last.cleared and turn.effects:
        return f"{progress} {turn.refusal} Not played: {_typed(turn.unplayed)}."
    stopped, *rest = turn.unplayed
    said = f"{progress} Stopped at {labels(stopped.cells) if isinstance(stopped, Match) else stopped}. {turn.refusal}"
    return f"{said} Not played: {_typed(rest)}." if rest else said


def _typed(actions: Sequence[Action]) -> str:
    text = "; ".join(str(action)[:40] for action in actions[:_MOST_UNPLAYED_SHOWN])
    more = len(actions) - _MOST_UNPLAYED_SHOWN
    return f"`{text}` and {more} more" if more > 0 else f"`{text}`"


def hinted_cells(game: Game) -> tuple[Cell, ...]:
    """The cells to type for the hint on show: its ends, or all of them when the ends would name another move."""
    play = game.advice and game.advice.play
    return game.rules.shortest_name(game.position, play) if isinstance(play, Match) else ()


def hinted_step(game: Game, advice: Advice) -> str:
    if isinstance(advice.play, Match):
        return ("Bonus " if advice.play.bonus else "") + labels(hinted_cells(game))
    return "Add" if advice.play else "no move"


def outlook(advice: Advice) -> str:
    """The verdict in a few words."""
    if advice.score is not None:
        return f"On track to clear with a score of {advice.score}"
    return {
        Verdict.CLEAR: "On track for a full clear",
        Verdict.ADD_FIRST: "On track, but add first",
        Verdict.DEAD: "No full clear remains",
        Verdict.UNKNOWN: "Could not tell if it still clears",
    }[advice.verdict]


def hint_text(game: Game) -> str:
    """Empty unless a hint is on show."""
    if not (advice := game.advice):
        return ""
    step, said = hinted_step(game, advice), outlook(advice)
    if isinstance(advice.play, Match):
        digits = [game.position.board.digit_at(cell) for cell in advice.play.cells]
        step += f" ({arithmetic(digits, bonus=advice.play.bonus)})"
    if advice.verdict is Verdict.CLEAR and advice.adds is not None and game.setup.variant == Variant.MATCH:
        said += f", with {counted(advice.adds, 'more add')}"
    elif advice.verdict is Verdict.UNKNOWN:
        said += ", so this is my best guess"
    elif advice.verdict is Verdict.DEAD and advice.play and game.setup.variant == Variant.MATCH:
        said += ", so this banks the most points I can find"
    if advice.undos:
        said += f". {counted(advice.undos, 'undo')} would bring the clear back"
    return f"Hint: {step}. {said}."


def par_text(variant: str, par: Par) -> str:
    """Such as "Par: no adds, 14 moves (proved; tricky)"."""
    best = f"{counted(par.adds, 'add')}, {counted(par.moves, 'move')}" if variant == Variant.MATCH else par.score
    return f"Par: {best} ({'proved' if par.proved else 'best known'}; {DIFFICULTIES[par.difficulty - 1]})"


def cost(variant: str, result: Par | ClearedSheet) -> tuple[int, ...]:
    """What par minimises: lower is better."""
    return (result.adds, result.moves) if variant == Variant.MATCH else (result.score,)


def against_par(variant: str, par: Par, cleared: ClearedSheet | None) -> str:
    if cleared is None:
        return f"{par_text(variant, par)}. This sheet was not cleared."
    yours, best = cost(variant, cleared), cost(variant, par)
    if yours <= best:
        verdict = "right on par!" if yours == best else "better than any line I found!"
    elif variant != Variant.MATCH:
        verdict = f"{cleared.score - par.score} over par."
    elif cleared.adds > par.adds:
        verdict = f"{counted(cleared.adds - par.adds, 'add')} over par."
    else:
        verdict = f"{counted(cleared.moves - par.moves, 'move')} over par."
    played = f"{counted(cleared.adds, 'add')}, {counted(cleared.moves, 'move')}"
    return f"{par_text(variant, par)}. You: {played if variant == Variant.MATCH else cleared.score}, {verdict}"
