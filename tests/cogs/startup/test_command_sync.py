from pathlib import Path

import discord
import pytest
from discord import app_commands

from bot.app.application import Application
from bot.cogs.startup import command_sync
from bot.cogs.startup.command_sync import sync_commands
from bot.cogs.startup.preflight import signed_in
from bot.config import SetupError, load_settings
from tests.support.loopback import CUT, TOKEN


class French(app_commands.Translator):
    def __init__(self, description):
        self.description = description

    async def translate(self, string, locale, context):
        is_description = context.location is app_commands.TranslationContextLocation.command_description
        return self.description if locale is discord.Locale.french and is_description else None


@pytest.fixture
async def sync(standin, sqlite_url, clock):
    """A function that syncs one command, as a new start would, and returns how many updates Discord has taken."""
    settings = load_settings(standin.env, Path("/nowhere"))

    async def play(interaction):
        pass

    async def start(description="Play", french="Jouer"):
        async with signed_in(settings, TOKEN) as client:
            tree = app_commands.CommandTree(client)
            tree.command(description=description)(play)
            await tree.set_translator(French(french))
            await sync_commands(tree, app)
        return sum(line.startswith("PUT") and status == 200 for line, status in standin.requests)

    async with Application.open(sqlite_url, clock) as app:
        yield start


async def test_a_changed_translation_is_synced_and_an_unchanged_one_is_not(sync, standin):
    assert [await sync(french=text) for text in ("Jouer", "Jouer", "Joue")] == [1, 1, 2]
    assert standin.commands[None][0]["description_localizations"] == {"fr": "Joue"}


async def test_an_activity_s_entry_point_is_kept_as_it_is(sync, standin):
    entry_point = {"name": "launch", "type": 4, "handler": 2, "description": "Launch", "contexts": [0]}
    standin.commands[None] = [entry_point]
    assert [await sync(), await sync()] == [1, 1]
    play, kept = standin.commands[None]
    assert play["name"] == "play" and entry_point.items() <= kept.items()


@pytest.mark.parametrize("route", ["GET */commands", "PUT */commands"])
@pytest.mark.parametrize("status", [400, 429, 503, CUT])
async def test_a_failed_sync_is_logged_and_tried_at_the_next_start(sync, standin, caplog, monkeypatch, route, status):
    await sync()
    standin.fail(status, route=route, times=-1, retry_after=3600)
    with monkeypatch.context() as patch:
        patch.setattr(command_sync, "_SYNC_SECONDS", 0.3)
        assert await sync("Play now") == 1
    assert "Could not update the commands" in caplog.text
    standin.faults.clear()
    assert await sync("Play now") == 2


async def test_a_failed_first_sync_stops_the_bot_and_names_the_commands(sync, standin):
    standin.fail(400, 50035, "PUT */commands")
    with pytest.raises(SetupError, match=r"the bot's commands \(400.*50035"):
        await sync()


async def test_commands_are_synced_only_when_they_change(discord, hosted):
    def syncs():
        return sum(line.startswith("PUT /applications") for line, _ in discord.requests)

    await hosted.restart()
    assert syncs() == 1
    discord.commands.clear()
    await hosted.restart()
    assert syncs() == 2
