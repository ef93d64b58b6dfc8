"""The releases' files, and ways to use them."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.contests import moment, table_in
from tests.support.loopback import Message, Result
from tests.support.loopback.protocol import Action, Component

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = {"b475f8f": FIXTURES, "7bf0924": FIXTURES / "7bf0924"}
RECORDED_UNTIL = moment("2027-03-10 12:00")
every_release = pytest.mark.parametrize("release", RELEASES, indirect=True)


def recorded(name, release=FIXTURES):
    return json.loads((release / name).read_text(encoding="utf-8"))


def unpack_database(path, release=FIXTURES, name="games.db"):
    path.write_bytes(gzip.decompress((release / f"{name}.gz").read_bytes()))
    return path


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql, values).fetchall()


def figures_in(table):
    """A leaderboard's rows, as (place, name, the numbers in the row)."""
    return [(place, name, [*map(int, re.findall(r"\d+", rest))]) for place, name, rest in table_in(table)]


class OldMessages:
    """Puts the release's messages back into Discord, and uses their controls."""

    def __init__(self, discord, release):
        self._discord, self._carriers = discord, {}
        for number, sent in recorded("messages.json", release).items():
            channel = discord.channel(sent["channel"], sent.get("guild", "home"))
            message = Message(int(number), channel, caller=sent["caller"], flags=sent["flags"])
            discord.messages[message.id] = message
            for custom_id, kind in sent["controls"].items():
                if custom_id not in self._carriers or not message.ephemeral:  # anyone can use a public one
                    self._carriers[custom_id] = message, kind

    def reader_of(self, custom_id):
        """Someone who can see the message that carries a control."""
        return self._carriers[custom_id][0].caller or "alice"

    async def press(self, custom_id, user, *, beside=None):
        """Presses a button. `beside` names a recorded neighbour, for one that the recorded games never showed."""
        message = self._carrying(beside or custom_id, custom_id=custom_id)
        return await self._discord.click(message, custom_id, user, stale=True)

    async def choose(self, custom_id, user, *values):
        message = self._carrying(
            custom_id, custom_id=custom_id, min_values=0, options=[{"value": value} for value in values]
        )
        return await self._discord.select(message, *values, user=user, stale=True)

    async def submit(self, custom_id, user, fields, *, opened_by):
        """Submits a dialog that was left open over the upgrade."""
        message, _ = self._carriers[opened_by]
        inputs = [{"type": Component.TEXT_INPUT, "custom_id": name} for name in fields]
        dialog = {"custom_id": custom_id, "components": [{"type": Component.LABEL, "component": i} for i in inputs]}
        return await self._discord.submit(
            Result(user, message.channel, Action.COMPONENT, message, modal=dialog), fields
        )

    def _carrying(self, recorded_id, **control):
        message, kind = self._carriers[recorded_id]
        row = {"type": 1, "components": [{"type": kind, **control}]}
        return Message(message.id, message.channel, caller=message.caller, flags=message.flags, components=[row])
