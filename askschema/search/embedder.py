"""Texts as vectors, by a small sentence embedding model under ONNX Runtime."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
MAX_PIECES = 64
Vectors = NDArray[np.int8]  # one a row; only their directions count

_BATCH_PIECES, _BATCH_VECTORS = 256, 256  # a processor is fastest while a batch stays in its cache
_UNRELATED = ("copper kettle", "jazz concert", "tax adviser", "lemon tart", "history of rome", "running shoes")


def quantized(vectors: NDArray[Any]) -> Vectors:
    largest = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    return np.round(vectors * (127 / largest)).astype(np.int8)


def centre_of(vectors: Vectors) -> NDArray[np.float32]:
    """The mean of some vectors' directions. It is shorter the more that they differ."""
    floats = vectors.astype(np.float32)
    return (floats / np.linalg.norm(floats, axis=1, keepdims=True)).mean(axis=0)


def cosines(vectors: Vectors, other: Vectors) -> NDArray[np.float32]:
    """The cosine of each of the vectors with one other."""
    found, direction = np.empty(len(vectors), np.float32), other.astype(np.float32)
    for start in range(0, len(vectors), _BATCH_VECTORS):
        batch = vectors[start : start + _BATCH_VECTORS].astype(np.float32)
        found[start : start + _BATCH_VECTORS] = np.vecdot(batch, direction) / np.sqrt(np.vecdot(batch, batch))
    return found / max(1.0, float(np.linalg.norm(direction)))


class Embedder:
    """Safe to share between threads. It reads its files at once, so that a rebuild may replace them."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._model = (folder / MODEL_FILE).read_bytes()
        self._tokenizer_json = (folder / TOKENIZER_FILE).read_text("utf-8")
        self._threads = threads

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(self._model, options, providers=["CPUExecutionProvider"])

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self._tokenizer_json)
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_PIECES)
        return tokenizer

    @cached_property
    def _chance(self) -> float:
        """The usual cosine of unrelated texts, which differs much between models."""
        vectors = self.embed(_UNRELATED)
        return float(np.mean([cosines(vectors[at + 1 :], vectors[at]).mean() for at in range(len(vectors) - 1)]))

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to be one of the model's pieces."""
        return len(self._tokenizer.encode(word, add_special_tokens=False).ids) == 1

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One or more texts. Those of one length run together, so that nothing is padded."""
        pieces = [self._tokenizer.encode(text).ids for text in texts]
        by_length = defaultdict(list)
        for at, ids in enumerate(pieces):
            by_length[len(ids)].append(at)
        order, parts = [], []
        for length, places in by_length.items():
            size = _BATCH_PIECES // length
            for start in range(0, len(places), size):
                batch = np.array([pieces[at] for at in places[start : start + size]], np.int64)
                parts.append(self._session.run(None, {"ids": batch})[0])
            order += places
        return quantized(np.concatenate(parts))[np.argsort(order)]

    def closeness(self, vectors: Vectors, other: Vectors) -> NDArray[np.float32]:
        """How close each vector is to one other: about 0 if they are unrelated, and 1 if they mean the same."""
        return (cosines(vectors, other) - self._chance) / (1 - self._chance)
