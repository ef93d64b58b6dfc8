"""The rules, scoring and tactics of each game, and the page's keys."""

from bot.app.present.help_topics import illustration
from bot.game.descriptions.game_type import GameType
from bot.game.registry import game_types
from bot.records import Preferences
from bot.web.messages import Malformed
from bot.web.screens.blocks import Json, bullets, button, buttons, heading, panel
from bot.web.screens.views import board_json
from translation import Typed, _


def topic_panel(game: GameType, number: int) -> Json:
    if number >= len(game.topics):
        raise Malformed("that game has no such topic")
    topic = game.topics[number]
    games = [
        button(each.name, {"type": "help", "game": each.key}, chosen=each is game)
        for each in game_types()
        if each.topics
    ]
    topics = [
        button(each.name, {"type": "help", "game": game.key, "topic": index}, chosen=index == number)
        for index, each in enumerate(game.topics)
    ]
    keys = [
        _("The arrows move over the board. Enter picks a digit, and Escape lets it go."),
        _("A adds, Z undoes, H gives a hint, and B readies a bonus."),
        _("T opens the box for typed moves, such as {example}.", example=Typed("b3 c4; add")),
    ]
    blocks = [
        buttons(games, "compact"),
        buttons(topics, "compact"),
        {"kind": "board", "view": board_json(illustration(game.key, topic, Preferences()))},
        bullets(topic.points),
        heading(_("Keys")),
        bullets(keys),
    ]
    return panel(_("How to play"), blocks)
