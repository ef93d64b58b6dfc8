"""A server with a long past, and one member's timed visit to its daily and its tables."""

import random
import time
from collections.abc import Awaitable, Callable
from functools import partial

from bot.app.application import Application
from bot.app.competition.leaderboards import Period, TableQuery
from bot.app.competition.table_list import MAIN_DAILY, all_tables
from bot.app.intents import Request
from bot.contest import days
from bot.game.actions import Add
from bot.game.board import digits_to_text
from bot.game.number_match import deal_sheet
from bot.records import Actor
from tests.support import history
from tests.support.contests import MATCH, MONDAY, moment, plant
from tests.support.games import some_match

NOW = moment("2027-03-27 12:00")  # late in a week and a month, when those tables are at their longest
_SERVER = 1
QUERIES = {
    **{f"daily, {period}": TableQuery(MAIN_DAILY, period) for period in Period},
    **{table.key: TableQuery(table.key) for table in all_tables() if not table.has_periods},
}

Times = dict[str, list[float]]


async def prepare(app: Application, results: int) -> None:
    await history.fill(app, results)
    await plant(app, count=days.day_at(NOW) - MONDAY.toordinal() + 1, board=digits_to_text(deal_sheet(1, 1)))


async def visit(app: Application, member: int, times: Times) -> None:
    async def timed(work: str, action: Callable[[], Awaitable]):
        began = time.perf_counter()
        outcome = await action()
        times[work].append((time.perf_counter() - began) * 1000)
        return outcome

    actor = Actor(history.user_id(_SERVER, member), "Player", "player", _SERVER, _SERVER)
    game = (await timed("`/daily`", partial(app.dailies.open, actor, MATCH))).record.game
    request = Request(actor, [some_match(game, random.Random(member)) or Add()], event_id=member)
    if not (await timed("a move", partial(app.panels.answer, request))).board.turn.applied:
        raise RuntimeError("the move was refused")
    for work, query in QUERIES.items():
        if not (await timed(work, partial(app.leaderboards.page, _SERVER, actor.user_id, query))).view.rows:
            raise RuntimeError(f"the {work} table is empty")
