"""Turns letters of other scripts into the Latin ones that were meant, by their look or by their keys."""

import re
import unicodedata
from string import ascii_lowercase

# What the keys A to Z type on each layout, with a space for one that types no letter of its own.
_LAYOUTS = {
    "Russian and Ukrainian": "фисвуапршолдьтщзйкыегмцчня",
    "Greek": "αβψδεφγηιξκλμνοπ ρστθωςχυζ",
    "Hebrew": "שנבגקכעיןחלךצמםפ רדאוה סטז",
    "Arabic": "ش ؤيثبلاهتنمةىخحضقسفعرصءغئ",
    "Korean": "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ",
}
_ARABIC_B_KEY = "لا"  # it types two letters
_KEYS = {
    ord(unicodedata.normalize("NFKC", letter)): key
    for layout in _LAYOUTS.values()
    for letter, key in zip(layout, ascii_lowercase, strict=True)
    if letter != " "
} | {ord("ж"): ";"}
_LOOK_ALIKES = str.maketrans("авсеніıαβεηι", "abcehiiabehi")

WORD = re.compile(r"[^\W\d_]+")
# A short word that touches no digit is left alone, or the Russian for "at 5 and 6" would be a move.
_MAY_BE_KEYS = re.compile(r"[^\W\d_]{3,}|[^\W\d_]+(?=\d)|(?<=\d)[^\W\d_]+")


def by_look(line: str) -> str:
    """Respells each word whose letters all look Latin. The line is in small letters."""
    return WORD.sub(lambda word: _respelt(word[0], _LOOK_ALIKES), line)


def by_keys(line: str) -> str:
    """Returns what the same keys would have typed on a Latin layout. The line is in small letters."""
    return _MAY_BE_KEYS.sub(lambda word: _respelt(word[0].replace(_ARABIC_B_KEY, "b"), _KEYS), line)


def _respelt(word: str, latin: dict[int, str] | dict[int, int]) -> str:
    respelt = word.translate(latin)
    return respelt if respelt.isascii() else word
