import subprocess
import sys
from datetime import timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.contest.zones import ZoneFlaw, read_zone, suggest_zones
from bot.game.errors import Refusal
from tests.support.contests import moment

WINTER, SUMMER = moment("2027-01-15 12:00"), moment("2027-07-15 12:00")


@pytest.mark.parametrize("text", ["America/New_York", "new york", " america/new york "])
def test_a_zone_is_known_by_its_city(text):
    assert read_zone(text, WINTER) == suggest_zones(text, WINTER)[0].zone == "America/New_York"


@pytest.mark.parametrize("text", ["Mars", "../../etc/passwd", "Etc/GMT+5", "UTC+15", "Berl", "Paris, Texas"])
def test_other_zones_are_refused(text):
    with pytest.raises(Refusal, match="time zone"):
        read_zone(text, WINTER)


@pytest.mark.parametrize(
    ("zone", "texts"),
    [
        ("America/New_York", ["EST", "edt", "ET", "Eastern Time", "Boston"]),
        ("America/Chicago", ["CST", "Houston"]),
        ("America/Denver", ["MST"]),
        ("America/Los_Angeles", ["PST", "PT", "San Francisco"]),
        ("America/Sao_Paulo", ["São Paulo", "Sa\u0303o Paulo", "SAO PAULO", "BRT", "Rio de Janeiro"]),
        ("Europe/Berlin", ["CET", "CEST", "MEZ", "Germany", "Deutschland", "München", "Düsseldorf"]),
        ("Europe/London", ["BST", "UK", "United Kingdom", "Manchester"]),
        ("Europe/Athens", ["EET"]),
        ("Europe/Istanbul", ["Türkiye", "Turkey"]),
        ("Europe/Warsaw", ["Łódź", "lodz"]),
        ("Europe/Moscow", ["MSK", "Москва"]),
        ("Asia/Kolkata", ["Delhi", "New Delhi", "IST", "India", "Bombay", "Bangalore"]),
        ("Asia/Shanghai", ["Beijing"]),
        ("Asia/Singapore", ["SGT"]),
        ("Australia/Sydney", ["AEST"]),
        ("UTC", ["utc", "GMT", "UTC+0"]),
    ],
)
def test_a_zone_is_found_by_what_people_call_it(zone, texts):
    for text in texts:
        assert (text, suggest_zones(text, WINTER)[0].zone, read_zone(text, WINTER)) == (text, zone, zone)


@pytest.mark.parametrize("now", [WINTER, SUMMER])
@pytest.mark.parametrize(
    ("hours", "texts"),
    [
        (2, ["UTC+2", "GMT +2", "+02:00", "utc+0200", "ＵＴＣ＋２"]),
        (-5, ["UTC-5", "UTC−05", "GMT – 5"]),
        (5.5, ["UTC+5:30", "+5.5", "+530", "GMT+5.30"]),
        (5.75, ["UTC+5:45", "UTC+5,75"]),
        (10, ["UTC+10", "+1000"]),
    ],
)
def test_every_suggestion_for_an_offset_has_it_and_the_first_keeps_it(hours, texts, now):
    for text in texts:
        suggestions = suggest_zones(text, now)
        assert {each.local_time.utcoffset() for each in suggestions} == {timedelta(hours=hours)}
        assert suggestions[0].zone == read_zone(text, now) == read_zone(text, WINTER)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Delh", "Delhi · Asia/Kolkata · 17:30 · UTC+5:30"),
        ("EST", "EST · America/New York · 07:00 · UTC−5"),
        ("berl", "Europe/Berlin · 13:00 · UTC+1"),
        ("Austin, Texas", "Austin · America/Chicago · 06:00 · UTC−6"),
        ("", "UTC · 12:00"),
    ],
)
def test_a_suggestion_shows_its_local_time(text, label):
    assert suggest_zones(text, WINTER)[0].label == label


@pytest.mark.parametrize("text", ["USA", "United States"])
def test_a_country_with_several_zones_offers_each_and_is_not_guessed(text):
    likeliest = {each.zone for each in suggest_zones(text, WINTER)[:4]}
    assert {"America/New_York", "America/Chicago", "America/Los_Angeles"} <= likeliest
    with pytest.raises(Refusal, match="United States has more than one") as refused:
        read_zone(text, WINTER)
    assert refused.value.cause is ZoneFlaw.SEVERAL_ZONES


def test_every_place_in_the_tz_database_is_read_as_itself():
    places = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
    assert [read_zone(zone, WINTER) for zone in places] == places


@settings(max_examples=60)
@given(st.text(max_size=6) | st.text("aeinrstu +-:015,", max_size=6))
def test_any_text_gets_suggestions_that_fit_discord_and_can_be_saved(text):
    suggestions = suggest_zones(text, SUMMER)
    assert len(suggestions) <= 25 and all(len(each.label) <= 100 for each in suggestions)
    assert all(ZoneInfo(read_zone(each.zone, SUMMER)).key == each.zone for each in suggestions[:3])


def test_nothing_is_loaded_until_it_is_asked_for():
    code = "from bot.contest.zones import names; print(len(names.all_names.cache))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"
