"""Starting the bot: asking for the token at a terminal, running only once, and waiting for the database."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot import retrying
from bot.cli import main, serve
from bot.config import SetupError, load_settings
from bot.storage.engines import sqlite_path
from bot.storage.upgrade import require_no_older_bot, stored_revision, upgrade
from tests.process.support import NUMBERMATCH
from tests.support.loopback import TOKEN as GOOD

WRONG = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GabcDE.made-up-for-a-test"
SECRET = "aB3" * 10 + "-_"


@pytest.fixture
def start(standin, tmp_path, monkeypatch):
    """A function from what the host types to the token that the bot starts with, or else the exit status."""
    monkeypatch.chdir(tmp_path)
    standin.expect_wrong_token = True
    for name in ("DISCORD_API_URL", "DISCORD_GATEWAY_URL"):
        monkeypatch.setenv(name, standin.env[name])

    async def typing(*lines):
        waiting, tokens = list(lines), []

        def answer(_):
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        async def run_bot(settings, token):
            assert token in settings.secrets
            tokens.append(token)

        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr("getpass.getpass", answer)
        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr(serve, "_serve", run_bot)
        monkeypatch.setattr(serve, "configure_logging", lambda _: None)
        status = await asyncio.to_thread(main, [])
        assert not waiting
        return status or tokens[0]

    return typing


@pytest.mark.parametrize("held", ["", "paste-your-token-here", SECRET, WRONG])
async def test_a_missing_or_mistaken_token_is_asked_for_and_saved(start, tmp_path, held):
    (tmp_path / ".env").write_text(f"# Mine\nDISCORD_TOKEN={held}\n")
    assert await start(f" Bot {GOOD} ", "") == GOOD
    assert (tmp_path / ".env").read_text() == f"# Mine\nDISCORD_TOKEN={GOOD}\n"
    assert await start() == GOOD


async def test_a_wrong_paste_is_named_and_asked_for_again(start, tmp_path, capsys):
    assert await start(SECRET, GOOD, "n") == GOOD
    printed = capsys.readouterr().out
    assert "client secret" in printed and SECRET not in printed and not (tmp_path / ".env").exists()


async def test_the_first_prompt_asks_for_a_paste_and_for_no_file(start, capsys):
    assert await start(GOOD, "n") == GOOD
    printed = capsys.readouterr().out
    assert "Reset Token" in printed and ".env" not in printed


async def test_a_token_is_saved_beside_run_py_wherever_that_is_run_from(start, tmp_path, monkeypatch):
    (project := tmp_path / "project").mkdir()
    monkeypatch.setenv("NUMBERMATCH_PROJECT", str(project))
    assert await start(GOOD, "") == GOOD
    assert list(tmp_path.rglob(".env")) == [project / ".env"]


@pytest.mark.parametrize("typed", [[""], []], ids=["Enter", "end of input"])
async def test_giving_up_points_to_the_terminal_game(start, capsys, typed):
    assert await start(*typed) == 2
    assert "`numbermatch play` needs no token" in capsys.readouterr().err


async def test_the_bot_starts_even_if_the_token_cannot_be_saved(start, tmp_path, capsys):
    (tmp_path / ".env").mkdir()
    assert await start(GOOD, "y") == GOOD
    assert "Cannot save the token" in capsys.readouterr().out


async def test_a_bad_token_in_the_environment_is_pointed_out(start, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    assert await start(GOOD, "y") == GOOD
    assert "wins over .env" in capsys.readouterr().out


async def test_a_token_that_discord_refuses_is_not_saved_but_asked_for_again(start, tmp_path, capsys):
    assert await start(WRONG, "") == 2
    assert "refused the token from your paste" in capsys.readouterr().out and not (tmp_path / ".env").exists()
    assert await start(WRONG, GOOD, "") == GOOD
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={GOOD}\n"


async def test_a_refused_token_s_file_is_named(start, tmp_path, capsys):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={WRONG}")
    assert await start("") == 2
    assert f"refused the token from {tmp_path / '.env'}" in capsys.readouterr().err


async def test_a_token_that_cannot_be_checked_is_tried_all_the_same(start, standin, capsys):
    standin.fail(503)
    assert await start(GOOD, "") == GOOD
    assert "not checked yet" in capsys.readouterr().out


async def test_a_database_that_comes_up_late_is_waited_for(postgres, standin, caplog, monkeypatch):
    monkeypatch.setattr(retrying, "PAUSE_SECONDS", 0.05)
    url = postgres.new_database()
    try:
        await asyncio.to_thread(postgres.stop)
        waiting = asyncio.create_task(serve.wait_for_database(url, asyncio.Event()))
        assert await standin.until(lambda: "keeps trying for 90 seconds" in caplog.text, 30)
    finally:
        await asyncio.to_thread(postgres.start)
    assert await waiting and len(caplog.messages) == 1


async def test_the_wait_for_a_database_can_be_stopped(unused_tcp_port):
    stop = asyncio.Event()
    asyncio.get_running_loop().call_later(0.1, stop.set)
    assert await serve.wait_for_database(f"postgresql://me@127.0.0.1:{unused_tcp_port}/games", stop) is False


async def test_a_database_that_refuses_is_not_waited_for(postgres, caplog):
    with pytest.raises(SetupError, match="Create that database"):
        await serve.wait_for_database(postgres.new_database() + "_missing", asyncio.Event())
    assert not caplog.messages


async def test_the_bot_and_its_backups_go_by_the_steady_clock(standin, migrated_sqlite_url, tmp_path, monkeypatch):
    def backing_up(path, days, clock):
        raise LookupError(clock)  # which ends the start before it connects

    monkeypatch.setattr("bot.cli.daily_backups.backing_up_daily", backing_up)
    monkeypatch.setattr("gc.freeze", lambda: None)
    settings = load_settings({**standin.env, "DATABASE_URL": migrated_sqlite_url}, tmp_path)
    with pytest.raises(LookupError, match="SteadyClock"):
        await serve._run_bot(settings, GOOD, asyncio.Event())


async def test_a_file_is_not_upgraded_under_an_older_bot(standin, sqlite_url, tmp_path):
    await upgrade(sqlite_url, "0008")
    with closing(sqlite3.connect(sqlite_path(sqlite_url))) as idle_bot:
        idle_bot.execute("SELECT * FROM games").fetchall()
        bot = await standin.spawn([NUMBERMATCH], {"DATABASE_URL": sqlite_url}, cwd=tmp_path)
        assert await bot.wait(60) == 2 and "probably the older bot" in bot.output[-1]
    assert await stored_revision(sqlite_url) == "0008"


async def test_a_bot_that_is_running_is_not_started_a_second_time(standin, migrated_sqlite_url, tmp_path):
    settings = {"DATABASE_URL": migrated_sqlite_url}
    await standin.start([NUMBERMATCH], settings, cwd=tmp_path)
    second = await standin.spawn([NUMBERMATCH], settings, cwd=tmp_path)
    assert await second.wait(20) == 2 and "already running" in second.output[-1] and standin.gateway.identifies == 1


def test_only_the_same_bot_with_the_same_shards_counts_as_running(tmp_path):
    def start(token="1.a.b", **environ):
        return serve.single_instance(load_settings({"DISCORD_TOKEN": token, **environ}, tmp_path), token)

    with start(), start("2.a.b"), start(SHARD_COUNT="2", SHARD_IDS="0"), start(SHARD_COUNT="2", SHARD_IDS="1"):
        pass
    with start(), pytest.raises(SetupError, match="already running"), start("1.reset.token"):
        pass


async def test_a_user_with_no_data_folder_can_start_the_bot(start, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(serve, "data_folder", lambda: tmp_path / "file" / "data")
    assert await start(GOOD, "") == GOOD


async def test_shards_that_start_together_do_not_take_each_other_for_an_older_bot(sqlite_url):
    await upgrade(sqlite_url, "0008")
    with closing(sqlite3.connect(sqlite_path(sqlite_url))) as reader:
        reader.execute("SELECT * FROM games").fetchall()
        shards = [asyncio.create_task(require_no_older_bot(sqlite_url)) for _ in range(2)]
        done, _ = await asyncio.wait(shards, timeout=0.1)
    assert not done and await asyncio.gather(*shards) == [None, None]
