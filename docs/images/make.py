"""Makes the README's pictures with the game's own solver, renderer and page: `python -m docs.images.make`."""

import asyncio
import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from bot.app.application import Application
from bot.app.intents import Request
from bot.app.present.board_view import board_view
from bot.cli.web import PLAYER
from bot.game.actions import Play
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.solver.interface import find_par
from bot.web.sockets import Owner
from renderers.image import board_png
from renderers.replay import replay_gif
from renderers.themes import THEMES
from renderers.view import Theme
from tests.support.browser import Tab, chromium
from tests.support.pages import served, start_on

SEED = 7
STILL_AFTER_MOVES = 4
SOLVER_SECONDS = 60
COMPUTER = {"viewport": {"width": 1000, "height": 640}}
PHONE = {"viewport": {"width": 350, "height": 640}, "has_touch": True, "is_mobile": True}
GAP = 6


def main() -> None:
    setup = new_setup("match", seed=SEED, one_sheet=True)
    if not (par := find_par(setup, 1, SOLVER_SECONDS)):
        raise SystemExit(f"The solver found no clear for seed {SEED}.")
    games = [Game.start(setup)]
    for play in par.line:
        games.append(games[-1].played(play))
    views, folder = [board_view(game) for game in games], Path(__file__).parent
    (folder / "board.png").write_bytes(board_png(views[STILL_AFTER_MOVES]))
    (folder / "game.gif").write_bytes(replay_gif(views))
    asyncio.run(photograph_page(folder / "page.png", [game.last.play for game in games[1 : STILL_AFTER_MOVES + 2]]))


async def photograph_page(path: Path, line: list[Play]) -> None:
    """Plays a line in Chromium, and saves the page on a computer beside the same on a phone."""
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Application.open(f"sqlite:///{Path(folder, 'games.db')}", time.time) as app,
            served(app, owner=Owner(PLAYER, "secret")) as visits,
            chromium() as browser,
        ):
            await start_on(app, PLAYER, seed=SEED)
            await app.panels.answer(Request(PLAYER, line[:-1]))
            shots = []
            for device in (COMPUTER, PHONE):
                tab = await Tab.open(browser, f"{visits.address}/#secret", device, reduced_motion="reduce")
                await (tab.tap(line[-1].cells[0].label) if device is COMPUTER else tab.press("Hint"))
                await tab.settled()
                shots.append(Image.open(io.BytesIO(await tab.page.screenshot())))
    both = Image.new("RGB", (sum(shot.width for shot in shots) + GAP, shots[0].height), THEMES[Theme.DARK].border)
    both.paste(shots[0], (0, 0))
    both.paste(shots[1], (shots[0].width + GAP, 0))
    both.save(path, optimize=True)


if __name__ == "__main__":
    main()
