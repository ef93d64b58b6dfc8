"""The release's slash commands, command line, settings and metrics. Later releases add to them, and never remove."""

import asyncio
import json
import signal
import sys
from unittest.mock import Mock

import aiohttp
import pytest

from tests.release.support import every_release, recorded

_WORDS = ("message", "error")  # for people to read, so they only have to be there
_LIMITS = {"min_value": -1, "min_length": -1, "max_value": 1, "max_length": 1}  # and the way that each may move


def check_option(released, today):
    assert today["type"] == released["type"]
    assert released.get("required") or not today.get("required")
    assert today.get("autocomplete") or not released.get("autocomplete")
    if today.get("choices"):
        assert released.get("choices")
        assert {each["value"] for each in released["choices"]} <= {each["value"] for each in today["choices"]}
    for limit, way in _LIMITS.items():
        if today.get(limit) is not None:
            assert (today[limit] - released[limit]) * way >= 0


@every_release
async def test_slash_commands_keep_their_options_and_places(discord, release):
    commands = {command["name"]: command for command in discord.commands[None]}
    for released in recorded("commands.json", release):
        today = commands[released["name"]]
        assert today["default_member_permissions"] == released["default_member_permissions"]
        for places in ("contexts", "integration_types"):
            assert set(released[places]) <= set(today[places]), released["name"]
        options = {option["name"]: option for option in today.get("options", [])}
        for option in released.get("options", []):
            check_option(option, options.pop(option["name"]))
        # Discord cannot run a command by its own name once it has subcommands, which are types 1 and 2.
        assert not [added for added in options.values() if added.get("required") or added["type"] <= 2]


def assert_holds(today, released):
    """Today's JSON object has all that the released one had."""
    for key, value in released.items():
        if key in (*_WORDS, "ms"):
            assert type(today[key]) is type(value) and (key == "ms" or today[key] or not value)
        elif key == "hint":
            assert_holds(today[key], value)
        else:
            assert (key, today[key], type(today[key])) == (key, value, type(value))


@pytest.mark.parametrize("run", recorded("json_runs.json"), ids=lambda run: run["arguments"])
async def test_json_keeps_its_keys_and_values(numbermatch, run):
    status, printed = await numbermatch(run["arguments"], run["typed"])
    assert status == run["status"]
    for line, released in zip(printed.splitlines(), run["answers"], strict=True):
        assert_holds(json.loads(line), released)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("play --plain --game match --seed 1 --adds 2 --board 1289", 0),
        ("play --plain text --game Random --level Advanced", 0),
        ("play --plain spoken --level beginner", 0),
        ("solve 1289 --game match --seed 1 --adds 0 --time 30 --best", 0),
        ("solve 12 --adds 0", 0),
        ("play --adds 5", 2),
        ("play --plain --json", 2),
        ("render 1289", 2),
        ("render 1289 -o board.png --page 2", 2),
        ("solve nonsense", 2),
        ("solve 1289 --time soon", 2),
        ("backup nothing.backup", 2),
        ("restore missing.backup", 2),
        ("dance", 2),
    ],
)
async def test_flags_and_exit_statuses(numbermatch, arguments, expected):
    status, said = await numbermatch(arguments)
    assert status == expected and said


async def test_an_interrupted_command_exits_with_130(numbermatch, monkeypatch):
    monkeypatch.setattr("builtins.print", Mock(side_effect=KeyboardInterrupt))
    assert (await numbermatch("solve 19 --json"))[0] == 130


@pytest.mark.parametrize("flags", ["1289 --adds 1 --page 1 -o", "--game modern --level pro --seed 1 --output"])
async def test_render_writes_a_png(numbermatch, tmp_path, flags):
    assert (await numbermatch(f"render {flags} board.png"))[0] == 0
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


@every_release
async def test_doctor_and_backup_accept_the_released_database(numbermatch, standin, sqlite_url, tmp_path):
    settings = {**standin.env, "DATABASE_URL": sqlite_url}
    assert (await numbermatch("doctor", **settings))[0] == 0
    assert (await numbermatch("doctor", **settings | {"DISCORD_TOKEN": ""}))[0] == 2
    assert (await numbermatch("backup new.backup", **settings))[0] == 0
    assert (await numbermatch("restore new.backup", DATABASE_URL=f"sqlite:///{tmp_path / 'new.db'}"))[0] == 0


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "DISCORD_API_URL", "DISCORD_GATEWAY_URL", "SHARD_COUNT", "SHARD_IDS", "METRICS_HOST"]
)
async def test_each_setting_is_still_read(numbermatch, standin, sqlite_url, name):
    settings = {**standin.env, "DATABASE_URL": sqlite_url, "SHARD_COUNT": "1", name: "no such://thing"}
    status, said = await numbermatch("backup new.backup", **settings)
    assert status == 2 and name in said


async def test_the_bot_process_serves_the_same_metrics_and_stops_cleanly(
    standin, sqlite_url, unused_tcp_port, tmp_path
):
    settings = {"DATABASE_URL": sqlite_url, "METRICS_PORT": str(unused_tcp_port), "METRICS_HOST": "127.0.0.1"}
    settings |= {"SHARD_COUNT": "1", "SHARD_IDS": "0"}
    await standin.start([sys.executable, "-m", "bot"], settings, cwd=tmp_path)
    await standin.slash("hint", "cy", "second")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{unused_tcp_port}") as session:
        async with asyncio.timeout(15):
            while (await session.get("/healthz")).status != 200:  # until every server has loaded
                await asyncio.sleep(0.1)
        metrics = await (await session.get("/metrics")).text()
    for expected in (
        "# TYPE numbermatch_action_seconds histogram",
        "# TYPE numbermatch_event_loop_lag_seconds histogram",
        "# TYPE numbermatch_errors_total counter",
        'numbermatch_action_seconds_count{kind="command"} 1.0',
        'numbermatch_solver_verdicts_total{verdict="clear"} 1.0',
    ):
        assert expected in metrics
    assert await standin.kill(signal.SIGTERM) == 0
