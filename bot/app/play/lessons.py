"""Turns in a tutorial, each player's place in it, and whether their commands are meant for it."""

from collections.abc import Sequence

from bot.app.answering import answers
from bot.app.intents import BoardIntent, Lessons, Look, OpenTutorial, Quit, Tap
from bot.app.locks import Locks
from bot.app.panel import Panel
from bot.app.players import Players
from bot.app.present.lesson import left_panel, lesson_panel
from bot.game.actions import Add, Match
from bot.game.errors import Refusal
from bot.game.picking import pick
from bot.game.registry import game_of
from bot.game.tutorial import LessonStep
from bot.records import Actor, Clock, Preferences
from bot.storage import players
from bot.storage.database import Database
from translation import later

_ATTENTION_SECONDS = 15 * 60  # a private message can be dismissed without the bot hearing of it


class Learners:
    def __init__(self, database: Database, profiles: Players, clock: Clock) -> None:
        self._database, self._players, self._clock = database, profiles, clock
        self._in_order = Locks()

    @answers
    async def open(self, actor: Actor, intent: OpenTutorial) -> Panel:
        """Opens a game's tutorial where the player left it."""
        game = game_of(intent.variant)
        if not game.lessons:
            raise Refusal(later("That game has no tutorial."))
        return await self.take(actor, await self._resume(actor, game.key), Look())

    async def current(self, actor: Actor) -> LessonStep | None:
        """Returns the step that the player is at, if a tutorial here is the last board that they used."""
        async with self._in_order[actor.user_id]:  # or a second command could overtake while this one reads
            profile = await self._players.known(actor.guild_id, actor.user_id)
        if not (profile and profile.course) or profile.course_channel_id != actor.channel_id:
            return None
        is_recent = self._clock() - (profile.course_at or 0) < _ATTENTION_SECONDS
        return await self._resume(actor, profile.course) if is_recent else None

    async def take(self, actor: Actor, step: LessonStep, intent: BoardIntent) -> Panel:
        if isinstance(intent, Quit):
            await self._players.change(actor, course=None)
            return left_panel(step)
        panel = lesson_after(step, intent, (await self._players.profile(actor)).preferences)
        assert panel.board and panel.board.lesson
        await self.reach(actor, panel.board.lesson)
        return panel

    async def _resume(self, actor: Actor, course: str) -> LessonStep:
        async with self._database.read() as connection:
            return LessonStep.resume(course, await players.lesson_place(connection, actor.user_id, course))

    async def reach(self, actor: Actor, step: LessonStep) -> None:
        """Saves the player's step. Their commands here go to the tutorial until it is finished."""
        async with self._database.write() as connection:
            await players.remember(connection, actor)
            await players.keep_lesson_place(connection, actor.user_id, step.course, step.progress)
            await players.change(
                connection,
                actor.user_id,
                welcomed=True,
                course=None if step.finished else step.course,
                course_channel_id=actor.channel_id,
                course_at=self._clock(),
            )
        self._players.forget(actor.user_id)


def lesson_after(step: LessonStep, intent: BoardIntent, preferences: Preferences) -> Panel:
    """Returns the panel that an intent leads to. It stores nothing, so the terminal uses it too."""
    match intent:
        case Lessons.NEXT:
            return lesson_panel(step.onward(), preferences)
        case Lessons.START_OVER:
            return lesson_panel(LessonStep(step.course), preferences)
        case Look(held, bonus):
            return lesson_panel(step, preferences, held=held, bonus=bonus)
        case Tap(end, held, bonus):
            picked = pick(step.game, held, end, bonus=bonus)
            return lesson_after(step, [picked.match] if picked.match else Look(picked.held, bonus), preferences)
        case Sequence():
            after = step.attempt(intent)
            has_moved = not after.nudge and any(isinstance(action, Match | Add) for action in intent)
            return lesson_panel(after, preferences, has_moved=has_moved)
    return lesson_panel(step, preferences)
