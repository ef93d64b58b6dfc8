"""A channel's game, in which anyone there may move. Each player's points go into the server's table."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from cachetools import LRUCache

from bot.app.intents import ShowCurrent
from bot.app.mode import Details, Mode
from bot.app.panel import Audience, Note, NoteKind, Offer
from bot.app.players import Players
from bot.contest.clear_shares import transfers
from bot.errors import StorageUnavailable
from bot.game.actions import Action, Add
from bot.game.errors import Refusal
from bot.game.history import Credit
from bot.game.turns import NeedsConfirmation
from bot.records import Actor, GameRecord, Kind
from bot.storage import contributions
from bot.storage.database import Connection, Database
from translation import joined, later, later_plural

IDLE_MINUTES = 30
_LEADERS = 5


class SharedMode(Mode):
    key = Kind.SHARED
    name = later("Shared game")
    audience = Audience.CHANNEL
    changes_unasked = True
    deals_on_request = True

    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players
        self._shares: LRUCache[tuple[int, int], Counter[int]] = LRUCache(500)  # by game and sheet

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"{channel_id}"

    def may_play(self, actor: Actor, record: GameRecord) -> bool:
        return record.channel_id == actor.channel_id

    def require_control(self, actor: Actor, record: GameRecord, now: float) -> None:
        self.require_player(actor, record)
        is_idle = now - record.updated_at >= IDLE_MINUTES * 60
        if record.owner_id == actor.user_id or actor.moderator or is_idle:
            return
        message = later_plural(
            "Only the player who started a shared game, or a moderator, can restart or end it. After {count} "
            "minute with no move, anyone can.",
            "Only the player who started a shared game, or a moderator, can restart or end it. After {count} "
            "minutes with no move, anyone can.",
            IDLE_MINUTES,
        )
        raise Refusal(message)

    def question_before(self, record: GameRecord, actions: Sequence[Action]) -> NeedsConfirmation | None:
        """Asks before one Add follows another, since that spends everyone's adds and buries their board."""
        game = record.game
        repeats_last = actions[0] == Add() and game.steps and game.steps[-1].play == str(Add())
        is_needless = (repeats_last and game.rules.has_move(game.position.board)) or (Add(), Add()) in pairwise(actions)
        if not is_needless or game.position.adds_left == 0 or game.rules.add_loses(game.position):
            return None
        text = later("Each Add doubles the digits for everyone here.")
        # Translators: a button: use Add one time only.
        return NeedsConfirmation(text, Add(), yes=later("Add once"))

    def menu(self, actor: Actor) -> Sequence[Offer]:
        return () if actor.in_dm else (Offer(self.name, ShowCurrent(self.key)),)

    async def follow(self, connection: Connection, before: GameRecord, after: GameRecord) -> None:
        """Stores the change in each player's contribution, so that Undo and Restart take back what they undo."""
        shares = await _share_clears(connection, before, after)
        if after.guild_id is None or not after.ranked:
            return
        gains = {}
        for user_id in {*before.game.credits, *after.game.credits, *shares}:
            old, new = before.game.credits.get(user_id, Credit()), after.game.credits.get(user_id, Credit())
            gain = Credit(new.moves - old.moves, new.points - old.points + shares[user_id])
            if gain != Credit():
                gains[user_id] = gain
        await contributions.add(connection, after.guild_id, gains)

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        """Adds the tally, with the points for each clear shared as they are in the server's table.

        All who watch are shown the same panel, so nothing here may depend on the actor.
        """
        shares = await self._shares_in(record)
        points = {user_id: credit.points + shares[user_id] for user_id, credit in record.game.credits.items()}
        leaders = sorted(points, key=lambda user_id: -points[user_id])[:_LEADERS]
        names = await self._players.names(record.guild_id, leaders)
        said = [joined(" ", (name, str(points[each]))) for each, name in zip(leaders, names, strict=True)]
        if others := len(points) - len(leaders):
            said.append(later_plural("{count} more player", "{count} more players", others))
        return Details(notes=(Note(joined(" · ", said), NoteKind.QUIET),) if said else ())

    async def _shares_in(self, record: GameRecord) -> Counter[int]:
        key = record.id, record.game.sheet
        if record.game.position.stage > 1 and key not in self._shares:
            with suppress(StorageUnavailable):
                async with self._database.read() as connection:
                    self._shares[key] = await contributions.shares_in(connection, record.id)
        return self._shares.get(key, Counter())


async def _share_clears(connection: Connection, before: GameRecord, after: GameRecord) -> Counter[int]:
    sheet_changes = after.game.sheet - before.game.sheet
    if not sheet_changes or not after.game.rules.clear_points:
        return Counter()
    # One turn can undo a clear and make it again, which changes the sheet twice and leaves the stage as it was.
    lowest_stage = min(before.game.position.stage, after.game.position.stage) - (sheet_changes - 1)
    return await contributions.replace_shares(connection, after.id, lowest_stage, transfers(after.game))
