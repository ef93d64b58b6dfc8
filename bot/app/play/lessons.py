"""Turns in a tutorial, each player's place in it, and whether their commands are meant for it."""

from dataclasses import replace

from bot.app.answering import answers
from bot.app.games.store import GameStore
from bot.app.intents import BoardIntent, Look, OpenGame, OpenTutorial, Quit
from bot.app.locks import Locks
from bot.app.panel import Emphasis, Offer, Panel
from bot.app.players import Players
from bot.app.present.lesson import left_panel, lesson_after
from bot.game.errors import Refusal
from bot.game.registry import game_of
from bot.game.tutorial import LessonStep
from bot.records import Actor
from bot.storage import focus, players
from translation import later

_ATTENTION_SECONDS = 15 * 60  # a private message can be dismissed without the bot hearing of it


class Learners:
    def __init__(self, store: GameStore, profiles: Players) -> None:
        self._store = store
        self._database = store.database
        self._clock = store.clock
        self._players = profiles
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
        """Takes a turn in a lesson, and saves the step that it leads to."""
        if isinstance(intent, Quit):
            await self._players.change(actor, course=None)
            return await self._with_back_offer(actor, left_panel(step))
        panel = lesson_after(step, intent, (await self._players.profile(actor)).preferences)
        assert panel.board and panel.board.lesson
        await self.reach(actor, panel.board.lesson)
        return await self._with_back_offer(actor, panel) if panel.offer("play") else panel

    async def _with_back_offer(self, actor: Actor, panel: Panel) -> Panel:
        """Offers a player who came from a daily or a duel to go back to it, in place of a new game."""
        modes = self._store.modes
        async with self._store.setting_aside_damaged(), self._database.read() as connection:
            found = await focus.find(connection, actor, modes.private_keys, skip_private=False)
        if found is None or not (mode := modes.of(found.record)).is_contest(found.record):
            return panel
        # Translators: {title} is such as "Daily #42".
        label = later("Back to {title}", title=mode.title(found.record))
        back = Offer(label, OpenGame(found.record.id), Emphasis.URGED, key="play")
        return replace(panel, offers=tuple(back if offer.key == "play" else offer for offer in panel.offers))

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
