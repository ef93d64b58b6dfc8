import asyncio
from types import SimpleNamespace

import discord.http
import discord.webhook.async_
import pytest

from bot.cogs.messaging import reply
from tests.support.faults import PAIRS


@pytest.fixture(autouse=True)
def short_back_offs(monkeypatch):
    """discord.py waits 1, 3, 5... whole seconds after a server error. Its waits for rate limits are floats."""

    def sleep(seconds):
        return asyncio.sleep(0 if isinstance(seconds, int) else seconds)

    for module in (discord.http, discord.webhook.async_):
        monkeypatch.setattr(module, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))


@pytest.fixture(params=[reply.DEFER_SECONDS, 0.01], ids=["prompt", "deferred"])
def either_pace(request, standin, monkeypatch):
    """A deferred answer's message is made at once and filled in later, so boards arrive out of order."""
    monkeypatch.setattr(reply, "DEFER_SECONDS", request.param)
    standin.ack_seconds = 30


@pytest.fixture
async def board(discord):
    """Alice's game, in which each of MOVES scores 2."""
    return (await discord.slash("newgame", board=PAIRS)).last


@pytest.fixture
async def pad(discord, board):
    return (await discord.click(board, "Tap to play")).last
