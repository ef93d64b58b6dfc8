"""Makes the files in fixtures/. It runs only inside a checkout of the release: see README.md."""

import asyncio
import gzip
import io
import itertools
import json
import os
import random
import runpy
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.contests import CLEAR, clearing_in, moment, plant, set_up_posts, type_daily
from tests.hosting import Clock, HostedBot, actor, board_in
from tests.loopback import StandIn
from tests.tapping import tap

from bot.cli import main
from bot.contest.results import Series
from bot.game.actions import Match
from bot.solver.solve import solve

HERE = Path(__file__).parent
FIXTURES = HERE / "fixtures"
JSON_RUNS = [
    ("play --json --board 1289 --adds 0 --seed 3", "a1 c1\nwhat\nhint\nb1 c1\nundo\nb1 c1; a1 d1\nadd\nrestart\n"),
    ("play --json --game classic --level pro --board 1289", "board\nb1 c1\na1 d1\n"),
    ("play --json --game modern --level beginner --seed 3", "bonus a1 b1\nadd\nundo 2\n"),
    ("play --json --game random --level advanced --seed 3", "add\n"),
    ("play --json --board 12 --adds 0", "hint\n"),
    ("solve 1289 --adds 0 --best --time 30 --json", ""),
    ("solve --json --best", "1289 0\n12 0\nnonsense\n"),
    ("solve 1289 --game classic --level pro --best --json", ""),
]


def write_json(name, data):
    (FIXTURES / name).write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


class RecordingDiscord(StandIn):
    """Notes every control that each message has ever carried."""

    def __init__(self):
        self.sent = {}
        super().__init__()

    def store(self, message, event):
        super().store(message, event)
        if message.controls:
            about = {"channel": message.channel.name, "caller": message.caller, "flags": int(message.flags)}
            controls = self.sent.setdefault(message.id, about | {"controls": {}})["controls"]
            controls |= {control["custom_id"]: control["type"] for control in message.controls}


async def play_any_match(hosted, user, channel):
    game = (await hosted.app.games.current(actor(user, channel))).game
    board = game.position.board
    cells = tuple(map(board.cell, next(game.rules.moves(board)).indexes))
    return await hosted.standin.slash("move", user, channel, cells=str(Match(cells)))


async def clear_sheet(hosted, user, channel, detour=False):
    game = (await hosted.app.games.current(actor(user, channel))).game
    line = [str(play) for play in solve(game.setup, game.position, 30).line]
    line = [*line[:2], "undo 2", *line] if detour else line
    for start in range(0, len(line), 20):
        await hosted.standin.slash("move", user, channel, cells="; ".join(line[start : start + 20]))


async def play_open_games(hosted, discord):
    await discord.slash("newgame", board="371955284/612", seed=1)
    await discord.slash("move", cells="a1 b1")
    board = board_in(discord)
    await discord.click(board, "More")
    await discord.click(board, "Restart")
    await discord.click(board, "Quit")
    await tap(discord, (await discord.click(board, "Tap to play")).last, "c1")
    rules = (await discord.click(board, "Rules")).last
    await discord.click(rules, "Doodle Digits")

    doodle = {"game": "classic", "level": "beginner", "board": "375591284/612", "seed": 1}
    board = (await discord.slash("newgame", "bob", "doodle", **doodle)).last
    await discord.click(board, "More")
    await discord.click((await discord.click(board, "Tap to play")).last, "More")

    for channel, game in (("together", "match"), ("crowd", "random")):
        await discord.slash("newgame", "alice", channel, scope="channel", game=game)
        for user in ("alice", "bob", "bob"):
            await play_any_match(hosted, user, channel)

    await discord.slash("newgame", "dan", "long", board="1234" * 100, seed=1)
    await discord.slash("newgame", "cy", "second", board="3719", seed=1)
    await discord.slash("move", "cy", "second", cells="a1 b1")
    await discord.slash("newgame", "cy", "second", board="5546", seed=1)
    board = (await discord.slash("newgame", "cy", "fork", board="4......../24......9", seed=1)).last
    await tap(discord, (await discord.click(board, "Tap to play")).last, "a1", "b2")


async def play_finished_games(hosted, discord):
    await discord.slash("newgame", "cy", "won", game="classic", level="pro", board="1289")
    await discord.slash("move", "cy", "won", cells="b1 c1; a1 d1")
    await discord.click(board_in(discord, "won"), "Review")
    for user, scope, moves in (("alice", "me", 3), ("bob", "me", 1), ("cy", "channel", 2)):
        await discord.slash("newgame", user, "old", scope=scope)
        for _ in range(moves):
            await play_any_match(hosted, user, "old")
        asked = (await discord.slash("quit", user, "old")).last
        await discord.click(asked, asked.controls[0]["custom_id"])
    await discord.slash("newgame", "dan", "old", game="modern", level="beginner")
    await clear_sheet(hosted, "dan", "old")


async def play_dailies(hosted, discord):
    await plant(hosted.app, count=3)
    await plant(hosted.app, count=3, series=Series.DOODLE)
    await set_up_posts(discord, role="players", timezone="Europe/Berlin")
    for user, moves in (("mallory", 2), ("alice", 3), ("bob", 4), ("cy", 5)):
        await type_daily(discord, user, clearing_in(moves), channel="daily")
    await discord.slash("daily", "bob", "daily", game="doodle")
    await discord.slash("move", "bob", "daily", cells=CLEAR)
    hosted.clock.advance(days=2)
    await hosted.chores.every_minute()
    for user, moves in (("bob", 2), ("alice", 3), ("gone", 4)):
        await type_daily(discord, user, clearing_in(moves), channel="daily")
    await type_daily(discord, "cy", "a1 b1", channel="daily")
    data = (await discord.slash("mydata", "gone")).last
    await discord.click(data, "Erase…")
    await discord.click(data, "Erase everything")


async def play_duels(hosted, discord):
    for challenger, opponent in (("alice", "bob"), ("cy", "dan")):
        challenge = (await discord.slash("duel", challenger, "duels", opponent=opponent)).last
        await discord.click(challenge, "Accept", opponent)
        await discord.click(challenge, "Play my sheet", challenger)
    await clear_sheet(hosted, "alice", "duels")
    await clear_sheet(hosted, "bob", "duels", detour=True)
    await play_any_match(hosted, "cy", "duels")
    await discord.slash("duel", "eve", "duels", opponent="alice")


async def use_menus(hosted, discord):
    for game in ("doodle", "match"):
        lesson = (await discord.slash("tutorial", "eve", "school", game=game)).last
        for _ in range(2):
            await discord.click(lesson, "Show me")
            await discord.click(lesson, "Skip step")
    settings = (await discord.slash("settings", "eve")).last
    for field, value in (("style", "text"), ("theme", "light"), ("one_column", "True"), ("pad", "never")):
        await discord.select(settings, value, target=f"setting:{field}")
    panel = (await discord.slash("server", "admin")).last
    await discord.select(panel, "general", "together", target="server:typed")
    await discord.select(panel, "mallory", target="server:player")
    await discord.click(panel, "Exclude from all tables")
    await discord.click(panel, "Back")
    await discord.select(panel, "alice", target="server:player")
    await discord.select(panel, "Daily #432")
    table = (await discord.slash("leaderboard")).last
    await discord.select(table, "modern")
    export = await discord.click((await discord.slash("server", "admin")).last, "server:export")
    (FIXTURES / "results.csv").write_bytes(export.last.attachments[0].data)


async def record_discord(folder):
    clock, url = Clock(), f"sqlite:///{folder / 'games.db'}"
    clock.now = moment("2027-03-07 12:00")
    async with RecordingDiscord() as discord, HostedBot(discord, url, clock) as hosted:
        discord.admins.add("admin")
        await play_open_games(hosted, discord)
        await play_finished_games(hosted, discord)
        clock.advance(days=1)
        await play_dailies(hosted, discord)
        await play_duels(hosted, discord)
        await use_menus(hosted, discord)
        assert not discord.violations
    write_json("messages.json", discord.sent)
    write_json("commands.json", discord.commands[None])
    (FIXTURES / "games.db.gz").write_bytes(gzip.compress((folder / "games.db").read_bytes(), mtime=0))
    backup = [sys.executable, "-m", "bot", "backup", str(FIXTURES / "games.backup")]
    subprocess.run(backup, env=os.environ | {"DATABASE_URL": url}, check=True)  # noqa: ASYNC221


def run_command(arguments, typed, attended=False):
    with patch("sys.stdin", io.StringIO(typed)) as stdin, redirect_stdout(io.StringIO()) as printed:
        stdin.isatty = lambda: attended
        return main(arguments.split()), printed.getvalue()


def record_terminal(folder):
    with patch("platformdirs.user_data_path", return_value=folder):
        run_command("play --plain --game classic --level pro", "a1 a2\nadd\n", attended=True)
        run_command("play --plain --game match", "add\ntutorial\nskip\nskip\nleave\n", attended=True)
        run_command("play --plain --board 371955284/612 --seed 1", "a1 b1\nc1 d1\nhint\n", attended=True)
    shutil.copytree(folder / "terminal", FIXTURES / "terminal")
    runs = []
    for arguments, typed in JSON_RUNS:
        status, printed = run_command(arguments, typed)
        answers = [json.loads(line) for line in printed.splitlines()]
        runs.append({"arguments": arguments, "typed": typed, "status": status, "answers": answers})
    write_json("json_runs.json", runs)


def record():
    shutil.rmtree(FIXTURES, ignore_errors=True)
    FIXTURES.mkdir()
    # Games and duels are numbered from 101, so that the tests can spell out their buttons' ids.
    ids, chance = itertools.count(101), random.Random(1)
    secrets = SimpleNamespace(randbits=lambda bits: next(ids) if bits == 20 else chance.getrandbits(bits))
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.multiple("bot.app.seeds", secrets=secrets, time=SimpleNamespace(time_ns=lambda: 0)),
        patch("bot.app.duels.QUICK_SECONDS", 0.05),
    ):
        asyncio.run(record_discord(Path(folder)))
        record_terminal(Path(folder))
    write_json("signatures.json", runpy.run_path(HERE / "signatures.py")["describe_public_modules"]())
    write_json("program.json", runpy.run_path(HERE / "program.py")["results"]())


if __name__ == "__main__":
    record()
