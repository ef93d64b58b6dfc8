"""Playing on a tap pad as a person would: by reading its labels."""

import re

from tests.support.hosting import labels_of


def keys_of(pad):
    return [label for label in labels_of(pad) if re.fullmatch(r"[A-I]\d+·\d", label)]


def _order(cell):
    return int(re.search(r"\d+", cell)[0]), cell[0].upper()


async def tap(discord, pad, *cells):
    """Taps each cell, paging to it if need be. Returns the pad as it then stands."""
    for cell in map(str.upper, cells):
        while not (found := [key for key in keys_of(discord.messages[pad.id]) if key.startswith(f"{cell}·")]):
            above = _order(cell) < _order(keys_of(discord.messages[pad.id])[0])
            await discord.click(pad, "Up" if above else "Down")
        await discord.click(pad, found[0])
    return discord.messages[pad.id]


async def play_by_tapping(discord, pad, play):
    """`play` is "add", or a move's cells from one end to the other."""
    if play.lower() == "add":
        await discord.click(
            pad, next(label for label in labels_of(discord.messages[pad.id]) if label.startswith("Add"))
        )
        return discord.messages[pad.id]
    cells = play.upper().split()
    pad = await tap(discord, pad, cells[0], cells[-1])
    if "Which one?" in pad.text:
        choices = {label: label.partition(" (")[0].split() for label in labels_of(pad)[:-1]}
        exact = [label for label, named in choices.items() if set(named) == set(cells)]
        await discord.click(pad, (exact or list(choices))[0])
    return discord.messages[pad.id]


async def clear_by_tapping(discord, pad):
    """Follows hints to the end of the sheet."""
    for _ in range(200):
        hinted = (await discord.click(pad, "Hint")).text
        if "Show the hint" in labels_of(discord.messages[pad.id]):  # the warning before a ranked game's first
            hinted = (await discord.click(pad, "Show the hint")).text
        pad = await play_by_tapping(discord, pad, re.search(r"Hint: (Add|[A-I]\d+(?: [A-I]\d+)+)", hinted)[1])
        if "Hint" not in labels_of(pad):
            return pad
    raise AssertionError("the hints never cleared the sheet")
