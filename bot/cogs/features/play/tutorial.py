"""`/tutorial`, and the buttons under a lesson."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.app.intents import Intent, Lessons, Look, Quit, Tap
from bot.app.play.lesson_turns import LessonTurns
from bot.cogs.board.button_state import Screen
from bot.cogs.board.choices import GameKey, VariantKey, course_choices, offer_choices
from bot.cogs.board.lesson_card import lesson_card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.game.actions import Add, Hint
from bot.game.picking import End
from bot.game.registry import default_game, game_of
from bot.game.tutorial import LessonStep


class Tutorial(Cog):
    def __init__(self, lessons: LessonTurns) -> None:
        self._lessons = lessons
        offer_choices(self.tutorial, game=course_choices())

    @app_commands.command(description="Learn to play, in two minutes")
    @app_commands.describe(game="Number Match unless you say otherwise")
    async def tutorial(self, interaction: Interaction, game: str | None = None) -> None:
        await self._open(Reply.of(interaction), game or default_game().key)

    @control("tutorial")
    async def open(self, reply: Reply, variant: VariantKey) -> None:
        await self._open(reply, game_of(variant).key)

    async def _open(self, reply: Reply, course: str) -> None:
        await reply.send(lesson_card(await self._lessons.open(reply.actor, course)), private=True)

    @control("lesson")
    async def press(self, reply: Reply, course: GameKey, place: int, revealed: bool, screen: Screen, key: str) -> None:
        step = replace(LessonStep.resume(course, place), revealed=revealed)
        intent, bonus = _meaning_of(key, screen)
        report = await self._lessons.take(reply.actor, step, intent)
        await reply.update(lesson_card(report, bonus=bonus))

    @control("unlearn")
    async def leave(self, reply: Reply, course: GameKey) -> None:
        await reply.update(lesson_card(await self._lessons.take(reply.actor, LessonStep(course), Quit())))


def _meaning_of(key: str, screen: Screen) -> tuple[Intent, bool]:
    """Returns what a lesson's button asks for, and whether a bonus is then ready to spend."""
    match key:
        case "next":
            return Lessons.NEXT, False
        case "again":
            return Lessons.START_OVER, False
        case "add":
            return [Add()], False
        case "show":
            return [Hint()], screen.bonus
        case "bonus":
            return Look(screen.pick), not screen.bonus
    end = End.read(key)
    is_second_end = screen.pick not in (None, end)
    return Tap(end, held=screen.pick, bonus=screen.bonus), screen.bonus and not is_second_end
