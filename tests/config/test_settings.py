import re
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import make_url

from bot.config import SetupError, data_folder, load_settings
from bot.config.settings import NAMES

ROOT = Path(__file__).parents[2]
NOWHERE = ROOT / "no such folder"
URLS = {"DISCORD_API_URL": "http://127.0.0.1:1/api/v10", "DISCORD_GATEWAY_URL": "ws://127.0.0.1:1/gateway"}


def load(**environ):
    return load_settings(environ, NOWHERE)


def test_defaults():
    settings = load()
    assert settings.database_url == f"sqlite:///{data_folder() / 'numbermatch.db'}"
    assert settings.metrics_host == "127.0.0.1"
    assert {settings.token, settings.api_url, settings.shard_count, settings.shard_ids, settings.metrics_port} == {None}
    assert settings.secrets == ()


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=file\nMETRICS_PORT=1\n")
    settings = load_settings({"DISCORD_TOKEN": " ", "METRICS_PORT": '"2"'}, tmp_path)
    assert (settings.token, settings.metrics_port) == ("file", 2)


@pytest.mark.parametrize("path", [".env.example", "docs/reference/settings.md"])
def test_every_setting_is_explained(path):
    text = (ROOT / path).read_text("utf-8")
    assert set(re.findall(r"\b(?:ALLOW|BACKUP|DISCORD|DATABASE|SHARD|METRICS|WEB)_[A-Z_]+", text)) == set(NAMES)


def test_the_example_file_shows_every_setting_with_a_usable_value(tmp_path):
    lines = re.findall(r"^#? ?([A-Z_]+=.*)", (ROOT / ".env.example").read_text(), re.MULTILINE)
    assert {line.partition("=")[0] for line in lines} == set(NAMES)
    (tmp_path / ".env").write_text("\n".join(lines))
    assert load_settings({}, tmp_path).shard_ids == (0, 1)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("sqlite:///games.db", f"sqlite:///{NOWHERE / 'games.db'}"),
        ("SQLite+aiosqlite:///../my games.db", f"sqlite:///{ROOT / 'my games.db'}"),
        (f"sqlite:///{ROOT / 'a.db'}", f"sqlite:///{ROOT / 'a.db'}"),
        ("sqlite:///~/a.db", f"sqlite:///{Path.home() / 'a.db'}"),
        ("postgres://u:pw@db:5432/games?sslmode=require", "postgresql://u:pw@db:5432/games?sslmode=require"),
        ("postgresql+asyncpg://u@[::1]/games", "postgresql://u@[::1]/games"),
        ("postgresql://u:p@s/s#1%@db/games", "postgresql://u:p%40s%2Fs%231%25@db/games"),
        ("postgresql://u:p%40ss@db/games", "postgresql://u:p%40ss@db/games"),
        ("postgresql://db:5432/games?user=me@db", "postgresql://db:5432/games?user=me@db"),
        ("postgresql:///games?host=/run/postgresql", "postgresql:///games?host=/run/postgresql"),
    ],
)
def test_database_urls_are_normalised(written, meant):
    assert load(DATABASE_URL=written).database_url == meant


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_escaped_password_reaches_the_driver_and_is_a_secret(password):
    settings = load(DATABASE_URL=f"postgres://user:{quote(password, safe='')}@db/games")
    assert make_url(settings.database_url).password == password
    assert password in settings.secrets


def test_secrets_are_listed_and_kept_out_of_repr():
    settings = load(DISCORD_TOKEN="t0ken", DATABASE_URL="postgres://u:p@ss@db/games?sslpassword=k3y")
    assert set(settings.secrets) == {"t0ken", "p@ss", "p%40ss", "k3y"}
    assert not any(secret in repr(settings) for secret in settings.secrets)


@pytest.mark.parametrize(
    ("written", "meant", "secrets"),
    [
        ("127.0.0.1:3128", "http://127.0.0.1:3128", set()),
        ("HTTP://me:p@ss/1@127.0.0.1:3128", "http://me:p%40ss%2F1@127.0.0.1:3128", {"p@ss/1", "p%40ss%2F1"}),
    ],
)
def test_a_proxy_is_read_as_people_write_it_and_its_password_is_a_secret(written, meant, secrets):
    settings = load(DISCORD_PROXY=written)
    assert (settings.proxy, set(settings.secrets)) == (meant, secrets)
    assert "3128" not in repr(settings)


@pytest.mark.parametrize(
    ("own_file", "environ", "database_folder"),
    [
        (None, {}, "project"),
        ("EDITOR=nano", {}, "project"),
        ("DATABASE_URL=sqlite:///games.db", {}, "home"),
        (None, {"DATABASE_URL": "sqlite:///games.db"}, "home"),
    ],
    ids=["cron", "another program's .env", "a second bot", "the environment"],
)
def test_the_file_beside_run_py_serves_a_folder_without_settings(tmp_path, own_file, environ, database_folder):
    home, project = tmp_path / "home", tmp_path / "project"
    for folder, text in ((home, own_file), (project, "DATABASE_URL=sqlite:///games.db")):
        folder.mkdir()
        if text:
            (folder / ".env").write_text(text)
    settings = load_settings({"NUMBERMATCH_PROJECT": str(project), **environ}, home)
    assert settings.database_url == f"sqlite:///{tmp_path / database_folder / 'games.db'}"


def test_a_path_that_the_locale_cannot_spell_is_named(monkeypatch):
    monkeypatch.setattr("os.fsencode", lambda text: text.encode("ascii"))
    with pytest.raises(SetupError, match=r"^DATABASE_URL .* locale"):
        load(DATABASE_URL="sqlite:///José/games.db")


def test_addresses_and_shards():
    settings = load(
        **URLS | {"DISCORD_API_URL": "http://127.0.0.1:1/api/v10/"},
        SHARD_COUNT="4",
        SHARD_IDS="3, 0,3",
        METRICS_HOST="[::1]",
    )
    assert (settings.api_url, settings.gateway_url) == tuple(URLS.values())
    assert (settings.shard_count, settings.shard_ids, settings.metrics_host) == (4, (0, 3), "::1")


@pytest.mark.parametrize(
    ("environ", "named"),
    [
        ({"DATABASE_URL": "mysql://u:s3cret@db/games"}, "DATABASE_URL"),
        ({"DATABASE_URL": "s3cret.db"}, "DATABASE_URL"),
        ({"DATABASE_URL": "sqlite://s3cret.db"}, "DATABASE_URL"),
        ({"DATABASE_URL": "sqlite:///"}, "DATABASE_URL"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://u:s3cret@db:port/games"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://u:s3cret@db:70000/games"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://u:s3cret/games"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://u:s3cret@[:.]/games"}, "DATABASE_URL"),
        ({"DISCORD_API_URL": URLS["DISCORD_API_URL"]}, "DISCORD_GATEWAY_URL is not set"),
        ({"DISCORD_GATEWAY_URL": URLS["DISCORD_GATEWAY_URL"]}, "DISCORD_API_URL is not set"),
        (URLS | {"DISCORD_API_URL": "127.0.0.1:8080"}, "DISCORD_API_URL"),
        (URLS | {"DISCORD_API_URL": "http://127.0.0.1:s3cret"}, "DISCORD_API_URL"),
        (URLS | {"DISCORD_GATEWAY_URL": "http://127.0.0.1"}, "DISCORD_GATEWAY_URL"),
        (URLS | {"DISCORD_API_URL": "HTTP://s3cret.example.org/api"}, "DISCORD_API_URL .* unencrypted.* https://"),
        (URLS | {"DISCORD_GATEWAY_URL": "ws://s3cret.example.org"}, "DISCORD_GATEWAY_URL .* unencrypted.* wss://"),
        ({"DISCORD_PROXY": "socks5://u:s3cret@127.0.0.1:1080"}, "DISCORD_PROXY"),
        ({"DISCORD_PROXY": "http://u:s3cret"}, "DISCORD_PROXY"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,2"}, "SHARD_IDS must be numbers from 0 to 1"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "-1"}, "SHARD_IDS"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": ","}, "SHARD_IDS"),
        ({"METRICS_PORT": "65536"}, "METRICS_PORT"),
        ({"METRICS_PORT": "s3cret"}, "METRICS_PORT"),
        ({"METRICS_HOST": "localhost:9100"}, "METRICS_HOST"),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(environ, named):
    with pytest.raises(SetupError, match=f"^{named}") as raised:
        load(**environ)
    assert "s3cret" not in str(raised.value)


@given(
    st.sampled_from(sorted(NAMES)),
    st.sampled_from(["", "postgres://", "sqlite:///", "http://", "ws://"]),
    st.text("ab01:@/?#%[]., \n²℀é"),
)
def test_any_value_gives_settings_or_names_its_setting(name, prefix, text):
    try:
        settings = load(**URLS | {"SHARD_COUNT": "2", name: prefix + text})
    except SetupError as error:
        assert name in str(error) and "\n" not in str(error)
    else:
        assert settings.database_url.startswith(("sqlite:///", "postgresql://"))
        assert all(settings.secrets)


@pytest.mark.parametrize("rest", ["s://relay.example.org", "://relay:8080", "://192.168.1.5", "://[::1]:80"])
def test_a_relay_may_be_encrypted_or_private(rest):
    settings = load(DISCORD_API_URL=f"http{rest}", DISCORD_GATEWAY_URL=f"ws{rest}")
    assert (settings.api_url, settings.gateway_url) == (f"http{rest}", f"ws{rest}")
