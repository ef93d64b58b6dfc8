"""Each language's own words for add, undo and hint. They are read beside the English ones."""

import unicodedata

from translation import ENGLISH, Sentence, Typed, _, current_language, later_in, speaking

# Translators: words to type, with commas between. The first is shown.
ADD = later_in("typed words", "add")
# Translators: words to type, with commas between. The first is shown.
UNDO = later_in("typed words", "undo")
# Translators: words to type, with commas between. The first is shown.
HINT = later_in("typed words", "hint")


def words_in(translation: str | Sentence) -> list[str]:
    return [word.strip() for word in str(translation).split(",")]


def own_words_explained() -> list[str]:
    """Returns a sentence that names the current language's words, or none in English."""
    if current_language() == ENGLISH:
        return []
    add, undo, hint = (Typed(words_in(action)[0]) for action in (ADD, UNDO, HINT))
    return [_("You can also type {add}, {undo} and {hint}.", add=add, undo=undo, hint=hint)]


def english_by_word(language: str) -> dict[str, str]:
    """Returns the English word for each of a language's own, with and without its accents."""
    with speaking(language):
        return {
            spelling: action.template
            for action in (ADD, UNDO, HINT)
            for word in words_in(action)
            for spelling in (word, _without_accents(word))
            if spelling != action.template
        }


def _without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
