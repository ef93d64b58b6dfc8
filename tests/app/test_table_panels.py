"""Tables, stats, reviews, rules and the reminder, as every front end gets them."""

import pickle
from dataclasses import replace

import pytest

from bot.app.analysis.review_panels import ShowLesson, ShowReplay, ShowStep
from bot.app.analysis.review_views import Track
from bot.app.competition.best_lines import ShowBestLine
from bot.app.competition.leaderboards import TableQuery
from bot.app.competition.reminders import SetReminder
from bot.app.intents import OpenDaily, ShowReminder, ShowReview, ShowRules, ShowStats, ShowToday
from bot.game.errors import Refusal
from bot.records import FrontEnd, Preferences
from renderers.tables import DayResult
from tests.support.contests import DOODLE, MONDAY, clear_daily, moment, plant
from tests.support.hosting import actor
from tests.support.searches import ALICE, ask, give_up, play, said, start


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.now = moment("2027-03-08 12:00")


def view_of(panel):
    return panel.view.describe(Preferences())


def offers_in(panel):
    controls = getattr(panel.view, "controls", ())
    return [*panel.offers, *(offer for row in (*controls, *(each.options for each in panel.choices)) for offer in row)]


async def stuck_game(app):
    record = await start(app, "1189955", adds=0)
    await play(app, "f1 g1; d1 e1; a1 b1")
    return record.id


async def test_stats_chart_a_player_who_has_only_played_doodle_dailies(app):
    await plant(app, game=DOODLE)
    await ask(app, OpenDaily(DOODLE.key))
    await play(app, "a1 b1; c1 d1")
    [day] = view_of(await ask(app, ShowStats())).days
    assert (day.result, day.number, day.best, day.stars) == (DayResult.CLEARED, 4, 4, (3, True))


async def test_stats_on_ones_own_computer_have_no_rows_that_take_other_players(app):
    async def labels(who):
        return {stat.label for stat in view_of(await ask(app, ShowStats(), who)).stats}

    assert await labels(ALICE) - await labels(actor(guild=None, is_local=True)) == {
        "Duels won",
        "Days won",
        "Weeks won",
    }


async def test_a_table_is_only_ever_the_askers_own_servers(app):
    await plant(app)
    await clear_daily(app, ALICE)
    assert [row.name for row in view_of(await ask(app, ShowToday("match"))).rows] == ["alice"]
    assert not view_of(await ask(app, ShowToday("match"), actor("bob", guild="away"))).rows
    with pytest.raises(Refusal, match="belong to servers"):
        await ask(app, TableQuery(), actor(guild=None))


async def test_an_ended_public_game_is_reviewed_only_in_its_own_server(app):
    game_id = await stuck_game(app)
    await give_up(app, ALICE, game_id)
    for who in (actor("bob"), actor("bob", "elsewhere"), actor(guild="away")):
        assert "At move 3" in said(await ask(app, ShowReview(game_id, 1), who))
    on_a_page = actor("bob", "elsewhere", front_end=FrontEnd.WEB)
    for intent in (
        ShowReview(game_id, 1),
        ShowLesson(game_id, 1),
        ShowStep(game_id, 1, Track.BEST, 0),
        ShowReplay(game_id, 1, Track.BEST),
    ):
        for who in (actor("bob", guild="away"), actor("bob", guild=None), on_a_page):
            with pytest.raises(Refusal, match="someone else's game"):
                await ask(app, intent, who)


async def test_a_private_game_is_reviewed_only_by_its_player(app, clock):
    await plant(app)
    record = await clear_daily(app, ALICE)
    clock.advance(days=2)
    assert "You cleared it" in said(await ask(app, ShowReview(record.id, 1)))
    with pytest.raises(Refusal, match="someone else's game"):
        await ask(app, ShowReview(record.id, 1), actor("bob"))


async def test_a_reviews_lines_can_go_to_another_process(app):
    replay = (await ask(app, ShowReplay(await stuck_game(app), 1, Track.BETTER, 2))).view
    better, mine = pickle.loads(pickle.dumps(replay.lines))
    assert hash((better, mine)) == hash(replay.lines) and replay.step == 2
    assert "A1 B1" in mine.step(2, Preferences()).text and "A1 C1" in better.step(2, Preferences()).text
    assert not mine.practice(2).is_spent and mine.practice(3).is_spent
    assert (await ask(app, replay.at(99))).view.step == 3


async def test_every_offer_of_these_panels_reads_back_and_is_answered(app, clock):
    await plant(app)
    clock.advance(days=2)
    game_id = await stuck_game(app)
    reviews = (ShowReview(game_id, 1), ShowReview(game_id, 1, "best"), ShowStep(game_id, 1, Track.MINE, 1))
    for intent in (TableQuery(), ShowRules("match"), ShowBestLine("match", MONDAY.toordinal()), *reviews):
        offers = [offer for offer in offers_in(await ask(app, intent)) if not offer.is_spent]
        assert offers
        for offer in offers:
            assert app.panels.named.read(str(offer.intent)) == offer.intent
            assert (await ask(app, offer.intent)).view


@pytest.mark.parametrize("day", [-1, 2**62])
async def test_a_best_line_of_no_real_day_is_refused_or_the_newest(app, clock, day):
    await plant(app)
    clock.advance(days=1, hours=1)
    if day < 0:
        with pytest.raises(Refusal, match="first daily"):
            await ask(app, ShowBestLine("match", day))
    else:
        assert "newest best solution" in said(await ask(app, ShowBestLine("match", day)))


async def test_the_reminders_choice_shows_what_was_saved(app):
    def chosen(panel):
        return [offer.intent.hour for offer in offers_in(panel) if offer.is_chosen]

    assert chosen(await ask(app, ShowReminder())) == [None]
    for hour in (0, 23, None):
        intent = app.panels.named.read(str(SetReminder(hour)))
        assert chosen(await ask(app, intent)) == chosen(await ask(app, ShowReminder())) == [hour]
    with pytest.raises(Refusal, match="0 to 23"):
        await ask(app, replace(intent, hour=24))
