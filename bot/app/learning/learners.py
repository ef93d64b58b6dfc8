"""Where each player is in the tutorials, and whether their commands are meant for one."""

import logging

from bot.app.learning.tutorial import LessonStep
from bot.app.locks import Locks
from bot.app.players import Players
from bot.errors import StorageUnavailable
from bot.records import Actor, Clock
from bot.storage import players
from bot.storage.database import Database

log = logging.getLogger(__name__)

_ATTENTION_SECONDS = 15 * 60  # a private message can be dismissed without the bot hearing of it


class Learners:
    def __init__(self, database: Database, profiles: Players, clock: Clock) -> None:
        self._database, self._players, self._clock = database, profiles, clock
        self._in_order = Locks()

    async def resume(self, actor: Actor, course: str) -> LessonStep:
        """Returns the player's step in the tutorial of the game with that key."""
        async with self._database.read() as connection:
            return LessonStep.resume(course, await players.lesson_place(connection, actor.user_id, course))

    async def has_begun(self, actor: Actor, course: str) -> bool:
        async with self._database.read() as connection:
            return await players.lesson_place(connection, actor.user_id, course) > 0

    async def current(self, actor: Actor) -> LessonStep | None:
        """Returns the step that the player is at, if a tutorial here is the last board that they used."""
        async with self._in_order[actor.user_id]:  # or a second command could overtake while this one reads
            profile = await self._players.known(actor.guild_id, actor.user_id)
        if not (profile and profile.course) or profile.course_channel_id != actor.channel_id:
            return None
        is_recent = self._clock() - (profile.course_at or 0) < _ATTENTION_SECONDS
        return await self.resume(actor, profile.course) if is_recent else None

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

    async def leave(self, actor: Actor) -> None:
        """Sends the player's commands to their game again. Never fails: a saved move must be shown."""
        try:
            await self._players.change(actor, course=None)
        except StorageUnavailable as error:
            log.warning("Could not close a player's tutorial: %s", error.detail)
