"""A review's lesson in words."""

from bot.app.present import narrate
from bot.app.present.misses import finish_missed
from bot.game.actions import Match
from bot.game.board import Board
from bot.game.line import Line
from bot.solver.finish.lead import Lead, MissedFinish, MissedRun, NeedlessAdd, WentWell
from translation import Text, joined, later, later_plural


def lesson_text(played: Line, lead: Lead) -> Text:
    """Says what the player could have seen, or else what went well."""
    if isinstance(lead, WentWell):
        return _went_well(played, lead)
    before = played.position(lead.index)
    board, number = before.board, before.moves + 1
    match lead:
        case MissedFinish(miss=miss):
            return finish_missed(miss, board, number)
        case NeedlessAdd() if before.moves:
            return later(
                "You did not need the Add after move {number}: you could have finished, starting with {better}.",
                number=before.moves,
                better=_with_sum(board, lead.finish[0]),
            )
        case NeedlessAdd():
            return later(
                "You did not need the Add before move 1: you could have finished, starting with {better}.",
                better=_with_sum(board, lead.finish[0]),
            )
        case MissedRun():
            # Translators: {played} took digits that the longer move {better} needed.
            return later(
                "You could have finished in fewer moves, but move {number}, {played}, broke up {better}.",
                number=number,
                played=narrate.labels(lead.played.cells),
                better=_with_sum(board, lead.run),
            )


def play_name(line: Line, index: int) -> Text:
    """Names one of a line's plays as a player would type it, such as "A1 C1" or "Add"."""
    play = line[index]
    if not isinstance(play, Match):
        return narrate.add_name()
    game = line.game(index)
    return narrate.match_name(game.rules.shortest_name(game.position, play), bonus=play.bonus)


def _with_sum(board: Board, match: Match) -> Text:
    digits = narrate.arithmetic([board.digit_at(cell) for cell in match.cells])
    return joined("", (narrate.labels(match.cells), " (", digits, ")"))


def _went_well(played: Line, well: WentWell) -> Text:
    sentences: list[Text] = []
    if well.cleared and well.adds:
        sentences.append(
            later_plural("You cleared it with {count} Add.", "You cleared it with {count} Adds.", well.adds)
        )
    elif well.cleared:
        sentences.append(later("You cleared it with no Add."))
    if well.longest is not None and isinstance(run := played[well.longest], Match):
        before = played.position(well.longest)
        sentences.append(
            later(
                "Your longest run was move {number}, {played}.",
                number=before.moves + 1,
                played=_with_sum(before.board, run),
            )
        )
    if well.links:
        # Translators: a match between the first, or the last, digits of two neighbouring rows.
        sentences.append(later_plural("You found {count} row link.", "You found {count} row links.", well.links))
    if not well.cleared:
        sentences.append(later("I found no missed chance to finish."))
    return joined(" ", sentences)
