"""The data folder on Windows, laid out as CPython's manual describes it for the Microsoft Store."""

import os
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.config import SetupError
from bot.config.user_folder import folder_on_windows

ORDINARY = r"C:\Python313"
USUAL = "AppData/Local/numbermatch"


def store(version):
    return rf"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.{version}_{version}.9.0_x64__qbz5n2kfra8p0"


def private_copy(version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return f"AppData/Local/Packages/{package}/LocalCache/Local/numbermatch"


def keep_games(folder, games):
    folder.mkdir(parents=True)
    (folder / "numbermatch.db").write_text(games)


@pytest.fixture
def folder_for(tmp_path):
    return lambda python: folder_on_windows(tmp_path / USUAL, tmp_path, python)


def test_a_new_user_gets_a_folder_that_is_not_redirected(folder_for, tmp_path):
    assert folder_for(ORDINARY) == tmp_path / USUAL
    assert folder_for(store("3.11")) == folder_for(store("3.13")) == tmp_path / ".numbermatch"


@pytest.mark.parametrize("first", [store("3.11"), store("3.13"), ORDINARY])
def test_games_in_a_private_copy_are_found_by_every_python(folder_for, tmp_path, first):
    keep_games(tmp_path / private_copy("3.11"), "mine")
    for python in (first, store("3.11"), store("3.14"), ORDINARY):
        assert (folder_for(python) / "numbermatch.db").read_text() == "mine"
    assert not (tmp_path / private_copy("3.11")).exists()


@pytest.mark.parametrize(("python", "taken", "left"), [("3.11", "3.11", "3.12"), ("3.13", "3.12", "3.11")])
def test_of_two_copies_its_own_is_taken_or_else_the_newer(folder_for, tmp_path, python, taken, left):
    for version in ("3.11", "3.12"):
        keep_games(tmp_path / private_copy(version), version)
    os.utime(tmp_path / private_copy("3.11"), (0, 0))
    assert (folder_for(store(python)) / "numbermatch.db").read_text() == taken
    assert (tmp_path / private_copy(left) / "numbermatch.db").exists()


def test_games_in_the_usual_folder_stay_there(folder_for, tmp_path):
    keep_games(tmp_path / USUAL, "mine")
    keep_games(tmp_path / private_copy("3.11"), "an old try")
    assert folder_for(ORDINARY) == folder_for(store("3.13")) == tmp_path / USUAL


def test_a_folder_that_is_in_use_stops_the_start(folder_for, tmp_path, monkeypatch):
    keep_games(tmp_path / private_copy("3.11"), "mine")
    monkeypatch.setattr(Path, "rename", Mock(side_effect=PermissionError(13, "Access is denied")))
    with pytest.raises(SetupError, match="Close Number Match"):
        folder_for(store("3.11"))
