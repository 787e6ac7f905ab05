"""The questions that a site answers itself: those of its FAQs, and how to reach its organisation."""

import json
import sqlite3
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from askschema.search.embedder import Embedder, Vectors
from askschema.search.terms import Analyzer

_SHARED_WORDS = 0.15
_NEAREST = 3


@dataclass(frozen=True)
class SiteAnswer:
    questions: tuple[str, ...]  # the first is shown
    text: str
    url: str | None
    is_quotation: bool = True  # the site's own words, from an FAQ
    is_of_row: bool = False  # from the FAQ on one row's page, so not about the whole site


class Candidate(NamedTuple):
    answer: SiteAnswer
    fit: float  # the closeness of the nearest of its texts, and more for shared words
    share: float  # of the question's words, that it has


def write_site_answers(database: sqlite3.Connection, answers: Sequence[SiteAnswer], embedder: Embedder) -> None:
    """A row's own FAQ gets no vectors, as only a question about that row consults it."""
    database.execute("CREATE TABLE answers (questions, text, url, is_quotation, is_of_row, vectors)")
    database.execute("CREATE INDEX by_url ON answers (is_of_row, url)")
    for answer in answers:
        texts = [*answer.questions, *([f"{answer.questions[0]} {answer.text}"] if answer.is_quotation else [])]
        vectors = b"" if answer.is_of_row else embedder.embed(texts).tobytes()
        fields = (json.dumps(answer.questions), answer.text, answer.url, answer.is_quotation, answer.is_of_row)
        database.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", (*fields, vectors))


class SiteAnswers:
    def __init__(self, select: Callable[..., list[Any]], embedder: Embedder, analyzer: Analyzer) -> None:
        self._select, self._embedder = select, embedder
        self.general: list[SiteAnswer] = []
        self._vectors: list[bytes] = []
        for *fields, vectors in select("SELECT * FROM answers WHERE NOT is_of_row"):
            self.general.append(_answer(*fields))
            self._vectors.append(vectors)
        self._terms = [set(analyzer.terms(" ".join((*each.questions, each.text)))) for each in self.general]
        self.terms = {term for answer in self.general for term in analyzer.terms(" ".join(answer.questions))}

    def of_page(self, url: str) -> list[SiteAnswer]:
        """The FAQ on a row's own page."""
        return [
            _answer(*row[:-1]) for row in self._select("SELECT * FROM answers WHERE is_of_row = 1 AND url = ?", url)
        ]

    def nearest(self, question: Vectors, terms: Set[str]) -> list[Candidate]:
        """The few general answers that best fit a question's vector and its terms, in order."""
        vectors: Vectors = np.frombuffer(b"".join(self._vectors), np.int8).reshape(-1, len(question))
        starts = np.cumsum([0, *map(len, self._vectors[:-1])]) // len(question)
        closeness = np.maximum.reduceat(self._embedder.closeness(vectors, question), starts)
        shares = np.array([len(terms & own) / (len(terms) or 1) for own in self._terms])
        fits = closeness + _SHARED_WORDS * shares
        return [Candidate(self.general[at], float(fits[at]), float(shares[at])) for at in np.argsort(-fits)[:_NEAREST]]


def _answer(questions: str, text: str, url: str | None, is_quotation: int, is_of_row: int) -> SiteAnswer:
    return SiteAnswer(tuple(json.loads(questions)), text, url, bool(is_quotation), bool(is_of_row))
