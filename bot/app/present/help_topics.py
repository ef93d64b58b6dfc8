"""Each game's rules, scoring and tactics, with a position that shows them."""

from dataclasses import dataclass, replace
from functools import partial

from bot.app.answering import answers
from bot.app.intents import GameKey, NamedIntent, OpenTutorial, ShowRules
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel, Picture
from bot.app.players import Players
from bot.app.present.board_view import board_view
from bot.game.advice import Advice, Verdict
from bot.game.descriptions.game_type import RULES, TOPIC_NAMES, Topic
from bot.game.history import Game
from bot.game.notation import read_play
from bot.game.registry import game_of, game_type, new_setup, taught_games
from bot.game.typed_board import parse_board
from bot.records import Actor, Preferences, Style
from renderers.view import BoardView, Caption, Tone
from translation import later


@dataclass(frozen=True)
class ShowTopic(NamedIntent):
    """Shows one of a game's topics. For any other key, it only lists them."""

    name = "help"
    game: GameKey
    topic: str


class HelpTopics:
    def __init__(self, players: Players) -> None:
        self._players = players

    @answers
    async def rules(self, actor: Actor, intent: ShowRules) -> Panel:
        return await self.topic(actor, ShowTopic(game_of(intent.variant).key, RULES))

    @answers
    async def topic(self, actor: Actor, intent: ShowTopic) -> Panel:
        game, preferences = game_type(intent.game), (await self._players.profile(actor)).preferences
        offers = [
            Offer(TOPIC_NAMES[each.key], ShowTopic(game.key, each.key), is_chosen=each.key == intent.topic, key="topic")
            for each in game.topics
        ]
        if game.lessons:
            offers.append(Offer(later("Tutorial"), OpenTutorial(game.default_variant), Emphasis.MAIN))
        offers += [Offer(other.name, ShowTopic(other.key, RULES)) for other in taught_games() if other is not game]
        topic = next((each for each in game.topics if each.key == intent.topic), None)
        if topic is None:
            return Panel(later("How to play"), offers=tuple(offers))
        notes = [Note(point, NoteKind.POINT) for point in topic.points]
        if preferences.style is not Style.IMAGE:
            notes.append(Note(later("Example: {move}. {caption}.", move=topic.move.upper(), caption=topic.caption)))
        picture = Picture(partial(illustration, game.key, topic), preferences)
        return Panel(topic.heading, picture, notes=tuple(notes), offers=tuple(offers))


def illustration(course: str, topic: Topic, preferences: Preferences) -> BoardView:
    """Returns the topic's position with its move marked. `course` is a game's key."""
    game = Game.start(new_setup(game_type(course).default_variant, seed=0, digits=parse_board(topic.board)))
    view = board_view(game.advised(Advice(Verdict.UNKNOWN, read_play(topic.move))), preferences)
    caption = Caption(str(topic.caption), tone=Tone.HINT)
    return replace(view, subtitle=topic.name, stats=(), adds=None, caption=caption)
