"""What can be wrong with a catalogue, or with one translation."""

import gettext
import re
from collections.abc import Iterator
from functools import cache
from string import Formatter

from babel.messages.catalog import Catalog, Message

from bot.game import typed_words
from bot.game.errors import Unreadable
from bot.game.notation import parse_line
from tools.catalogues.extraction import limit_of
from tools.catalogues.files import as_forms, is_missing, messages_of

# Code, commands, Markdown, mentions and line breaks: a translation has the same ones as its English.
_KEPT = re.compile(r"`[^`]*`|(?<![\w/}])/[a-z]+\b|\*+|__|~~|\|\||`|^(?:-#|#+|-|>) |<[@#t][^>]*>|\]\(|\n", re.MULTILINE)
_SHORT_PHRASE = 50  # English up to this long, and with no full stop, may be a button's label by way of a constant
_BUTTON_LIMIT = 80
_SHORTEST_TYPED_WORD = 4


def problems_in(catalog: Catalog, template: Catalog) -> list[str]:
    """Returns a line for each thing that is wrong with a catalogue."""
    found = []
    expected = Catalog(locale=catalog.locale).num_plurals
    if catalog.num_plurals != expected:
        found.append(f"The header gives {catalog.num_plurals} plural forms, and the language has {expected}.")
    for wanted in messages_of(template):
        message = catalog.get(wanted.id, wanted.context)
        if message is None or as_forms(message.id) != as_forms(wanted.id):
            problems = ["missing"]
        elif is_missing(message):
            problems = ["fuzzy" if message.fuzzy else "missing"]
        else:
            problems = problems_with(as_forms(message.string), wanted, catalog)
        found += [f"{as_forms(wanted.id)[0]!r}: {problem}" for problem in problems]
    for message in messages_of(catalog):
        if template.get(message.id, message.context) is None:
            found.append(f"{as_forms(message.id)[0]!r}: stale")
    return found


def problems_with(forms: list[str], message: Message, catalog: Catalog) -> list[str]:
    """Returns what is wrong with these forms as the translation of a message."""
    wanted = catalog.num_plurals if message.pluralizable else 1
    if len(forms) != wanted:
        return [f"needs {wanted} forms, and has {len(forms)}"]
    if not all(forms):
        return ["missing"]
    if message.context == typed_words.ADD.context:
        return list(_typed_word_problems(forms[0], message, catalog))
    english = as_forms(message.id)
    problems = []
    for index, form in enumerate(forms):
        # Russian's first form also serves 21, so only a form for 1 alone may follow the English singular.
        models = english if _is_for_one_alone(index, catalog.plural_expr) else english[-1:]
        problems += _placeholder_problems(form, models, has_count=message.pluralizable)
        problems += _markup_problems(form, english[-1])
        if (limit := _limit(message)) and len(form) > limit:
            problems.append(f"has {len(form)} characters, and Discord takes {limit}")
    return list(dict.fromkeys(problems))


@cache
def _is_for_one_alone(index: int, plural_rule: str) -> bool:
    form_for = gettext.c2py(plural_rule)
    return [count for count in (0, 1, 2, 21, 101) if form_for(count) == index] == [1]


def _placeholder_problems(form: str, models: list[str], *, has_count: bool) -> list[str]:
    try:
        used = _placeholders(form)
    except ValueError:
        return ["has a brace without its partner"]
    spare = {"{count}"} if has_count else set()
    if any(wanted <= used <= wanted | spare for wanted in map(_placeholders, models)):
        return []
    return [f"needs the placeholders {sorted(_placeholders(models[-1]))}, and has {sorted(used)}"]


def _placeholders(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _text, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _markup_problems(form: str, english: str) -> list[str]:
    wanted, used = sorted(_KEPT.findall(english)), sorted(_KEPT.findall(form))
    return [] if used == wanted else [f"must keep {wanted} as in the English, and has {used}"]


def _limit(message: Message) -> int | None:
    english = as_forms(message.id)[-1]
    may_be_a_label = len(english) <= _SHORT_PHRASE and not english.endswith((".", "!", "?", ":"))
    return limit_of(message) or (_BUTTON_LIMIT if may_be_a_label else None)


def _typed_word_problems(translation: str, message: Message, catalog: Catalog) -> Iterator[str]:
    others = [each for each in catalog if each.context == message.context and each.id != message.id]
    taken = {word for other in others for word in typed_words.words_in(as_forms(other.string)[0])}
    for word in typed_words.words_in(translation):
        if word == message.id:
            continue
        if not (word.isalpha() and word.islower() and len(word) >= _SHORTEST_TYPED_WORD):
            yield f"{word!r} must be one word in small letters, with {_SHORTEST_TYPED_WORD} or more of them"
        elif word in taken or _is_read_in_english(word):
            yield f"{word!r} already means something else"


def _is_read_in_english(word: str) -> bool:
    try:
        parse_line(word)
    except Unreadable:
        return False
    return True
