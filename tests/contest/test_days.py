from datetime import date
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.contest import days
from bot.game.errors import Refusal
from tests.support.contests import moment
from translation import languages, speaking

TODAY = date(2027, 3, 14).toordinal()
zones = st.sampled_from(sorted(name for name in available_timezones() if "/" in name)).map(ZoneInfo)
moments = st.integers(int(moment("2026-01-01")), int(moment("2030-01-01")))


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/Los_Angeles", "2027-03-14", 23),
        ("Europe/Berlin", "2027-10-31", 25),
        ("America/Havana", "2027-03-14", 23),  # has no midnight
        ("America/Havana", "2027-11-07", 25),  # has two
        ("Australia/Lord_Howe", "2027-10-03", 23.5),
    ],
)
def test_a_day_is_as_long_as_the_clocks_make_it(zone, day, hours):
    day, zone = date.fromisoformat(day).toordinal(), ZoneInfo(zone)
    begins = days.end_of(day - 1, zone)
    assert days.end_of(day, zone) - begins == hours * 3600
    assert (days.day_at(begins - 1, zone), days.day_at(begins, zone)) == (day - 1, day)


@given(moments, zones)
def test_today_anywhere_is_live_and_ends_before_it_ends_everywhere(now, zone):
    today = days.day_at(now, zone)
    assert today in days.live_days(now)
    assert now < days.end_of(today, zone) <= days.end_everywhere(today)
    assert days.end_everywhere(days.live_days(now).start - 1) <= now


@pytest.mark.parametrize("text", ["2027-03-13", " 2027/3/13 ", "2027.03.13", "Yesterday", "#437", "437"])
def test_a_date_is_read_as_people_write_it(text):
    assert days.read_day(text, TODAY) == TODAY - 1


@pytest.mark.parametrize(
    ("language", "text", "meant"),
    [
        ("de", "25.11.2026", "2026-11-25"),
        ("de", "1.2.27", "2027-02-01"),
        ("de", "25.11.", "2026-11-25"),
        ("de", "3. März 2026", "2026-03-03"),
        ("de", "vorgestern", "2027-03-12"),
        ("es", "Hoy", "2027-03-14"),
        ("es", "01/02/2027", "2027-02-01"),
        ("fr", "aujourd'hui", "2027-03-14"),
        ("fr", "aujourd’hui", "2027-03-14"),
        ("fr", "1er févr. 2027", "2027-02-01"),
        ("pt_BR", "25 de nov. de 2026", "2026-11-25"),
        ("ru", "сегодня", "2027-03-14"),
        ("ru", "25 ноября 2026 г.", "2026-11-25"),
        ("ru", "2027-02-01", "2027-02-01"),
        ("en", "ayer", "2027-03-13"),
        ("en", "11/25/2026", "2026-11-25"),
        ("en", "25/11/2026", "2026-11-25"),
        ("en", "Feb 1st, 2027", "2027-02-01"),
        ("en", "٢٠٢٧-٠٢-٠١", "2027-02-01"),
    ],
)
def test_a_date_is_read_in_the_players_language(language, text, meant):
    with speaking(language):
        assert days.iso(days.read_day(text, TODAY)) == meant


@given(st.integers(TODAY - 364, TODAY), st.sampled_from(languages()))
def test_a_date_that_the_bot_has_spelt_reads_back(day, language):
    with speaking(language):
        assert days.read_day(days.spelt(day), TODAY) == day


@pytest.mark.parametrize(
    ("language", "text", "readings"),
    [
        ("en", "3/4/27", "4 March or 3 April"),
        ("en", "01.02.2027", "2 January or 1 Feb"),
        ("de", "26-03-27", "27. März"),
    ],
)
def test_a_date_with_two_readings_is_not_guessed(language, text, readings):
    with speaking(language), pytest.raises(Refusal, match=readings):
        days.read_day(text, TODAY)


@pytest.mark.parametrize(
    "text", ["", "soon", "31.2.2027", "1.2.3", "March", "2027-02-30", "2027-03", "2027-13-03", "9" * 30 + "-1-1"]
)
def test_an_unreadable_date_gets_an_example(text):
    with pytest.raises(Refusal, match="2027-03-12"):
        days.read_day(text, TODAY)


@pytest.mark.parametrize(
    ("day", "hour", "in_utc"),
    [
        ("2027-03-13", 2, "2027-03-13 07:00"),
        ("2027-03-14", 2, "2027-03-14 07:00"),
        ("2027-11-07", 1, "2027-11-07 05:00"),
    ],
)
def test_an_hour_that_is_skipped_or_repeated_comes_once(day, hour, in_utc):
    assert days.at_hour(date.fromisoformat(day).toordinal(), hour, ZoneInfo("America/New_York")) == moment(in_utc)


def test_every_month_is_spelt():
    dates = [date(2027, month, month + 3) for month in range(1, 13)]
    assert [days.spelt(each.toordinal()) for each in dates] == [f"{each.day} {each:%B}" for each in dates]
