import logging

import pytest

from bot.app.application import Application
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
