"""One player's move, from Discord sending it to Discord having the new picture, and the requests that it takes."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable

from benchmarks import baseline_renderer
from benchmarks.figures import Figure
from benchmarks.harness import board_shown, running_bot
from bot.app.application import Application
from bot.app.intents import Request
from bot.game.board import MAX_CELLS, WIDTH, digits_to_text
from bot.game.deal import deal
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.game.rules import Level, Setup
from bot.records import Kind
from bot.solver.interface import solve
from tests.support.games import some_match
from tests.support.hosting import actor, board_in, score_of
from tests.support.loopback import StandIn

_GAMES, _WARM_UP_GAMES, _MOVES_A_GAME = 30, 5, 5
_BASELINE_CELL_PX = 80
_LONG_GAME, _PLAYED_ON_THE_FIELD, _PAIRED_SAMPLES = 5000, 400, 100
_REST_SECONDS = 0.02  # for the bot to remove its old board
_BURST, _DISCORD_SECONDS = 20, 0.1


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    games: dict[str, Game] = {}
    async with running_bot(lambda app: _prepare(app, games)) as discord:
        return [
            *[await _whole_move(discord, rows) for rows in (4, 16, 33)],
            await _compared(discord, games, f"A move in a game {_LONG_GAME:,} actions long", "long", "short"),
            await _compared(discord, games, f"A move on a {MAX_CELLS}-cell field", "huge", "page"),
            await _requests(discord),
            await _burst(discord),
        ]


def _dealt(rows: int, seed: int, variant: str = "match") -> Setup:
    return new_setup(variant, Level.ADVANCED, seed=seed, digits=deal(seed, "benchmark", rows * WIDTH - 1))


async def _timed_move(discord: StandIn, user: str, game: Game, chance: random.Random) -> tuple[Game, float]:
    match = some_match(game, chance)
    result, game = await discord.slash("move", user, cells=str(match)), game.played(match)
    if not (board := board_shown(result)) or score_of(board) != game.position.score:
        raise RuntimeError(f"{match} was not shown: {result.text}")
    await asyncio.sleep(_REST_SECONDS)
    return game, result.ack * 1000


async def _whole_move(discord: StandIn, rows: int) -> Figure:
    chance, ours, theirs = random.Random(rows), [], []
    for number in range(_WARM_UP_GAMES + _GAMES):
        user, game = f"player {rows} {number}", Game.start(_dealt(rows, number))
        await discord.slash("newgame", user, board=digits_to_text(game.setup.digits))
        await asyncio.sleep(_REST_SECONDS)
        for _ in range(_MOVES_A_GAME):
            game, ms = await _timed_move(discord, user, game, chance)
            board = game.position.board
            lines = [digits_to_text(board.row(place)) for place in range(len(board.numbers))]
            began = time.perf_counter()
            baseline_renderer.render(lines, _BASELINE_CELL_PX)
            if number >= _WARM_UP_GAMES:
                theirs.append((time.perf_counter() - began) * 1000)
                ours.append(ms)
    our_ms, their_ms = statistics.median(ours), statistics.median(theirs)
    return Figure(
        f"A whole `/move` on {rows} rows",
        f"{our_ms / their_ms:.2f} of the time ({our_ms:.1f} ms against {their_ms:.1f} ms)",
        f"No longer than the baseline takes only to draw it, with {_BASELINE_CELL_PX} px cells",
        our_ms <= their_ms,
    )


async def _prepare(app: Application, games: dict[str, Game]) -> None:
    """Plays a long game and a huge field, one stored action at a time, and starts a fresh one of each size."""
    chance, page_rows = random.Random(0), 33
    setups = {"long": _dealt(4, 1), "short": _dealt(4, 2), "page": _dealt(page_rows, 3, "modern")}
    setups["huge"] = new_setup("modern", Level.ADVANCED, seed=4, digits=deal(4, "benchmark", MAX_CELLS))
    for user, setup in setups.items():
        game = (await app.starter.start(actor(user), Kind.SOLO, setup, ranked=True)).record.game
        while game.turn < {"long": _LONG_GAME, "huge": _PLAYED_ON_THE_FIELD}.get(user, 0):
            for play in solve(setup, game.position, 10).line if user == "long" else [some_match(game, chance)]:
                game = (await app.panels.answer(Request(actor(user), [play]))).record.game
        games[user] = game


async def _compared(discord: StandIn, games: dict[str, Game], work: str, old: str, fresh: str) -> Figure:
    chance, times = random.Random(0), {old: [], fresh: []}
    for user in times:
        await discord.slash("board", user)
        await asyncio.sleep(_REST_SECONDS)
    for _ in range(_PAIRED_SAMPLES):
        for user, samples in times.items():
            samples.append((await _timed_move(discord, user, games[user], chance))[1])
            await discord.slash("undo", user)
            await asyncio.sleep(_REST_SECONDS)
    old_ms, fresh_ms = map(statistics.median, times.values())
    return Figure(
        work,
        f"{old_ms / fresh_ms:.2f} times the cost ({old_ms:.1f} ms against {fresh_ms:.1f} ms)",
        "Within twice a move on a fresh board of the same picture size",
        old_ms <= 2 * fresh_ms,
    )


async def _counted(discord: StandIn, action: Awaitable[object]) -> int:
    discord.requests.clear()
    await action
    await asyncio.sleep(10 * _DISCORD_SECONDS)
    return len(discord.requests)


async def _requests(discord: StandIn) -> Figure:
    where = {"user": "counted", "channel": "counted"}
    await _counted(discord, discord.slash("newgame", board="192837465/192837465/192837465", **where))
    command = await _counted(discord, discord.slash("move", cells="a1 b1", **where))
    typed = max([await _counted(discord, discord.say(move, **where)) for move in ("c1 d1", "e1 f1", "g1 h1", "a2 b2")])
    board = board_in(discord, "counted")
    press = await _counted(discord, discord.click(board, "Undo", "counted"))
    pad = (await discord.click(board, "Tap to play", "counted")).last
    on_pad = await _counted(discord, discord.click(pad, "Undo"))
    return Figure(
        "Requests to Discord",
        f"{press} for a press, {command} for `/move`, at most {typed} for a typed move, {on_pad} for a play on a pad",
        "One for a press, two at most for a move, and one more for the board behind a pad",
        press == 1 and max(command, typed, on_pad) <= 2,
    )


async def _burst(discord: StandIn) -> Figure:
    moves = [f"{left}{row} {right}{row}" for row in range(1, 6) for left, right in ("ab", "cd", "ef", "gh")][:_BURST]
    start = discord.slash("newgame", channel="burst", scope="channel", board="/".join(["192837465"] * 8))
    await _counted(discord, start)
    discord.latency = _DISCORD_SECONDS

    async def type_all() -> None:
        await asyncio.gather(*(discord.say(move, move, "burst") for move in moves))
        await discord.until(lambda: score_of(board_in(discord, "burst")) == 2 * _BURST)

    count = await _counted(discord, type_all())
    discord.latency, score = 0, score_of(board_in(discord, "burst"))
    return Figure(
        f"{_BURST} moves typed at once on one board, with Discord {_DISCORD_SECONDS * 1000:.0f} ms away",
        f"{count} requests, and {score // 2} moves on the board",
        "Merged: fewer requests than half the moves",
        count < _BURST / 2 and score == 2 * _BURST,
    )
