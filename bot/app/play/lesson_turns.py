"""A turn in a tutorial."""

from collections.abc import Sequence

from bot.app.learning.learners import Learners
from bot.app.learning.tutorial import LessonStep
from bot.app.play.reports import LessonReport
from bot.app.play.requests import Intent, Lessons, Look, Quit, Tap
from bot.app.players import Players
from bot.game.picking import End, pick
from bot.records import Actor


class LessonTurns:
    def __init__(self, learners: Learners, players: Players) -> None:
        self._learners = learners
        self._players = players

    async def current(self, actor: Actor) -> LessonStep | None:
        """Returns the player's step, if a tutorial here is the last board that they used."""
        return await self._learners.current(actor)

    async def open(self, actor: Actor, course: str) -> LessonReport:
        """Opens the tutorial of the game with that key, where the player left it."""
        return await self.take(actor, await self._learners.resume(actor, course), Look())

    async def take(self, actor: Actor, step: LessonStep, intent: Intent) -> LessonReport:
        preferences = (await self._players.profile(actor)).preferences
        if isinstance(intent, Quit):
            await self._learners.leave(actor)
            return LessonReport(actor, step, preferences, left=True)
        step, held = _after(step, intent)
        await self._learners.reach(actor, step)
        return LessonReport(actor, step, preferences, held)


def _after(step: LessonStep, intent: Intent) -> tuple[LessonStep, End | None]:
    """Returns where an intent leads, and the end that the player then holds."""
    match intent:
        case Lessons.NEXT:
            return step.onward(), None
        case Lessons.START_OVER:
            return LessonStep(step.course), None
        case Look(held):
            return step, held
        case Tap(end, held, bonus):
            picked = pick(step.game, held, end, bonus=bonus)
            return (step.attempt([picked.match]) if picked.match else step), picked.held
        case Sequence():
            return step.attempt(intent), None
    return step, None
