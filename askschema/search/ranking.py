"""Order rows by relevance: closeness in meaning, BM25, and agreement with the best rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askschema.search.embedder import Vectors, centre_of, quantized
from askschema.search.index import Mask, Scores, TableIndex

Positions = NDArray[np.intp]  # of rows in their table

KEYWORDS_BM25 = 0.25  # the weight of BM25, scaled to 1 at its best, beside closeness
WISH_BM25 = 0.05  # a long wish says most in words that no row has
COMMON_GROUND = 0.3  # the share of the rows' mean that is taken out of a wish
FEEDBACK = 1.5  # the weight of closeness to the best rows
FEEDBACK_ROWS = 10
MAX_SCANNED = 20_000  # among more rows, near misses are those that have some of the words, if enough do
MAX_COMPARED = 5000  # of more matches than this, the rest keep BM25's order


class Score(NamedTuple):
    """The parts of a row's relevance, which add up to it."""

    meaning: float
    words: float
    agreement: float
    bonus: float


@dataclass(frozen=True)
class Relevance:
    index: TableIndex
    meaning: str | Vectors  # what rows should be close to
    bm25: Scores
    bonus: Scores | float = 0  # added for each row: for an exact name, say
    is_wish: bool = False

    @cached_property
    def _vector(self) -> Vectors:
        if not isinstance(self.meaning, str):
            return self.meaning
        vectors = self.index.embedder.embed([self.meaning])
        if self.is_wish:  # "I'd like a recipe" is close to every recipe, and tells none apart
            return quantized(centre_of(vectors) - COMMON_GROUND * self.index.centre)
        return vectors[0]

    @cached_property
    def _lexical(self) -> Scores:
        weight = WISH_BM25 if self.is_wish else KEYWORDS_BM25
        return self.bm25 * (weight / (self.bm25.max(initial=0) or 1)) + self.bonus

    def closeness(self, rows: Positions, vector: Vectors | None = None) -> Scores:
        vectors = self.index.vectors
        if vectors is None:
            return np.zeros(len(rows), np.float32)
        vector = self._vector if vector is None else vector
        if 4 * len(rows) > len(vectors):  # quicker than copying those rows
            return self.index.embedder.closeness(vectors, vector)[rows]
        return self.index.embedder.closeness(vectors[rows], vector)

    def best(self, matches: Mask, count: int) -> Positions:
        """The first `count` of the matches."""
        rows = np.flatnonzero(matches)
        if len(rows) < 2 or not count:
            return rows[:count]
        rows, rest = self._compared(rows, count)
        scores = self._lexical[rows] + self.closeness(rows)
        return np.concatenate([_top(rows, scores + self._agreement(rows, scores), count), rest])[:count]

    def best_scores(self, matches: Mask, count: int) -> list[Score]:
        """What puts the first `count` of the matches first."""
        rows = self._compared(np.flatnonzero(matches), count)[0]
        meaning, bonus = self.closeness(rows), np.broadcast_to(self.bonus, self.index.size)[rows]
        scores = self._lexical[rows] + meaning
        agreement = self._agreement(rows, scores)
        parts = np.stack([meaning, self._lexical[rows] - bonus, agreement, bonus], axis=1)
        return [Score(*each) for each in parts[_top(np.arange(len(rows)), scores + agreement, count)].tolist()]

    def _compared(self, rows: Positions, count: int) -> tuple[Positions, Positions]:
        """The rows that are ranked by meaning too, and those that follow them."""
        if len(rows) > MAX_COMPARED and self.bm25.any():
            rows = _top(rows, self._lexical[rows], max(count, MAX_COMPARED))
            return rows[:MAX_COMPARED], rows[MAX_COMPARED:]
        return rows, rows[:0]

    def _agreement(self, rows: Positions, scores: Scores) -> Scores:
        if len(rows) <= FEEDBACK_ROWS or self.is_wish or self.index.vectors is None:
            return np.zeros_like(scores)
        centre = centre_of(self.index.vectors[_top(rows, scores, FEEDBACK_ROWS)])
        return FEEDBACK * np.linalg.norm(centre) * self.closeness(rows, quantized(centre))

    def nearest(self, candidates: Mask, count: int, floor: float) -> Positions:
        """The first `count` of some rows that are no matches. None of them is below the floor."""
        rows = np.flatnonzero(candidates)
        if len(rows) > MAX_SCANNED and len(sharing := np.flatnonzero(candidates & (self.bm25 > 0))) >= count:
            rows = _top(sharing, self.bm25[sharing], MAX_COMPARED)
        if not len(rows):
            return rows
        closeness = self.closeness(rows)
        rows, closeness = rows[closeness >= floor], closeness[closeness >= floor]
        return _top(rows, self._lexical[rows] + closeness, count)


def _top(rows: Positions, scores: Scores, count: int) -> Positions:
    """The rows with the highest scores, in order. Equals keep their order."""
    if len(rows) > 4 * count:
        kept = scores >= np.partition(scores, -count)[-count]
        rows, scores = rows[kept], scores[kept]
    return rows[np.argsort(-scores, kind="stable")[:count]]
