"""A sentence as the network takes it: word pieces, and marks on the words that are among the site's values."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from askschema.sentence import split

LONGEST_VALUE = 10  # words
BEGINS, CONTINUES, OCCURS = range(3)  # a word begins a whole value, continues one, or occurs in some value
MARKS_PER_FIELD = 3


class Pieces(NamedTuple):
    ids: list[int]
    first: list[int]  # each word's first piece


def pieces_of(encoding: Encoding, words: int) -> Pieces:
    first = [0] * words  # a word that the tokenizer drops reads the start token
    for at, word in reversed(list(enumerate(encoding.word_ids))):
        if word is not None:
            first[word] = at
    return Pieces(encoding.ids, first)


def _stems(words: Iterable[str]) -> list[str]:
    return [word[:-1] if len(word) > 3 and word[-1] == "s" else word for word in words]


class SiteValues:
    """Which fields each value, and each word of a value, belongs to, as bits."""

    def __init__(self, values: dict[str, int], words: dict[str, int], fields: int) -> None:
        self.values, self.words, self.fields = values, words, fields

    @classmethod
    def of(cls, by_field: Mapping[str, Iterable[str]], ignored: frozenset[str]) -> "SiteValues":
        """A value or a word that is in `ignored` is too common in questions to mean anything."""
        values: dict[str, int] = {}
        words: dict[str, int] = {}
        for bit, texts in enumerate(by_field.values()):
            for text in texts:
                said = split(text).words
                stems = _stems(said[len(said) > 1 and said[0] == "the" :])
                if len(stems) <= LONGEST_VALUE and not (len(said) == 1 and said[0] in ignored):
                    values[" ".join(stems)] = values.get(" ".join(stems), 0) | 1 << bit
                for word, stem in zip(said, _stems(said), strict=True):
                    if word.isalpha() and word not in ignored:
                        words[stem] = words.get(stem, 0) | 1 << bit
        return cls(values, words, len(by_field))

    def has_word(self, word: str) -> bool:
        return _stems([word])[0] in self.words

    def marks(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Shaped [word, mark, field]. Only the longest value that starts at a word counts, for each field."""
        stems = _stems(words)
        bits = [[0, 0, self.words.get(stem, 0)] for stem in stems]
        for start in range(len(stems)):
            for end in range(min(start + LONGEST_VALUE, len(stems)), start, -1):
                if (
                    fields := self.values.get(" ".join(stems[start:end]), 0)
                    & ~bits[start][BEGINS]
                    & ~bits[start][CONTINUES]
                ):
                    bits[start][BEGINS] |= fields
                    for inside in bits[start + 1 : end]:
                        inside[CONTINUES] |= fields
        shifts = np.arange(self.fields, dtype=np.uint64)
        return (np.array(bits, np.uint64).reshape(len(stems), MARKS_PER_FIELD, 1) >> shifts & 1).astype(np.bool_)

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(vars(self), ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "SiteValues":
        return cls(**json.loads(path.read_bytes()))


def marks_by_piece(marks: NDArray[np.bool_], pieces: Pieces) -> NDArray[np.float32]:
    spread = np.zeros((len(pieces.ids), marks.shape[1] * marks.shape[2]), np.float32)
    spread[pieces.first] = marks.reshape(len(marks), spread.shape[1])
    return spread
