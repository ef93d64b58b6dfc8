"""Ends a player's game and watches its replay, which is the heaviest thing that a player can ask for."""

from tests.support.hosting import labels_of
from tests.support.loopback import Message, StandIn


async def end_and_review(discord: StandIn, user: str, channel: str) -> None:
    question = await discord.slash("quit", user, channel)
    await discord.click(discord.messages[question.original], "End the game")
    await discord.click(await _offering(discord, user, channel, "Review"), "Review", user)
    await discord.click(await _offering(discord, user, channel, "Watch the replay"), "Watch the replay", user)
    if not (await _offering(discord, user, channel, "Step through")).attachments:
        raise RuntimeError("no replay was drawn")


async def _offering(discord: StandIn, user: str, channel: str, label: str) -> Message:
    """Waits for a message of this player's that has the button."""

    def found() -> list[Message]:
        theirs = [each for each in discord.history(discord.channel(channel), user) if each.caller == user]
        return [each for each in theirs if label in labels_of(each)]

    if not await discord.until(found, discord.patience):
        raise RuntimeError(f"{user} was not offered {label}")
    return found()[-1]
