"""The current language. It is kept for each task, and a new task or thread starts with its parent's."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from translation.catalogues import ENGLISH, language_for


@dataclass(frozen=True, slots=True)
class Markup:
    """How a front end writes the values that it treats specially."""

    quotes: str = "`{}`"  # round what a player could type
    name: Callable[[str], str] = str  # makes a player's name safe, and sets it off
    moment: Callable[[float], str] | None = None  # formats a time to come; without it, `Moment` says "in 3 hours"


@dataclass(frozen=True, slots=True)
class Speech:
    language: str = ENGLISH
    own: str = ENGLISH  # of the player who is being answered
    public: str = ENGLISH  # of what everyone in their channel sees
    markup: Markup = Markup()


_speech = ContextVar("speech", default=Speech())  # noqa: B039  # it is frozen


def current() -> Speech:
    return _speech.get()


def current_language() -> str:
    """Returns the code of the current language, which is always one of `languages()`."""
    return current().language


def speak(language: str, public: str | None = None) -> None:
    """Sets the player's language, and that of their channel if it differs, for the rest of the calling task."""
    _speech.set(_in(language, public or language))


def speaking(language: str) -> AbstractContextManager[None]:
    """Sets the language inside the block, for every audience. One with no catalogue gives English."""
    return _changed_to(_in(language, language))


def publicly() -> AbstractContextManager[None]:
    """Uses the channel's language inside the block, for a message that everyone there sees."""
    return _changed_to(replace(current(), language=current().public))


def privately() -> AbstractContextManager[None]:
    """Uses the player's own language inside the block, which undoes `publicly`."""
    return _changed_to(replace(current(), language=current().own))


def marked_up(markup: Markup) -> AbstractContextManager[None]:
    """Sets how typed words, names and times are written inside the block."""
    return _changed_to(replace(current(), markup=markup))


def _in(own: str, public: str) -> Speech:
    language = language_for(own)
    return Speech(language, language, language_for(public), current().markup)


@contextmanager
def _changed_to(speech: Speech) -> Iterator[None]:
    token = _speech.set(speech)
    try:
        yield
    finally:
        _speech.reset(token)
