import asyncpg
import pytest

from tests.support import postgres as module
from tests.support.postgres import running_postgres


async def ask(url, query):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


async def test_databases_are_separate_and_outlast_an_outage(postgres):
    first, second = postgres.new_database(), postgres.new_database()
    await ask(first, "create table kept as select 7 as digit")
    postgres.stop()
    try:
        with pytest.raises(OSError):
            await ask(first, "select 1")
    finally:
        postgres.start()
    assert await ask(first, "select digit from kept") == 7
    assert await ask(second, "select to_regclass('kept')") is None


async def test_only_benchmarks_pay_for_fsync(postgres):
    assert await ask(postgres.new_database(), "show fsync") == "off"
    with running_postgres(fsync=True) as durable:
        url = durable.new_database()
        assert await ask(url, "show fsync") == "on"
    with pytest.raises(OSError):
        await ask(url, "select 1")


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
def test_a_missing_server_is_a_failure_only_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(module, "_INSTALL_FOLDERS", ())
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="not installed") as raised:
        next(module.postgres.__wrapped__())
    assert raised.type is outcome
