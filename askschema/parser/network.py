"""Running the trained network, with ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from askschema.parser.inputs import SiteValues, marks_by_piece, pieces_of

MAX_PIECES = 256


class Scores(NamedTuple):
    sentence: NDArray[np.float32]
    words: NDArray[np.float32]
    marks: NDArray[np.bool_]
    states: NDArray[np.float32] | None  # the encoder's, for each word. An agent of format 1 doesn't give them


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

    def score(self, words: Sequence[str], marks: NDArray[np.bool_] | None = None) -> Scores:
        """`marks` are by default those of the site's values."""
        pieces = pieces_of(self._tokenizer.encode(words, is_pretokenized=True), len(words))
        marks = self._values.marks(words) if marks is None else marks
        inputs = {"ids": np.array([pieces.ids], np.int64), "marks": marks_by_piece(marks, pieces)[None]}
        of_sentence, of_pieces, *states = (output[0] for output in self._session.run(None, inputs))
        return Scores(of_sentence, of_pieces[pieces.first], marks, states[0][pieces.first] if states else None)
