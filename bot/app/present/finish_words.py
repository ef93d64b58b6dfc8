"""The end of a daily in words, and the text to share. Nothing here names a cell, a digit or a move."""

from collections.abc import Iterator

from bot.app.panel import Note, NoteKind
from bot.app.present.result_words import result_text
from bot.contest.days import number_of
from bot.contest.finish import Finish
from translation import Moment, Text, joined, later, later_plural


def finish_notes(finish: Finish, now: float) -> Iterator[Note]:
    """Says where a result stands and when the next daily begins. The board itself gives the number and the stars."""
    standing: list[Text] = []
    if finish.is_too_late:
        standing.append(later("This came too late for that day's table."))
    if finish.rank:
        # Translators: the player's rank in this server.
        standing.append(later("Place {place} of {total} here.", place=finish.rank.place, total=finish.rank.of))
    if finish.streak:
        standing.append(later_plural("Your streak: {count} day.", "Your streak: {count} days.", finish.streak))
    if standing:
        yield Note(joined(" ", standing))
    yield Note(share_text(finish), NoteKind.SHARE)
    if finish.next_at:
        # Translators: {when}, everywhere, is a wait such as "in 2 hours".
        yield Note(later("The next daily begins {when}.", when=Moment(finish.next_at, now)), NoteKind.QUIET)


def share_text(finish: Finish) -> Text:
    """Returns a result for others to read, such as "Number Match #42 · ⭐⭐ 22 moves · 🔥3"."""
    title = joined(" ", (finish.game.name, f"#{number_of(finish.day)}"))
    streak = f"🔥{finish.streak}" if finish.streak > 1 else ""
    return joined(" · ", (title, result_text(finish.game, finish.result, finish.goals), streak))
