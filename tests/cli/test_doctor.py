import asyncio
import os
import re
import socket
import sqlite3
import time

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot import __version__
from bot.cli import main
from bot.storage import backup_folder, schema
from bot.storage.maintenance import alter
from bot.storage.upgrade import upgrade
from tests.storage.filling import damage_table
from tests.support.loopback import CUT, TOKEN, payloads, routes
from tests.support.proxy import Proxy


@pytest.fixture
def doctor(standin, sqlite_url, tmp_path, monkeypatch, capsys):
    """A function from changes in a good .env to the exit status, and the report's lines by verdict."""
    monkeypatch.chdir(tmp_path)

    async def examine(*arguments, encoding="utf-8", **changes):
        settings = {**standin.env, "DATABASE_URL": sqlite_url, **changes}
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()), encoding)
        status = await asyncio.to_thread(main, ["doctor", *arguments])
        printed = capsys.readouterr()
        assert TOKEN not in printed.out + printed.err and len(printed.err.splitlines()) == (status != 0)
        lines = printed.out.splitlines()
        return status, {mark: [line for line in lines if line.startswith(mark)] for mark in ("ok", "note", "PROBLEM")}

    return examine


async def test_a_good_set_up_passes_and_nothing_is_changed(doctor, standin, tmp_path):
    status, report = await doctor(encoding="utf-16", DISCORD_TOKEN=f'"Bot {TOKEN}" ')
    assert (status, report["note"], report["PROBLEM"]) == (0, [], [])
    assert "permissions=274878024704" in report["ok"][1] and "intent is on" in report["ok"][2]
    assert f"Number Match {__version__}" in report["ok"][0]
    assert os.listdir(tmp_path) == [".env"] and standin.gateway.identifies == 0 and not standin.commands


async def test_it_finds_the_database_of_either_kind(doctor, database_url):
    assert "Games will be kept in" in (await doctor(DATABASE_URL=database_url))[1]["ok"][-1]
    await upgrade(database_url)
    assert "Games are kept in" in (await doctor(DATABASE_URL=database_url))[1]["ok"][-1]


async def test_it_gives_the_newest_backup_s_age(doctor, migrated_sqlite_url, tmp_path):
    assert "no backup yet" in (await doctor())[1]["ok"][-2]
    backup = backup_folder.new_path(tmp_path / "games.db")
    backup.parent.touch()
    assert "No backup can be written" in (await doctor())[1]["PROBLEM"][0]
    backup.parent.unlink()
    backup.parent.mkdir()
    backup.touch()
    for hours, mark, line, age in ((5, "ok", -2, "5 hours"), (75, "note", 0, "3 days")):
        os.utime(backup, (then := time.time() - hours * 3600, then))
        assert f"The newest backup is {age} old: {backup}" in (await doctor())[1][mark][line]


async def test_it_finds_damage_anywhere_and_a_database_that_is_another_bot_s(doctor, migrated_sqlite_url, tmp_path):
    damage_table(tmp_path / "games.db", "games")
    assert "is damaged" in (await doctor())[1]["PROBLEM"][0]
    owned = schema.meta.insert().values(key="application", value="1")
    await alter(migrated_sqlite_url, lambda connection: connection.execute(owned))
    assert "belongs to another bot" in (await doctor())[1]["PROBLEM"][0]


async def test_every_problem_is_reported_in_one_run(doctor, standin, tmp_path):
    standin.expect_wrong_token = True
    (tmp_path / "games.db").write_text("a shopping list " * 20)
    status, report = await doctor(DISCORD_TOKEN="wrong.token.1")
    token, database = report["PROBLEM"]
    assert status == 2 and "refused the token" in token and "is damaged" in database


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DISCORD_TOKEN", "", "No DISCORD_TOKEN"),
        ("DISCORD_TOKEN", "aB3" * 10 + "-_", "client secret"),
        ("DISCORD_API_URL", "http://127.0.0.1:{closed}/api/v10", "Cannot reach Discord .* Check DISCORD_API_URL"),
        ("DISCORD_API_URL", "http://{host}/api", "404 .* Check DISCORD_API_URL"),
        ("DISCORD_GATEWAY_URL", "ws://127.0.0.1:{closed}/gateway", "gateway .* Check DISCORD_GATEWAY_URL"),
        ("DISCORD_GATEWAY_URL", "ws://{host}/elsewhere", "404.* Check DISCORD_GATEWAY_URL"),
        ("DATABASE_URL", "postgres://me:secret@127.0.0.1:{closed}/games", "that PostgreSQL is running"),
    ],
)
async def test_a_mistake_is_named_with_its_remedy(doctor, standin, unused_tcp_port, name, value, advice):
    status, report = await doctor(**{name: value.format(closed=unused_tcp_port, host=standin.host)})
    [problem] = report["PROBLEM"]
    assert status == 2 and re.search(advice, problem)


async def test_a_web_page_in_place_of_the_api_is_named(doctor):
    async def page(_):
        return web.Response(text="<h1>Welcome</h1>", content_type="text/html")

    async with RawTestServer(page) as server:
        _, report = await doctor(DISCORD_API_URL=str(server.make_url("/api/v10")))
    assert "other than Discord" in report["PROBLEM"][0]


async def test_switches_in_the_portal_are_checked(doctor, standin, monkeypatch):
    standin.message_content = False
    status, report = await doctor()
    assert status == 0 and "intent is off" in report["note"][0]

    usual = payloads.application(standin)
    switches = {"interactions_endpoint_url": "http://127.0.0.1/hook", "bot_require_code_grant": True}
    monkeypatch.setattr(payloads, "application", lambda _: usual | switches)
    endpoint, grant = (await doctor())[1]["PROBLEM"]
    assert "Interactions Endpoint URL" in endpoint and "Code Grant" in grant


async def test_settings_that_have_no_effect_are_pointed_out(doctor, tmp_path, monkeypatch):
    (tmp_path / ".env.txt").touch()
    monkeypatch.setenv("SHARD_COUNT", "2")
    status, report = await doctor(SHARD_COUNT="4", DATABSE_URL="x", TOKEN="x", MTIzNDU2Nzg5MDEy="=")
    assert status == 0 and [line.removeprefix("note").strip() for line in report["note"]] == [
        "The file .env.txt is not read. Settings belong in a file named just .env.",
        "SHARD_COUNT in .env is not used, because the environment sets it too.",
        "DATABSE_URL in .env is not a setting. Did you mean DATABASE_URL?",
        "TOKEN in .env is not a setting. Did you mean DISCORD_TOKEN?",
    ]


async def test_a_port_in_use_is_no_problem_since_the_bot_may_be_running(doctor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, report = await doctor(METRICS_PORT=port)
    assert status == 0 and "is in use" in report["note"][0]
    assert "is free" in (await doctor(METRICS_PORT=port))[1]["ok"][-1]


@pytest.mark.parametrize("host", ["DYNO", "RAILWAY_PROJECT_ID"])
async def test_sqlite_on_a_disk_that_is_wiped_is_a_problem_unless_it_is_allowed(doctor, monkeypatch, host):
    monkeypatch.setenv(host, "1")
    monkeypatch.delenv("ALLOW_TEMPORARY_DATABASE", raising=False)
    status, report = await doctor()
    assert status == 2 and "wipes its disk" in report["PROBLEM"][0]
    assert (await doctor(ALLOW_TEMPORARY_DATABASE=1))[0] == 0


async def test_an_old_sqlite_is_named(doctor, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35" in (await doctor())[1]["PROBLEM"][0]


async def test_it_says_how_to_turn_user_install_on(doctor, standin):
    standin.user_install = False
    status, report = await doctor()
    assert status == 0 and "Installation > User Install" in report["note"][0]


async def test_guild_install_off_is_a_problem(doctor, standin, monkeypatch):
    users_only = payloads.application(standin) | {"integration_types_config": {"1": {}}}
    monkeypatch.setattr(payloads, "application", lambda _: users_only)
    assert "Guild Install" in (await doctor())[1]["PROBLEM"][0]


async def test_every_check_goes_through_the_proxy_and_its_failures_name_it(doctor, standin, unused_tcp_port):
    async with Proxy(standin) as proxy:
        assert (await doctor("--channel", str(standin.channel().id), **proxy.env))[0] == 0
        assert len(proxy.requests) == len(standin.requests) + 1 and "GET /gateway" in proxy.requests
        for broken, advice in (
            (proxy.env["DISCORD_PROXY"].replace("word", "wrong"), "password in DISCORD_PROXY"),
            (f"http://me:p@ss-word@127.0.0.1:{unused_tcp_port}", "Check DISCORD_PROXY"),
        ):
            [problem] = (await doctor(**proxy.env | {"DISCORD_PROXY": broken}))[1]["PROBLEM"]
            assert advice in problem and "ss-w" not in problem


def steps_in(report):
    return [step for line in report["ok"] if (step := line.split()[1]) in ("Found", "Posted", "Edited", "Deleted")]


@pytest.mark.parametrize(
    ("channel", "written"),
    [("general", "{}"), ("general/x", "<#{}>"), ("general", "https://discord.com/channels/1/{}")],
)
async def test_a_board_is_posted_edited_read_back_and_deleted(doctor, standin, channel, written):
    status, report = await doctor("--channel", written.format(standin.channel(channel).id))
    assert status == 0 and steps_in(report) == ["Found", "Posted", "Edited", "Deleted"]
    assert any("Read it back" in line for line in report["ok"])
    [board] = standin.messages.values()
    assert board.deleted and board.edits == 1 and board.attachments[0].data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("permission", "said"),
    [
        ("view_channel", "find the channel .* View Channel"),
        ("send_messages", "post a board .* Send Messages"),
        ("attach_files", "post a board .* Attach Files"),
        ("read_message_history", "read the board back .* Read Message History"),
    ],
)
async def test_a_missing_permission_is_named_and_no_board_is_left(doctor, standin, permission, said):
    standin.deny(standin.channel(), permission)
    status, report = await doctor("--channel", str(standin.channel().id))
    [problem] = report["PROBLEM"]
    assert status == 2 and re.search(said, problem) and not standin.history(standin.channel())


@pytest.mark.parametrize(
    ("route", "status", "code", "said", "steps"),
    [
        ("GET /channels/*", 404, 10003, "find the channel .* Developer Mode", ""),
        ("POST /channels/*", 403, 400001, "post a board .* limited uploads", "Found"),
        ("POST /channels/*", 400, 200000, "post a board .* AutoMod", "Found"),
        ("PATCH *", 400, 50035, "edit a new picture .*50035.* report", "Found Posted Deleted"),
        ("PATCH *", CUT, 0, "edit a new picture .* Cannot reach Discord", "Found Posted Deleted"),
        ("GET */messages/*", 404, 10008, "read the board back .* moderation bot", "Found Posted Edited Deleted"),
        ("DELETE *", 503, 0, "delete the board.* by hand", "Found Posted Edited"),
    ],
)
async def test_a_failed_step_is_named_with_its_remedy(doctor, standin, route, status, code, said, steps):
    standin.fail(status, code, route, times=-1)
    exit_status, report = await doctor("--channel", str(standin.channel().id))
    [problem] = report["PROBLEM"]
    assert exit_status == 2 and re.search(said, problem) and steps_in(report) == steps.split()


async def test_an_edit_that_is_accepted_but_not_applied_is_noticed(doctor, standin, monkeypatch):
    def ignore_edits(world, method, *rest, answer=routes.answer):
        return answer(world, "GET" if method == "PATCH" else method, *rest)

    monkeypatch.setattr(routes, "answer", ignore_edits)
    [problem] = (await doctor("--channel", str(standin.channel().id)))[1]["PROBLEM"]
    assert "does not show the new picture" in problem and not standin.history(standin.channel())


async def test_a_channel_s_name_is_refused_before_anything_is_tried(doctor, standin):
    assert (await doctor("--channel", "#general"))[0] == 2 and not standin.requests
