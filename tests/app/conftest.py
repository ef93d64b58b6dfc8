import pytest


@pytest.fixture(autouse=True)
def no_rest_between_batches(monkeypatch):
    monkeypatch.setattr("bot.app.bulk._REST_PER_SECOND_WORKED", 0)
