import asyncio
import io

import pytest

from bot.cli import main
from bot.storage.upgrade import upgrade
from tests.support.hosting import HostedBot, board_in, score_of


@pytest.fixture
def numbermatch(tmp_path, monkeypatch, capsys):
    """A function from a DATABASE_URL and arguments to the exit status and the one line printed."""
    monkeypatch.chdir(tmp_path)

    async def run(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        status = await asyncio.to_thread(main, arguments)
        printed = capsys.readouterr()
        [line] = (printed.err if status else printed.out).splitlines()
        return status, line

    return run


async def test_a_game_moves_from_a_running_bot_on_sqlite_to_postgresql(
    numbermatch, standin, sqlite_url, postgres, clock, tmp_path
):
    async with HostedBot(standin, sqlite_url, clock):
        await standin.slash("newgame", board="375591234")
        await standin.say("a1 b1")
        assert await numbermatch(sqlite_url, "backup", "monday.backup") == (
            0,
            f"Copied 1 game and 1 player from {tmp_path / 'games.db'} to monday.backup.",
        )
    url, board = postgres.new_database(), board_in(standin)
    status, said = await numbermatch(url.replace("@", ":hunter2@"), "restore", "monday.backup")
    assert (status, said) == (0, f"Restored 1 game and 1 player into PostgreSQL at {url.partition('@')[2]}.")
    async with HostedBot(standin, url, clock):
        assert score_of(board) > 0 and score_of(await standin.click(board, "Undo")) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["backup", "a.backup"], "nothing to back up"), (["restore", "a.backup"], "No such file"), (["backup"], "FILE")],
)
async def test_an_error_is_one_line_and_makes_no_file(numbermatch, sqlite_url, tmp_path, arguments, cause):
    status, said = await numbermatch(sqlite_url, *arguments)
    assert status == 2 and cause in said and not list(tmp_path.iterdir())


async def test_nothing_is_restored_to_a_disk_that_gets_wiped(numbermatch, sqlite_url, monkeypatch):
    monkeypatch.setenv("DYNO", "run.1")
    monkeypatch.setenv("ALLOW_TEMPORARY_DATABASE", "0")
    assert "wipes its disk" in (await numbermatch(sqlite_url, "restore", "a.backup"))[1]


async def test_a_name_that_the_output_cannot_spell_is_escaped(sqlite_url, tmp_path, monkeypatch):
    await upgrade(sqlite_url)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setattr("sys.stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert await asyncio.to_thread(main, ["backup", "月曜.backup"]) == 0
    assert rb"\u6708\u66dc.backup" in output.buffer.getvalue()
