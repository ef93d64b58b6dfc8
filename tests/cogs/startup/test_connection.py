import asyncio
import logging
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import retrying
from bot.app.application import Application
from bot.cogs.startup.connection import DiscordConnection
from bot.cogs.startup.preflight import INTENT_ADVICE, Allowance
from bot.config import SetupError, load_settings
from bot.config.errors import Unreachable
from tests.support.hosting import HostedBot, board_in, score_of
from tests.support.loopback import CUT, TOKEN, StandIn, gateway, payloads, routes
from tests.support.proxy import Proxy

DAY = 24 * 3600


@pytest.fixture
async def connect(standin, sqlite_url, clock):
    """A function that starts a connection without waiting, and returns it, its task and its stop switch."""
    async with Application.open(sqlite_url, clock) as app:
        settings, stop = load_settings(standin.env, Path("/nowhere")), asyncio.Event()

        def start():
            connection = DiscordConnection(app, settings, TOKEN)
            return connection, asyncio.create_task(connection.run(stop)), stop

        yield start


@pytest.mark.parametrize(("flag_is_stale", "sessions"), [(False, 1), (True, 2)])
async def test_without_the_intent_the_bot_says_so_and_plays(
    standin, sqlite_url, clock, caplog, monkeypatch, flag_is_stale, sessions
):
    if flag_is_stale:
        granted = payloads.application(standin)
        monkeypatch.setattr(payloads, "application", lambda _: granted)
    standin.message_content = False
    async with HostedBot(standin, sqlite_url, clock):
        await standin.slash("newgame", board="375591234")
        assert score_of(await standin.slash("move", cells="a1 b1")) > 0
    assert caplog.messages.count(INTENT_ADVICE) == 1 and standin.gateway.identifies == sessions


async def test_a_token_reset_while_running_stops_the_bot_with_advice(standin, connect, monkeypatch):
    _, running, _ = connect()
    await standin.wait_ready()
    monkeypatch.setattr(gateway, "TOKEN", "the next token")
    standin.drop_gateway()
    with pytest.raises(SetupError, match="has been reset"):
        await asyncio.wait_for(running, 30)
    assert standin.gateway.identifies == 1


async def test_a_gateway_that_goes_away_gets_a_plain_line_and_is_tried_again(standin, connect, caplog, monkeypatch):
    connection, running, stop = connect()
    await standin.wait_ready()

    async def refuse(*_, **__):
        raise ConnectionRefusedError("refused")

    with monkeypatch.context() as patch:
        patch.setattr(connection.bot.http, "ws_connect", refuse)
        standin.drop_gateway()
        assert await standin.until(lambda: "Cannot reach Discord's gateway (refused)" in caplog.text, 30)
        assert await connection.problem() == "not connected to Discord"
    await standin.wait_ready()
    assert not [record for record in caplog.records if record.exc_info or record.levelno > logging.WARNING]
    stop.set()
    await running


async def test_behind_a_relay_the_gateway_that_discord_names_is_never_used(standin, connect, monkeypatch):
    monkeypatch.setattr(StandIn, "gateway_url", f"ws://{standin.host}/not-the-proxy")
    connection, running, stop = connect()
    await standin.wait_ready()
    assert await standin.until(lambda: connection.bot.guilds, 30)
    standin.drop_gateway()
    await standin.wait_ready()
    assert standin.gateway.identifies == 1
    stop.set()
    await running


async def test_with_few_sessions_left_the_bot_waits_and_can_still_be_stopped(standin, connect, caplog, monkeypatch):
    def nearly_spent(*request, answer=routes.answer):
        found = answer(*request)
        if request[2] == ["gateway", "bot"]:
            found["session_start_limit"] |= {"remaining": 2, "reset_after": 600_000}
        return found

    monkeypatch.setattr(routes, "answer", nearly_spent)
    connection, running, stop = connect()
    assert await standin.until(lambda: "Waiting 300 seconds" in caplog.text, 30)
    stop.set()
    await running
    assert connection.bot is None and standin.gateway.identifies == 0


async def test_a_network_that_comes_up_late_is_named_at_once_and_waited_for(standin, connect, caplog, monkeypatch):
    monkeypatch.setattr(retrying, "PAUSE_SECONDS", 0.01)
    standin.fail(CUT, times=-1)
    _, running, stop = connect()
    assert await standin.until(lambda: len(standin.requests) > 5, 30)
    [warning] = [message for message in caplog.messages if "Cannot reach Discord" in message]
    assert warning.endswith("keeps trying for 90 seconds.")
    standin.faults.clear()
    await standin.wait_ready()
    stop.set()
    await running


@pytest.mark.parametrize(("status", "said"), [(CUT, "Cannot reach Discord"), (503, "answered with an error")])
async def test_an_outage_that_outlasts_the_wait_stops_the_bot(standin, connect, monkeypatch, status, said):
    monkeypatch.setattr(retrying, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(retrying, "PATIENCE_SECONDS", 0.2)
    standin.fail(status, times=-1)
    with pytest.raises(Unreachable, match=said):
        await connect()[1]


@given(shards=st.integers(1, 200), lifetime=st.floats(1, 600))
def test_a_crash_loop_never_uses_up_the_day_s_sessions(shards, lifetime):
    now, remaining = 0.0, 1000
    while (now := now + Allowance(1000, remaining, DAY - now).pause_before(shards)) < DAY - 1:
        now, remaining = min(DAY, now + lifetime), remaining - shards
    assert remaining > 0


def test_ordinary_restarts_never_wait():
    assert Allowance(1000, 500, DAY).pause_before(100) == 0


async def test_without_user_install_the_commands_are_for_servers_until_it_is_turned_on(standin, sqlite_url, clock):
    def declared(field):
        return {value for command in standin.commands[None] for value in command[field]}

    standin.user_install = False
    async with HostedBot(standin, sqlite_url, clock) as hosted:
        assert (declared("integration_types"), declared("contexts")) == ({0}, {0, 1})
        standin.user_install = True
        await hosted.restart()
        assert (declared("integration_types"), declared("contexts")) == ({0, 1}, {0, 1, 2})


async def test_the_bot_plays_with_an_entry_point_and_after_a_refused_sync(standin, sqlite_url, clock):
    standin.commands[None] = [{"name": "launch", "type": 4, "handler": 2, "description": "Launch"}]
    async with HostedBot(standin, sqlite_url, clock) as hosted:
        standin.commands[None] = [command for command in standin.commands[None] if command["name"] != "help"]
        standin.fail(400, 50035, "PUT */commands")
        await hosted.restart()
        assert not standin.faults[0].times and standin.commands[None][-1]["name"] == "launch"
        assert score_of(await standin.slash("newgame", board="375591234")) == 0


async def test_all_traffic_goes_through_the_proxy(standin, sqlite_url, clock, monkeypatch):
    async with Proxy(standin) as proxy:
        monkeypatch.setattr(StandIn, "env", standin.env | proxy.env)
        async with HostedBot(standin, sqlite_url, clock):
            await standin.slash("newgame", board="375591234")
            await standin.say("a1 b1")
            standin.drop_gateway()
            await standin.wait_ready()
            assert score_of(await standin.click(board_in(standin), "Undo")) == 0
            await standin.slash("move", cells="a1 b1")
    assert {line for line, _ in standin.requests} <= set(proxy.requests)
    assert {"interactions", "channels", "applications"} <= {line.split("/")[1] for line in proxy.requests}
    assert proxy.requests.count("GET /gateway") == 3  # the trial, the session, and its resumption
