#!/usr/bin/env python3
"""Installs what is needed into .venv, then runs Number Match.

python3 run.py [ARGUMENTS]            the bot, or any numbermatch command
python3 run.py test [ARGUMENTS]       the tests
python3 run.py benchmark [ARGUMENTS]  the benchmarks
"""

# An old Python must get as far as being told so: keep to the standard library and to what 3.6 can read.
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
# Four workers even on two cores, since the tests spend much of their time waiting for other processes.
TOOLS = {"test": ["pytest", "-n", "4", "--dist", "worksteal"], "benchmark": ["benchmarks"]}


def main(arguments: "list[str]") -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        needed = f"{OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]}"
        found = f"{sys.version_info[0]}.{sys.version_info[1]}"
        fail(f"Number Match needs Python {needed} or newer, and this is {found}. Get it from python.org/downloads.")
    if arguments and arguments[0] in TOOLS:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        become([str(PYTHON), "-m", *TOOLS[arguments[0]], *arguments[1:]])
    install("requirements.txt")
    # The program's advice names this command, since `numbermatch` is not on the user's PATH.
    os.environ["NUMBERMATCH_RUN_AS"] = f"{python_command()}\n{sys.argv[0]}"
    # Under cron the working folder is another one, and the command looks here for .env.
    os.environ["NUMBERMATCH_PROJECT"] = str(ROOT)
    become([str(PROGRAMS / "numbermatch"), *arguments])


def python_command() -> str:
    """Returns what to type for this Python. macOS, pyenv and Windows's `py` replace that with a long path."""
    started_as = sys.orig_argv[0]
    if not os.path.isabs(started_as):
        return started_as
    if WINDOWS:  # PowerShell would not run a quoted path
        return "py" if shutil.which("py") else started_as
    python3 = shutil.which("python3")
    return "python3" if python3 and os.path.samefile(python3, sys.executable) else started_as


def install(pins: str) -> None:
    """Installs the pins and the project, unless nothing has changed since the last time."""
    stamp = VENV / f"installed-{pins}"
    if stamp.exists() and stamp.read_text() == fingerprint(pins):
        return
    print(f"Installing into {VENV}. This takes a minute, and happens only once for each version.", file=sys.stderr)
    if not venv_version() or subprocess.run(PIP, capture_output=True).returncode:
        create_venv()
    for what in (["--requirement", pins], ["--no-deps", "--editable", "."]):
        # Standard input and output belong to the command that follows.
        command = [*PIP, "install", "--quiet", *what]
        if subprocess.call(command, cwd=ROOT, env=pip_environment(), stdin=subprocess.DEVNULL, stdout=sys.stderr):
            fail("Installing failed, for the reason above. If it names a connection, check the internet and try again.")
    stamp.write_text(fingerprint(pins))


def fingerprint(pins: str) -> str:
    """Returns a digest of all that an install depends on. That includes the folder, which paths inside .venv name."""
    sources = os.fsencode(ROOT) + (ROOT / pins).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(sources + venv_version()).hexdigest()


def venv_version() -> bytes:
    """Returns the version of .venv's Python, or nothing if it does not run. It follows the system's through a link."""
    try:
        command = [str(PYTHON), "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout
    except OSError:
        return b""


def pip_environment() -> "dict[str, str]":
    """Returns the environment without the host's settings that would have pip install outside .venv."""
    elsewhere = ("PIP_TARGET", "PIP_PREFIX", "PIP_ROOT", "PIP_PYTHON")
    environment = {name: value for name, value in os.environ.items() if name not in elsewhere}
    environment["PIP_USER"] = "0"  # this overrules pip.conf too
    return environment


def create_venv() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        fail("This Python lacks its venv module. On Debian or Ubuntu, run: sudo apt install python3-venv")
    # A link to a Python that has since been removed cannot be mended.
    clear = [] if venv_version() else ["--clear"]
    if subprocess.call([sys.executable, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        fail(f"Cannot create {VENV}. Move the project to a folder that you may write to, then try again.")


def become(command: "list[str]") -> NoReturn:
    """Hands over to the command, so that signals reach it and its exit status is ours."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. It sends Ctrl+C to both, and this one must outwait the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(f"Cannot start: {error}. Delete {VENV} and try again.")
