"""`/tutorial`: private lessons, played on a small tap pad."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Choice

from bot.app.application import Application
from bot.app.learning.lessons import Course
from bot.app.learning.tutorial import Step
from bot.cogs.board.board_card import showing
from bot.cogs.board.button_state import Key, Screen
from bot.cogs.board.buttons import Button
from bot.cogs.board.pad import key_rows, keys_on, pick_prompt
from bot.cogs.messaging.cards import Card, Rows, button, control_id
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import Feature, control
from bot.game.actions import Action, Add, Hint, Match
from bot.game.rules import Variant
from bot.game.variants import game_name
from bot.records import Actor, Kind

COURSE_CHOICES = [Choice(name=game_name(course.variant), value=course.value) for course in Course]
_UNTOUCHED = Screen()


class Tutorial(Feature):
    @app_commands.command(description="Learn to play, in two minutes")
    @app_commands.describe(game="Number Match unless you say otherwise")
    @app_commands.choices(game=COURSE_CHOICES)
    async def tutorial(self, interaction: Interaction, game: str = Course.MATCH.value) -> None:
        await self.open(Reply.of(interaction), Course(game).variant)

    @control("tutorial")
    async def open(self, reply: Reply, variant: str) -> None:
        step = await self.app.learners.resume(reply.actor, Course.of(Variant(variant)))
        await self.app.learners.reach(reply.actor, step)
        await reply.send(await _card(self.app, reply.actor, step, _UNTOUCHED), private=True)

    @control("lesson")
    async def press(self, reply: Reply, course: str, place: str, revealed: str, screen: str, pressed: str) -> None:
        step = replace(Step.resume(Course(course), int(place)), revealed=revealed == "1")
        before, after = Screen.read(screen), _UNTOUCHED
        match pressed:
            case "next":
                step = step.onward()
            case "again":
                step = Step(step.course)
            case "add":
                step = step.attempt([Add()])
            case "show":
                step, after = step.attempt([Hint()]), replace(before, pick=None)
            case "bonus":
                after = replace(before, bonus=not before.bonus)
            case _ if before.pick in (None, key := Key.read(pressed)):
                after = replace(before, pick=None if before.pick else key)
            case _ if before.pick:
                step = step.attempt([Match((before.pick.cell, key.cell), before.bonus)])
        await self.app.learners.reach(reply.actor, step)
        await reply.update(await _card(self.app, reply.actor, step, after))

    @control("unlearn")
    async def leave(self, reply: Reply, course: str) -> None:
        await self.app.learners.leave(reply.actor)
        await reply.update(Card("Your place is kept: `/tutorial` carries on from it.", [[_play(Course(course))]]))


async def played_in_tutorial(app: Application, reply: Reply, actions: Sequence[Action]) -> bool:
    """Takes a command for the tutorial, if that is what the player is looking at."""
    if card := await tutorial_answer(app, reply.actor, actions):
        await reply.send(card, private=True)
    return card is not None


async def tutorial_answer(app: Application, actor: Actor, actions: Sequence[Action]) -> Card | None:
    """The lesson after these actions. None if the player is not looking at a tutorial here."""
    if (step := await app.learners.current(actor)) is None:
        return None
    step = step.attempt(actions)
    await app.learners.reach(actor, step)
    return await _card(app, actor, step, _UNTOUCHED)


async def _card(app: Application, actor: Actor, step: Step, screen: Screen) -> Card:
    preferences, pick = (await app.players.visit(actor)).preferences, screen.pick
    lines = [f"**{step.heading}**", *step.lines()]
    if step.nudge:
        lines.append(f"⚠️ {step.nudge}")
    elif pick:
        lines.append(pick_prompt(pick))
    elif screen.bonus:
        lines.append("Bonus: now tap the two digits.")
    elif not step.progress:
        lines.append("Tap one, then the other, on the buttons below. Each shows a cell's name and its digit.")
    view = step.view(preferences, pick.cell if pick else None)
    return await showing(view, preferences.style, "\n".join(lines), _buttons(step, screen))


def _buttons(step: Step, screen: Screen) -> Rows:
    def pressing(what: object) -> str:
        return control_id("lesson", step.course, step.place, int(step.revealed), screen, what)

    again, leave = button("Start over", pressing("again")), button("Leave", control_id("unlearn", step.course))
    if step.finished:
        return [[_play(step.course), again]]
    if step.solved:
        return [[button("Next", pressing("next"), ButtonStyle.success), leave]]
    game, tools = step.game, [button("Show me", pressing("show"))]
    if game.rules.bonuses(game.position):
        tools.insert(0, button("Keep the bonus" if screen.bonus else "Bonus", pressing("bonus"), ButtonStyle.success))
    elif game.rules.add_loses(game.position):
        tools.insert(0, button("Add", pressing("add"), emoji="🟧"))
    elif not game.rules.has_move(game.position.board):
        tools.insert(0, button("Add", pressing("add"), ButtonStyle.success))
    return [
        *key_rows(keys_on(game.position.board, 1).keys, screen.pick, pressing),
        [*tools, button("Skip step", pressing("next")), *([again] if step.place else []), leave],
    ]


def _play(course: Course) -> Button:
    start = control_id("again", course.variant, "", Kind.SOLO)
    return button(f"Play {game_name(course.variant)}", start, ButtonStyle.success)
