"""What happened, in words that every front end can show."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from bot.game.actions import Action, Cell, Match, Restart, Undo
from bot.game.advice import Advice, Verdict
from bot.game.board import Board
from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.rules import Effect, Move, Status
from bot.game.turns import Turn
from translation import Text, Typed, joined, later, later_in, later_plural, listed

_OUTLOOKS = {
    # Translators: every digit can still be crossed out.
    Verdict.CLEAR: later("On track for a full clear"),
    Verdict.ADD_FIRST: later("On track, but add first"),
    # Translators: it is no longer possible to cross out every digit.
    Verdict.DEAD: later("No full clear remains"),
    Verdict.UNKNOWN: later("Could not tell if it still clears"),
}
_MOST_ROWS_LISTED = 3
_MOST_UNPLAYED_SHOWN = 8
_LONGEST_ACTION_SHOWN = 40


def labels(cells: Iterable[Cell]) -> str:
    return " ".join(cell.label for cell in cells)


def match_name(cells: Iterable[Cell], *, bonus: bool) -> Text:
    """Names a match as "A1 C1", or as "Bonus A1 C1"."""
    return later("Bonus {cells}", cells=labels(cells)) if bonus else labels(cells)


def add_name() -> Text:
    # Translators: stands where a move's cells would. "An Add" or "an add" is one use of the button.
    return later_in("one step of play", "Add")


def ends(effect: Effect) -> tuple[Cell, Cell]:
    return effect.cells[0], effect.cells[-1]


def arithmetic(digits: Sequence[int], *, bonus: bool = False) -> Text:
    """Writes a move's digits as "2 + 5 + 3", or as "7 and 7" when they are not being summed."""
    return " + ".join(map(str, digits)) if sum(digits) == 10 and not bonus else listed(digits)


def option(board: Board, move: Move) -> Text:
    """Names one of several moves with the same ends, such as "A1 B1 A2 (2 + 5 + 3)"."""
    return _with_digits(labels(board.cells(move.indexes)), arithmetic([board.digits[index] for index in move.indexes]))


def _with_digits(cells: Text, digits: Text) -> Text:
    return joined("", (cells, " (", digits, ")"))


def headline(turn: Turn, *, with_points: bool = True) -> Text:
    """Says the last thing done, such as "F1 I5 · 2 + 5 + 3 · +4". Returns "" if nothing was."""
    match turn.applied[-1:]:
        case [Undo()]:
            undos = takewhile(lambda action: isinstance(action, Undo), reversed(turn.applied))
            steps = sum(undo.steps for undo in undos if isinstance(undo, Undo))
            # Translators: follows the player's name.
            return later_plural("Undid {count} step", "Undid {count} steps", steps)
        case [Restart()]:
            # Translators: follows the player's name.
            return later("Restarted")
    return describe(turn.effects[-1], with_points=with_points) if turn.effects else ""


def describe(effect: Effect, *, with_points: bool = True) -> Text:
    """Describes one match or Add."""
    if not effect.cells:
        # Translators: follows the player's name.
        return later_plural("Added {count} digit", "Added {count} digits", effect.added)
    cells = match_name(ends(effect), bonus=effect.bonus)
    points = f"+{effect.points}" if with_points else ""
    return joined(" · ", (cells, arithmetic(effect.digits, bonus=effect.bonus), points))


def news(turn: Turn) -> list[Text]:
    """Says what else this turn brought about."""
    game = turn.game
    said: list[Text] = []
    about = game_of(game.setup.variant)
    if len(turn.applied) > 1 and not turn.refusal:
        # Translators: {total} is how many moves were typed in one line.
        said.append(later("Played all {total}.", total=len(turn.applied)))
    if not (game.last and turn.effects):
        return said
    gone = [row for effect in turn.effects for row in effect.rows_gone]
    if len(gone) > _MOST_ROWS_LISTED and not game.last.cleared:
        said.append(later_plural("{count} row gone.", "{count} rows gone.", len(gone)))
    elif gone and not game.last.cleared:
        said.append(later_plural("Row {rows} gone.", "Rows {rows} gone.", len(gone), rows=listed(gone)))
    if game.last.cleared and not game.position.ending:
        stage = game.position.stage
        said.append(
            later("Sheet cleared: +{points}! Here is stage {stage}.", points=game.rules.clear_points, stage=stage)
        )
    if about.bonus and _earned_bonus(turn, about.bonus.every):
        penalty = about.bonus.penalty
        said.append(
            later("Bonus earned: it crosses out any two neighbours, for a penalty of {penalty}.", penalty=penalty)
        )
        said.append(later("Choose Bonus first, or type {word} before the two.", word=Typed("bonus")))
    return said


def _earned_bonus(turn: Turn, every: int) -> bool:
    position = turn.game.position
    crossed = 2 * position.moves
    before = crossed - sum(len(effect.cells) for effect in turn.effects)
    return turn.game.rules.bonuses(position) > 0 and crossed // every > before // every


def situation(game: Game) -> list[Text]:
    """Says what a player must know about the position, however it came about."""
    position, rules = game.position, game.rules
    match game.status:
        case Status.WON:
            return [later("Cleared! You win.")]
        case Status.LOST:
            return [
                later_plural(
                    "The field passed {count} cell, so the game is lost.",
                    "The field passed {count} cells, so the game is lost.",
                    _cell_limit(game),
                )
            ]
        case Status.STUCK:
            return [later("Stuck: no moves and no adds left. You can still Undo or Restart.")]
    if rules.add_loses(position):
        return [
            later_plural(
                "The next Add would pass {count} cell, and lose the game.",
                "The next Add would pass {count} cells, and lose the game.",
                _cell_limit(game),
            )
        ]
    return [] if rules.has_move(position.board) else [later("No moves left: Add.")]


def digits_left(game: Game) -> Text:
    return later_plural("{count} digit left", "{count} digits left", len(game.position.board.live))


def why_lost(game: Game) -> Text:
    return later_plural("The field passed {count} cell", "The field passed {count} cells", _cell_limit(game))


def why_add_loses(game: Game) -> Text:
    return later_plural("The field would pass {count} cell", "The field would pass {count} cells", _cell_limit(game))


def _cell_limit(game: Game) -> int:
    return game_of(game.setup.variant).cell_limit or 0


def refusal_text(turn: Turn) -> Text:
    """Says why the line stopped and, for a batch, how far it got."""
    total, unplayed = len(turn.applied) + len(turn.unplayed), turn.unplayed
    reason = turn.refusal.message if turn.refusal else ""
    if total <= 1:
        return reason
    said: list[Text] = [later("Played {played} of {total}.", played=len(turn.applied), total=total)]
    if not (turn.game.last and turn.game.last.cleared and turn.effects):
        stopped, unplayed = unplayed[0], unplayed[1:]
        said.append(
            later("Stopped at {action}.", action=labels(stopped.cells) if isinstance(stopped, Match) else stopped)
        )
    said.append(reason)
    if unplayed:
        said.append(_not_played(unplayed))
    return joined(" ", said)


def _not_played(actions: Sequence[Action]) -> Text:
    shown = Typed("; ".join(str(action)[:_LONGEST_ACTION_SHOWN] for action in actions[:_MOST_UNPLAYED_SHOWN]))
    more = len(actions) - _MOST_UNPLAYED_SHOWN
    if more <= 0:
        return later("Not played: {actions}.", actions=shown)
    return later_plural(
        "Not played: {actions} and {count} more.", "Not played: {actions} and {count} more.", more, actions=shown
    )


def hinted_cells(game: Game) -> tuple[Cell, ...]:
    """Returns the cells to type for the hint: its ends, or all when the ends would name another move."""
    play = game.advice and game.advice.play
    return game.rules.shortest_name(game.position, play) if isinstance(play, Match) else ()


def hinted_step(game: Game, advice: Advice) -> Text:
    if not isinstance(advice.play, Match):
        # Translators: "no move" is what a hint offers when there is none.
        return add_name() if advice.play else later("no move")
    return match_name(hinted_cells(game), bonus=advice.play.bonus)


def outlook(advice: Advice) -> Text:
    """Gives the verdict in a few words, for a caption."""
    if advice.score is not None:
        return later("On track to clear with a score of {score}", score=advice.score)
    return _OUTLOOKS[advice.verdict]


def hint_text(game: Game) -> Text:
    """Says what the game's hint is. Returns "" if there is none."""
    if not (advice := game.advice):
        return ""
    step = hinted_step(game, advice)
    if isinstance(advice.play, Match):
        digits = [game.position.board.digit_at(cell) for cell in advice.play.cells]
        step = _with_digits(step, arithmetic(digits, bonus=advice.play.bonus))
    said: list[Text] = [later("Hint: {move}.", move=step), _verdict(game, advice)]
    if undos := advice.undos:
        said.append(
            later_plural("{count} undo would bring the clear back.", "{count} undos would bring the clear back.", undos)
        )
    return joined(" ", said)


def _verdict(game: Game, advice: Advice) -> Text:
    about = game_of(game.setup.variant)
    if advice.score is not None:
        return later("On track to clear with a score of {score}.", score=advice.score)
    match advice.verdict:
        case Verdict.CLEAR if advice.adds is None or about.adds is None:
            return later("On track for a full clear.")
        case Verdict.CLEAR if advice.adds:
            return later_plural(
                "On track for a full clear, with {count} more add.",
                "On track for a full clear, with {count} more adds.",
                advice.adds,
            )
        case Verdict.CLEAR:
            return later("On track for a full clear, with no more adds.")
        case Verdict.ADD_FIRST:
            return later("On track, but add first.")
        case Verdict.DEAD if advice.play and about.scores_without_win:
            return later("No full clear remains, so this goes for points.")
        case Verdict.DEAD:
            return later("No full clear remains.")
    return later("Could not tell if it still clears, so this is my best guess.")
