import asyncio
import io
from functools import partial

import pytest

from bot.cli import main
from tests.release.support import RECORDED_UNTIL, RELEASES, OldMessages, query, unpack_database


@pytest.fixture
def release(request):
    """The folder of a release's files: the first release's, unless the test is parametrized with another."""
    return RELEASES[getattr(request, "param", "b475f8f")]


@pytest.fixture
def database(tmp_path, release):
    """A copy of the release's database."""
    return unpack_database(tmp_path / "released.db", release)


@pytest.fixture
def sqlite_url(database):
    """Makes `hosted` and `discord` start on the release's database."""
    return f"sqlite:///{database}"


@pytest.fixture
def clock(clock):
    clock.now = RECORDED_UNTIL + 60
    return clock


@pytest.fixture
def sql(database):
    return partial(query, database)


@pytest.fixture
async def old(discord, release):
    discord.admins.add("admin")
    messages = OldMessages(discord, release)
    await discord.until(discord.bot_is_idle)
    return messages


@pytest.fixture
def numbermatch(tmp_path, monkeypatch, capsys):
    """Runs the command line with no settings but those given. Returns the exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)

    async def run(arguments, typed="", *, attended=False, **settings):
        stdin = io.StringIO(typed)
        stdin.isatty = lambda: attended
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdin", stdin)
            for name, value in settings.items():
                patch.setenv(name, value)
            status = await asyncio.to_thread(main, arguments.split())
        printed = capsys.readouterr()
        return status, printed.out if status == 0 or printed.out else printed.err

    return run
