"""Asking for the token at a terminal."""

import pytest

from bot.cli import main, serve
from bot.config.settings import NAMES

GOOD = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GabcDE.made-up-for-a-test"
SECRET = "aB3" * 10 + "-_"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A function from what the host types to the token that the bot starts with, or else the exit status."""
    monkeypatch.chdir(tmp_path)
    for name in (*NAMES, "DYNO"):
        monkeypatch.delenv(name, raising=False)

    def typing(*lines):
        waiting, tokens = list(lines), []

        def answer(_):
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        async def run_bot(settings, token):
            assert token in settings.secrets
            tokens.append(token)

        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr("getpass.getpass", answer)
        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr(serve, "_serve", run_bot)
        monkeypatch.setattr(serve, "configure_logging", lambda _: None)
        status = main([])
        assert not waiting
        return status or tokens[0]

    return typing


@pytest.mark.parametrize("held", ["", "paste-your-token-here", SECRET])
def test_a_missing_or_mistaken_token_is_asked_for_and_saved(start, tmp_path, held):
    (tmp_path / ".env").write_text(f"# Mine\nDISCORD_TOKEN={held}\n")
    assert start(f" Bot {GOOD} ", "") == GOOD
    assert (tmp_path / ".env").read_text() == f"# Mine\nDISCORD_TOKEN={GOOD}\n"
    assert start() == GOOD


def test_a_wrong_paste_is_named_and_asked_for_again(start, tmp_path, capsys):
    assert start(SECRET, GOOD, "n") == GOOD
    printed = capsys.readouterr().out
    assert "client secret" in printed and SECRET not in printed and not (tmp_path / ".env").exists()


@pytest.mark.parametrize("typed", [[""], []], ids=["Enter", "end of input"])
def test_giving_up_points_to_the_terminal_game(start, capsys, typed):
    assert start(*typed) == 2
    assert "`numbermatch play` needs no token" in capsys.readouterr().err


def test_the_bot_starts_even_if_the_token_cannot_be_saved(start, tmp_path, capsys):
    (tmp_path / ".env").mkdir()
    assert start(GOOD, "y") == GOOD
    assert "Cannot save the token" in capsys.readouterr().out


def test_a_bad_token_in_the_environment_is_pointed_out(start, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    assert start(GOOD, "y") == GOOD
    assert "wins over .env" in capsys.readouterr().out
