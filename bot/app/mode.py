"""All that the rest of the program may know about a mode of play, such as a solo game or a duel."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from bot.app.intents import NewGame, Quit
from bot.app.panel import Audience, Emphasis, Note, Offer, Panel, Place
from bot.errors import Cause
from bot.game.actions import Action
from bot.game.errors import Refusal
from bot.game.registry import game_of, variant_name
from bot.game.stars import Goals
from bot.game.turns import NeedsConfirmation, Turn
from bot.records import Actor, FrontEnd, GameRecord
from translation import Sentence, Text, joined, later

if TYPE_CHECKING:  # the terminal has no database, and should not wait for its libraries to load
    from bot.storage.database import Connection, Database

_NO_GAME = later("You have no game here.")
# Translators: a button that ends a game in which no move is left.
_FINISH = Offer(later("Finish"), Quit(), Emphasis.MAIN, key="finish")


class NoGame(Refusal):
    def __init__(self, message: Text = _NO_GAME, *, cause: Cause = Cause.NO_GAME) -> None:
        super().__init__(message, cause=cause)


class GameOver(Refusal):
    def __init__(self, record: GameRecord) -> None:
        super().__init__(later("That game is over."), cause=Cause.GAME_OVER)
        self.record = record


class Figure(NamedTuple):
    """The number that a game is measured by."""

    label: Text  # heads it in the picture
    value: int
    text: Text  # such as "Score 309"


class Outcome(NamedTuple):
    """How a game ended, where its own board does not tell."""

    headline: Text  # for the picture, which may be unable to draw a name
    text: Text
    celebrates: bool = False


@dataclass(frozen=True, slots=True)
class Details:
    """What a mode adds to a game's panel."""

    notes: tuple[Note, ...] = ()
    offers: tuple[Offer, ...] = ()
    outcome: Outcome | None = None
    goals: Goals | None = None  # of an ended game that earns stars
    finish: Panel | None = None
    follows: Mapping[int, int] = field(default_factory=dict)  # other games that these tell of, and their versions
    announcements: tuple[str, ...] = ()


class Mode:
    """Describes one mode. A subclass states what differs from the defaults, and `Application.add_mode` lists it.

    Its methods that are marked `@answers` answer its own intents, such as the one that starts it.
    """

    key: ClassVar[str]  # stored, and sent in button ids
    name: ClassVar[Sentence]
    audience: ClassVar[Audience] = Audience.PLAYER
    changes_unasked: ClassVar[bool] = False  # by others' moves or by the clock, so a private board is redrawn unasked
    deals_on_request: ClassVar[bool] = False  # whether `NewGame` may start one
    has_number: ClassVar[bool] = False  # it is measured by `Game.number`, and not by its score
    is_timed_from_opening: ClassVar[bool] = False  # it is dealt before its player comes, and their time starts then
    allows_quick_tap: ClassVar[bool] = True
    plays_whole_sheets: ClassVar[bool] = True  # if not, a clear is neither a first clear nor measured against the best

    # Who may see and act

    def slot(self, channel_id: int, user_id: int) -> str | None:
        """Names the place that an open game holds, so that a second cannot be opened there. None allows any number."""
        return None

    def may_play(self, actor: Actor, record: GameRecord) -> bool:
        return record.owner_id == actor.user_id

    def require_watcher(self, actor: Actor, record: GameRecord) -> None:
        """Refuses unless the actor may see this game."""
        # A page's session can outlast the right to read its channel.
        if self.audience is Audience.PLAYER or actor.front_end is FrontEnd.WEB:
            self.require_player(actor, record, or_ended=True)
        elif record.channel_id != actor.channel_id:
            raise _not_theirs()

    def require_player(self, actor: Actor, record: GameRecord, *, or_ended: bool = False) -> None:
        """Refuses unless the actor may move in this game now or, with `or_ended`, could while it lasted."""
        if not self.may_play(actor, record):
            raise _not_theirs()
        if record.ended and not or_ended:
            raise GameOver(record)

    def require_control(self, actor: Actor, record: GameRecord, now: float) -> None:
        """Refuses unless the actor may restart or end this game."""
        self.require_player(actor, record)

    # What it is called, and how it is measured

    def title(self, record: GameRecord) -> Text:
        """Returns what heads the picture. Without it, the game's name does, over the mode's."""
        return self.name if self.audience is Audience.PLAYER else ""

    def label(self, record: GameRecord) -> Text:
        """Returns the name that tells a game from the player's others, such as "Solo game · Number Match"."""
        setup = record.game.setup
        return joined(" · ", (self.title(record) or self.name, variant_name(setup.variant, setup.level)))

    def is_contest(self, record: GameRecord) -> bool:
        """Says whether the game is played for a place against others on the same sheet, so that undone moves count."""
        return False

    def figure(self, record: GameRecord) -> Figure:
        score = record.game.position.score
        return Figure(game_of(record.game.setup.variant).score_name, score, later("Score {score}", score=score))

    async def follow(self, connection: "Connection", before: GameRecord, after: GameRecord) -> None:
        """Keeps the mode's other rows in step with a game, inside the transaction that saves it."""

    async def own_turn(self, actor: Actor, record: GameRecord, actions: Sequence[Action]) -> Turn | None:
        """Plays the actions, if the mode has rules of its own for that. It stores nothing."""
        return None

    # What it asks first

    def question_before(self, record: GameRecord, actions: Sequence[Action]) -> NeedsConfirmation | None:
        """Returns what to ask before these actions are played, beyond what the rules ask."""
        return None

    async def hint_question(self, database: "Database", record: GameRecord) -> Text | None:
        """Returns what a game's first hint would cost, if anything."""
        return None

    def quit_question(self, record: GameRecord) -> Text | None:
        """Returns what to ask before the game is ended, or None if nothing is at stake."""
        if not record.game.turn:
            return None
        return later("End this game for good, with a score of {score}?", score=record.game.position.score)

    # What is on offer

    def offers(self, record: GameRecord, usual: Sequence[Offer]) -> Sequence[Offer]:
        """Returns what a game offers, given what any game would."""
        return usual

    def when_stuck(self, record: GameRecord) -> Offer:
        """Returns what to offer in a game that has no move and no add left."""
        return self.another(record) or _FINISH

    def another(self, record: GameRecord) -> Offer | None:
        """Returns the offer of another game like this one."""
        if not self.deals_on_request:
            return None
        again = NewGame(record.game.setup.variant, record.game.setup.level, self.key)
        return Offer(later("New game"), again, Emphasis.MAIN, Place.NEXT, key="new")

    def menu(self, actor: Actor) -> Sequence[Offer]:
        """Returns the mode's entries in the menu."""
        return ()

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        """Reads what else a game's panel shows, such as what follows its end. It is called for every move."""
        return Details()

    def present(self, record: GameRecord, details: Details, usual: Panel) -> Panel:
        """Returns a game's panel, given what any game's would be."""
        return usual


class Modes:
    """Every mode, by its key."""

    def __init__(self) -> None:
        self._by_key: dict[str, Mode] = {}

    def add(self, mode: Mode) -> None:
        self._by_key[mode.key] = mode

    def __iter__(self) -> Iterator[Mode]:
        return iter(self._by_key.values())

    def of(self, record: GameRecord) -> Mode:
        return self._by_key[record.kind]

    def by_key(self, key: str) -> Mode:
        """Finds the mode that a request names. Raises `NoGame` if there is none."""
        if key not in self._by_key:
            raise NoGame
        return self._by_key[key]

    @property
    def private_keys(self) -> tuple[str, ...]:
        return tuple(mode.key for mode in self if mode.audience is Audience.PLAYER)


def _not_theirs() -> Refusal:
    return Refusal(later("That is someone else's game."), cause=Cause.NOT_YOUR_GAME)
