import logging

import pytest
import pytest_asyncio

from bot.app.application import Application
from tests.support.browser import CHROMIUM, Host, chromium
from tests.support.contests import moment
from tests.support.hosting import Clock
from tests.support.installed import require
from tests.support.pages import served


@pytest.fixture(autouse=True)
def no_crashes(caplog):
    yield
    assert [
        record for record in caplog.get_records("call") if record.levelno >= logging.ERROR and record.exc_info
    ] == []


@pytest.fixture
async def lite(migrated_sqlite_url, clock):
    """The application on SQLite alone, for what no database can change."""
    async with Application.open(migrated_sqlite_url, clock) as application:
        yield application


@pytest.fixture
async def visits(lite):
    async with served(lite) as opened:
        yield opened


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    require(CHROMIUM, "Chromium is not installed.")
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="module")
async def host(browser, migrated_sqlite_url):
    clock = Clock()
    clock.now = moment("2027-03-08 12:00")
    async with Application.open(migrated_sqlite_url, clock) as app, served(app) as visits:
        opened = Host(browser, app, visits.address)
        yield opened
        for tab in opened.tabs:
            await tab.close()
    assert [fault for tab in opened.tabs for fault in tab.faults] == []
