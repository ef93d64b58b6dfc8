"""Keeps the tables of ordinary games in step with those games."""

from collections import Counter

from bot.contest.bests import Category
from bot.contest.clear_shares import transfers
from bot.game.history import Credit
from bot.records import GameRecord, Kind
from bot.storage import contributions, scores
from bot.storage.database import Connection


async def follow_scores(connection: Connection, before: GameRecord, after: GameRecord) -> None:
    """Updates best scores and contributions, in the transaction that changes a game."""
    if after.guild_id is None or not after.ranked:
        return
    if after.kind is Kind.SOLO and after.ended and not before.ended:
        category = Category(after.game.setup.variant, after.game.setup.level)
        await scores.offer(connection, after.guild_id, category, after.owner_id, after.id)
    elif after.kind is Kind.SHARED:
        await contributions.add(connection, after.guild_id, await _gains(connection, before, after))


async def _gains(connection: Connection, before: GameRecord, after: GameRecord) -> dict[int, Credit]:
    """Returns the change in each player's contribution, so that Undo and Restart take back what they undo."""
    shares = await _share_clears(connection, before, after)
    gains = {}
    for user_id in {*before.game.credits, *after.game.credits, *shares}:
        old, new = before.game.credits.get(user_id, Credit()), after.game.credits.get(user_id, Credit())
        gain = Credit(new.moves - old.moves, new.points - old.points + shares[user_id])
        if gain != Credit():
            gains[user_id] = gain
    return gains


async def _share_clears(connection: Connection, before: GameRecord, after: GameRecord) -> Counter[int]:
    sheet_changes = after.game.sheet - before.game.sheet
    if not sheet_changes or not after.game.rules.clear_points:
        return Counter()
    # One line can undo a clear and make it again, which changes the sheet twice and leaves the stage as it was.
    lowest_stage = min(before.game.position.stage, after.game.position.stage) - (sheet_changes - 1)
    return await contributions.replace_shares(connection, after.id, lowest_stage, transfers(after.game))
