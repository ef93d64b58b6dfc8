"""Reads what a player types, such as "b3 c4; add", as actions."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.game.actions import (
    LETTERS,
    Action,
    Add,
    Cell,
    Hint,
    LookFrom,
    Match,
    Play,
    Query,
    ReadColumn,
    ReadRow,
    Restart,
    Show,
    Undo,
)
from bot.game.errors import Unreadable
from bot.game.keyboards import WORD, by_keys, by_look
from bot.game.typed_words import english_by_word
from bot.game.unreadable import Flaw, require_decoded
from translation import Typed, current_language, later, later_plural, word_for_and
from translation import languages as all_languages

MAX_LINE_LENGTH = 2000

_PUNCTUATION = str.maketrans("−、。،؛", "-,.,;")
_QUOTES = "`'\"„‚「」"
_CELL = re.compile(r"(?P<letter>[a-il]) ?(?P<row>[0-9]{1,5})|(?P<row_first>[0-9]{1,5}) ?(?P<letter_last>[a-il])")
_PLAIN_MOVE = re.compile(r"[a-iA-I][0-9]{1,5}(?: [a-iA-I][0-9]{1,5})+")
_JOINER = re.compile(r"(?: |[-,+/&]|to)*")
# A word between a cell and what follows it, which may be "and". Portuguese "e" and Russian "и" can also start a cell.
_BETWEEN = re.compile(r"((?:[^\W\d_] ?\d+|\d[^\W\d_]),? )([^\W\d_]{1,3}) (?=[^\W\d_]|\d+[^\W\d_]\b)")
_ANY_CELL = r"[^\W\d_]\d{1,5}+"
_MOVE_SHAPE = re.compile(rf"\W*+{_ANY_CELL}(?:\W*+{_ANY_CELL})++\W*+")
_WORD = re.compile(r"(add|hint|board|restart|bonus|undo ?(?P<steps>[0-9]{1,6})|undo)(?![a-z0-9])")
_QUERY = re.compile(
    rf"(?:row ?(?P<number>[0-9]{{1,5}})|column (?P<column>[a-il])|look (?:at )?(?:{_CELL.pattern}))(?![a-z0-9])\??"
)
_QUERY_WORD = re.compile(r"(row|column|look)(?![a-z])")
_PLAIN_WORDS: dict[str, Action] = {"add": Add(), "hint": Hint(), "board": Show(), "restart": Restart(), "undo": Undo()}
_WORDS_TO_TYPE = {"add": Typed("add"), "undo": Typed("undo"), "hint": Typed("hint")}
_LONGEST_EXCERPT = 20

# The word after a code fence names a language and is not shown, unless it is one that a player means to play.
_CODE_LANGUAGE = re.compile(r"```(?!(?:add|undo|hint|board|restart)\b)[a-z][a-z+#-]*(?=\r?\n)", re.IGNORECASE)
# Quotes, headings, subtext and list marks, which may be nested.
_LINE_MARKS = re.compile(r"^[ \t]*(?:(?:>>>|>|#{1,3}|-#|[-*•]|[0-9]{1,4}[.)])[ \t]+)+", re.MULTILINE)
# Spoiler, strike, bold, underline and both italics. Only a pair counts: "*add" is how people correct a typing slip.
_PAIRS = [re.compile(f"{mark}(.+?){mark}", re.DOTALL) for mark in map(re.escape, ("||", "~~", "**", "__", "*", "_"))]


def parse_line(text: str, languages: Sequence[str] = ()) -> list[Action]:
    """Returns the actions in a line, which may be wrapped in chat markup. Raises `Unreadable`.

    Four or more cells stay one Match, since only the board can tell a run from several pairs.
    Beside the English words it reads those of `languages`, by default the one being spoken.
    A Match whose letters can be read both by their look and by their keys holds both readings.
    """
    if len(text) > MAX_LINE_LENGTH:
        message = later_plural(
            "That is {count} character, and the most at once is {most}.",
            "That is {count} characters, and the most at once is {most}.",
            len(text),
            most=MAX_LINE_LENGTH,
        )
        raise Unreadable(message, cause=Flaw.TOO_LONG)
    if _PLAIN_MOVE.fullmatch(text):  # as nearly every line is, which needs no cleaning or translating
        return [read_play(text.lower())]
    require_decoded(text)
    actions = _parse_any_script(_in_english(_cleaned(text), languages or [current_language()]))
    if not actions:
        message = later(
            "There is no move in that. Name two cells, each by its letter and number, or type {add}, {undo} or {hint}.",
            **_WORDS_TO_TYPE,
        )
        raise Unreadable(message, cause=Flaw.EMPTY)
    return actions


def is_shaped_like_a_move(text: str) -> bool:
    """Whether a line is only two or more names such as "z9", in any script. It may still be unreadable."""
    return len(text) <= MAX_LINE_LENGTH and bool(_MOVE_SHAPE.fullmatch(_cleaned(text)))


def read_play(text: str) -> Play:
    """Reads back what `str(play)` wrote. It is not for text that people type."""
    if text == "add":
        return Add()
    cells = text.removeprefix("bonus ")
    return Match(tuple(map(read_cell, cells.split())), bonus=cells != text)


def read_plays(text: str) -> tuple[Play, ...]:
    """Reads back plays that were joined by semicolons."""
    return tuple(read_play(play.strip()) for play in text.split(";") if play)


def read_cell(text: str) -> Cell:
    return Cell(int(text[1:]), LETTERS.index(text[0]))


@cache
def own_words(language: str) -> dict[str, str]:
    """Returns the English for each of a language's typed words, which are folded as a line is."""
    return {by_look(_folded(word)): english for word, english in english_by_word(language).items()}


def _in_english(line: str, languages: Sequence[str]) -> str:
    english = {word: meaning for language in languages for word, meaning in own_words(language).items()}
    return WORD.sub(lambda word: english.get(by_look(word[0]), word[0]), line) if english else line


def _cleaned(text: str) -> str:
    """Returns a line without its markup, its keyboard's marks, or the "and" after a cell."""
    line = _folded(without_markup(text))
    return _BETWEEN.sub(lambda found: found[1] if found[2] in _words_for_and(all_languages()) else found[0], line)


@cache
def _words_for_and(languages: tuple[str, ...]) -> set[str]:
    return set(map(word_for_and, languages))


def _folded(text: str) -> str:
    """Folds what keyboards do to a line: case, width, digits, dashes, quotes and spaces."""
    folded = []
    text = unicodedata.normalize("NFKC", text.replace("´", " ")).replace("İ", "i")
    for character in "\n".join(text.lower().translate(_PUNCTUATION).splitlines()):
        category = unicodedata.category(character)
        if character in _QUOTES or category in ("Pi", "Pf"):
            folded.append(" ")
        elif category == "Pd":
            folded.append("-")
        elif category == "Nd":
            folded.append(str(int(character)))
        elif category != "Cf":
            folded.append(character)
    return re.sub(r"[^\S\n]+", " ", "".join(folded))


def _parse_any_script(line: str) -> list[Action]:
    """Reads the whole line by the look of its letters, by their keys, or both ways."""
    if line.isascii():
        return _parse(line)
    try:
        keyed = _parse(by_keys(line))
    except Unreadable:
        return _parse(by_look(line))
    try:
        looked = _parse(by_look(line))
    except Unreadable:
        return keyed
    # Whoever typed a Latin letter in a cell had not left another layout on.
    if len(looked) != len(keyed) or re.search(r"\b[a-z]\d|\d[a-z]\b", line):
        return looked
    return list(map(_with_reading, looked, keyed))


def _with_reading(looked: Action, keyed: Action) -> Action:
    if isinstance(looked, Match) and isinstance(keyed, Match) and looked != keyed:
        return replace(looked, by_keys=keyed)
    return looked


def _parse(line: str) -> list[Action]:
    return [action for part in re.split(r"[;\n]", line) for action in _parse_part(part)]


def _parse_part(part: str) -> list[Action]:
    try:
        return [action for piece in part.split(",") for action in _parse_piece(piece)]
    except Unreadable:
        return _parse_piece(part)  # then its commas stand between cells


def _parse_piece(piece: str) -> list[Action]:
    piece = piece.lstrip(" ").rstrip(" .!,")
    if piece == "+":
        return [Add()]
    actions: list[Action] = []
    at = 0
    while at < len(piece):
        word = _WORD.match(piece, at)
        if query := _QUERY.match(piece, at):
            actions.append(_query(query))
            at = query.end()
        elif word and word[1] != "bonus":
            actions.append(_word(word))
            at = word.end()
        else:
            cells, at = _cells(piece, word.end() + 1 if word else at)
            actions.append(Match(cells, bonus=bool(word)))
        while piece[at : at + 1] in (" ", ","):
            at += 1
    return actions


def _word(word: re.Match[str]) -> Action:
    if word["steps"] is None:
        return _PLAIN_WORDS[word[1]]
    if not int(word["steps"]):
        raise Unreadable(later("Undo takes 1 step or more."), cause=Flaw.NO_STEPS)
    return Undo(int(word["steps"]))


def _query(query: re.Match[str]) -> Query:
    if query["number"]:
        return ReadRow(int(query["number"]))
    return ReadColumn(_column(query["column"])) if query["column"] else LookFrom(_cell(query))


def _column(letter: str) -> int:
    return LETTERS.index(letter.replace("l", "i"))


def _cell(found: re.Match[str]) -> Cell:
    return Cell(int(found["row"] or found["row_first"]), _column(found["letter"] or found["letter_last"]))


def _cells(piece: str, start: int) -> tuple[tuple[Cell, ...], int]:
    """Returns the cells that stand from `start` on, and where they end."""
    cells, at, end = [], start, start
    while found := _CELL.match(piece, at):
        cells.append(_cell(found))
        end = found.end()
        at = joiner.end() if (joiner := _JOINER.match(piece, end)) else end
    if len(cells) < 2:
        raise _why_unreadable(piece[at:].strip())
    return tuple(cells), end


def _why_unreadable(rest: str) -> Unreadable:
    """Explains a move that has too few cells before `rest`."""
    if stray := re.match(r"(?:look )?([j-z])[0-9]+\b|column ([j-z])\b", rest):
        letter = (stray[1] or stray[2]).upper()
        message = later("There is no column {letter}. Columns run from A to I.", letter=letter)
        return Unreadable(message, cause=Flaw.NO_SUCH_COLUMN)
    if _QUERY_WORD.match(rest) and not _QUERY.match(rest):
        examples = {"row": Typed("row 3"), "column": Typed("column c"), "cell": Typed("look b3")}
        message = later("Ask about one row, column or cell, like {row}, {column} or {cell}.", **examples)
        return Unreadable(message, cause=Flaw.STRAY_TEXT)
    if rest and not (_WORD.match(rest) or _QUERY.match(rest)):
        message = later(
            "I can't read {text}. Name two cells, each by its letter and number, or type {add}, {undo} or {hint}.",
            text=Typed(_excerpt(rest)),
            **_WORDS_TO_TYPE,
        )
        return Unreadable(message, cause=Flaw.STRAY_TEXT)
    return Unreadable(later("A move needs two cells, each by its letter and number."), cause=Flaw.TOO_FEW_CELLS)


def _excerpt(text: str) -> str:
    shown = "".join(character if character.isprintable() else "?" for character in text[:_LONGEST_EXCERPT])
    return f"{shown}…" if len(text) > _LONGEST_EXCERPT else shown


def without_styles(text: str) -> str:
    """Returns the text with a space for each mark that styles a span of it. Back-ticks stay."""
    text = _CODE_LANGUAGE.sub("```", text)
    for pair in _PAIRS:
        text = pair.sub(r" \1 ", text)
    return text


def without_markup(text: str) -> str:
    """Returns the text that a chat message shows: without its styles, or the marks that open its lines."""
    return without_styles(_LINE_MARKS.sub("", text))
