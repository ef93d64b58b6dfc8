"""Adds to a refusal the command that helps, since the application's own sentences name none."""

from enum import StrEnum

from bot.app.panel import Problem
from bot.cogs.messaging.cards import markdown, relative_time
from bot.errors import Cause
from bot.game.errors import NotYet, Refusal
from translation import Sentence, _, joined, later

_START_ANOTHER = later("Start another with `/newgame`.")
_REMEDIES: dict[StrEnum | None, Sentence] = {
    Cause.NO_GAME: later("Start one with `/newgame`."),
    Cause.NO_SHARED_GAME: later("Start one with `/newgame scope:channel`."),
    Cause.GAME_GONE: _START_ANOTHER,
    Cause.GAME_OVER: _START_ANOTHER,
    Cause.NOT_YOUR_GAME: later("Start your own with `/newgame`."),
    Cause.TOO_MANY_GAMES: later("`/quit` one of them first."),
    Cause.OLD_QUESTION: later("Use `/newgame` again."),
    Cause.DUEL_GONE: later("Start another with `/duel`."),
    Cause.NOT_YOUR_DUEL: later("Start your own with `/duel`."),
    Cause.OPPONENT_ERASED: later("Challenge them with `/duel`."),
    Cause.MAYBE_SAVED: later("`/board` shows whether it counted."),
}


def with_remedy(refusal: Refusal) -> str:
    """Returns the refusal's sentence, and what to do about it in Discord."""
    if isinstance(refusal, NotYet):
        return f"{refusal} {_('Come back {when}.', when=relative_time(refusal.until))}"
    return problem_text(Problem(refusal.message, refusal.cause))


def problem_text(problem: Problem) -> str:
    return markdown(joined(" ", (problem.text, _REMEDIES.get(problem.cause))))
