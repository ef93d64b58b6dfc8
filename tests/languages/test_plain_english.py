"""The English that players read keeps to everyday words."""

import re

from tools.catalogues.extraction import template

JARGON = re.compile(r"\b(pars?|live (digits?|ones)|wrap(s|ped|ping)?|in line|(best|better|final|your) line)\b", re.I)


def test_no_sentence_uses_the_solvers_words():
    sentences = [text for message in template() for text in (message.id if message.pluralizable else [message.id])]
    assert len(sentences) > 500
    assert [text for text in sentences if JARGON.search(re.sub(r"\{.*?\}", "", text))] == []
