"""Helpers for running the bot as a process of its own."""

import itertools
import sys
from pathlib import Path

from tests.support.loopback import id_of

NUMBERMATCH = str(Path(sys.executable).with_name("numbermatch"))


def server_on(shard):
    """The name of a server that belongs to this one of two shards."""
    names = (f"server{number}" for number in itertools.count())
    return next(name for name in names if (id_of("guild", name) >> 22) % 2 == shard)
