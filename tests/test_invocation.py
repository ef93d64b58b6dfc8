import shutil
import sys

import pytest

from bot.invocation import RUN_AS, command


@pytest.mark.parametrize(
    ("run_as", "typed", "on_path", "advice"),
    [
        ("python3\nrun.py", "python /p/.venv/bin/numbermatch", False, "python3 run.py play"),
        ("py\nMy Games/run.py", "python /p/.venv/bin/numbermatch", False, 'py "My Games/run.py" play'),
        ("", "python .venv/bin/numbermatch", False, ".venv/bin/numbermatch play"),
        ("", "python /usr/bin/numbermatch", True, "numbermatch play"),
        ("", "python3 -m bot", False, "python3 -m bot play"),
    ],
)
def test_advice_names_the_command_as_it_was_run(monkeypatch, run_as, typed, on_path, advice):
    monkeypatch.setenv(RUN_AS, run_as)
    monkeypatch.setattr(sys, "orig_argv", typed.split())
    monkeypatch.setattr(sys, "argv", typed.split()[-1:])
    monkeypatch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}" if on_path else None)
    assert command("play") == advice
