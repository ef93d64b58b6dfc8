"""A review's conclusions in words."""

from dataclasses import replace
from enum import Enum, auto

from bot.app.present import narrate, par_words
from bot.game.actions import Match
from bot.game.line import Line
from bot.solver import reasons
from bot.solver.coach import Coaching, Goal, Mistake
from translation import Text, joined, later, later_in, later_plural


class _Play(Enum):
    MOVE = auto()
    ADD = auto()
    OPENING_ADD = auto()  # before any move


_SLIPPED = {
    (Goal.PAR, _Play.MOVE): later("Par slipped away at move {number}, {played}."),
    (Goal.PAR, _Play.ADD): later("Par slipped away at the Add after move {number}."),
    (Goal.PAR, _Play.OPENING_ADD): later("Par slipped away at the Add before move 1."),
    (Goal.CLEAR, _Play.MOVE): later("The clear slipped away at move {number}, {played}."),
    (Goal.CLEAR, _Play.ADD): later("The clear slipped away at the Add after move {number}."),
    (Goal.CLEAR, _Play.OPENING_ADD): later("The clear slipped away at the Add before move 1."),
}
_STILL_THERE = {
    (Goal.PAR, _Play.MOVE): later("Par was still there before move {number}, {played}."),
    (Goal.PAR, _Play.ADD): later("Par was still there before the Add after move {number}."),
    (Goal.PAR, _Play.OPENING_ADD): later("Par was still there before the Add that preceded move 1."),
    (Goal.CLEAR, _Play.MOVE): later("The clear was still there before move {number}, {played}."),
    (Goal.CLEAR, _Play.ADD): later("The clear was still there before the Add after move {number}."),
    (Goal.CLEAR, _Play.OPENING_ADD): later("The clear was still there before the Add that preceded move 1."),
}


def findings(coaching: Coaching) -> tuple[Text, ...]:
    """Says how the line compares with par, and then each mistake with its reason."""
    return (*summary(coaching), *(explanation(coaching, mistake) for mistake in coaching.mistakes))


def summary(coaching: Coaching) -> tuple[Text, ...]:
    """Says how the line compares with par."""
    played, par = coaching.played, coaching.par
    if par is None and played.cleared:
        return (later("You cleared a sheet that I could not, so yours is the best line known."),)
    if par is None:
        return (later("I found no line that clears this sheet."), *_obstacle(coaching))
    said = [par_words.against_par(played.setup.variant, par, played.cleared)]
    if any(isinstance(mistake.reason, reasons.AddSpent | reasons.AddNeeded) for mistake in coaching.mistakes):
        said += _obstacle(coaching)
    if not played.cleared and not coaching.mistakes:
        said.append(later("I found no step that threw the clear away."))
    return tuple(said)


def explanation(coaching: Coaching, mistake: Mistake) -> Text:
    """Says where the goal was lost, what would have kept it, and why if that is known."""
    line, index = coaching.played, mistake.index
    is_move, moves_before = isinstance(line[index], Match), line.position(index).moves
    played = play_name(line, index)
    if is_move:
        play, number = _Play.MOVE, moves_before + 1
    else:
        play, number = _Play.ADD if moves_before else _Play.OPENING_ADD, moves_before
    where = (_SLIPPED if mistake.proved else _STILL_THERE)[mistake.goal, play]
    said: list[Text] = [replace(where, values={"number": number, "played": played})]
    better = play_name(mistake.better, index)
    if mistake.goal is Goal.PAR:
        said.append(later_in("“it” is par", "{better} would have kept it.", better=better))
    else:
        said.append(later_in("“it” is the clear", "{better} would have kept it.", better=better))
    if not mistake.proved:
        said.append(later("I couldn't tell how much longer it lasted."))
    said.append(_dead_end(mistake, played) or _added_cost(mistake, played, is_move=is_move))
    return joined(" ", said)


def play_name(line: Line, index: int) -> Text:
    """Names one of a line's plays as a player would type it, such as "A1 C1" or "Add"."""
    play = line[index]
    if not isinstance(play, Match):
        return narrate.add_name()
    game = line.game(index)
    return narrate.match_name(game.rules.shortest_name(game.position, play), bonus=play.bonus)


def _dead_end(mistake: Mistake, played: Text) -> Text:
    """Explains a reason that can be seen on the board. Returns "" for any other."""
    match mistake.reason:
        case reasons.NoPartner(cell, digit):
            values = {"played": played, "digit": digit, "cell": cell.label}
            if mistake.goal is Goal.CLEAR:
                return later("{played} took the last partner of the {digit} at {cell}.", **values)
            return later("{played} took the last partner of the {digit} at {cell}, which cost an Add.", **values)
        case reasons.NoSplit() if mistake.goal is Goal.CLEAR:
            return later("After {played}, the digits no longer split into equal pairs and tens.", played=played)
        case reasons.NoSplit():
            return later(
                "After {played}, the digits no longer split into equal pairs and tens, which cost an Add.",
                played=played,
            )
        case reasons.Stuck():
            return later("After {played}, there was no move and no add left.", played=played)
        case reasons.FieldFull(limit):
            return later_plural(
                "That Add took the field past {count} cell.", "That Add took the field past {count} cells.", limit
            )
    return ""


def _added_cost(mistake: Mistake, played: Text, *, is_move: bool) -> Text:
    """Explains a reason that counts adds, moves or score against par. Returns "" for any other."""
    match mistake.reason:
        case reasons.AddSpent(0):
            return later("This sheet can be cleared with no Add.")
        case reasons.AddSpent(adds):
            return later_plural(
                "This sheet can be cleared with {count} add, and that was one more.",
                "This sheet can be cleared with {count} adds, and that was one more.",
                adds,
            )
        case reasons.AddNeeded():
            return later("After {played}, no line cleared the sheet with as few adds as par.", played=played)
        case reasons.MoreMoves(least, par_moves):
            return later_plural(
                "After {played}, a clear with no extra Add took at least {count} move in all, not {par}.",
                "After {played}, a clear with no extra Add took at least {count} moves in all, not {par}.",
                least,
                played=played,
                par=par_moves,
            )
        case reasons.HigherScore(least, par_score) if is_move:
            return later(
                "After {played}, the score could not end below {least}, and par is {par}.",
                played=played,
                least=least,
                par=par_score,
            )
        case reasons.HigherScore(least, par_score):
            return later(
                "Added digits must be crossed too, so the score could not end below {least}, and par is {par}.",
                least=least,
                par=par_score,
            )
    return ""


def _obstacle(coaching: Coaching) -> list[Text]:
    """Says why the sheet as dealt needs an Add, if that is known."""
    match coaching.obstacle:
        case reasons.OddSum(total):
            said = later(
                "The digits sum to {total} and every move takes an even sum, so an Add is needed.", total=total
            )
        case reasons.NoPartner(cell, digit):
            said = later("The {digit} at {cell} has no partner without an Add.", digit=digit, cell=cell.label)
        case reasons.NoSplit():
            said = later("Without an Add, the sheet's digits do not split into equal pairs and tens.")
        case _:
            return []
    return [said]
