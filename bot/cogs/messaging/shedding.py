"""Turns interactions away in an overload, as cheaply as can be: there may be twice as many of them as of moves."""

from contextlib import suppress

import discord

from bot.app.load.gate import Busy, Gate
from bot.app.tasks import BackgroundTasks
from bot.cogs.internals import Payload, whisper_once
from bot.cogs.messaging.admission import Admission
from bot.cogs.messaging.delivery import CONNECTION_ERRORS
from translation import speaking


class Shedder:
    def __init__(self, client: discord.Client, gate: Gate, admission: Admission) -> None:
        self._client = client
        self._gate = gate
        self._admission = admission
        self._telling = BackgroundTasks()

    def turns_away(self, interaction: Payload) -> bool:
        """Refuses an interaction if the process is overloaded, before discord.py has spent anything on it."""
        if not self._gate.is_overloaded():
            return False
        is_keystroke = interaction["type"] == discord.InteractionType.autocomplete.value
        if not is_keystroke and self._admission.is_new(int(interaction["id"])):
            self._telling.start(self._tell(interaction, self._gate.refuse()))
        return True

    async def _tell(self, interaction: Payload, busy: Busy) -> None:
        with speaking(interaction["locale"]), suppress(*CONNECTION_ERRORS):
            await whisper_once(self._client, interaction, str(busy))
