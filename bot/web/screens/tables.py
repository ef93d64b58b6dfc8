"""A server's leaderboards, and the player's own record."""

from bot.app.application import Application
from bot.app.competition.leaderboards import PERIOD_NAMES, Period, TablePage, TableQuery
from bot.app.competition.table_list import MAIN_DAILY, Table, all_tables, table_called
from bot.app.present.result_words import crowning
from bot.errors import Cause
from bot.game.errors import Refusal
from bot.game.registry import level_name
from bot.game.rules import Level
from bot.records import Actor
from bot.web.messages import Message
from bot.web.screens.blocks import Json, button, buttons, heading, panel, select, text
from bot.web.screens.views import stats_blocks, table_blocks
from translation import _, later, pgettext


async def table_panel(app: Application, actor: Actor, message: Message) -> Json:
    """Shows a table of the server that the session belongs to. A page cannot name another."""
    if actor.guild_id is None:
        raise Refusal(later("Leaderboards belong to servers that have this bot."), cause=Cause.NO_SERVER)
    table, query = table_called(MAIN_DAILY), TableQuery()
    if message.has("table"):
        table = message.read("table", table_called)
        query = TableQuery(
            table.key, message.read("period", Period), message.read("level", Level), message.number("page")
        )
    async with app.leaderboards.paced_page(actor.guild_id, actor.user_id, query) as page:
        blocks = [*_choices(table, query), heading(page.view.title), text(page.view.subtitle, "quiet")]
        blocks += table_blocks(page.view)
    if page.champions:
        blocks.append(text(crowning(table.game, page.champions)))
    return panel(_("Leaderboards"), [*blocks, *_paging(page, query)])


async def stats_panel(app: Application, actor: Actor) -> Json:
    today = await app.servers.today(actor.guild_id)
    async with app.stats.paced(actor.user_id, actor.name, actor.username, None, today) as view:
        return panel(_("Your stats"), stats_blocks(view))


def _choices(table: Table, query: TableQuery) -> list[Json]:
    first = query._replace(page=1)
    tables = [button(each.name, _asking(first._replace(table=each.key)), chosen=each == table) for each in all_tables()]
    blocks = [select(pgettext("a leaderboard", "Table"), tables)]
    if table.has_periods:
        periods = [
            button(name, _asking(first._replace(period=period)), chosen=period is query.period)
            for period, name in PERIOD_NAMES.items()
        ]
        blocks.append(select(_("Period"), periods))
    if table.levels:
        levels = [
            button(level_name(level), _asking(first._replace(level=level)), chosen=level is query.level)
            for level in table.levels
        ]
        blocks.append(select(_("Level"), levels))
    return blocks


def _paging(page: TablePage, query: TableQuery) -> list[Json]:
    row = []
    if page.number > 1:
        row.append(button(_("Previous page"), _asking(query._replace(page=page.number - 1))))
    if page.number < page.pages:
        row.append(button(_("Next page"), _asking(query._replace(page=page.number + 1))))
    return [buttons(row, "compact")] if row else []


def _asking(query: TableQuery) -> Json:
    return {"type": "table", **query._asdict()}
