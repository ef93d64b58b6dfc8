"""Lays out a replay. Its boards are made in a solver's process, so this module imports no server."""

import msgspec

from bot.app.panel import Replay, ReplayLine
from bot.records import Preferences
from bot.web import protocol
from bot.web.protocol import Block, Button, Press
from bot.web.views import view_of
from translation import current_language, speaking

STEPS_SENT = 60  # at a time


async def replay_blocks(replay: Replay) -> list[Block]:
    assert replay.drawer
    first, length = replay.step - replay.step % STEPS_SENT, max(len(each.line) for each in replay.lines)
    steps = range(first, first + STEPS_SENT + 1)
    encoded = await replay.drawer(encoded_views, replay.lines, steps, current_language())
    lines = [
        protocol.Line(str(line.label), views, _tries(line, steps))
        for line, views in zip(replay.lines, msgspec.json.decode(encoded, type=list[list[protocol.View]]), strict=True)
    ]
    parts = [Press(str(replay.at(step))) for step in range(0, length + 1, STEPS_SENT)]
    return [protocol.ReplayBlock(lines, first, replay.step, length, parts, STEPS_SENT)]


def encoded_views(lines: tuple[ReplayLine, ...], steps: range, language: str, seconds: float) -> bytes:
    """Returns each line's boards at these steps. A line that has ended before them gives its last board."""

    def view(line: ReplayLine, index: int) -> protocol.View:
        step = line.step(index, Preferences())
        return msgspec.structs.replace(view_of(step.board), caption=step.text)

    with speaking(language):
        return msgspec.json.encode(
            [[view(each, index) for index in steps if index <= max(len(each.line), steps[0])] for each in lines]
        )


def _tries(line: ReplayLine, steps: range) -> list[Button]:
    offers = (line.practice(index) for index in steps)
    return [Button(str(offer.label), Press(str(offer.intent))) for offer in offers if offer and not offer.is_spent]
