"""The tutorials by key, for callers that do not use `bot.game.registry` yet."""

from enum import StrEnum

from bot.game.registry import game_of, game_type


class Course(StrEnum):
    MATCH = "match"
    DOODLE = "doodle"

    @staticmethod
    def of(variant: str) -> "Course":
        return Course(game_of(variant).key)

    @property
    def variant(self) -> str:
        return game_type(self).default_variant


LESSONS = {course: game_type(course).lessons for course in Course}
