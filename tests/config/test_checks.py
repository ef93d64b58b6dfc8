from pathlib import Path

import pytest

from bot.config import SetupError, load_settings, require_durable_database, require_token

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize("token", ["stand-in-token", f"{'M' * 26}.Gabcde.{'x' * 38}"])
def test_an_unknown_shape_is_left_for_discord_to_judge(tmp_path, token):
    assert require_token(load_settings({"DISCORD_TOKEN": token}, tmp_path)) == token


def test_no_token_says_how_to_get_one_and_how_to_play_without(tmp_path):
    with pytest.raises(SetupError, match=r"Reset Token.*`numbermatch play` needs no token"):
        require_token(load_settings({}, tmp_path))


def test_a_misnamed_file_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=abc")
    with pytest.raises(SetupError, match=r"\.env\.txt\. Rename it"):
        require_token(load_settings({}, tmp_path))


def test_an_unedited_copy_of_the_example_is_recognised(tmp_path):
    (tmp_path / ".env").write_bytes(EXAMPLE.read_bytes())
    with pytest.raises(SetupError, match="placeholder"):
        require_token(load_settings({}, tmp_path))


@pytest.mark.parametrize(
    ("value", "mistake"),
    [
        ("<YOUR_BOT_TOKEN>", "placeholder"),
        ("1234567890123456789", "application id"),
        ("0a" * 32, "public key"),
        ("aB3_-xyz" * 4, "client secret"),
        ("https://example.invalid/oauth2/authorize", "link"),
        ("MTIz.abc def", "space"),
        ("MTIz.abc…", "character"),
    ],
)
def test_something_else_in_its_place_is_named_but_not_shown(tmp_path, value, mistake):
    with pytest.raises(SetupError, match=mistake) as raised:
        require_token(load_settings({"DISCORD_TOKEN": value}, tmp_path))
    assert value not in str(raised.value)


def test_sqlite_is_refused_only_where_the_disk_is_wiped(tmp_path):
    heroku = {"DYNO": "worker.1"}
    sqlite = load_settings({}, tmp_path)
    require_durable_database(sqlite, {})
    require_durable_database(load_settings({"DATABASE_URL": "postgres://db/games"}, tmp_path), heroku)
    with pytest.raises(SetupError, match="Add PostgreSQL"):
        require_durable_database(sqlite, heroku)
