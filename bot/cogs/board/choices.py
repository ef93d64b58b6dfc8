"""The games and levels, as the choices of a slash command's option."""

from typing import Literal

from discord.app_commands import Choice

from bot.app.learning.lessons import Course
from bot.game.rules import Level, Variant
from bot.game.variants import game_name
from bot.records import Kind

GAME_CHOICES = [
    Choice(name="Number Match", value=Variant.MATCH.value),
    *(Choice(name=f"Doodle Digits: {v.title()}", value=v.value) for v in Variant if v is not Variant.MATCH),
]
LEVEL_CHOICES = [Choice(name=level.title(), value=level.value) for level in Level]
COURSE_CHOICES = [Choice(name=game_name(course.variant), value=course.value) for course in Course]

Scope = Literal["me", "channel"]
KINDS = {"me": Kind.SOLO, "channel": Kind.SHARED}
