"""A search index, open for reading."""

import json
import sqlite3
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askschema.errors import AskSchemaError
from askschema.schema import Schema, Table
from askschema.search.embedder import Embedder, Vectors, centre_of
from askschema.search.fields import own_nouns
from askschema.search.kinds import ThingKind
from askschema.search.layout import EMBEDDER, FORMAT, TERMS_FILE, Array, array_path, digest
from askschema.search.site_answers import SiteAnswers
from askschema.search.terms import Analyzer, Phrases, Terms
from askschema.search.word_lists import bundled
from askschema.sqlite_file import SqliteFile

Mask = NDArray[np.bool_]  # an entry for each row of a table
Scores = NDArray[np.float32]

_SAMPLE = 2000  # rows


class Wording:
    """How a site's visitors may put things."""

    def __init__(self, about: dict[str, Any]) -> None:
        self.analyzer = analyzer = Analyzer(about["language"])
        filler = [*bundled("filler.txt"), *about["stop words"]]
        self.filler = Phrases({tuple(phrase.split()): True for phrase in filler})  # of words, not terms
        self.condition_terms = frozenset(map(analyzer.term, bundled("conditions.txt")))
        self.synonyms = Phrases({tuple(phrase): list(map(tuple, others)) for phrase, others in about["synonyms"]})
        self.kinds = Phrases({tuple(phrase): ThingKind(**kind) for phrase, kind in about["kinds"]})


class SearchIndex:
    """Read-only, and safe to share between threads. It goes on reading its own files if a rebuild replaces them."""

    def __init__(self, folder: Path, schema: Schema, sizes: dict[str, int]) -> None:
        """`sizes` are those of the store's tables, by name."""
        self._file = SqliteFile(folder / TERMS_FILE)
        self._select = self._file.select
        try:
            about = json.loads(self._select("SELECT json FROM about")[0][0])
            if about["format"] != FORMAT or about["rows"] != sizes:
                raise ValueError("it is of another version or store")
            self.embedder = Embedder(folder / EMBEDDER)
            self.wording = Wording(about)
            self.tables = {table.name: TableIndex(self, folder, schema, table, self._select) for table in schema.tables}
            self.answers = SiteAnswers(self._select, self.embedder, self.wording.analyzer)
        except (sqlite3.Error, OSError, ValueError, EOFError) as error:
            raise AskSchemaError(f"The search index in {folder} can't be read ({error}). Build again.") from None

    def close(self) -> None:
        self._file.close()


class TableIndex:
    def __init__(
        self, site: SearchIndex, folder: Path, schema: Schema, table: Table, select: Callable[..., list[Any]]
    ) -> None:
        self.table, self.embedder, self.wording = table, site.embedder, site.wording
        self.nouns = own_nouns(table, site.wording.analyzer)
        self.label_terms = frozenset(site.wording.analyzer.terms(" ".join(field.label for field in table.fields)))
        self._select = select
        self._names = np.asarray(np.load(array_path(folder, schema, table.name, Array.NAMES), mmap_mode="r"))
        self.size = len(self._names)
        self.vectors: Vectors | None = None  # a table of reviews or the like has none
        if self.size and not table.dependent:
            self.vectors = np.asarray(np.load(array_path(folder, schema, table.name, Array.VECTORS), mmap_mode="r"))
        self.spellings = lru_cache(maxsize=64)(self._spellings)

    @cached_property
    def centre(self) -> Scores:
        """What the rows' vectors have in common, by a sample of them."""
        assert self.vectors is not None
        return centre_of(self.vectors[:: 1 + self.size // _SAMPLE])

    def has(self, term: str) -> bool:
        return bool(self._select("SELECT 1 FROM terms WHERE source = ? AND term = ?", self.table.name, term))

    def postings(self, term: str) -> tuple[NDArray[np.int32], Scores]:
        """The rows that have a term, in order, and its BM25 weight in each."""
        found = self._select("SELECT rows, weights FROM terms WHERE source = ? AND term = ?", self.table.name, term)
        rows, weights = found[0] if found else (b"", b"")
        return np.frombuffer(rows, np.int32), np.frombuffer(weights, np.float32)

    def rows_with(self, *terms: str) -> Mask:
        """The rows that have any of the terms."""
        mask = np.zeros(self.size, np.bool_)
        for term in terms:
            mask[self.postings(term)[0]] = True
        return mask

    def rows_named(self, name: Terms) -> Mask:
        """The rows whose name is exactly these terms, but for the table's own noun."""
        own = [term for term in name if term not in self.nouns]
        return self._names == np.uint64(digest(own)) if own else np.zeros(self.size, np.bool_)

    def words_starting(self, start: str, limit: int) -> list[str]:
        """The table's words that start so, those of the most rows first."""
        sql = "SELECT word FROM spellings WHERE source = ? AND word >= ? AND word < ? ORDER BY uses DESC LIMIT ?"
        return [word for (word,) in self._select(sql, self.table.name, start, start + "\U0010ffff", limit)]

    def _spellings(self, initial: str) -> dict[str, int]:
        """The table's words that start with a letter, each with its number of rows."""
        sql = "SELECT word, uses FROM spellings WHERE source = ? AND word >= ? AND word < ?"
        return dict(self._select(sql, self.table.name, initial, initial + "\U0010ffff"))
