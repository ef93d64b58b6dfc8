"""For tests of faults: a board of easy moves, Discord's routes, and what was stored and shown."""

from sqlalchemy import select

from bot.cogs.board.button_state import Press
from bot.storage.schema import actions
from tests.support.loopback import BOT

PAIRS = "/".join(["373737373", "464646464"] * 4)
MOVES = [f"{left}{row} {right}{row}" for row in range(1, 9) for left, right in ("ab", "cd", "ef", "gh")]
CALLBACK = "POST /interactions/*"
EDIT, SEND = "PATCH /channels/*", "POST /channels/*"


async def stored(hosted):
    """Every line that has been played, in order."""
    async with hosted.app.database.read() as connection:
        return list(await connection.scalars(select(actions.c.line).order_by(actions.c.game_id, actions.c.version)))


def boards_in(discord, channel):
    return [m for m in discord.history(channel) if m.author == BOT and not m.ephemeral and m.controls]


def press_on(board):
    return Press.read(board.controls[0]["custom_id"].split(":")[1])


def showings_asked(hosted, board):
    """How many have joined the queue to show this board, for a test that must wait until they all have."""
    return hosted.client.parts.live._queues[press_on(board).game_id].asked
