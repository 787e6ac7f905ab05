"""A sentence as the network takes it: word pieces, with each word's marks on its first piece."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from askschema.parser.site_values import Marks


class Pieces(NamedTuple):
    ids: list[int]
    first: list[int]  # each word's first piece


def pieces_of(encoding: Encoding, words: int) -> Pieces:
    first = [0] * words  # a word that the tokenizer drops reads the start token
    for at, word in reversed(list(enumerate(encoding.word_ids))):
        if word is not None:
            first[word] = at
    return Pieces(encoding.ids, first)


def marks_by_piece(marks: Marks, pieces: Pieces) -> NDArray[np.float32]:
    spread = np.zeros((len(pieces.ids), marks.shape[1] * marks.shape[2]), np.float32)
    spread[pieces.first] = marks.reshape(len(marks), spread.shape[1])
    return spread
