import pytest

from tests.support.contests import moment


@pytest.fixture(autouse=True)
def monday_noon(clock):
    clock.now = moment("2027-03-08 12:00")
