"""The end of a daily in words, and the text to share. Nothing here names a cell, a digit or a better move."""

from collections.abc import Sequence

from bot.app.present import result_words
from bot.app.present.result_tables import duration_text
from bot.app.present.result_words import title_of
from bot.contest.days import number_of
from bot.contest.finish import Finish, ParSlip, ShareMark
from translation import Text, joined, later, later_plural

MOST_MARKS = 30  # three lines on a phone
_LAST_MARKS = 9
_EMOJI = {
    ShareMark.PAIR: "🟦",
    ShareMark.RUN: "🟩",
    ShareMark.BONUS: "🟪",
    ShareMark.ADD: "➕",
    ShareMark.UNDO: "↩️",
    ShareMark.RESTART: "🔄",
    ShareMark.HINT: "💡",
}


def lines(finish: Finish) -> list[Text]:
    """Words the result, how it stands against par, and where it places. The front end adds the times to come."""
    said = [joined(" ", (_outcome(finish), _against_par(finish)))]
    if finish.slip:
        said.append(_slip(finish.slip))
    elif finish.lost_to_undo:
        said.append(later("Your final line made par, but undone moves count too."))
    standing = []
    if finish.is_too_late:
        standing.append(later("This came too late for that day's table."))
    if finish.rank:
        standing.append(later("Place {place} of {total} here.", place=finish.rank.place, total=finish.rank.of))
    if finish.result.seconds is not None:
        standing.append(later("Time from opening: {time}.", time=duration_text(finish.result.seconds)))
    return [*said, joined(" ", standing)] if standing else said


def share_text(finish: Finish) -> Text:
    """Returns a line with the result, and a row with an emoji for each action."""
    game, result = finish.game, finish.result
    effort, par = result_words.effort(game, result), result_words.effort(game, finish.par)
    if not result.cleared:
        how = "❌", result_words.digits_left(result)
    elif finish.beat_par:
        how = "🌟", later("{effort} (beat the best known par)", effort=effort)
    else:
        # Translators: both are figures such as "no adds, 14 moves".
        how = _badge(finish), later("{effort} (par: {par})", effort=effort, par=par)
    streak = f"🔥{finish.streak}" if finish.streak > 1 else ""
    return joined("\n", (joined(" ", (game.name, f"#{number_of(finish.day)}", *how, streak)), emoji_row(finish.marks)))


def emoji_row(marks: Sequence[ShareMark]) -> str:
    """Returns an emoji for each action. A long game keeps its start and its end."""
    emoji = [_EMOJI[mark] for mark in marks]
    if len(emoji) > MOST_MARKS:
        emoji[MOST_MARKS - _LAST_MARKS - 1 : -_LAST_MARKS] = ["…"]
    return "".join(emoji)


def _badge(finish: Finish) -> str:
    if finish.result.hinted:
        return "💡"
    return "🏆" if finish.result.makes(finish.par, finish.game) else "✅"


def _outcome(finish: Finish) -> Text:
    title, result = title_of(finish.game, finish.day), finish.result
    if not result.cleared:
        return later_plural(
            "You stopped {title} with {count} digit left.",
            "You stopped {title} with {count} digits left.",
            result.digits_left,
            title=title,
        )
    figures = result_words.all_figures(finish.game, result)
    if result.hinted:
        return later("You cleared {title} with a hint: {figures}.", title=title, figures=figures)
    return later("You cleared {title}: {figures}.", title=title, figures=figures)


def _against_par(finish: Finish) -> Text:
    if finish.beat_par:
        return later("You beat the best known par!")
    if finish.result.makes(finish.par, finish.game):
        return later("That is par!")
    return later("Par: {effort}.", effort=result_words.effort(finish.game, finish.par))


def _slip(slip: ParSlip) -> Text:
    if not slip.proved:
        if not slip.moves_before:
            return later("I couldn't tell this quickly where par slipped away.")
        return later("Par was still within reach after move {move}.", move=slip.moves_before)
    if not slip.by_adding:
        return later("Par slipped away at move {move}.", move=slip.moves_before + 1)
    if not slip.moves_before:
        return later("Par slipped away at the Add before your first move.")
    return later("Par slipped away at the Add after move {move}.", move=slip.moves_before)
