"""The questions that a site answers itself: those of its FAQs, and how to reach its organisation."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from askschema.search.embedder import Embedder, Vectors
from askschema.search.terms import Analyzer


@dataclass(frozen=True)
class SiteAnswer:
    questions: tuple[str, ...]  # the first is shown
    text: str
    url: str | None
    is_quotation: bool = True  # the site's own words, from an FAQ
    is_of_row: bool = False  # from the FAQ on one row's page, so not about the whole site


class Candidate(NamedTuple):
    answer: SiteAnswer
    closeness: float  # of the nearest of its questions, or of its text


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
        self.terms = {term for answer in self.general for term in analyzer.terms(" ".join(answer.questions))}

    def of_page(self, url: str) -> list[SiteAnswer]:
        """The FAQ on a row's own page."""
        return [
            _answer(*row[:-1]) for row in self._select("SELECT * FROM answers WHERE is_of_row = 1 AND url = ?", url)
        ]

    def nearest(self, question: str) -> Candidate | None:
        if not self.general:
            return None
        asked = self._embedder.embed([question])[0]
        vectors: Vectors = np.frombuffer(b"".join(self._vectors), np.int8).reshape(-1, len(asked))
        owners = np.repeat(np.arange(len(self.general)), [len(each) // len(asked) for each in self._vectors])
        closeness = self._embedder.closeness(vectors, asked)
        return Candidate(self.general[owners[closeness.argmax()]], float(closeness.max()))


def _answer(questions: str, text: str, url: str | None, is_quotation: int, is_of_row: int) -> SiteAnswer:
    return SiteAnswer(tuple(json.loads(questions)), text, url, bool(is_quotation), bool(is_of_row))
