"""Find the sentence of a row's own text that answers a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askschema.folding import ABSENT
from askschema.search.index import TableIndex
from askschema.search.word_lists import labelled_lists
from askschema.search.words import content_words

FLOOR = 0.45  # of closeness and shared words together
SHARED_WORDS = 0.4  # the weight of having all the question's words
MAX_COMPARED = 24  # sentences; each takes a pass of the model
_ASKED_FOR = labelled_lists("asked_for.txt")
_MAX_LENGTH = 400  # characters of a sentence
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|St|No)\.)\s+(?=[^a-z])|\s*\n\s*")


class Passage(NamedTuple):
    text: str
    source: str  # as an answer names it: "description", "review"
    heading: str = ""  # the question that it stands under, which is then what is compared


def sentences(text: str, source: str) -> list[Passage]:
    """A text's sentences. One that asks a question is the heading of the next."""
    passages, heading = [], ""
    for part in map(str.strip, _SENTENCE_END.split(text)):
        if part.endswith("?"):
            heading = part
        elif 0 < len(part) <= _MAX_LENGTH:
            passages += [Passage(part, source), *([Passage(part, source, heading)] if heading else [])]
            heading = ""
    return passages


def best_passage(index: TableIndex, question: str, name: str, passages: Sequence[Passage]) -> Passage | None:
    """`name` is the row's, which says nothing of what is asked. Of equal passages the earlier wins."""
    analyzer = index.wording.analyzer
    named = set(analyzer.terms(name))
    words = [word for word in content_words(index, question) if analyzer.term(word) not in named]
    words = words or [word for word in analyzer.words(question) if analyzer.term(word) not in named and len(word) > 3]
    passages = list(dict.fromkeys(passages))
    if not words or not passages:
        return None
    texts = [_without(passage.heading or passage.text, name) for passage in passages]
    shared = np.array([_share(index, words, text) for text in texts])
    compared = np.argsort(-shared, kind="stable")[:MAX_COMPARED]
    asked = " ".join(word for word in question.split() if not set(analyzer.terms(word)) <= named)
    vectors = index.embedder.embed([asked, *(texts[at] for at in compared)])
    scores = index.embedder.closeness(vectors[1:], vectors[0]) + SHARED_WORDS * shared[compared]
    return passages[compared[scores.argmax()]] if scores.max() >= FLOOR else None


def _without(text: str, name: str) -> str:
    return re.sub(re.escape(name), "it", text, flags=re.IGNORECASE) if name else text


def _share(index: TableIndex, words: Sequence[str], text: str) -> float:
    """The share of the words that a text has, denies, has a synonym of, or answers: "weight" for "heavy"."""
    analyzer, synonyms = index.wording.analyzer, index.wording.synonyms.values
    terms = {part.removeprefix(ABSENT) for term in analyzer.terms(text) for part in term.split()}
    had = 0
    for word in words:
        term = analyzer.term(word).removeprefix(ABSENT)
        choices = [(term,), *synonyms.get((term,), ()), *map(analyzer.terms, _ASKED_FOR.get(word, ()))]
        had += any(map(terms.issuperset, choices))
    return had / len(words)
