"""Names this program as its user ran it, for advice that can be pasted back into the shell."""

import os
import shutil
import sys
from pathlib import Path

PROGRAM = "numbermatch"
RUN_AS = "NUMBERMATCH_RUN_AS"  # run.py leaves its own command here, one word a line


def command(arguments: str = "") -> str:
    """Returns a command such as "python3 run.py play"."""
    words = [f'"{word}"' if " " in word else word for word in _program()]
    return " ".join([*words, arguments]).strip()


def _program() -> list[str]:
    if run_as := os.environ.get(RUN_AS):
        return run_as.splitlines()
    if sys.orig_argv[1:3] == ["-m", "bot"]:
        return sys.orig_argv[:3]
    if Path(sys.argv[0]).stem == PROGRAM and not shutil.which(PROGRAM):
        return sys.argv[:1]
    return [PROGRAM]
