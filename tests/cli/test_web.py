import asyncio
import os
import re
import socket
import sys
from collections import namedtuple
from contextlib import asynccontextmanager

import pytest
from yarl import URL

from bot.cli import main
from tests.support.pages import read_address, rows_of, visiting

Run = namedtuple("Run", "process page address visits")


@asynccontextmanager
async def running(folder, *options, browser=None):
    """Yields the command's process, a page on it, its address and a way to open more pages."""
    environment = {**os.environ, "XDG_DATA_HOME": str(folder), "HOME": str(folder), "DATABASE_URL": "not ours"}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "web", *options, *([] if browser else ["--no-open"])),
        env=environment | {"BROWSER": str(browser)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        address = await read_address(process)
        site, secret = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/#(\w{32})", address).groups()
        async with visiting(site) as visits:
            yield Run(process, await visits.enter(link=secret), URL(address), visits)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_it_starts_the_game_asked_for_and_keeps_it_in_a_database_of_its_own(tmp_path):
    async with running(tmp_path, "--board", "371946", "--adds", "1") as first:
        assert first.page.board["controls"][0]["label"] == "Add (1)"
        await first.page.play("a1 b1")
    (old_copy := next(tmp_path.rglob("web.db")).with_name("web.db.schema-0002.bak")).touch()
    os.utime(old_copy, (0, 0))
    async with running(tmp_path) as (process, page, address, _):
        assert rows_of(page.board) == "..1946" and "Score 2" in page.board["status"]
        assert address == first.address  # so an open tab recovers
        process.terminate()
        assert await process.wait() == 0
    assert [path.name for path in tmp_path.rglob("*.db")] == ["web.db"] and not old_copy.exists()


async def test_the_same_options_resume_a_game_and_others_ask_before_they_end_it(tmp_path):
    async with running(tmp_path, "--game", "classic") as first:
        await first.page.play("a1 a2")
    with socket.create_server(("127.0.0.1", first.address.port)):  # a port that is taken is no obstacle
        async with running(tmp_path, "--game", "classic") as (_, page, _, _):
            assert (page.board["game"], rows_of(page.board)) == (first.page.board["game"], rows_of(first.page.board))
            await page.send("games")
            assert not any("Are you sure?" in message for message in page.heard)
    async with running(tmp_path, "--board", "3719") as (_, page, _, _):
        assert page.board["game"] == first.page.board["game"] and page.board["mode"] == "playing"
        question = await page.receive("dialog")
        assert rows_of(await page.press(question["blocks"], "Start a new game")) == "3719"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script and POSIX permissions")
async def test_only_the_secret_opens_the_page_and_other_users_cannot_read_it(tmp_path):
    browser, arguments = tmp_path / "browser", tmp_path / "arguments"
    browser.write_text(f'#!/bin/sh\necho "$@" > "{arguments}.new" && mv "{arguments}.new" "{arguments}"\n')
    browser.chmod(0o700)
    async with running(tmp_path, browser=browser) as (process, _, address, visits), asyncio.timeout(30):
        for hello in ({}, {"link": "0" * 32}, {"link": "é"}):
            answer = await (await visits.hello(**hello)).receive()
            assert (answer["type"], answer["final"]) == ("denied", True)
        while not arguments.exists():
            await asyncio.sleep(0.02)
        [opened] = tmp_path.glob("*.html")
        assert arguments.read_text().split() == [opened.as_uri()] and f'url={address}"' in opened.read_text()
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        with_secret = [path for path in files if address.fragment.encode() in path.read_bytes()]
        assert [path.stat().st_mode & 0o077 for path in with_secret] == [0, 0]
        process.terminate()
        await process.wait()
    assert not opened.exists()


@pytest.mark.parametrize(("options", "said"), [(["--port", "70000"], "--port"), (["--board", "12x"], "x")])
def test_a_mistake_is_named(options, said, capsys):
    assert main(["web", "--no-open", *options]) == 2
    assert said in capsys.readouterr().err


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "web", "--no-open", "--port", str(taken.getsockname()[1])),
            env={**os.environ, "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)},
            stderr=asyncio.subprocess.PIPE,
        )
        _, said = await process.communicate()
    assert process.returncode == 2 and b"already in use" in said and b"Traceback" not in said
