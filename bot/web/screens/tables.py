"""A server's leaderboards, and the player's own record."""

from bot.app.application import Application
from bot.app.competition.leaderboards import Query
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.records import Actor
from bot.web.messages import Message
from bot.web.screens.blocks import Json, panel
from bot.web.screens.views import stats_blocks, table_blocks
from translation import _, later


async def table_panel(app: Application, actor: Actor, message: Message) -> Json:
    if actor.guild_id is None:
        raise Refusal(later("Leaderboards belong to a server."), cause=Cause.NO_SERVER)
    page = await app.leaderboards.page(actor.guild_id, actor.user_id, Query())
    return panel(_("Leaderboards"), table_blocks(page.view))


async def stats_panel(app: Application, actor: Actor) -> Json:
    today = await app.servers.today(actor.guild_id)
    view = await app.stats.of(actor.user_id, actor.name, actor.username, None, today)
    return panel(_("Your stats"), stats_blocks(view))
