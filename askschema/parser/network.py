"""Running the trained network, with ONNX Runtime."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from askschema.errors import reading_agent_file
from askschema.parser.labels import SET_HEADS, Labels
from askschema.parser.pieces import marks_by_piece, pieces_of
from askschema.parser.site_values import Marks

MAX_PIECES = 256
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class LogProbabilities:
    """What the network makes of a sentence."""

    chosen: dict[str, list[float]]  # by head, that the sentence has each label
    unchosen: dict[str, list[float]]  # that it hasn't, for the heads that take any number of labels
    slots: Floats  # [word, slot]
    operators: Floats  # [word, operator]
    begins: list[float]  # that each word begins a value
    continues: list[float]
    joined: list[float]  # that "or" joins each word's value to the one before
    apart: list[float]

    @classmethod
    def of(
        cls, sentence: Floats, words: Floats, labels: Labels, adjust: Callable[[Floats], Floats] = np.asarray
    ) -> "LogProbabilities":
        """From the network's two outputs. `adjust` is applied to every log probability."""
        chosen, unchosen = {}, {}
        for head, part in labels.sentence_parts.items():
            if head in SET_HEADS:
                chosen[head] = adjust(_log_sigmoid(sentence[part])).tolist()
                unchosen[head] = adjust(_log_sigmoid(-sentence[part])).tolist()
            else:
                chosen[head] = adjust(_log_softmax(sentence[part])).tolist()
        slots, operators, flags = (words[:, part] for part in labels.word_parts.values())
        begins, joined = adjust(_log_sigmoid(flags)).T.tolist()
        continues, apart = adjust(_log_sigmoid(-flags)).T.tolist()
        slots, operators = adjust(_log_softmax(slots)), adjust(_log_softmax(operators))
        return cls(chosen, unchosen, slots, operators, begins, continues, joined, apart)


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def _log_sigmoid(scores: Floats) -> Floats:
    return -np.logaddexp(0, -scores)


class Network:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a question is too small to share out, and a server runs many at once
        with reading_agent_file(folder / "model.onnx") as path:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        with reading_agent_file(folder / "tokenizer.json") as path:
            self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.enable_truncation(MAX_PIECES)

    def has_word(self, word: str) -> bool:
        """Whether the encoder's vocabulary has the word whole."""
        return self._tokenizer.token_to_id(word) is not None

    def run(self, words: Sequence[str], marks: Marks) -> tuple[Floats, Floats]:
        """The logits of the sentence, and of each word."""
        pieces = pieces_of(self._tokenizer.encode(words, is_pretokenized=True), len(words))
        inputs = {"ids": np.array([pieces.ids], np.int64), "marks": marks_by_piece(marks, pieces)[None]}
        of_sentence, of_pieces = self._session.run(["sentence", "words"], inputs)
        return of_sentence[0], of_pieces[0][pieces.first]
