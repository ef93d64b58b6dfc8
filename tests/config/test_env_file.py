import codecs
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import SetupError, load_settings
from bot.config.env_file import read_env_file, save_token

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
        (b"", "cp1252"),
    ],
)
def test_any_encoding_and_line_end(tmp_path, mark, encoding, line_end):
    settings = load(tmp_path, mark + TEXT.replace("\n", line_end).encode(encoding))
    assert (settings.token, settings.metrics_port) == (TOKEN, 9100)


@pytest.mark.parametrize(
    "content",
    [
        b"METRICS_PORT=9100\r\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
        *(TEXT.encode(encoding) for encoding in ("utf-16-le", "utf-16-be", "utf-32")),
    ],
    ids=["appended by PowerShell", "unmarked UTF-16 LE", "unmarked UTF-16 BE", "UTF-32"],
)
def test_an_encoding_that_would_need_a_guess_is_refused(tmp_path, content):
    with pytest.raises(SetupError, match=r"encoding.*Save it as UTF-8"):
        load(tmp_path, content)


def test_a_stray_byte_in_a_comment_spoils_no_value(tmp_path):
    settings = load(tmp_path, b"# caf\xe9\n" + "DATABASE_URL=sqlite:///José/games.db".encode() + b" # d\xe9j\xe0")
    assert settings.database_url == f"sqlite:///{tmp_path / 'José' / 'games.db'}"


def test_a_value_in_another_encoding_is_refused_by_its_line(tmp_path):
    with pytest.raises(SetupError, match=r"^Line 1 of .*Save it as UTF-8"):
        load(tmp_path, "DATABASE_URL=sqlite:///José/games.db".encode("cp1252"))


def test_another_program_s_value_may_span_lines(tmp_path):
    assert load(tmp_path, f'KEY="first\nsecond"\nDISCORD_TOKEN={TOKEN}').token == TOKEN


def test_an_open_quotation_mark_is_not_closed_by_the_next_setting(tmp_path):
    with pytest.raises(SetupError, match="Line 1 of"):
        load(tmp_path, f'DATABASE_URL="sqlite:///a.db\nMETRICS_PORT=1\nDISCORD_TOKEN="{TOKEN}"')


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=‘{}’",
        "DISCORD_TOKEN=`{}`",
        "DISCORD_TOKEN=<{}>",
        "DISCORD_TOKEN=<Bot {}>",
        'DISCORD_TOKEN=< "{}" >',
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN\u00a0=\u00a0{}\u200b",
        "export DISCORD_TOKEN={}",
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
    "line",
    [
        TOKEN,
        f"DISCORD_TOKEN: {TOKEN}",
        f'DISCORD_TOKEN="{TOKEN}',
        f'DISCORD_TOKEN="{TOKEN}”',
        f"DISCORD TOKEN={TOKEN}",
        f"set DISCORD_TOKEN={TOKEN}",
        f'$env:DISCORD_TOKEN = "{TOKEN}"',
    ],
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
        ("# DISCORD_TOKEN=é\r\nexport DISCORD_TOKEN=old\r\nA=1\r\n", "# DISCORD_TOKEN=é\nA=1\nDISCORD_TOKEN=new\n"),
        ('A="C:\\new"\n\ndiscord_token=old', 'A="C:\\new"\nDISCORD_TOKEN=new\n'),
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
