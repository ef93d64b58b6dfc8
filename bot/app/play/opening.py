"""Bringing a game that is already stored back into view."""

from dataclasses import replace

from bot.app.games.access import require_viewer
from bot.app.games.store import GameStore
from bot.app.play.focus import Focus
from bot.app.play.lesson_turns import LessonTurns
from bot.app.play.reporter import Reporter
from bot.app.play.reports import GameReport, Report
from bot.app.play.requests import Look
from bot.records import Actor, GameRecord, Kind, Style


class Opener:
    def __init__(self, store: GameStore, focus: Focus, lessons: LessonTurns, reporter: Reporter) -> None:
        self._store = store
        self._focus = focus
        self._lessons = lessons
        self._reporter = reporter

    async def current(self, actor: Actor, *, kind: Kind | None = None, style: Style | None = None) -> Report:
        """Opens whatever the player is at here, or their game of that `kind`.

        A `style` lasts for a game, and for one showing of a lesson.
        """
        if kind is None and (step := await self._lessons.current(actor)):
            lesson = await self._lessons.take(actor, step, Look())
            return replace(lesson, preferences=replace(lesson.preferences, style=style or lesson.preferences.style))
        record = await (self._focus.move_to_kind(actor, kind) if kind else self._focus.current(actor))
        if style:
            record = await self._restyle(actor, record.id, style)
        return await self._reporter.opened(actor, record)

    async def resume(self, actor: Actor, game_id: int) -> GameReport:
        """Opens a game, and makes it the one that the player's commands act on here."""
        return await self._reporter.opened(actor, await self._focus.move_to(actor, game_id))

    async def watch(self, actor: Actor, game_id: int) -> GameReport:
        """Reads a game without playing it. Anyone may watch one that is played in the open."""
        record = await self._store.load(game_id)
        if record.private:
            require_viewer(actor, record)
        return await self._reporter.standing(actor, record)

    async def _restyle(self, actor: Actor, game_id: int, style: Style) -> GameRecord:
        async def save(record: GameRecord) -> GameRecord:
            async with self._store.transaction(actor) as transaction:
                return await transaction.save(record, replace(record, style=style))

        return await self._store.change(game_id, save)
