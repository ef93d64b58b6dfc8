import asyncio
import gc
import logging
import os
import shutil
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from bot.app.application import Application
from bot.config import Settings
from bot.config.disks import danger_to_database
from bot.storage.engines import sqlite_path
from bot.storage.upgrade import upgrade
from tests.support.hosting import Clock, HostedBot
from tests.support.languages import catalogues_in, write_made_up_languages
from tests.support.loopback import StandIn
from tests.support.loopback.processes import HOST_SETTINGS

pytest_plugins = ["tests.support.postgres"]

for name in list(os.environ):
    if name.startswith((*HOST_SETTINGS, "DATABASE_", "BACKUP_", "ALLOW_TEMPORARY_")):
        del os.environ[name]
# Only where it is needed, as on a RAM disk, so that elsewhere the tests meet the default.
if danger_to_database(Settings(None, f"sqlite:///{tempfile.gettempdir()}/games.db"), os.environ):
    os.environ["ALLOW_TEMPORARY_DATABASE"] = "1"
os.environ["LANGUAGE"] = "en"  # the terminal follows the system, whose language may be any
# Or each bot and solver process that a test starts would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever modules are loaded, so its examples would depend on test order.
providers._get_local_constants = Constants


def pytest_collection_finish():
    gc.freeze()  # the modules and tests stay for good, and the collector need not keep going over them


def new_data_folder(tmp_path_factory):
    """Keeps tests, and the processes that they start, out of the real user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        folder = str(tmp_path_factory.getbasetemp() / "data" / uuid.uuid4().hex)
        patch.setenv("XDG_DATA_HOME", folder)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", folder)
        patch.setenv("USERPROFILE", folder)
        yield


shared_fixtures_data_folder = pytest.fixture(new_data_folder, scope="session", autouse=True, name="shared_data_folder")
each_test_s_data_folder = pytest.fixture(new_data_folder, autouse=True, name="own_data_folder")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    write_made_up_languages(folder)
    return folder


@pytest.fixture
def made_up_languages(made_up_folder):
    """Offers the two made-up languages in place of the real ones. Ask for it before a fixture that starts the bot."""
    with catalogues_in(made_up_folder):
        yield


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """A SQLite file with the tables and no rows. Copying it is much quicker than migrating for every test."""
    path = tmp_path_factory.mktemp("migrated") / "games.db"
    migrate_on_a_thread(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = postgres.new_database()
    migrate_on_a_thread(url)
    return url


def migrate_on_a_thread(url):
    """Migrates on another thread, since this one may be running a test's event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, upgrade(url)).result()


@pytest.fixture
def migrated_sqlite_url(sqlite_url, migrated_file):
    path = sqlite_path(sqlite_url)
    if not path.exists():
        shutil.copy(migrated_file, path)
    return sqlite_url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """A database of each kind in turn: empty, unless the test also asks for `app`."""
    is_for_app = "app" in request.fixturenames
    if request.param == "sqlite":
        return request.getfixturevalue("migrated_sqlite_url" if is_for_app else "sqlite_url")
    postgres = request.getfixturevalue("postgres")
    if is_for_app:
        return postgres.new_database(request.getfixturevalue("migrated_postgres"))
    return postgres.new_database()


@pytest.fixture
async def app(database_url, clock):
    """The application, on each database in turn."""
    async with Application.open(database_url, clock) as application:
        yield application


@pytest.fixture
async def standin():
    """A simulated Discord with no bot yet. The test fails if a bot breaks one of the platform's limits."""
    async with StandIn() as server:
        yield server
    assert server.violations == []


@pytest.fixture
async def hosted(standin, migrated_sqlite_url, clock, caplog):
    """The real bot, in this process. The test fails if it meets an error that it did not expect."""
    async with HostedBot(standin, migrated_sqlite_url, clock) as bot:
        yield bot
    crashes = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR and record.exc_info]
    assert crashes == []


@pytest.fixture
def discord(hosted):
    """Users of the real bot. Each action returns once the bot has wholly finished with it."""
    return hosted.standin
