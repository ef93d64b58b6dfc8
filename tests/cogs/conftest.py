import pytest

from tests.support.contests import moment, plant


@pytest.fixture
async def monday(hosted, clock):
    """Noon in UTC, with a fortnight of planted dailies ahead. Returns Discord, where "admin" manages every server."""
    clock.now = moment("2027-03-08 12:00")
    await plant(hosted.app, count=16)
    hosted.standin.admins.add("admin")
    return hosted.standin
