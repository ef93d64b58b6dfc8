"""Notes each sentence that is worded in a made-up language, so that a screen can be put into a real one afterwards.

One tour then does for every language.
"""

import re
from dataclasses import fields, is_dataclass, replace
from functools import cache, cached_property

from tests.support.languages import languages_in
from tools.catalogues.extraction import template
from tools.catalogues.files import as_forms, messages_of
from translation import Sentence, current_language


class Transcript:
    def __init__(self, monkeypatch):
        self._worded = set()
        self._sources = {}  # what each text was made from
        self._in_language = cache(self._reworded_text)
        word = Sentence.__str__

        def noting(sentence):
            text = word(sentence)
            self._worded.add((sentence.context, sentence.template))
            self.note(text, sentence)
            return text

        monkeypatch.setattr(Sentence, "__str__", noting)

    def note(self, text, source):
        """`source` is the text's `Sentence`, or a function that words it in the language being spoken."""
        if text not in self._sources and languages_in(text):
            self._sources[text] = source

    def unsaid(self, is_wanted):
        """Returns the English of each message that is wanted and has not been worded."""
        wanted = [(each.context, as_forms(each.id)[0]) for each in messages_of(template()) if is_wanted(each)]
        return [english for context, english in wanted if (context, english) not in self._worded]

    def reworded(self, value):
        """Returns a copy of a view or of a message's JSON, with its sentences in the language being spoken."""
        if type(value) is str:
            return self._in_language(value, current_language())
        if isinstance(value, dict):
            return {key: self.reworded(item) for key, item in value.items()}
        if is_dataclass(value):
            return replace(value, **{each.name: self.reworded(getattr(value, each.name)) for each in fields(value)})
        if isinstance(value, list | tuple):
            build = getattr(value, "_make", type(value))
            return build(map(self.reworded, value))
        return value

    def _reworded_text(self, text, _language):
        if not languages_in(text):
            return text
        return self._any_sentence.sub(lambda found: self._said_again(self._sources[found[0]]), text)

    def _said_again(self, source):
        if isinstance(source, Sentence):
            return str(replace(source, values=self.reworded(source.values)))
        return source()

    @cached_property
    def _any_sentence(self):
        longest_first = sorted(self._sources, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def written_in(*paths):
    """Picks the messages of these files or folders, for `unsaid`."""
    return lambda message: all(file.startswith(paths) for file, _line in message.locations)
