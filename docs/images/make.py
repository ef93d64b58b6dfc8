"""Makes the manual's pictures by playing the real bot and page: `python -m docs.images.make`."""

import asyncio
import io
import tempfile
import time
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Browser

from bot.app.application import Application
from bot.app.intents import Request
from bot.app.present.board_view import board_view
from bot.cli.web import PLAYER
from bot.cogs.features.races.news import EDIT_SECONDS
from bot.game.actions import Play, Show
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.solver.finish.puzzles import deal_puzzle
from bot.solver.interface import find_par
from bot.web.sockets import Owner
from docs.images.messages import photograph_messages
from renderers.image import board_png
from renderers.replay import replay_gif
from renderers.themes import THEMES
from renderers.view import Theme
from tests.support.browser import Tab, chromium
from tests.support.contests import cards_in, moment, play, seen_by_all
from tests.support.hosting import Clock, HostedBot, actor
from tests.support.loopback import Message, StandIn
from tests.support.pages import served, start_on
from tests.support.players import casual, expert, good, regular
from tests.support.puzzles import solution_of, stock_with, wrong_moves
from tests.support.races import run_clock
from tests.support.waiting import eventually

FOLDER = Path(__file__).parent
SEED = 7
PUZZLE_SEED = 1
STILL_AFTER_MOVES = 4
SOLVER_SECONDS = 60
COMPUTER = {"viewport": {"width": 1000, "height": 640}}
PHONE = {"viewport": {"width": 350, "height": 640}, "has_touch": True, "is_mobile": True}
GAP = 6
PLAYERS = {"Red": expert, "Blue": good, "Green": regular, "Yellow": casual}
SECONDS_A_PUZZLE = {"Red": 19, "Blue": 23, "Green": 31, "Yellow": 47}
COUNTDOWN, SHOWN_AT, RACE_SECONDS = 5, 145, 180  # seconds


async def main() -> None:
    setup = new_setup("match", seed=SEED, one_sheet=True)
    if not (par := find_par(setup, 1, SOLVER_SECONDS)):
        raise SystemExit(f"The solver found no clear for seed {SEED}.")
    games = [Game.start(setup)]
    for step in par.line:
        games.append(games[-1].played(step))
    views = [board_view(game) for game in games]
    (FOLDER / "board.png").write_bytes(board_png(views[STILL_AFTER_MOVES]))
    (FOLDER / "game.gif").write_bytes(replay_gif(views))
    clock = Clock()
    clock.now = moment("2027-03-08T18:00")
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser:
            await photograph_page(browser, f"sqlite:///{folder}/page.db", list(par.line[: STILL_AFTER_MOVES + 1]))
            async with StandIn() as discord, HostedBot(discord, f"sqlite:///{folder}/bot.db", clock) as bot:
                for name, scene in (("daily", play_daily), ("puzzle", miss_puzzle), ("race", run_race)):
                    read_at = clock.now + SHOWN_AT  # Discord words a time for the moment when it is read
                    await photograph_messages(browser, FOLDER / f"{name}.png", await scene(bot), read_at)


async def photograph_page(browser: Browser, database_url: str, line: list[Play]) -> None:
    """Plays a line, and saves the page on a computer beside the same on a phone."""
    async with Application.open(database_url, time.time) as app, served(app, owner=Owner(PLAYER, "secret")) as visits:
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
    both.save(FOLDER / "page.png", optimize=True)


async def play_daily(bot: HostedBot) -> list[Message]:
    """Returns the first player's result, and the server's card while one more is still playing."""
    discord, results = bot.standin, []
    for name, player in PLAYERS.items():
        await discord.slash("daily", name)
        setup = (await game_of(bot, name)).setup
        games = (player(setup, Random(seed)) for seed in range(100))
        cleared = next(game for game in games if not game.position.board.live)
        finish = await discord.slash("move", name, cells="; ".join(map(str, cleared.plays)))
        results += [message for message in finish.messages if message.ephemeral and not message.deleted]
    await discord.slash("daily", "Purple")
    await bot.chores.every_minute()
    return [results[0], *cards_in(discord)]


async def miss_puzzle(bot: HostedBot) -> list[Message]:
    """Returns a puzzle, and the same after a wrong move."""
    stock_with(bot.app, str(deal_puzzle(1, PUZZLE_SEED, 0).board))  # a random one may be too small to show much
    fresh = (await bot.standin.slash("puzzle", "Blue")).last
    wrong = wrong_moves(await game_of(bot, "Blue"))[0]
    return [fresh, (await bot.standin.slash("move", "Blue", cells=str(wrong))).last]


async def run_race(bot: HostedBot) -> list[Message]:
    """Returns the race's card near the end, and its result."""
    discord, (caller, *others) = bot.standin, SECONDS_A_PUZZLE
    card = (await discord.slash("race", caller, "races")).messages[0]
    for name in others:
        await discord.click(card, "Join", name)
    await discord.click(card, "Start", caller)
    await run_clock(bot.app, bot.clock, COUNTDOWN)
    for second in range(1, RACE_SECONDS + 1):
        await run_clock(bot.app, bot.clock, 1)
        for name, pace in SECONDS_A_PUZZLE.items():
            if second % pace == 0:
                await play(bot.app, actor(name, "races"), solution_of(await game_of(bot, name, "races")))
        if second == SHOWN_AT - COUNTDOWN:
            await asyncio.sleep(2 * EDIT_SECONDS)  # the card's edits are paced in real time
            under_way = discord.messages[card.id]
    await eventually(lambda: len(seen_by_all(discord, "races")) > 1)
    return [under_way, seen_by_all(discord, "races")[-1]]


async def game_of(bot: HostedBot, name: str, channel: str = "general") -> Game:
    return (await bot.app.panels.answer(Request(actor(name, channel), [Show()]))).board.record.game


if __name__ == "__main__":
    asyncio.run(main())
