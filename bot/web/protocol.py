"""Every message on the page's socket. `python -m tools.page_types` writes static/protocol.js from these types."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.app.intents import LARGEST_NUMBER
from renderers.view import Route, Theme

Number = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
# As text, since JavaScript would round so large a number. A lesson's is empty.
GameId = Annotated[str, Meta(pattern=r"\A[0-9]{0,19}\Z")]


class Malformed(Exception):
    """Our own page would not have sent this."""


# What the page sends. Nothing in it is trusted.


class Hello(Struct, tag="hello", omit_defaults=True):
    """The first message. `game` is what the page showed before, and `pending` lists its unanswered requests."""

    link: str = ""
    session: str | None = None
    game: GameId | None = None
    pending: list[Number] = []


class _Request(Struct, tag=str.lower, omit_defaults=True, kw_only=True):
    id: Number = 0  # the page adds it when it sends the request


class Play(_Request):
    """Plays a line on the page's board. With a `turn`, it holds only while the board stays as it is."""

    game: GameId
    sheet: Number
    line: str
    turn: Number | None = None
    digits: Annotated[str, Meta(pattern=r"\A[1-9]*\Z")] = ""  # that the player saw in a tapped move's cells
    picked: bool = False  # the line is two ends, which may fit several moves
    option: Number | None = None  # which of those moves
    confirmed: bool = False


class Act(_Request):
    """Does something to the page's board that is no play."""

    game: GameId
    sheet: Number
    action: Literal["quit", "next", "start_over", "look"]
    confirmed: bool = False


class Press(_Request):
    """Hands back an intent that needs no board."""

    intent: str
    confirmed: bool = False


class SetTheme(_Request, tag="theme"):
    theme: Theme


class SetLanguage(_Request, tag="language"):
    language: str | None  # None follows Discord, or else the browser


class Refresh(_Request):
    """Asks again for what changes without a move: the menu, and what follows a game's end."""


class ShowKeys(_Request, tag="keys"):
    pass


Request = Play | Act | Press | SetTheme | SetLanguage | Refresh | ShowKeys


# Boards

Row = tuple[int, str, int]  # its number, its digits with "." for a crossed cell, and the first column just added


class Mark(Struct):
    """A move's cells, such as "B3", from one end to the other."""

    cells: list[str]
    digits: list[int]
    route: Route


class Move(Mark):
    """A move that the rules allow now, so that the page can show it before the server has judged it."""

    points: int
    gone: tuple[int, ...]  # the rows that it empties


class Stat(Struct):
    label: str
    value: str
    warning: bool


class Pips(Struct):
    left: int
    total: int
    text: str


class View(Struct):
    title: str
    subtitle: str
    stats: list[Stat]
    adds: Pips | None
    rows: list[Row]
    last: Mark | None
    hint: Mark | None
    stranded: list[str]  # cells
    caption: str


# Blocks, of which menus, notes and dialogs are made


class Button(Struct):
    """One with nothing to `send` closes its dialog."""

    label: str
    send: Request | None
    detail: str = ""
    primary: bool = False
    chosen: bool = False
    spent: bool = False


class Column(Struct):
    heading: str
    style: str = ""


class Entry(Struct):
    rank: str
    name: str
    cells: list[str]
    you: bool
    apart: bool


class Bar(Struct):
    label: str
    value: int
    best: int | None
    stars: int
    text: str


class Line(Struct):
    """One side of a replay. Its `views` start at the replay's `first` step, and so do the `tries` from them."""

    label: str
    views: list[View]
    tries: list[Button]


class CalendarDay(Struct):
    """One with nothing to `send` has not begun. Its `label` says in words all that the rest shows."""

    number: int
    sign: str
    best: bool
    today: bool
    label: str
    send: Request | None


class _Block(Struct, tag_field="kind", tag=lambda name: name.removesuffix("Block").lower()):
    pass


class TextBlock(_Block):
    text: str
    style: Literal["", "quiet", "large", "grave"] = ""


class HeadingBlock(_Block):
    text: str


class ListBlock(_Block):
    items: list[str]


class ButtonsBlock(_Block):
    buttons: list[Button]
    style: Literal["", "stack", "compact", "tiles"] = ""


class SelectBlock(_Block):
    label: str
    options: list[Button]


class ShareBlock(_Block):
    text: str


class StatsBlock(_Block):
    stats: list[Stat]


class TableBlock(_Block):
    title: str
    columns: list[Column]
    rows: list[Entry]


class ChartBlock(_Block):
    title: str
    bars: list[Bar]


class CalendarBlock(_Block):
    title: str
    subtitle: str
    weekdays: list[str]
    weeks: list[list[CalendarDay | None]]


class BoardBlock(_Block):
    view: View


class ReplayBlock(_Block, rename="camel"):
    """One part of a replay. Each of `parts` asks for the next `partSteps` steps, counted from the start."""

    lines: list[Line]
    first: int
    start: int
    steps: int
    parts: list[Press]
    part_steps: int


Block = (
    TextBlock
    | HeadingBlock
    | ListBlock
    | ButtonsBlock
    | SelectBlock
    | ShareBlock
    | StatsBlock
    | TableBlock
    | ChartBlock
    | CalendarBlock
    | BoardBlock
    | ReplayBlock
)


# What the server sends


class Control(Struct):
    """A button that is always beside the grid. Its `name` picks its icon and its key."""

    name: str
    label: str
    send: Request
    spent: bool
    warning: bool
    urged: bool


class Played(Struct):
    """A move for the page to animate. `by` names another player who made it."""

    mark: Mark
    points: int
    by: str


class Cleared(Struct):
    title: str = ""
    detail: str = ""


class Refusal(Struct):
    cells: list[str]  # that its text names
    blockers: list[str]


class Lane(Struct):
    name: str
    solved: int
    place: int | None
    note: str


class Race(Struct, rename="camel"):
    """Everyone in a race, best first. Times are in seconds from now, so the page's own clock need not be right."""

    starts_in: float | None  # None until Start is pressed
    ends_in: float | None
    over: bool
    lanes: list[Lane]
    you: int | None  # the player's place in `lanes`
    ghost: list[float]  # when the player's best run solves each puzzle


class _Message(Struct, tag=str.lower, rename="camel", kw_only=True):
    answers: int | None = None  # the id of the request that this settles


class Welcome(_Message):
    """`settled` counts the first of the pending requests that were judged before the connection dropped."""

    language: str
    words: dict[str, str]
    settled: int
    place: str  # the same for every link of one player in one channel
    server: str  # its name in Discord, if the page plays in one


class Menu(_Message):
    theme: Theme
    blocks: list[Block]


class Board(_Message):
    """`afterAdd` is what an Add would leave, where that is no secret. `more` heads the menu."""

    game: str
    sheet: int
    turn: int
    mode: Literal["playing", "lesson", "ended"]
    view: View
    moves: list[Move]
    after_add: list[Row] | None
    controls: list[Control]
    status: str
    notes: list[Block]
    more: list[Block]
    played: Played | None
    cleared: Cleared | None
    refusal: Refusal | None
    race: Race | None


class Standings(_Message):
    """The race of the page's board has changed."""

    race: Race


class Dialog(_Message):
    title: str
    blocks: list[Block]
    wide: bool = False


class Refused(_Message):
    text: str


class Denied(_Message):
    """Closes the socket. Unless that is `final`, the page tries again."""

    text: str
    final: bool


class Beat(_Message):
    pass


Message = Welcome | Menu | Board | Standings | Dialog | Refused | Denied | Beat

_decoder: msgspec.json.Decoder[Hello | Request] = msgspec.json.Decoder(Hello | Request)


def decode(text: str) -> Hello | Request:
    try:
        message = _decoder.decode(_without_lone_surrogates(text) if "\\u" in text else text)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise Malformed("not a message of ours") from None
    if not isinstance(message, Hello) and not message.id:
        raise Malformed("a request needs an id")
    if isinstance(message, Hello) and message.game and int(message.game) > LARGEST_NUMBER:
        raise Malformed("no game has that id")
    return message


def _without_lone_surrogates(text: str) -> bytes:
    """Replaces any half of an emoji, which JSON can spell and msgspec refuses, so that a typed line gets an answer."""
    return json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()
