import asyncio
import io
import sys
from contextlib import asynccontextmanager

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input

from bot.cli import main, play
from bot.terminal.saves import Saves
from bot.terminal.screen import FullScreen
from bot.terminal.session import Session
from tests.support.games import game_on
from tests.terminal.support import Terminal


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "data_folder", lambda: tmp_path)
    return tmp_path / "terminal"


@pytest.fixture
def sitting(folder, monkeypatch, capsys):
    """Runs `numbermatch play` on some typed lines, and returns what it printed."""

    def run(lines, *arguments, attended=True):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        sys.stdin.isatty = lambda: attended
        assert main(["play", *arguments]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def playing(tmp_path):
    """Opens the full-screen game on a board, or on the game that the test has already saved."""

    @asynccontextmanager
    async def start(board, *variant, welcome=False, **options):
        saves, terminal = Saves(tmp_path), Terminal()
        session = Session(saves, game_on(board, *variant, **options).setup, "match", saves.game("match"))
        terminal.session = session
        if welcome:
            session.welcome()
        with create_pipe_input() as terminal.keyboard, create_app_session(terminal.keyboard, terminal):
            terminal.application = FullScreen(session).application
            running = asyncio.create_task(terminal.application.run_async(handle_sigint=False))
            try:
                await terminal.press("", " Q ")
                yield terminal
            finally:
                terminal.keyboard.send_text("\x03")
                await asyncio.wait_for(running, 20)

    return start
