"""Made-up languages with long words. Each has an alphabet of its own, so a text shows which one it is in."""

import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from string import ascii_letters
from unittest.mock import patch

from babel.messages.catalog import Catalog

from bot.game import notation, typed_words
from tools.catalogues import files
from tools.catalogues.extraction import limit_of, template
from translation import catalogues

# They borrow the codes of real languages, so that Discord and Babel know them.
GREEK, CYRILLIC = "el", "uk"
REAL_FOLDER, TRANSLATIONS = catalogues.FOLDER, catalogues.languages()[1:]
_ALPHABETS = {GREEK: "αβψδεφγηιξκλμνοπςρστθωώχυζ", CYRILLIC: "абцдефгхийклмнопярстувшжыз"}
_TYPED_WORDS = {
    GREEK: {"add": "προσθήκη, βάλε", "undo": "αναίρεση", "hint": "βοήθεια"},
    CYRILLIC: {"add": "додати", "undo": "скасувати", "hint": "підказка"},
}
_LEFT_AS_IT_IS = r"\{.*?\}|`.*?`|(?<![\w/}])/[a-z]+|<[@#t].*?>"
# What is the same in every language: things to type, Discord's own markup, people, and names of languages and zones.
_UNTRANSLATED = re.compile(
    r"(?<!`)`[^`\n]+`|“.*?”|/[a-z]+( [a-z]+\\?:[a-z]+)?|<.*?>|alice|bob|admin|English|UTC|Enter|Esc"
)
_GROWTH = 0.4  # German, French and Russian run about a third longer than English


def disguised(text, language=GREEK):
    """Rewrites each word in the language's alphabet, and lengthens it."""
    alphabet = _ALPHABETS[language]
    letters = str.maketrans(ascii_letters, alphabet + alphabet.upper())

    def rewrite(found):
        word = found["word"]
        return (word + word.lower()[: round(len(word) * _GROWTH)]).translate(letters) if word else found[0]

    return re.sub(rf"{_LEFT_AS_IT_IS}|(?P<word>[A-Za-z]+)", rewrite, text)


def assert_translated(texts):
    lines = {line for text in texts for line in text.splitlines()}
    english = sorted(line for line in lines if re.search("[A-Za-z]{2,}", _UNTRANSLATED.sub("", line)))
    assert not english, "\n".join(english)


def languages_in(text):
    """Returns which of the made-up languages a text has words of."""
    return {language for language, alphabet in _ALPHABETS.items() if re.search(f"[{alphabet}]{{3}}", text.lower())}


@cache
def made_up_catalogue(language):
    catalog = Catalog(locale=language, fuzzy=False)
    contexts = Counter()
    for message in files.messages_of(template()):
        # Where the source shows a limit, the check of real catalogues holds translators to it.
        forms = [disguised(form, language)[: limit_of(message)] for form in files.as_forms(message.id)]
        if message.context == typed_words.ADD.context:
            forms = [_TYPED_WORDS[language][message.id]]
        elif message.context:  # one more letter for each meaning, so that no two messages read alike
            contexts[message.id] += 1
            forms[0] += _ALPHABETS[language][0] * contexts[message.id]
        string = (forms[-1],) * catalog.num_plurals if message.pluralizable else forms[0]
        catalog.add(message.id, string, context=message.context)
    return catalog


def write_made_up_languages(folder):
    for language in _ALPHABETS:
        files.write(folder / f"{language}.po", made_up_catalogue(language))


@contextmanager
def catalogues_in(folder):
    """Offers the languages in this folder, in place of the real ones."""
    notation.own_words.cache_clear()
    try:
        with patch.object(catalogues, "FOLDER", folder):
            yield
    finally:
        notation.own_words.cache_clear()
