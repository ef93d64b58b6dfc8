"""What a daily's or a duel's board says and offers."""

from dataclasses import replace

import pytest

from bot.app.intents import OpenDaily
from bot.app.modes.duel import Rematch
from bot.game.errors import Refusal
from bot.game.stars import Marks
from bot.storage import goals, schema
from tests.support.contests import DOODLE, MATCH, MONDAY, moment, plant
from tests.support.hosting import actor
from tests.support.searches import ALICE, ask, play, said


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.now = moment(f"{MONDAY} 12:00")


async def test_a_stuck_daily_offers_finish_which_asks_and_then_gives_the_result(app):
    await plant(app, board="3146")
    await ask(app, OpenDaily(MATCH.key))
    going = await play(app, "c1 d1; add; add; b1 a2; a1 e1; add; g1 h1 i1 d3; f1 a3", confirmed=True)
    assert "Finish" not in [str(offer.label) for offer in going.offers]
    stuck = await play(app, "add")
    [finish] = [offer for offer in stuck.offers if str(offer.label) == "Finish"]
    asked = await ask(app, finish.intent)
    assert "one attempt" in str(asked.question.text) and not asked.record.ended
    ended = await ask(app, finish.intent, confirmed=True)
    assert ended.record.ended and "digits left" in said(ended) and ended.offer("share")


@pytest.mark.parametrize(("game", "label"), [(MATCH, "Add +3"), (DOODLE, "Add +4")])
async def test_add_shows_its_cost(app, game, label):
    await plant(app, game=game)
    assert str((await ask(app, OpenDaily(game.key))).offer("add").label) == label


async def test_equal_marks_are_shown_as_one(app):
    setup = await plant(app)
    async with app.database.write() as connection:
        known = await goals.get(connection, setup)
        await connection.execute(schema.goals.delete())
        await goals.keep(connection, setup, known._replace(marks=Marks(3, 3)))
    assert "more stars: ⭐⭐⭐ 3" in said(await ask(app, OpenDaily(MATCH.key)))
    assert said(await play(app, "a1 b1")).count("⭐") == 3


async def test_a_rematch_is_refused_where_the_bot_cannot_post(app):
    alice = replace(ALICE, guild_id=None)
    challenge = await app.duels.challenge(alice, actor("bob").user_id)
    with pytest.raises(Refusal, match="Press Rematch on its result there"):
        await ask(app, Rematch(challenge.duel.id), alice)
