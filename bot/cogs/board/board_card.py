"""A game as a message: the picture, what just happened, and the buttons."""

import asyncio
from dataclasses import dataclass, field, replace

from discord import ButtonStyle

from bot.app.views import narrate
from bot.app.views.board_view import board_view
from bot.cogs.board.button_state import Screen
from bot.cogs.board.buttons import BoardButtons
from bot.cogs.board.pad import Keys, keys_on, pick_prompt
from bot.cogs.messaging.cards import Card, Picture, Rows, button, control_id
from bot.game.actions import Match
from bot.game.board import Cell
from bot.game.doodle_digits import BONUS_PENALTY
from bot.game.history import Game
from bot.records import GameRecord, Kind, Preferences, Style
from renderers.image import board_png
from renderers.text import alt_text, grid_text, spoken_text
from renderers.view import BoardView

_OCCASIONS = {
    Kind.SOLO: "Solo game",
    Kind.SHARED: "Channel game",
    Kind.DAILY: "Number Match",
    Kind.DUEL: "Number Match",
}
_MOST_STATUS_TEXT = 1800  # with the longest text board, still inside a message


@dataclass(frozen=True, slots=True)
class Scene:
    """A game, and what there is to say about it. Names in the text are already escaped."""

    record: GameRecord
    preferences: Preferences = field(default_factory=Preferences)
    screen: Screen = field(default_factory=Screen)
    headline: str = ""
    news: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()  # must be seen, even if a later scene overtakes this one
    credits: str = ""
    offer_tutorial: bool = False

    def outline(self) -> Card:
        """What happened, without the board."""
        status = " · ".join(filter(None, (self.headline, f"Score {self.record.game.position.score}")))
        return Card("\n".join(filter(None, (status, " ".join(self.news), *self.notices))))


async def board_card(scene: Scene) -> Card:
    record, screen, game = scene.record, scene.screen, scene.record.game
    keys = keys_on(game.position.board, screen.page, _interest(game)) if screen.pad else None
    view = scene_view(scene, keys)
    buttons = BoardButtons(record, replace(screen, page=keys.page) if keys else screen)
    rows = buttons.when_ended() if record.ended else buttons.under_pad(keys) if keys else buttons.under_board(view)
    if scene.offer_tutorial and not keys:
        learn = control_id("tutorial", game.setup.variant)
        rows.append([button("New here? Learn in two minutes", learn, ButtonStyle.success)])
    return await showing(view, scene.preferences.style, _status(scene, view)[:_MOST_STATUS_TEXT], rows)


async def showing(view: BoardView, style: Style, text: str, rows: Rows) -> Card:
    """A board in the player's style, above `text`."""
    if style is Style.TEXT:
        return Card(f"```\n{grid_text(view)}\n```\n{text}", rows)
    if style is Style.SPOKEN:  # news first: a listener should not have to sit through the board for it
        return Card(f"{text}\n{spoken_text(view)}", rows)
    return Card(text, rows, Picture("board.png", await asyncio.to_thread(board_png, view), alt_text(view)))


def scene_view(scene: Scene, keys: Keys | None = None) -> BoardView:
    record, screen = scene.record, scene.screen
    return board_view(
        record.game,
        scene.preferences,
        title=record.title,
        occasion=_OCCASIONS[record.kind],
        page=None if keys else screen.page,
        around=keys.keys[len(keys.keys) // 2].cell if keys and keys.keys else None,
        picked=screen.pick and screen.pick.cell,
    )


def _interest(game: Game) -> Cell | None:
    play = game.advice.play if game.advice else game.last and game.last.play
    return min(play.cells) if isinstance(play, Match) else None


def _status(scene: Scene, view: BoardView) -> str:
    record, game = scene.record, scene.record.game
    state = [] if record.ended and not game.position.ending else narrate.situation(game)
    if record.ended and not game.position.ending:
        state.append("Game over.")
    if record.contested and game.matches > game.position.moves and not record.ended:
        state.append(f"Moves that count, with undone ones: {game.matches}.")
    if scene.preferences.style is not Style.IMAGE:
        state.append(_header_in_words(view))
    lines = [replace(scene, news=(*scene.news, *state)).outline().text, narrate.hint_text(game)]
    if not record.ended:
        lines.append(_prompt(scene.screen, game))
    lines += [f"-# {small}" for small in (scene.credits, "" if record.ended else record.note) if small]
    return "\n".join(filter(None, lines))


def _header_in_words(view: BoardView) -> str:
    parts = [
        view.title,
        *(f"{stat.label} {stat.value}" for stat in view.stats if stat.label in ("Stage", "Bonuses", "Cells")),
    ]
    parts += [f"{narrate.counted(view.adds[0], 'add')} left"] if view.adds else []
    parts += [f"page {view.page} of {view.pages}"] if view.pages > 1 else []
    return f"({', '.join(parts)})"


def _prompt(screen: Screen, game: Game) -> str:
    if screen.pick:
        return pick_prompt(screen.pick)
    if screen.bonus:
        return f"Bonus: tap any two neighbours. It costs a penalty of {BONUS_PENALTY}."
    if game.turn:
        return ""
    return "Tap the two ends of a match." if screen.pad else "Press **Tap to play**, or name two cells: `/move b3 c4`."
