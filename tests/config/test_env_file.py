import codecs
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import SetupError, load_settings, save_token
from bot.config.env_file import read_env_file

TOKEN = "MTIz.Gabc_d.e-f"
TEXT = f"# Réglages\nDISCORD_TOKEN={TOKEN}\n\nMETRICS_PORT=9100\n"


def load(folder, content):
    (folder / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings({}, folder)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_any_encoding_and_line_end(tmp_path, mark, encoding, line_end):
    settings = load(tmp_path, mark + TEXT.replace("\n", line_end).encode(encoding))
    assert (settings.token, settings.metrics_port) == (TOKEN, 9100)


def test_a_line_that_powershell_appended(tmp_path):
    assert load(tmp_path, b"METRICS_PORT=9100\r\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le")).token == TOKEN


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=‘{}’",
        'DISCORD_TOKEN="{}”',
        "DISCORD_TOKEN=`{}`",
        "DISCORD_TOKEN=<{}>",
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN\u00a0=\u00a0{}\u200b",
        "export DISCORD_TOKEN={}",
        "set DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"',
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}"  # mine',
        "DISCORD_TOKEN={} # mine",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_any_way_to_write_the_token(tmp_path, line):
    assert load(tmp_path, line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("value", ["a${HOME}b$HOME", r"C:\new\table.db", "a#b=c"])
def test_values_are_literal(tmp_path, value, quote):
    (tmp_path / ".env").write_text(f"NAME={quote}{value}{quote}")
    assert read_env_file(tmp_path) == {"NAME": value}


@pytest.mark.parametrize(
    "line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f'DISCORD_TOKEN="{TOKEN}', f"DISCORD TOKEN={TOKEN}"]
)
def test_an_unreadable_line_is_named_but_not_shown(tmp_path, line):
    with pytest.raises(SetupError, match="Line 4 of") as raised:
        load(tmp_path, f"# Settings\nMETRICS_PORT=1\n\n{line}\n")
    assert TOKEN not in str(raised.value)


def test_rich_text_is_named(tmp_path):
    with pytest.raises(SetupError, match="plain text"):
        load(tmp_path, r"{\rtf1\ansi DISCORD_TOKEN=x}")


def test_a_folder_named_like_the_file_is_ignored(tmp_path):
    (tmp_path / ".env").mkdir()
    assert load_settings({}, tmp_path).token is None


@given(st.binary(max_size=60) | st.text("DISCORD_TKEN=\"'\\ \n#é\0").map(str.encode))
def test_any_file_gives_settings_or_one_clear_line(content):
    with tempfile.TemporaryDirectory() as folder:
        try:
            token = load(Path(folder), content).token
        except SetupError as error:
            assert "\n" not in str(error)
        else:
            assert token != ""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "DISCORD_TOKEN=new\n"),
        ("A=1", "A=1\nDISCORD_TOKEN=new\n"),
        ("# DISCORD_TOKEN=é\r\nexport DISCORD_TOKEN=old\r\nA=1\r\n", "# DISCORD_TOKEN=é\nDISCORD_TOKEN=new\nA=1\n"),
        ("DISCORD_TOKEN_OLD=1\n", "DISCORD_TOKEN_OLD=1\nDISCORD_TOKEN=new\n"),
    ],
)
def test_saving_a_token_keeps_the_other_lines(tmp_path, before, after):
    path = tmp_path / ".env"
    if before:
        path.write_bytes(before.encode("utf-16"))
    save_token(tmp_path, ' "Bot new"\n')
    assert path.read_text("utf-8") == after
    assert list(tmp_path.iterdir()) == [path]
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_token_that_cannot_be_saved_is_reported(tmp_path):
    with pytest.raises(SetupError, match="Cannot save the token"):
        save_token(tmp_path / "missing", TOKEN)
