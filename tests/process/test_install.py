"""The built wheel, away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "renderers", "translation")
DRAW_AND_MIGRATE = """
import asyncio, pathlib, bot.cli, renderers
from bot.storage.upgrade import upgrade
assert all(pathlib.Path(package.__file__).is_relative_to(pathlib.Path.cwd()) for package in (bot, renderers))
asyncio.run(upgrade("sqlite:///games.db"))
raise SystemExit(bot.cli.main(["render", "-o", "board.png"]))
"""


def test_the_wheel_holds_all_that_the_bot_needs(tmp_path):
    [built] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        names = set(wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("[!.]*") if path.is_file()]
    sources = {path.relative_to(ROOT).as_posix() for path in files if path.parent.name != "__pycache__"}
    assert {name for name in names if ".dist-info/" not in name} == sources

    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run([sys.executable, "-c", DRAW_AND_MIGRATE], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
