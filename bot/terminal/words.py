"""The words that the terminal understands besides moves. They are the same in every language."""

from enum import StrEnum, auto


class Word(StrEnum):
    HELP = auto()
    NEW = auto()
    TUTORIAL = auto()
    REVIEW = auto()
    SKIP = auto()
    LEAVE = auto()
    QUIT = auto()


_SPELLINGS = {**{word.value: word for word in Word}, "?": Word.HELP, "q": Word.QUIT, "exit": Word.QUIT}


def read_word(line: str) -> Word | None:
    """Returns the word that is the whole line, if it is one."""
    return _SPELLINGS.get(line.strip().lower())
