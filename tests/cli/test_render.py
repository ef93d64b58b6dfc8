import pytest

from bot.app.views.board_view import board_view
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
        (["12"], "--output"),
    ],
)
def test_an_error_is_one_line_and_status_2(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["render", *arguments]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())


def test_a_level_alone_asks_for_classic(tmp_path):
    main(["render", "--level", "pro", "-o", str(tmp_path / "alone.png")])
    main(["render", "--game", "classic", "--level", "pro", "-o", str(tmp_path / "named.png")])
    assert (tmp_path / "alone.png").read_bytes() == (tmp_path / "named.png").read_bytes()
