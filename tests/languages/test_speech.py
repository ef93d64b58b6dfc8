import logging
from datetime import date

import pytest

from bot.game.actions import Add, Hint, Undo
from bot.game.errors import Refusal, Unreadable
from bot.game.notation import parse_line
from bot.logs import _RedactingFormatter
from tests.support.languages import CYRILLIC, GREEK, catalogues_in
from translation import (
    Moment,
    _,
    current_language,
    day_and_month,
    language_for,
    later,
    listed,
    month_name,
    own_name,
    privately,
    publicly,
    speak,
    speaking,
)

DAY = date(2026, 12, 25)


@pytest.fixture
def empty_catalogues(tmp_path):
    for language in ("de", "es", "pt_BR", "ru"):
        (tmp_path / f"{language}.po").touch()
    with catalogues_in(tmp_path):
        yield


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        (["es-419"], "es"),
        (["pt-br"], "pt_BR"),
        (["pt"], "pt_BR"),
        (["de_AT.UTF-8@euro"], "de"),
        (["ja", None, "ru"], "ru"),
        (["en-GB", "de"], "en"),
        (["C", "", "../de", "*"], "en"),
    ],
)
def test_the_first_tag_on_offer_gives_the_language(empty_catalogues, tags, language):
    assert language_for(*tags) == language


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["25 December", "December", "A, B and C", "1,234.5", "English"]),
        ("de", ["25. Dezember", "Dezember", "A, B und C", "1.234,5", "Deutsch"]),
        ("ru", ["25 декабря", "Декабрь", "A, B и C", "1\xa0234,5", "Русский"]),
    ],
)
def test_dates_lists_and_numbers(empty_catalogues, language, written):
    letters = listed("ABC")
    with speaking(language):
        dates = [day_and_month(DAY), month_name(DAY)]
        assert [*dates, str(letters), _("{mean:,.1f}", mean=1234.5), own_name(language)] == written


async def test_one_task_has_a_language_for_each_audience(made_up_languages):
    speak(GREEK, public=CYRILLIC)
    with publicly():
        assert current_language() == CYRILLIC
        with privately():
            assert current_language() == GREEK
    assert current_language() == GREEK


def test_logs_stay_in_english(made_up_languages):
    record = logging.makeLogRecord({"msg": "Refused: %s", "args": (Refusal(later("Cancel")),)})
    with speaking(GREEK):
        assert _RedactingFormatter(()).format(record).endswith("Refused: Cancel")


def test_a_languages_own_words_are_read_beside_the_english_ones(made_up_languages):
    with speaking(GREEK):
        assert parse_line("Προσθήκη; ΒΑΛΕ, αναίρεση 2; βοηθεια! ; add") == [Add(), Add(), Undo(2), Hint(), Add()]
    assert parse_line("a1 b1 Скасувати", [GREEK, CYRILLIC]) == parse_line("a1 b1 undo")


@pytest.mark.parametrize("line", ["підказка", "βάλε το", "βάλετε", "θέλω βοήθεια"])
def test_chat_and_other_languages_words_are_not_moves(made_up_languages, line):
    with speaking(GREEK), pytest.raises(Unreadable):
        parse_line(line)


@pytest.mark.parametrize(("wait", "said"), [(-3, "in 1 second"), (5, "in 5 seconds"), (600, "in 10 minutes")])
def test_a_wait_is_told_as_it_is_however_short(wait, said):
    assert str(Moment(100 + wait, 100)) == said
