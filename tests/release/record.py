"""Makes the files in fixtures/7bf0924. It runs only inside a checkout of that release: see README.md."""

import asyncio
import gzip
import io
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from bot.app.application import Application
from bot.cli import main
from bot.cli.web import PLAYER
from bot.game.actions import Match
from tests.support.contests import CLEAR, DOODLE, clearing_in, moment, plant, play, set_up_posts, type_daily
from tests.support.hosting import Clock, HostedBot, actor, board_in
from tests.support.loopback import BOT, StandIn
from tests.support.pages import start_on
from tests.support.pars import par_of
from tests.support.tapping import tap

FIXTURES = Path(__file__).parent / "fixtures" / "7bf0924"


def write_json(name, data):
    (FIXTURES / name).write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def control_names():
    source = "".join(path.read_text(encoding="utf-8") for path in Path("bot/cogs").rglob("*.py"))
    return set(re.findall(r'@control\("(\w+)"', source))


def pack(database):
    (FIXTURES / f"{database.name}.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))


class RecordingDiscord(StandIn):
    """Notes every control that each message has ever carried."""

    def __init__(self):
        self.sent = {}
        super().__init__()

    @property
    def env(self):
        return super().env | {"WEB_URL": "https://play.example.org"}

    def store(self, message, event):
        super().store(message, event)
        if message.controls:
            about = {"channel": message.channel.name, "caller": message.caller, "flags": int(message.flags)}
            about["guild"] = message.channel.guild
            controls = self.sent.setdefault(message.id, about | {"controls": {}})["controls"]
            controls |= {control["custom_id"]: control["type"] for control in message.controls if "url" not in control}


async def play_any_match(hosted, user, channel):
    game = (await hosted.app.opener.current(actor(user, channel))).record.game
    board = game.position.board
    cells = tuple(map(board.cell, next(game.rules.moves(board)).indexes))
    return await hosted.standin.slash("move", user, channel, cells=str(Match(cells)))


async def clear_sheet(hosted, user, channel, detour=False):
    game = (await hosted.app.opener.current(actor(user, channel))).record.game
    line = [str(play) for play in par_of(game.setup).line]
    line = [*line[:2], "undo 2", *line] if detour else line
    for start in range(0, len(line), 20):
        await hosted.standin.slash("move", user, channel, cells="; ".join(line[start : start + 20]))


async def play_open_games(hosted, discord):
    await discord.slash("newgame", board="371955284/612", seed=1)
    await discord.slash("move", cells="a1 b1")
    board = board_in(discord)
    await discord.click(board, "Open board")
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
    await plant(hosted.app, count=3, game=DOODLE)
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


async def use_later_features(hosted, discord):
    """Reviews, long pads, a shared clear, a reminder and the champion's role."""
    await start_on(hosted.app, actor("fay", "slip"), "1189955", adds=0)
    await discord.slash("board", "fay", "slip")
    await discord.slash("move", "fay", "slip", cells="f1 g1; d1 e1; a1 b1")
    await discord.click(board_in(discord, "slip"), "Review", "fay")
    await discord.slash("newgame", "fay", "add", game="modern", board="3755")
    await discord.slash("move", "fay", "add", cells="a1 b1; add; c1 d1; e1 f1")
    await discord.click((await discord.click(board_in(discord, "add"), "Review", "fay")).last, "Follow your line")
    for user in ("fay", "gus"):
        await discord.slash("newgame", user, "classic", game="classic")
        await discord.slash("move", user, "classic", cells="a1 a2")
        await discord.click((await discord.slash("quit", user, "classic")).last, "End the game")
        warning = (await discord.click(board_in(discord, "classic"), "Review", user)).last
    await discord.click(warning, "Show the review")
    await discord.slash("newgame", "fay", "long", board="1234" * 200, seed=1)
    await discord.click((await discord.click(board_in(discord, "long"), "Tap to play", "fay")).last, "More")

    await discord.slash("newgame", "fay", "pair", scope="channel")
    game = (await hosted.app.opener.current(actor("fay", "pair"))).record.game
    for number, move in enumerate(par_of(game.setup).line):
        await discord.slash("move", "gus" if number % 2 else "fay", "pair", cells=str(move))

    finish = await type_daily(discord, "fay", clearing_in(4), channel="daily")
    offer = next(message for message in finish.messages if "Remind me" in message.text)
    await discord.select((await discord.click(offer, "Remind me", "fay")).last, "19")
    await discord.select((await discord.slash("settings", "gus")).last, "13", target="setting:reminder")
    discord.grant(BOT, "manage_roles")
    await discord.select((await discord.slash("server", "admin")).last, "champion", target="server:champion")
    hosted.clock.advance(minutes=1)
    await hosted.chores.every_minute()


async def record_discord(folder):
    clock, url = Clock(), f"sqlite:///{folder / 'games.db'}"
    clock.now = moment("2027-03-07 11:59")
    async with RecordingDiscord() as discord, HostedBot(discord, url, clock) as hosted:
        discord.admins.add("admin")
        await play_open_games(hosted, discord)
        await play_finished_games(hosted, discord)
        await plant(hosted.app, first=date(2027, 3, 7))
        await type_daily(discord, "gus", channel="daily")  # last week's champion
        clock.advance(days=1)
        await play_dailies(hosted, discord)
        await play_duels(hosted, discord)
        await use_menus(hosted, discord)
        await use_later_features(hosted, discord)
        assert not discord.violations
    write_json("messages.json", discord.sent)
    sent = {each.split(":")[0] for message in discord.sent.values() for each in message["controls"]}
    assert control_names() - sent == {"typed"}  # a dialog
    write_json("commands.json", discord.commands[None])
    pack(folder / "games.db")
    backup = [sys.executable, "-m", "bot", "backup", str(FIXTURES / "games.backup")]
    subprocess.run(backup, env=os.environ | {"DATABASE_URL": url}, check=True)  # noqa: ASYNC221


async def record_web(folder):
    """What `numbermatch web` stores: a game that was won, and one under way."""
    async with Application.open(f"sqlite:///{folder / 'web.db'}", lambda: moment("2027-03-10 12:00")) as app:
        await app.players.visit(PLAYER)
        await start_on(app, PLAYER, "1289", "classic", "pro")
        await play(app, PLAYER, "b1 c1; a1 d1")
        await start_on(app, PLAYER, "371955284/612")
        await play(app, PLAYER, "a1 b1")
    pack(folder / "web.db")


def run_command(arguments, typed):
    with patch("sys.stdin", io.StringIO(typed)) as stdin, redirect_stdout(io.StringIO()):
        stdin.isatty = lambda: True
        assert main(arguments.split()) == 0


def record_terminal(folder):
    with patch("platformdirs.user_data_path", return_value=folder):
        run_command("play --plain --game classic --level pro", "a1 a2\nadd\n")
        run_command("play --plain --game match", "add\ntutorial\nskip\nskip\nleave\n")
        run_command("play --plain --board 371955284/612 --seed 1", "a1 b1\nc1 d1\nhint\n")
    shutil.copytree(folder / "terminal", FIXTURES / "terminal")


def record():
    shutil.rmtree(FIXTURES, ignore_errors=True)
    FIXTURES.mkdir()
    # Games and duels are numbered from 101, so that the tests can spell out their buttons' ids.
    ids, chance = itertools.count(101), random.Random(1)
    secrets = SimpleNamespace(randbits=lambda bits: next(ids) if bits == 20 else chance.getrandbits(bits))
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.multiple("bot.app.games.seeds", secrets=secrets, time=SimpleNamespace(time_ns=lambda: 0)),
        patch("bot.app.competition.duels.QUICK_SECONDS", 0.05),
    ):
        asyncio.run(record_discord(Path(folder)))
        asyncio.run(record_web(Path(folder)))
        record_terminal(Path(folder))


if __name__ == "__main__":
    record()
