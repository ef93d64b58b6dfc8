"""The whole screen as lines of styled text, fitted to any size of window."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import partial

from bot.app.learning.help_topics import TOPICS
from bot.game.doodle_digits import BONUS_PENALTY
from bot.game.variants import game_name
from bot.records import Preferences
from bot.terminal.controller import Controller, Menu
from bot.terminal.grid import NARROWEST, Line, Span, grid_lines
from bot.terminal.turns import header

_LOWEST = 8
_ROOMY = 18  # lines, from which blank ones can be spared
_LEAST_GRID, _LEAST_TEXT = 4, 3
_KEYS = (
    "Arrows move; Tab jumps to the next live digit; Page Up, Page Down, Home and End go further.",
    "Enter, Space or a click picks one end of a move, then the other. Esc drops the pick.",
    "Or just type the cells, like b3 c4, and press Enter. / starts a line of several: a1 b1; add.",
    "A adds, Z undoes, H hints, X spends a bonus, R restarts.",
    "N opens another game, T a tutorial. Q quits: your game is saved after every move.",
    "[5] is the cursor, (5) your pick, *5* the hint, and x the last move.",
)


def frame(controller: Controller, keys: Sequence[Span], width: int, height: int) -> list[Line]:
    """`keys` go along the bottom, as many as there is room for."""
    if width < NARROWEST or height < _LOWEST:
        return _wrapped([f"The game needs a window of {NARROWEST} by {_LOWEST}. Q quits."], width)[:height]
    roomy = height >= _ROOMY
    foot = _flowed(keys, width)[: 3 if roomy else 1]
    room = height - len(foot)
    if controller.help_from is not None:
        body = _help(controller, width, room)
    elif controller.menu:
        body = _menu(controller, controller.menu, width, room)
    else:
        body = _game(controller, width, room, gap=[[]] if roomy else [])
    return [*body[:room], *([[]] * (room - len(body))), *foot]


def _game(controller: Controller, width: int, room: int, gap: list[Line]) -> list[Line]:
    session = controller.session
    game, (title, *stats) = session.shown, header(session.view(Preferences()))
    style = "warning" if game.rules.add_loses(game.position) else ""
    head = _flowed([Span(stat, style) for stat in stats], width)
    head = [[Span(f" {title}"[:width], "title")], *head, *gap] if gap else head[:1]
    urgent = _wrapped((f"! {warning}" for warning in session.warnings()), width, "warning")
    urgent += _wrapped(_prompt(controller), width, "prompt")
    told = _wrapped([str(session.step.lesson.title)] if session.step and gap else [], width, "title")
    told += _wrapped(session.lines(), width)
    room -= len(head) + len(gap)
    # The grid keeps its size from move to move, unless there is unusually much to say.
    for_grid = max(_LEAST_GRID, room - max(_LEAST_TEXT, len(urgent) + len(told)))
    grid = grid_lines(controller, width, for_grid)
    return [*head, *grid, *gap, *told[: max(0, room - len(grid) - len(urgent))], *urgent]


def _prompt(controller: Controller) -> list[str]:
    step, game = controller.session.step, controller.session.shown
    if controller.thinking_about:
        return ["Thinking…"]
    if step and step.solved:
        return ["Press Enter to play." if step.finished else "Press Enter for the next step."]
    if game.position.ending:
        return ["Press Enter for a new game."]
    if controller.pick:
        return [f"Picked {controller.pick.label}. Now pick the other end."]
    if controller.bonus:
        return [f"Bonus: pick any two neighbours. It costs a penalty of {BONUS_PENALTY}."]
    is_new, is_quiet = not step.place if step else not game.turn, not (game.advice or controller.session.refusal)
    return ["Move with the arrows and press Enter on each end, or click them."] if is_new and is_quiet else []


def _menu(controller: Controller, menu: Menu, width: int, room: int) -> list[Line]:
    lines = [*_wrapped([menu.title], width, "title"), []][: room - 2]
    fit = room - len(lines)
    first = max(0, min(menu.at - fit // 2, len(menu.choices) - fit))
    for at in range(first, min(first + fit, len(menu.choices))):
        mark, style = (">", "cursor") if at == menu.at else (" ", "")
        lines.append([Span(f" {mark} {menu.choices[at].label} "[:width], style, partial(controller.choose, at))])
    return lines


def _help(controller: Controller, width: int, room: int) -> list[Line]:
    course = controller.session.course
    lines: list[Line] = []
    topics = ((f"{game_name(course.variant)}: {topic.name.lower()}", topic.points) for topic in TOPICS[course])
    for title, points in (("Keys", _KEYS), *topics):
        lines += [[Span(f" {title}", "title")], *_wrapped((f"- {point}" for point in points), width, hang="  "), []]
    controller.help_from = first = max(0, min(controller.help_from or 0, len(lines) - room))
    return lines[first : first + room]


def _wrapped(paragraphs: Iterable[str], width: int, style: str = "", hang: str = "") -> list[Line]:
    return [
        [Span(f" {line}", style)]
        for paragraph in paragraphs
        for line in textwrap.wrap(paragraph.replace("`", ""), max(3, width - 2), subsequent_indent=hang)
    ]


def _flowed(spans: Iterable[Span], width: int) -> list[Line]:
    """Side by side, and on to a new line when one is full."""
    lines: list[Line] = []
    used = width
    for span in spans:
        if used + 2 + len(span.text) > width:
            lines.append([Span(" "), span])
            used = 1 + len(span.text)
        else:
            lines[-1] += [Span("  "), span]
            used += 2 + len(span.text)
    return lines
