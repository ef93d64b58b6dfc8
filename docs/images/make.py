"""Makes the README's pictures with the game's own solver and renderer: `python docs/images/make.py`."""

from pathlib import Path

from bot.app.views.board_view import board_view
from bot.game.history import Game
from bot.game.rules import Variant
from bot.game.variants import new_setup
from bot.solver.par import find_par
from renderers.image import board_png
from renderers.replay import replay_gif

SEED = 7
STILL_AFTER_MOVES = 4
SOLVER_SECONDS = 60
FRAME_MS = 1300


def main() -> None:
    setup = new_setup(Variant.MATCH, seed=SEED, one_sheet=True)
    if not (par := find_par(setup, 1, SOLVER_SECONDS)):
        raise SystemExit(f"The solver found no clear for seed {SEED}.")
    games = [Game.start(setup)]
    for play in par.line:
        games.append(games[-1].played(play))
    views, folder = [board_view(game) for game in games], Path(__file__).parent
    (folder / "board.png").write_bytes(board_png(views[STILL_AFTER_MOVES]))
    (folder / "game.gif").write_bytes(replay_gif(views, frame_ms=FRAME_MS))


if __name__ == "__main__":
    main()
