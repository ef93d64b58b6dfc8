"""A daily whose stored sheet or par is cut short."""

import pytest
from sqlalchemy import func, update

from bot.storage import schema
from tests.support.contests import MATCH, moment, open_daily, plant
from tests.support.games import game_on
from tests.support.hosting import actor

ALICE = actor()


@pytest.mark.parametrize("column", [schema.dailies.c.snapshot, schema.pars.c.par], ids=["sheet", "par"])
@pytest.mark.parametrize("was_played", [True, False])
async def test_a_damaged_daily_is_still_one_sheet_for_everyone(app, clock, column, was_played):
    clock.now = moment("2027-03-08 12:00")
    planted = await plant(app)
    if was_played:
        await open_daily(app, ALICE)
    async with app.database.write() as connection:
        await connection.execute(update(column.table).values({column: func.substr(column, 1, 20)}))
    await app.sheets.refuse_if_live(ALICE, game_on("3719").setup)
    bobs, alices = [await app.dailies.open(who, MATCH) for who in (actor("bob"), ALICE)]
    assert bobs.record.game.setup == alices.record.game.setup == bobs.sheet.setup
    assert (bobs.sheet.setup == planted) == (was_played or column.name == "par")
    assert await app.sheets.stored(MATCH, bobs.sheet.day) == bobs.sheet
