from pathlib import Path

import pytest

from bot.config import SetupError, load_settings, require_token
from bot.config.checks import setup_warnings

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


def warnings_for(folder, **environ):
    return list(setup_warnings(load_settings(environ, folder), environ))


@pytest.mark.parametrize(
    ("path", "warned"),
    [("usr/bot/games.db", True), ("/usr/games.db", False), ("./usr/games.db", False), ("my games/a.db", False)],
)
def test_a_full_path_with_three_slashes_gets_a_warning(tmp_path, path, warned):
    warnings = warnings_for(tmp_path, DATABASE_URL=f"sqlite:///{path}")
    assert ["four slashes" in warning for warning in warnings] == ([True] if warned else [])


def test_advice_names_the_command_as_it_was_run(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBERMATCH_RUN_AS", "python3\nrun.py")
    with pytest.raises(SetupError, match=r"`python3 run\.py play` needs no token"):
        require_token(load_settings({}, tmp_path))


@pytest.mark.parametrize(
    ("url", "warned"), [("sqlite:///games.db?timeout=5", True), ("postgresql://host/games?sslmode=require", False)]
)
def test_options_after_a_sqlite_path_get_a_warning(tmp_path, url, warned):
    warnings = warnings_for(tmp_path, DATABASE_URL=url)
    assert ["part of the file's name" in warning for warning in warnings] == ([True] if warned else [])
