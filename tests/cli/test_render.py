import pytest
from PIL import Image

from bot.app.present.board_view import board_view
from bot.cli import main
from renderers.image import board_png
from tests.support.games import game_on


def test_it_writes_the_picture_that_discord_would_show(tmp_path):
    assert main(["render", "3..791827/45", "--adds", "2", "-o", str(tmp_path / "board.png")]) == 0
    assert (tmp_path / "board.png").read_bytes() == board_png(board_view(game_on("3..791827/45", adds=2)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["12x", "-o", "a.png"], "Row 1 has `x`"),
        (["12", "--adds", "7", "-o", "a.png"], "0 to 4 adds"),
        (["12", "--page", "2", "-o", "a.png"], "no page 2"),
        (["--game", "chess", "-o", "a.png"], "invalid choice"),
        (["12", "-o", "missing/a.png"], "No such file"),
        (["12", "-o", "."], "is a folder"),
        (["board.txt", "-o", "a.png"], "Cannot read board.txt"),
        (["12"], "--output"),
    ],
)
def test_an_error_is_one_line_and_status_2(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["render", *arguments]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and "Errno" not in line and not list(tmp_path.iterdir())


def test_a_level_alone_asks_for_classic(tmp_path):
    main(["render", "--level", "pro", "-o", str(tmp_path / "alone.png")])
    main(["render", "--game", "classic", "--level", "pro", "-o", str(tmp_path / "named.png")])
    assert (tmp_path / "alone.png").read_bytes() == (tmp_path / "named.png").read_bytes()


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.jpg", "JPEG"), ("a.JPEG", "JPEG"), ("a.webp", "WEBP"), ("a.gif", "GIF"), ("a.tif", "TIFF"), ("a", "PNG")],
)
def test_the_name_picks_the_format(name, kind, tmp_path, capsys):
    assert main(["render", "37", "-o", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / name) as picture:
        assert picture.format == kind
    assert capsys.readouterr().err == ""


def test_an_unknown_format_gets_a_png_and_a_note(tmp_path, capsys):
    assert main(["render", "37", "-o", str(tmp_path / "a.svg")]) == 0
    assert (tmp_path / "a.svg").read_bytes().startswith(b"\x89PNG") and "holds a PNG" in capsys.readouterr().err


def test_a_dash_is_standard_output(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    assert main(["render", "37", "-o", "-"]) == 0
    assert capsysbinary.readouterr().out == board_png(board_view(game_on("37"))) and not list(tmp_path.iterdir())
