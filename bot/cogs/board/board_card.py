"""A game as a message: the picture, what just happened, and the buttons."""

import asyncio
from dataclasses import replace

from discord import ButtonStyle

from bot.app.views import narrate
from bot.app.views.board_view import board_view
from bot.cogs.board.button_state import Screen
from bot.cogs.board.buttons import BoardButtons
from bot.cogs.board.pad import Keys, keys_on, pick_prompt
from bot.cogs.board.scenes import Scene
from bot.cogs.messaging.cards import Card, Picture, Rows, button
from bot.cogs.messaging.routing import control_id
from bot.game.actions import Match
from bot.game.board import Cell
from bot.game.history import Game
from bot.game.registry import game_of
from bot.game.variants import game_name
from bot.records import GameRecord, Kind, Style
from renderers.image import board_png
from renderers.text import alt_text, grid_text, spoken_text
from renderers.view import BoardView
from translation import _, ngettext

_MOST_STATUS_TEXT = 1800  # with the longest text board, still inside a message


async def board_card(scene: Scene) -> Card:
    screen, game = scene.screen, scene.record.game
    keys = keys_on(game.position.board, screen.page, _cell_of_interest(game)) if screen.pad else None
    view = scene_view(scene, keys)
    text = _status(scene, view)[:_MOST_STATUS_TEXT]
    return await styled_card(view, scene.preferences.style, text, _rows(scene, view, keys))


async def styled_card(view: BoardView, style: Style, text: str, rows: Rows) -> Card:
    """Returns a board in the player's style, with `text` and the buttons."""
    if style is Style.TEXT:
        return Card(f"{_in_code_block(view)}\n{text}", rows)
    if style is Style.SPOKEN:  # news first: a listener should not have to sit through the board for it
        return Card(f"{text}\n{spoken_text(view)}", rows)
    png = await asyncio.to_thread(board_png, view)
    return Card(text, rows, Picture("board.png", png, alt_text(view), lambda: _in_code_block(view)))


def text_view(scene: Scene) -> str:
    """Returns a board as text, for a player who asks for it once."""
    view = scene_view(scene)
    grid = spoken_text(view) if scene.preferences.style is Style.SPOKEN else _in_code_block(view)
    status = " · ".join(filter(None, (Scene(scene.record).outline().text, _page_in_words(view))))
    return f"{grid}\n{status}\n-# {_('`/settings` can make every board text.')}"


def scene_view(scene: Scene, keys: Keys | None = None) -> BoardView:
    record, screen = scene.record, scene.screen
    return board_view(
        record.game,
        scene.preferences,
        title=record.title,
        occasion=_occasion(record),
        page=None if keys else screen.page,
        around=keys.keys[len(keys.keys) // 2].cell if keys and keys.keys else None,
        picked=screen.pick.cell if screen.pick else None,
    )


def _occasion(record: GameRecord) -> str:
    if record.private:  # its title says what the occasion is
        return game_name(record.game.setup.variant)
    return _("Channel game") if record.kind is Kind.SHARED else _("Solo game")


def _in_code_block(view: BoardView) -> str:
    return f"```\n{grid_text(view)}\n```"


def _rows(scene: Scene, view: BoardView, keys: Keys | None) -> Rows:
    record = scene.record
    if record.ended:
        return BoardButtons(record, scene.screen, has_page=scene.has_page).when_ended()
    if keys:
        return BoardButtons(record, replace(scene.screen, page=keys.page), has_page=scene.has_page).under_pad(keys)
    rows = BoardButtons(record, scene.screen, has_page=scene.has_page).under_board(view)
    if scene.offer_tutorial and game_of(record.game.setup.variant).lessons:
        learn = control_id("tutorial", record.game.setup.variant)
        rows.append([button(_("New here? Learn in two minutes"), learn, ButtonStyle.success)])
    return rows


def _cell_of_interest(game: Game) -> Cell | None:
    """Returns the first cell of the hint, or else of the last move."""
    play = game.advice.play if game.advice else game.last and game.last.play
    return min(play.cells) if isinstance(play, Match) else None


def _status(scene: Scene, view: BoardView) -> str:
    record, game = scene.record, scene.record.game
    was_given_up = record.ended and not game.position.ending
    state = [_("Game over.")] if was_given_up else narrate.situation(game)
    if record.contested and game.matches > game.position.moves and not record.ended:
        state.append(_("Moves that count, with undone ones: {moves}.", moves=game.matches))
    if scene.preferences.style is not Style.IMAGE:
        state.append(_header_in_words(view))
    lines = [replace(scene, news=(*scene.news, *state)).outline().text, narrate.hint_text(game)]
    footnotes = [scene.credits]
    if not record.ended:
        lines.append(_prompt(scene.screen, game))
        footnotes.append(record.note)
    lines += [f"-# {footnote}" for footnote in footnotes if footnote]
    return "\n".join(filter(None, lines))


def _header_in_words(view: BoardView) -> str:
    parts = [view.title, *(f"{stat.label} {stat.value}" for stat in view.stats if not stat.is_score)]
    if view.adds:
        left = view.adds[0]
        parts.append(ngettext("{count} add left", "{count} adds left", left) if left else _("no adds left"))
    parts.append(_page_in_words(view))
    return f"({', '.join(filter(None, parts))})"


def _page_in_words(view: BoardView) -> str:
    return _("page {page} of {pages}", page=view.page, pages=view.pages) if view.pages > 1 else ""


def _prompt(screen: Screen, game: Game) -> str:
    if screen.pick:
        return pick_prompt(screen.pick)
    if screen.bonus and (bonus := game_of(game.setup.variant).bonus):
        return _("Bonus: tap any two neighbours. It costs a penalty of {penalty}.", penalty=bonus.penalty)
    if game.turn:
        return ""
    if screen.pad:
        return _("Tap the two ends of a match.")
    return _("Press **Tap to play**, or name two cells: `/move b3 c4`.")
