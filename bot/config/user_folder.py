"""Finds the folder where this user's games are kept by default."""

import re
import sys
from pathlib import Path

import platformdirs

from bot.config.errors import SetupError

_STORE_PYTHON = re.compile(r"PythonSoftwareFoundation\.Python\.\d+\.\d+_")


def data_folder() -> Path:
    """Returns the folder, which may not exist yet."""
    usual = platformdirs.user_data_path("numbermatch", appauthor=False)
    return folder_on_windows(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def folder_on_windows(usual: Path, home: Path, python_folder: str) -> Path:
    """Returns a folder that outlives this Python, and moves the games there if they are in one that would not.

    For Python from the Microsoft Store, Windows keeps a private copy of `usual` for each version, and deletes it with
    that version. It leaves the home folder alone.
    """
    store_python = _STORE_PYTHON.search(python_folder)
    if usual.exists() and not store_python:
        return usual
    lasting = home / ".numbermatch"
    if lasting.exists():
        return lasting
    copies = list(usual.parent.glob(f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}"))
    if own := [copy for copy in copies if store_python and store_python[0] in str(copy)]:
        return _move(own[0], lasting)
    if usual.exists():  # another kind of Python made it, so it is no private copy
        return usual
    if copies:
        return _move(max(copies, key=lambda copy: copy.stat().st_mtime), lasting)
    return lasting if store_python else usual


def _move(folder: Path, target: Path) -> Path:
    try:
        return folder.rename(target)
    except OSError as error:
        raise SetupError(
            f"Cannot move your games from {folder} to {target}: {error.strerror}. "
            "Close Number Match wherever it is running, or move that folder yourself."
        ) from None
