"""Practice from a review: what its player is told, and the aim of finding a missed run. It reads no database."""

from dataclasses import replace

from bot.app.panel import Note, NoteKind
from bot.game.actions import Match
from bot.game.history import Game
from bot.game.line import Line
from bot.game.notation import read_play
from bot.solver.finish.lead import MissedRun
from translation import Text, later, later_plural


def run_to_find(played: Line, missed: MissedRun) -> Game:
    """Returns a practice game from just before a missed run, with that run as its aim."""
    game = played.practice(missed.index)
    assert game.origin
    return replace(game, origin=game.origin._replace(aim=str(missed.run)))


def practice_notes(game: Game) -> tuple[Note, ...]:
    """Says what the practice is for and, straight after its first play, whether that was the aim."""
    text: Text = ""
    if game.origin and game.origin.aim:
        text = _about_aim(game, game.origin.aim)
    elif not game.turn:
        text = later("This is only practice. Restart brings you back to this position.")
    return (Note(text, NoteKind.RESULT),) if text else ()


def _about_aim(game: Game, aim: str) -> Text:
    run = read_play(aim)
    assert isinstance(run, Match)
    match game.plays:
        case []:
            # Translators: a "run" is three or more digits that add up to 10.
            return later_plural(
                "Find the run of {count} digit that you missed.",
                "Find the run of {count} digits that you missed.",
                len(run.cells),
            )
        case [Match(cells)] if set(cells) == set(run.cells):
            return later("You found it!")
        case [_play]:
            return later("That was not it. Undo, and look again.")
    return ""
