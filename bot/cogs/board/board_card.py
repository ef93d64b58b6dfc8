"""A game as a message: the picture, what just happened, and the buttons."""

from dataclasses import replace

from discord import ButtonStyle

from bot.app.play import moments
from bot.app.present import narrate, par_words
from bot.app.present.board_view import board_view, with_keys
from bot.app.present.result_words import game_title
from bot.cogs.board.buttons import BoardButtons
from bot.cogs.board.pad import pick_prompt
from bot.cogs.board.pad_pages import PadPages
from bot.cogs.board.scenes import Scene
from bot.cogs.messaging.cards import Card, Picture, Rows, button
from bot.cogs.messaging.routing import control_id
from bot.game.registry import game_name, game_of
from bot.records import GameRecord, Kind, Style
from renderers.image import board_png
from renderers.text import alt_text, grid_text, spoken_text
from renderers.view import Banner, BoardView
from translation import _, ngettext

_MOST_STATUS_TEXT = 1800  # with the longest text board, still inside a message


def board_card(scene: Scene) -> Card:
    if scene.screen.pad and not scene.record.ended:
        return _cleared_card(scene, scene.banner) if scene.banner else _pad_card(scene)
    view = _scene_view(scene)
    return styled_card(view, scene.preferences.style, _status(scene, view), _rows(scene, view))


def _cleared_card(scene: Scene, banner: Banner) -> Card:
    """Returns a pad between two stages. Its keys wait, so that a stray tap plays nothing on the new sheet."""
    view = moments.banner_alone(_scene_view(scene), banner)
    rows = BoardButtons(scene.record, scene.screen, has_page=scene.has_page).between_stages()
    cleared = _("Sheet cleared: +{points}!", points=scene.record.game.rules.clear_points)
    return styled_card(view, scene.preferences.style, replace(scene, news=(cleared,)).outline().text, rows)


def _pad_card(scene: Scene) -> Card:
    preferences, pages = scene.preferences, PadPages(scene.record.game)
    page = pages.page(scene.screen.page)
    buttons = BoardButtons(scene.record, replace(scene.screen, page=page.number), has_page=scene.has_page)
    if scene.screen.more:
        rows = buttons.behind_more(pages, quick_tap=bool(preferences.quick_tap))
    else:
        rows = buttons.under_pad(page, scene.partners, offer_quick_tap=preferences.quick_tap is None)
    view = with_keys(_scene_view(scene), scene.record.game, page.live_cells, scene.partners)
    return styled_card(view, preferences.style, _status(scene, view), rows)


def styled_card(view: BoardView, style: Style, text: str, rows: Rows) -> Card:
    """Returns a board in the player's style, with `text` and the buttons."""
    if style is Style.TEXT:
        return Card(f"{_in_code_block(view)}\n{text}", rows)
    if style is Style.SPOKEN:  # news first: a listener should not have to sit through the board for it
        return Card(f"{text}\n{spoken_text(view)}", rows)
    # A view is one page at most, and takes a few milliseconds. A thread would queue for the interpreter's lock at each
    # cell, and so slow a busy process down.
    png = board_png(view)
    return Card(text, rows, Picture("board.png", png, alt_text(view), lambda: _in_code_block(view)))


def text_view(scene: Scene) -> str:
    """Returns a board as text, for a player who asks for it once."""
    view = _scene_view(scene)
    grid = board_in_text(view, scene.preferences.style)
    status = " · ".join(filter(None, (Scene(scene.record).outline().text, view.whereabouts)))
    return f"{grid}\n{status}\n-# {_('`/settings` can make every board text.')}"


def _scene_view(scene: Scene) -> BoardView:
    record, screen = scene.record, scene.screen
    view = board_view(
        record.game,
        scene.preferences,
        title=game_title(record),
        occasion=_occasion(record),
        page=None if screen.pad else screen.page,
        picked=screen.pick.cell if screen.pick else None,
    )
    banner = scene.banner or moments.ended_banner(record)
    return moments.with_banner(view, record, banner) if banner else view


def _occasion(record: GameRecord) -> str:
    if record.private:  # its title says what the occasion is
        return game_name(record.game.setup.variant)
    return _("Channel game") if record.kind is Kind.SHARED else _("Solo game")


def board_in_text(view: BoardView, style: Style) -> str:
    return spoken_text(view) if style is Style.SPOKEN else _in_code_block(view)


def _in_code_block(view: BoardView) -> str:
    return f"```\n{grid_text(view)}\n```"


def _rows(scene: Scene, view: BoardView) -> Rows:
    record = scene.record
    buttons = BoardButtons(record, scene.screen, has_page=scene.has_page)
    if record.ended:
        return buttons.when_ended()
    rows = buttons.under_board(view)
    if scene.offer_tutorial and game_of(record.game.setup.variant).lessons:
        learn = control_id("tutorial", record.game.setup.variant)
        rows.append([button(_("New here? Learn in two minutes"), learn, ButtonStyle.success)])
    return rows


def _status(scene: Scene, view: BoardView) -> str:
    record, game = scene.record, scene.record.game
    was_given_up = record.ended and not game.position.ending
    state = [_("Game over.")] if was_given_up else narrate.situation(game)
    if scene.is_new and not record.ranked:
        state = [_("A chosen seed or board is unranked."), *state]
    if record.contested and game.matches > game.position.moves and not record.ended:
        state.append(_("Moves that count, with undone ones: {moves}.", moves=game.matches))
    if scene.preferences.style is Style.SPOKEN:
        state = [*scene.changes, *state]
    if scene.preferences.style is not Style.IMAGE:
        state.append(_header_in_words(view))
    lines = [replace(scene, news=(*scene.news, *state)).outline().text, narrate.hint_text(game)]
    footnotes = [scene.credits]
    if not record.ended:
        lines.append(_prompt(scene))
        footnotes += [scene.terms, *_teaching(scene, view)]
    lines += scene.answers
    lines += [f"-# {footnote}" for footnote in footnotes if footnote]
    return "\n".join(filter(None, lines))[:_MOST_STATUS_TEXT]


def _header_in_words(view: BoardView) -> str:
    parts = [view.title, *(f"{stat.label} {stat.value}" for stat in view.stats if not stat.is_score)]
    if view.adds:
        left = view.adds[0]
        parts.append(ngettext("{count} add left", "{count} adds left", left) if left else _("no adds left"))
    parts.append(view.whereabouts)
    return f"({', '.join(filter(None, parts))})"


def _prompt(scene: Scene) -> str:
    screen, game = scene.screen, scene.record.game
    if screen.pick:
        return pick_prompt(screen.pick, scene.partners)
    if screen.bonus and (bonus := game_of(game.setup.variant).bonus):
        return ngettext(
            "Bonus: tap any two neighbours. It costs a penalty of {count}.",
            "Bonus: tap any two neighbours. It costs a penalty of {count}.",
            bonus.penalty,
        )
    if screen.pad and scene.preferences.quick_tap and not game.turn:
        return _("Quick tap is on: tap one end of a match.")
    if game.turn:
        return ""
    if screen.pad:
        return _("Tap the two ends of a match.")
    return _("Press **Tap to play**, or name two cells: `/move b3 c4`.")


def _teaching(scene: Scene, view: BoardView) -> list[str]:
    """Returns the footnotes that say how to use what is on show."""
    game, notes = scene.record.game, []
    if scene.teaches_par and scene.record.private and not game.turn:
        notes.append(par_words.par_meaning(game.setup.variant))
    if scene.preferences.style is Style.SPOKEN and not game.turn:
        notes.append(_("To hear part of the board, type `row 3`, `column c` or `look b3` as you would a move."))
    if view.window and (view.has_rows_above or view.has_rows_below) and not scene.screen.more:
        notes.append(_("**More** jumps to any row."))
    if not game.turn and scene.preferences.style is Style.IMAGE and view.has_digits_without_keys:
        notes.append(_("Shaded digits have their keys on another page: use **Up** and **Down**."))
    if scene.screen.pad and scene.preferences.quick_tap is None:
        notes.append(_("With **Quick tap**, a digit that has only one match plays it in one tap."))
    return notes
