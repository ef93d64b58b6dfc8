"""A stand-in for Discord on loopback (REST and gateway), with a driver that plays the users.

    async with StandIn() as discord:
        await discord.start([sys.executable, "-m", "bot"], {"DATABASE_URL": url})
        board = (await discord.slash("newgame", user="ann")).last
        print((await discord.click(board, "Hint", user="ann")).text)
        assert not discord.violations

Users, servers, channels and roles are names, created on first use. `channel="general/x"` is a thread, `guild=None`
is the user's DM with the bot, and `guild=GROUP_CHAT` is a group chat that the bot is not in.

What no Discord client could do (an unknown command, a disabled button) raises ValueError. What the bot must never
do is refused as Discord would refuse it, and added to `violations`.

An action returns after `settle` seconds of quiet; for later work use `until` and `history`. A message sent by a
channel route cannot be traced to its cause, so give concurrent players a channel each.

`StandIn` is built in layers, and offers all that they do: `State` (switches and records), `World` (servers,
channels and faults) and `Users` (what people do). Not modelled: the members and presences intents (always 4014),
users' uploads, history from a given time, the global rate limit, and what the bot does not use, such as embeds,
replies, reactions and subcommands.
"""

from tests.support.loopback.models import BOT, CUT, GROUP_CHAT, TOKEN, Attachment, Channel, Message, Result, Role, id_of
from tests.support.loopback.processes import BotProcess
from tests.support.loopback.standin import StandIn

__all__ = [
    "BOT",
    "CUT",
    "GROUP_CHAT",
    "TOKEN",
    "Attachment",
    "BotProcess",
    "Channel",
    "Message",
    "Result",
    "Role",
    "StandIn",
    "id_of",
]
