"""Asks the host for the bot's token at a terminal, checks it with Discord, and offers to save it."""

import asyncio
import getpass
import os
from dataclasses import replace

from bot.config import Settings, SetupError, require_token, save_token
from bot.config.env_file import clean_token
from bot.config.errors import TokenRefused


def ask_for_token(settings: Settings) -> Settings:
    """Returns settings whose token Discord does not refuse. If the host gives up, raises the last mistake."""
    pasted = False
    while mistake := _find_mistake(settings):
        print(mistake)
        try:
            token = clean_token(getpass.getpass("Paste the token (it stays hidden), or press Enter to stop: "))
        except EOFError:
            token = ""
        if not token:
            raise mistake
        settings = replace(settings, token=token, token_source="your paste")
        pasted = True
    return _offer_to_save(settings) if pasted else settings


def _find_mistake(settings: Settings) -> SetupError | None:
    try:
        token = require_token(settings)
    except SetupError as mistake:
        return mistake
    # Imported late, so that a missing token is asked for at once.
    from bot.cogs.startup.preflight import check_token

    try:
        asyncio.run(check_token(settings, token))
    except TokenRefused as refusal:
        return refusal
    except SetupError:
        print("Discord does not answer, so the token is not checked yet.")
    return None


def _offer_to_save(settings: Settings) -> Settings:
    try:
        answer = input(f"Save it in {settings.env_file} for next time? [Y/n] ")
    except EOFError:
        return settings
    if answer.strip().lower() not in ("", "y", "yes"):
        return settings
    try:
        save_token(settings.env_file.parent, require_token(settings))
    except SetupError as error:
        print(error, "The bot starts all the same.")
        return settings
    if os.environ.get("DISCORD_TOKEN"):
        print("DISCORD_TOKEN is also set in the environment, which wins over .env. Remove it there.")
    return replace(settings, token_source=str(settings.env_file))
