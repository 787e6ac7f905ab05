"""The site's values, by which the words of a question are marked for the network."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from askschema.sentence import split

LONGEST_VALUE = 10  # words
BEGINS, CONTINUES, OCCURS = range(3)  # a word begins a whole value, continues one, or occurs in some value
MARKS_PER_FIELD = 3
Marks = NDArray[np.bool_]  # [word, mark, field]


def _stems(words: Iterable[str]) -> list[str]:
    return [word[:-1] if len(word) > 3 and word[-1] == "s" else word for word in words]


class SiteValues:
    """Which fields each value, and each word of a value, belongs to, as bits."""

    def __init__(self, values: dict[str, int], words: dict[str, int], fields: int) -> None:
        self.values, self.words, self.fields = values, words, fields

    @classmethod
    def of(cls, by_field: Sequence[Iterable[str]], ignored: frozenset[str]) -> "SiteValues":
        """A value or a word that is in `ignored` is too common in questions to mean anything."""
        values: dict[str, int] = {}
        words: dict[str, int] = {}
        for field, texts in enumerate(by_field):
            for text in texts:
                said = split(text).words
                if len(said) > 1 and said[0] == "the":
                    said = said[1:]
                stems = _stems(said)
                if len(said) <= LONGEST_VALUE and " ".join(said) not in ignored:
                    values[" ".join(stems)] = values.get(" ".join(stems), 0) | 1 << field
                for word, stem in zip(said, stems, strict=True):
                    if word.isalpha() and word not in ignored:
                        words[stem] = words.get(stem, 0) | 1 << field
        return cls(values, words, len(by_field))

    def has_word(self, word: str) -> bool:
        return _stems([word])[0] in self.words

    def marks(self, words: Sequence[str]) -> Marks:
        """Only the longest value that starts at a word counts, for each field."""
        stems = _stems(words)
        bits = [[0, 0, self.words.get(stem, 0)] for stem in stems]
        for start in range(len(stems)):
            for end in range(min(start + LONGEST_VALUE, len(stems)), start, -1):
                taken = bits[start][BEGINS] | bits[start][CONTINUES]
                if fields := self.values.get(" ".join(stems[start:end]), 0) & ~taken:
                    bits[start][BEGINS] |= fields
                    for inside in bits[start + 1 : end]:
                        inside[CONTINUES] |= fields
        packed = np.array(bits, np.uint64).reshape(len(stems), MARKS_PER_FIELD, 1)
        return (packed >> np.arange(self.fields, dtype=np.uint64) & 1).astype(np.bool_)

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(vars(self), ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "SiteValues":
        return cls(**json.loads(path.read_bytes()))
