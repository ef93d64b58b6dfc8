"""A player's own game in a channel, where others can watch. Its score goes into the server's best scores."""

from bot.app.mode import Mode
from bot.app.panel import Audience
from bot.contest.bests import Category
from bot.records import Actor, GameRecord, Kind
from bot.storage import scores
from bot.storage.database import Connection, Database
from translation import Text, later


class SoloMode(Mode):
    key = Kind.SOLO
    name = later("Solo game")
    audience = Audience.WATCHERS
    deals_on_request = True

    def slot(self, channel_id: int, user_id: int) -> str:
        return f"{channel_id}:{user_id}"

    def may_play(self, actor: Actor, record: GameRecord) -> bool:
        return record.owner_id == actor.user_id and record.channel_id == actor.channel_id

    async def follow(self, connection: Connection, before: GameRecord, after: GameRecord) -> None:
        if after.guild_id is not None and after.ranked and after.ended and not before.ended:
            category = Category(after.game.setup.variant, after.game.setup.level)
            await scores.offer(connection, after.guild_id, category, after.owner_id, after.id)

    async def hint_question(self, database: Database, record: GameRecord) -> Text | None:
        if not record.ranked or record.guild_id is None:
            return None
        async with database.read() as connection:
            if await scores.has_seen_line(connection, record.owner_id, record.game.setup.variant):
                return None
        return later(
            "In the best scores, a hint ranks this game below all games without help. Undo won't take it back."
        )
