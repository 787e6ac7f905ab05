"""Running the trained network, with ONNX Runtime."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from askschema.parser.inputs import SiteValues, marks_by_piece, pieces_of
from askschema.reading.words import Sentence

MAX_PIECES = 256


class Scores(NamedTuple):
    sentence: NDArray[np.float32]
    words: NDArray[np.float32]
    marks: NDArray[np.bool_]


class Network:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a question is too small to share out, and a server runs many at once
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_PIECES)
        self._values = SiteValues.read(folder / "values.json")

    def knows(self, word: str) -> bool:
        """Whether the word is in the encoder's vocabulary, or in one of the site's values."""
        return self._tokenizer.token_to_id(word) is not None or self._values.has_word(word)

    def score(self, sentence: Sentence) -> Scores:
        pieces = pieces_of(self._tokenizer.encode(sentence.words, is_pretokenized=True), len(sentence.words))
        marks = self._values.marks(sentence.words)
        inputs = {"ids": np.array([pieces.ids], np.int64), "marks": marks_by_piece(marks, pieces)[None]}
        of_sentence, of_pieces = self._session.run(None, inputs)
        return Scores(of_sentence[0], of_pieces[0][pieces.first], marks)
