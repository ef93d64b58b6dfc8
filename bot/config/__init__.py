"""The host's settings: read from the environment and `.env`, and checked before anything starts."""

from bot.config.checks import require_token
from bot.config.disks import require_durable_database
from bot.config.errors import SetupError
from bot.config.settings import Settings, load_settings
from bot.config.user_folder import data_folder

__all__ = [
    "Settings",
    "SetupError",
    "data_folder",
    "load_settings",
    "require_durable_database",
    "require_token",
]
