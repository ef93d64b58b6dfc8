import asyncio
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock, patch

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run
from bot import invocation
from bot.cli import main
from bot.storage.upgrade import upgrade

ROOT = Path(run.__file__).parent


@pytest.fixture(autouse=True)
def environment_is_put_back():
    """run.py sets variables for the program that it becomes. They would lead later tests to the checkout's `.env`."""
    with patch.dict(os.environ):
        yield


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """A project whose .venv exists, with the installer replaced so that nothing is downloaded."""
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_text("")
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": Path(sys.executable)}.items():
        monkeypatch.setattr(run, name, value)
    installer = Mock(return_value=0)
    monkeypatch.setattr(
        run, "subprocess", Mock(call=installer, run=Mock(return_value=Mock(returncode=0, stdout=b"(3, 11)")))
    )
    return installer


def installs(pip):
    pip.reset_mock()
    run.install("requirements.txt")
    return pip.called


def test_it_installs_again_only_when_the_pins_change(pip, tmp_path):
    assert [installs(pip), installs(pip)] == [True, False]
    (tmp_path / "requirements.txt").write_text("pillow==13.0.0")
    assert [installs(pip), installs(pip)] == [True, False]


def test_it_installs_again_when_the_system_s_python_changes_under_it(pip, tmp_path, monkeypatch):
    link = tmp_path / "python"
    monkeypatch.setattr(run, "PYTHON", link)
    run.subprocess.run, run.subprocess.DEVNULL = subprocess.run, subprocess.DEVNULL
    link.symlink_to(sys.executable)
    assert [installs(pip), installs(pip)] == [True, False]
    link.unlink()
    link.write_text("#!/bin/sh\necho '(3, 99)'\n")
    link.chmod(0o755)
    assert [installs(pip), installs(pip)] == [True, False]
    link.write_text("#!/bin/sh\nexit 103\n")  # as on Windows, once the Python that made it is gone
    assert installs(pip) and "--clear" in pip.call_args_list[0].args[0]


def test_a_failed_install_is_explained_and_tried_again(pip, capsys):
    pip.return_value = 1
    with pytest.raises(SystemExit, match="2"):
        installs(pip)
    assert "Installing failed" in capsys.readouterr().err
    pip.return_value = 0
    assert installs(pip)


def test_pip_is_not_led_out_of_the_environment_by_the_host_s_settings(pip, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text("[install]\nuser = true\n")
    for name, value in {"PIP_USER": "1", "PIP_TARGET": "x", "PIP_CONFIG_FILE": str(tmp_path / "pip.conf")}.items():
        monkeypatch.setenv(name, value)
    installs(pip)
    real_pip = [sys.executable, "-m", "pip", "install", "--dry-run", "--no-index", "pip"]
    assert subprocess.run(real_pip, env=pip.call_args.kwargs["env"], capture_output=True).returncode == 0


def test_a_backup_by_cron_is_of_the_database_named_beside_run_py(tmp_path, monkeypatch, capsys):
    project, home = tmp_path / "project", tmp_path / "home"
    project.mkdir()
    home.mkdir()
    (project / ".env").write_text("DATABASE_URL=sqlite:///games.db")
    asyncio.run(upgrade(f"sqlite:///{project / 'games.db'}"))
    monkeypatch.chdir(home)
    monkeypatch.setattr(run, "ROOT", project)
    monkeypatch.setattr(run, "install", Mock())
    monkeypatch.setattr(run, "become", lambda command: main(command[1:]))
    run.main(["backup", "x"])
    assert f"from {project / 'games.db'} to x." in capsys.readouterr().out and (home / "x").exists()


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert re.fullmatch(r"numbermatch \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_nothing_in_the_folder_trips_pyenv_or_a_host_s_builder():
    assert not (ROOT / ".python-version").exists()
    # Heroku tries Ruby and Node before Python, and takes the first whose file it finds.
    assert not (ROOT / "Gemfile").exists() and not (ROOT / "package.json").exists()
    assert not re.search(r"(?im)^\s*VOLUME\b", (ROOT / "Dockerfile").read_text())


def test_an_old_python_is_named(monkeypatch, capsys):
    monkeypatch.setattr(run, "OLDEST_PYTHON", (9, 1))
    with pytest.raises(SystemExit, match="2"):
        run.main([])
    assert "needs Python 9.1 or newer" in capsys.readouterr().err


def test_a_missing_venv_module_is_named(monkeypatch, capsys):
    monkeypatch.setattr(run, "find_spec", lambda name: name != "ensurepip")
    with pytest.raises(SystemExit, match="2"):
        run.create_venv()
    assert "apt install python3-venv" in capsys.readouterr().err


def test_the_exit_status_is_the_commands():
    script = "import run, sys; run.become([sys.executable, '-c', 'raise SystemExit(7)'])"
    assert subprocess.call([sys.executable, "-c", script], cwd=ROOT) == 7


def pins_in(name):
    lines = (ROOT / name).read_text().splitlines()
    return dict(re.fullmatch(r"([\w-]+)==([\w.]+)(?: ; .*)?", line).groups() for line in lines)


def test_the_pins_satisfy_the_project_and_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    runtime, development = pins_in("requirements.txt"), pins_in("requirements-dev.txt")
    assert runtime.items() <= development.items()
    for pins, wanted in ((runtime, project["dependencies"]), (development, project["optional-dependencies"]["dev"])):
        for requirement in map(Requirement, wanted):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize(
    ("started_as", "on_path", "windows", "advised"),
    [
        ("python3.13", {"python3": sys.executable}, False, "python3.13"),
        ("/long/path/Python", {"python3": sys.executable}, False, "python3"),
        ("/long/path/Python", {"python3": __file__}, False, "/long/path/Python"),
        ("/long/path/Python", {}, False, "/long/path/Python"),
        ("/Program Files/python.exe", {"py": "py.exe"}, True, "py"),
    ],
    ids=["as typed", "macOS or pyenv", "python3 is another", "no python3", "Windows's launcher"],
)
def test_the_program_is_told_how_it_was_run(monkeypatch, started_as, on_path, windows, advised):
    monkeypatch.setattr("shutil.which", on_path.get)
    monkeypatch.setattr(run, "WINDOWS", windows)
    monkeypatch.setattr(sys, "orig_argv", [started_as, "run.py", "play"])
    monkeypatch.setattr(sys, "argv", ["run.py", "play"])
    for step in ("install", "become"):
        monkeypatch.setattr(run, step, Mock())
    run.main(["play"])
    assert invocation.command("play") == f"{advised} run.py play"
