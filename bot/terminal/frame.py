"""Lays the whole screen out as lines of styled text, fitted to any size of window."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import partial

from bot.app.panel import Emphasis
from bot.terminal.controller import Controller, Menu, clamp
from bot.terminal.grid import NARROWEST, Span, StyledLine, grid_lines, legend, review_grid
from bot.terminal.review import ReviewWalk
from bot.terminal.session import header
from translation import Text, _, later

_LOWEST = 8
_ROOMY = 18  # lines, from which blank ones can be spared
_LEAST_GRID, _LEAST_TEXT = 4, 3
_KEYS = (
    later("Arrows move; Tab jumps to the next digit; Page Up, Page Down, Home and End go further."),
    later("Enter, Space or a click picks one end of a move, then the other. Esc drops the pick."),
    later("Or type the two ends, each as its letter and number, and press Enter. For several moves, start with /."),
    later("A adds, Z undoes, H hints, X spends a bonus, R restarts."),
    later("V reviews a sheet that has ended: where it went wrong, why, and a way to try again from there."),
    later("P opens a puzzle. After a wrong move, !5! marks a digit that it leaves over, and S shows the solution."),
    later("N opens another game, T a tutorial. Q quits: your game is saved after every move."),
    later("[5] is the cursor, (5) your pick, *5* the hint, and x the last move."),
)


def frame(controller: Controller, keys: Sequence[Span], width: int, height: int) -> list[StyledLine]:
    """Returns the screen's lines. `keys` go along the bottom, as many as there is room for."""
    if width < NARROWEST or height < _LOWEST:
        too_small = _("The game needs a window of {columns} by {rows}. Q quits.", columns=NARROWEST, rows=_LOWEST)
        return _wrapped([too_small], width)[:height]
    roomy = height >= _ROOMY
    foot = _flowed(keys, width)[: 3 if roomy else 1]
    room = height - len(foot)
    if controller.help_from is not None:
        body = _help(controller, width, room)
    elif controller.menu:
        body = _menu(controller, controller.menu, width, room)
    elif walk := controller.session.review:
        body = _review(walk, controller.session.warnings(), width, room, roomy=roomy)
    else:
        body = _game(controller, width, room, roomy=roomy)
    blanks: list[StyledLine] = [[]] * (room - len(body))
    return [*body[:room], *blanks, *foot]


def _game(controller: Controller, width: int, room: int, *, roomy: bool) -> list[StyledLine]:
    session = controller.session
    title, *stats = header(session.board.picture(session.board.preferences))
    style = "warning" if any(offer.emphasis is Emphasis.WARNING for offer in session.panel.offers) else ""
    head = _flowed([Span(stat, style) for stat in stats], width)
    gap: list[StyledLine] = [[]] if roomy else []
    head = [[Span(f" {title}"[:width], "title")], *head, *gap] if roomy else head[:1]

    urgent = _wrapped((f"! {warning}" for warning in session.warnings()), width, "warning")
    urgent += _wrapped([_prompt(controller)], width, "prompt")
    told = _wrapped(session.lines(), width)
    if session.step and roomy:
        told = _wrapped([session.step.lesson.title], width, "title") + told

    room -= len(head) + len(gap)
    # The grid keeps its size from move to move, unless there is unusually much to say.
    for_grid = max(_LEAST_GRID, room - max(_LEAST_TEXT, len(urgent) + len(told)))
    grid = grid_lines(controller, width, for_grid)
    for_told = max(0, room - len(grid) - len(urgent))
    return [*head, *grid, *gap, *told[:for_told], *urgent]


def _review(walk: ReviewWalk, warnings: Sequence[str], width: int, room: int, *, roomy: bool) -> list[StyledLine]:
    said, *reason = walk.lines()
    head = _wrapped([said], width, "title")
    told = _wrapped((f"! {warning}" for warning in warnings), width, "warning")
    told += _wrapped(reason, width) + _wrapped([legend(walk)], width, "label")
    gap: list[StyledLine] = [[]] if roomy else []
    grid = review_grid(walk, max(_LEAST_GRID, room - len(head) - len(told) - 2 * len(gap)))
    return [*head, *gap, *grid, *gap, *told]


def _prompt(controller: Controller) -> str:
    """Returns what to do next, or nothing when that is plain."""
    session = controller.session
    step, game, bonus = session.step, session.board.game, session.game_type.bonus
    if controller.thinking_about:
        return _("Thinking…")
    if controller.reviewing is not None:
        return _("Looking at your moves…")
    if step and step.solved:
        return _("Press Enter to play.") if step.finished else _("Press Enter for the next step.")
    if session.is_puzzle and not session.board.is_open:
        return _("Enter: {action}", action=session.panel.offers[0].label)
    if game.position.ending:
        return _("Press Enter for a new game.")
    if held := session.board.held:
        return _("Picked {cell}. Now pick the other end.", cell=held.cell.label)
    if session.board.bonus and bonus:
        return _("Bonus: pick any two neighbours. It costs a penalty of {penalty}.", penalty=bonus.penalty)
    has_begun = step.place > 0 if step else game.turn > 0
    if has_begun or game.advice or session.refusal:
        return ""
    return _("Move with the arrows and press Enter on each end, or click them.")


def _menu(controller: Controller, menu: Menu, width: int, room: int) -> list[StyledLine]:
    lines = [*_wrapped([menu.title], width, "title"), []][: room - 2]
    fit = room - len(lines)
    first = clamp(menu.at - fit // 2, 0, len(menu.choices) - fit)
    for at, choice in enumerate(menu.choices[first : first + fit], first):
        mark, style = (">", "cursor") if at == menu.at else (" ", "")
        lines.append([Span(f" {mark} {choice.label} "[:width], style, partial(controller.choose, at))])
    return lines


def _help(controller: Controller, width: int, room: int) -> list[StyledLine]:
    topics = [(topic.heading, topic.points) for topic in controller.session.game_type.topics]
    lines: list[StyledLine] = []
    # Translators: of the keyboard.
    for title, points in [(later("Keys"), _KEYS), *topics]:
        lines += _wrapped([title], width, "title")
        lines += _wrapped((f"- {point}" for point in points), width, hang="  ")
        lines.append([])
    controller.help_from = first = clamp(controller.help_from or 0, 0, len(lines) - room)
    return lines[first : first + room]


def _wrapped(paragraphs: Iterable[Text], width: int, style: str = "", hang: str = "") -> list[StyledLine]:
    """Breaks paragraphs into lines. What could be typed stands without its quotes."""
    return [
        [Span(f" {line}", style)]
        for paragraph in paragraphs
        for line in textwrap.wrap(str(paragraph).replace("`", ""), max(3, width - 2), subsequent_indent=hang)
    ]


def _flowed(spans: Iterable[Span], width: int) -> list[StyledLine]:
    """Sets spans side by side, and starts a new line when one is full."""
    lines: list[StyledLine] = []
    used = width
    for span in spans:
        if used + 2 + len(span.text) > width:
            lines.append([Span(" "), span])
            used = 1 + len(span.text)
        else:
            lines[-1] += [Span("  "), span]
            used += 2 + len(span.text)
    return lines
