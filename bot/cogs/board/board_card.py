"""A game's or a lesson's panel as a message: the picture, what just happened, and the buttons."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.app.panel import Board, NoteKind, Panel
from bot.app.present.board_view import banner_alone, with_keys
from bot.cogs.board.button_state import ButtonState
from bot.cogs.board.buttons import BoardButtons, lesson_rows
from bot.cogs.board.pad import pick_prompt
from bot.cogs.board.pad_pages import PadPages
from bot.cogs.board.panel_card import board_in_text, note_lines, styled_card
from bot.cogs.messaging.cards import Card, markdown
from bot.cogs.messaging.remedies import problem_text
from bot.game.registry import game_of
from bot.records import Actor, GameRecord, Preferences, Style
from renderers.view import BoardView
from translation import Text, _, joined, ngettext

_MOST_STATUS_TEXT = 1800  # with the longest text board, still inside a message


@dataclass(frozen=True, slots=True)
class Scene:
    """A stored game's panel, and how one message shows it."""

    actor: Actor  # whom the panel was made for
    panel: Panel
    board: Board
    record: GameRecord
    preferences: Preferences
    state: ButtonState = field(default_factory=ButtonState)
    notices: tuple[Text, ...] = ()  # must be seen, even if a later scene overtakes this one
    has_page: bool = False  # the host serves the browser board

    @classmethod
    def of(cls, actor: Actor, panel: Panel, state: ButtonState | None = None) -> Self:
        board = panel.board
        assert board and board.record
        results = joined("\n", (note.text for note in panel.notes if note.kind is NoteKind.RESULT))
        notices = (results,) if results else ()
        return cls(actor, panel, board, board.record, board.preferences, state or ButtonState(), notices)

    def noting(self, *notices: Text) -> Self:
        return replace(self, notices=(*self.notices, *notices))

    def without_names(self) -> Self:
        status = self.panel.status._replace(by=None, done="")
        return replace(self, panel=replace(self.panel, status=status, notes=()), notices=())

    def outline(self, *more_news: Text) -> str:
        """Returns what happened, without the board."""
        status = self.panel.status
        headline = joined(" ", (status.by and f"**{markdown(status.by)}**", status.done))
        lines = joined(" · ", (headline, status.figure)), joined(" ", (*status.news, *more_news)), *self.notices
        return markdown(joined("\n", lines))


def board_card(scene: Scene) -> Card:
    board, state, preferences = scene.board, scene.state, scene.preferences
    view, is_pad = _view(scene), state.pad and board.is_open
    pages = PadPages(board.game) if is_pad and not view.banner else None
    page = pages.page(state.page) if pages else None
    buttons = BoardButtons(scene.panel, replace(state, page=page.number) if page else state, has_page=scene.has_page)
    if pages and page:
        view = with_keys(view, board.game, page.live_cells, board.partners)
        if state.more:
            rows = buttons.behind_more(pages, quick_tap=bool(preferences.quick_tap))
        else:
            rows = buttons.under_pad(page, board.partners)
    elif is_pad:  # between two stages the keys wait, so that a stray tap plays nothing on the new sheet
        return styled_card(banner_alone(view), preferences.style, scene.outline(), buttons.between_stages())
    else:
        rows = buttons.under_board(view) if board.is_open else buttons.when_ended()
    return styled_card(view, preferences.style, _status(scene, view), rows)


def lesson_card(panel: Panel) -> Card:
    board = panel.board
    assert board and board.lesson
    lines = [f"**{markdown(panel.title)}**", *map(markdown, (*panel.status.news, *panel.status.answers))]
    if panel.problem:
        lines.append(f"⚠️ {problem_text(panel.problem)}")
    elif board.held:
        lines.append(pick_prompt(board.held))
    elif board.bonus:
        lines.append(_("Bonus: now tap the two digits."))
    elif not board.lesson.progress:
        lines.append(_("Tap one, then the other, on the buttons below."))
    view = board.picture(board.preferences, picked=board.held.cell if board.held else None)
    return styled_card(view, board.preferences.style, "\n".join(lines), lesson_rows(panel))


def text_view(scene: Scene) -> str:
    """Returns a board as text, for a player who asks for it once."""
    view = _view(scene)
    status = markdown(joined(" · ", (scene.panel.status.figure, view.whereabouts)))
    return f"{board_in_text(view, scene.preferences.style)}\n{status}\n-# {_('`/settings` can make every board text.')}"


def _view(scene: Scene) -> BoardView:
    state = scene.state
    page, picked = None if state.pad else state.page, state.pick.cell if state.pick else None
    return scene.board.picture(scene.preferences, page=page, picked=picked)


def _status(scene: Scene, view: BoardView) -> str:
    status, style, is_open = scene.panel.status, scene.preferences.style, scene.board.is_open
    in_words = status.changes() if style is Style.SPOKEN else []
    if style is not Style.IMAGE:
        in_words.append(_header_in_words(view))
    lines = [scene.outline(*in_words), markdown(status.hint), _prompt(scene) if is_open else ""]
    lines += map(markdown, status.answers)
    lines += note_lines(note for note in scene.panel.notes if note.kind is not NoteKind.RESULT)
    if is_open and not scene.board.game.turn:
        lines += [f"-# {tip}" for tip in _tips(scene, view)]
    return "\n".join(filter(None, lines))[:_MOST_STATUS_TEXT]


def _header_in_words(view: BoardView) -> str:
    parts = [view.title, *(f"{stat.label} {stat.value}" for stat in view.stats if not stat.is_score)]
    if view.adds:
        left = view.adds[0]
        parts.append(ngettext("{count} add left", "{count} adds left", left) if left else _("no adds left"))
    parts.append(view.whereabouts)
    return f"({', '.join(filter(None, parts))})"


def _prompt(scene: Scene) -> str:
    state, game = scene.state, scene.board.game
    if state.pick:
        return pick_prompt(state.pick, scene.board.partners)
    if state.bonus and (bonus := game_of(game.setup.variant).bonus):
        return ngettext(
            "Bonus: tap any two neighbours. It costs a penalty of {count}.",
            "Bonus: tap any two neighbours. It costs a penalty of {count}.",
            bonus.penalty,
        )
    if game.turn:
        return ""
    if not state.pad:
        return _("Press **Tap to play**, or give `/move` a match's two ends, each as its letter and number.")
    if scene.preferences.quick_tap and scene.board.allows_quick_tap:
        return _("Quick tap is on: tap one end of a match.")
    # Translators: a "match" is the digits of one move. Its "ends" are its first and last digit.
    return _("Tap a match's two ends.")


def _tips(scene: Scene, view: BoardView) -> list[str]:
    """Returns the footnotes that say, before the first move, how to use the message's controls."""
    style, tips = scene.preferences.style, []
    if style is Style.SPOKEN:
        tips.append(_("To hear part of the board, type `row 3`, `column c` or `look b3` as you would a move."))
    if style is Style.IMAGE and view.has_digits_without_keys:
        tips.append(_("Shaded digits: use **Up** and **Down**."))
    return tips
