"""The calendar of past dailies, and where its days lead."""

from datetime import date, timedelta

import pytest

from bot.app.intents import PractiseDaily, Quit, Request, ShowCalendar, ShowMenu, ShowStats
from bot.app.play.past_dailies import ShowDay
from bot.cli.web import PLAYER
from bot.contest import days
from bot.game.errors import NotYet
from renderers.month import DayState
from tests.support.contests import DOODLE, MATCH, MONDAY, clear_daily, moment, open_daily, plant
from tests.support.hosting import actor
from tests.support.searches import ask, said

DAY = MONDAY.toordinal()
ALICE, BOB = actor(), actor("bob")


@pytest.fixture(autouse=True)
def monday_noon(clock):
    clock.now = moment("2027-03-08 12:00")


@pytest.fixture
async def week(app, clock):
    """Alice plays four days in four ways and skips the fifth. It is then Saturday."""
    await plant(app, MONDAY, 7)
    for moves in (2, 6):
        await clear_daily(app, ALICE, moves)
        clock.advance(days=1)
    await open_daily(app, ALICE)
    await app.panels.answer(Request(ALICE, Quit(), confirmed=True))
    clock.advance(days=1)
    await open_daily(app, ALICE)
    clock.now = moment("2027-03-13 11:00")
    return app


def labels(panel):
    return [str(offer.label) for offer in panel.offers if not offer.is_spent]


async def follow(app, panel, label, who=ALICE):
    return await ask(app, next(offer.intent for offer in panel.offers if str(offer.label) == label), who)


async def test_it_shows_the_askers_own_stars_in_that_game(week):
    panel = await ask(week, ShowCalendar(), ALICE)
    month = panel.view.describe()
    assert (month.title, month.subtitle) == ("March 2027", "Daily · 4 stars")
    assert [(day.state, day.stars, day.is_best, day.is_today) for day in month.weeks[1]] == [
        (DayState.CLEARED, 3, True, False),
        (DayState.CLEARED, 1, False, False),
        (DayState.NOT_CLEARED, 0, False, False),
        (DayState.UNFINISHED, 0, False, False),
        (DayState.NOT_PLAYED, 0, False, False),
        (DayState.NOT_PLAYED, 0, False, True),
        (DayState.TO_COME, 0, False, False),
    ]
    assert list(panel.view.days) == [date(2027, 3, number) for number in range(1, 14)]
    for other in (await ask(week, ShowCalendar(), BOB), await follow(week, panel, "Doodle daily")):
        assert {day.state for day in other.view.describe().days} == {DayState.NOT_PLAYED, DayState.TO_COME}


async def test_each_day_says_its_result_and_offers_what_is_open(week):
    open_ones = ["Practise", "Best solution"]
    expected = [
        ("3 stars · 2 moves · 🏆", ["Review", "Result", *open_ones]),
        ("1 star · 6 moves", ["Review", "Result", *open_ones]),
        ("Not cleared", ["Review", "Result", *open_ones]),
        ("Not finished", ["Finish it", *open_ones]),
        ("Not played", []),
        ("Not played", ["Play"]),
    ]
    for ahead, (result, offered) in enumerate(expected):
        panel = await ask(week, ShowDay(MATCH.key, DAY + ahead), ALICE)
        assert (str(panel.notes[0].text), labels(panel)) == (result, [*offered, "Past dailies"])
        assert ("best solution open" in said(panel)) == (ahead >= 4)
        for label in offered:
            reached = await follow(week, panel, label)
            assert reached.problem is None and (reached.view or reached.notes)
            if label in ("Result", "Practise", "Finish it", "Play"):
                assert (reached.record.day, reached.record.ranked) == (DAY + ahead, label != "Practise")


async def test_practice_waits_until_the_date_has_ended_everywhere(week, clock):
    with pytest.raises(NotYet):
        await ask(week, PractiseDaily(MATCH.key, DAY + 4), ALICE)
    clock.advance(hours=1)
    assert not (await ask(week, PractiseDaily(MATCH.key, DAY + 4), ALICE)).record.ranked


async def test_alone_a_finished_day_opens_at_once(app):
    await plant(app, MONDAY - timedelta(1), 3)
    day = (await clear_daily(app, PLAYER, 3)).day
    panel = await ask(app, ShowDay(MATCH.key, day), PLAYER)
    assert labels(panel) == ["Review", "Result", "Practise", "Best solution", "Past dailies"] and len(panel.notes) == 1
    assert (await follow(app, panel, "Review", PLAYER)).view
    solution = await follow(app, panel, "Best solution", PLAYER)
    assert f"#{days.number_of(day)}" in str(solution.title)
    assert not (await follow(app, panel, "Practise", PLAYER)).record.ranked


@pytest.mark.parametrize(
    ("day", "title", "way"), [(-(2**62), "January 2026", "Later"), (2**62, "March 2027", "Earlier")]
)
async def test_it_goes_from_the_first_daily_to_today(app, day, title, way):
    panel = await ask(app, ShowCalendar(DOODLE.key, day), ALICE)
    assert panel.view.describe().title == title and labels(panel) == [way, "Daily"]
    assert (await follow(app, panel, way)).view.describe().title.startswith("February")
    assert "Not played" in said(await ask(app, ShowDay(DOODLE.key, day), ALICE))


async def test_the_menu_the_stats_and_the_finish_lead_to_it(app):
    await plant(app)
    record = await clear_daily(app, ALICE)
    finish = await app.reporter.opened(ALICE, record)
    for panel in (await ask(app, ShowMenu(), ALICE), await ask(app, ShowStats(), ALICE), finish):
        assert (await follow(app, panel, "Past dailies")).view.describe().subtitle == "Daily · 3 stars"
