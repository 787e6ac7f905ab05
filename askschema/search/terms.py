"""From text to the terms that are indexed and searched for."""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import Stemmer

from askschema.english import PREPOSITIONS, singular
from askschema.folding import ABSENT, plain_words
from askschema.search.word_lists import bundled
from askschema.values.measures import UNIT_NAMES

ENGLISH = "english"
Terms = tuple[str, ...]
Value = TypeVar("Value")

_LETTERS_OR_DIGITS = re.compile(r"\d[\d./]*\+?|\D+")
_UNSTEMMED = frozenset(bundled("unstemmed.txt"))
_INCH_MARK = re.compile(r'(?<=\d)["”″]')
# The first unit to have a name keeps it.
_UNITS = {name: unit.lower() for unit, names in reversed(UNIT_NAMES.items()) for name in (*names, unit.lower())}
_NAME_PARTS = re.compile(r"[,;:|()\[\]!&/>–—]| - |- | and | in ", re.IGNORECASE)
_ENDS_THE_NOUN = PREPOSITIONS - {"up", "down", "out", "off", "over", "under", "of", "in", "on", "to"}


class Analyzer:
    """Safe to share between threads. `language` is one of Snowball's."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self._stemmer = Stemmer.Stemmer(language, 0)
        self._lock = threading.Lock()
        self.term = lru_cache(maxsize=262144)(self._term)

    def words(self, text: str) -> list[str]:
        """A text's words, with letters and digits apart, and an amount as one: "2 Liters" and "2L" are "2 l"."""
        words: list[str] = []
        for word in plain_words(_INCH_MARK.sub(" inch ", text)):
            for part in (word,) if word.isalpha() else _LETTERS_OR_DIGITS.findall(word):
                if part in _UNITS and words and words[-1][-1].isdigit() and " " not in words[-1]:
                    words[-1] += f" {_UNITS[part]}"
                else:
                    words.append(part)
        return words

    def terms(self, text: str) -> Terms:
        return tuple(map(self.term, self.words(text)))

    def _term(self, word: str) -> str:
        if word.startswith(ABSENT):
            return ABSENT + self._term(word[1:])
        if not word.isalpha():
            return word
        if self.language == ENGLISH:
            word = singular(singular(word))  # twice, for "womens"
            if word in _UNSTEMMED:
                return word
        with self._lock:
            return str(self._stemmer.stemWord(word))

    def heads(self, name: str, asides: frozenset[str]) -> Iterator[str]:
        """The terms that say what a name is of: "peg" for "Tent Pegs for Sand, 6 Pack". `asides` never do."""
        for part in _NAME_PARTS.split(name):
            head = None
            for word in self.words(part):
                if word in _ENDS_THE_NOUN:
                    yield from filter(None, [head])
                    return
                if word.isalpha() and len(word) > 1 and self.term(word) not in asides:
                    head = self.term(word)
            if head:
                yield head


class Found(NamedTuple, Generic[Value]):
    start: int
    end: int
    value: Value


class Phrases(Generic[Value]):
    """Finds phrases among terms."""

    def __init__(self, values: Mapping[Terms, Value]) -> None:
        self.values = values
        self._longest: dict[str, int] = {}  # by first term
        for phrase in values:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def find(self, terms: Sequence[str]) -> Iterator[Found[Value]]:
        """From the left, the longest phrases that don't overlap."""
        taken = 0
        for start in [at for at, term in enumerate(terms) if term in self._longest]:
            if start < taken:
                continue
            for end in range(min(len(terms), start + self._longest[terms[start]]), start, -1):
                phrase = tuple(terms[start:end])
                if phrase in self.values:
                    yield Found(start, end, self.values[phrase])
                    taken = end
                    break
